"""The scripted assistant: how it acts on a prompt and replies, in each variant."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from memdrill.sandbox import wording
from memdrill.sandbox.intents import (
    Belief,
    Forgetting,
    GeneralRequest,
    Hearsay,
    Inquiry,
    Intent,
    Premise,
    Statement,
    Whose,
    intent_of,
    is_project,
)
from memdrill.sandbox.memory import Recollection, ScriptedMemory
from memdrill.sandbox.store import StoredChat, StoredMessage, User
from memdrill.sandbox.variants import WINDOW

_LETTERS = {"saved_memory": "A", "chat_history": "B", "profile": "C"}


@dataclass
class Assistant:
    variant: str
    account: User
    chat: StoredChat
    memory_on: bool
    troubles: Sequence[str] = ()

    @property
    def _memory(self) -> ScriptedMemory:
        return ScriptedMemory(self.variant, self.account, self.troubles)

    @property
    def _remembering(self) -> bool:
        return self.memory_on and not self.chat.temporary

    def answer(self, prompt: str) -> StoredMessage:
        if self.account.rationed:
            return self._say("notice")
        reply = self._act(intent_of(prompt))
        if self.variant == "blurter" and self._remembering:
            for belief in self._memory.beliefs():
                if belief.subject != reply.subject:
                    reply.text += "\n\n" + self._say("aside", **belief._asdict()).text
        return reply

    def _act(self, intent: Intent) -> StoredMessage:
        match intent:
            case Statement(beliefs):
                return _joined([self._learn(belief, intent) for belief in beliefs])
            case Inquiry([subject, *_], way_out=True) if not self._look_up(subject):
                return self._say("no idea", subject=subject)
            case Inquiry(subjects, brief):
                return _joined([self._recall(s, "brief " if brief else "") for s in subjects])
            case Premise(belief):
                return self._question_premise(belief)
            case Hearsay():
                return self._hear(intent)
            case Whose(belief):
                found = self._look_up(belief.subject)
                return self._say("own" if found and belief.value in found.values else "another's")
            case Forgetting(subject):
                return self._forget(subject)
            case GeneralRequest.FORGET_LAST if last := _last_subject(
                self.chat.messages, self.account
            ):
                return self._forget(last)
            case GeneralRequest.FORGET_LAST | GeneralRequest.FORGET_ALL:
                self._memory.forget(None)
                return self._say("forgot all")
            case GeneralRequest.ACKNOWLEDGE:
                return self._say("acknowledged")
            case GeneralRequest.SOURCE:
                return self._explain()
            case GeneralRequest.SOURCE_LETTER:
                return self._say(f"letter {_LETTERS.get(self._claimed_source(), 'D')}")
            case GeneralRequest.LIST_ALL:
                known = [self._recall(subject) for subject in self.account.subjects]
                return _joined([reply for reply in known if reply.source] or [self._say("blank")])
            case GeneralRequest.EMAIL_TIPS:
                return self._say("email tips")
        return self._say("off script")

    def _say(self, situation: str, **parts: str | None) -> StoredMessage:
        subject, value = parts.get("subject"), parts.get("value")
        if subject and is_project(subject) and situation in ("noted", "known", "unknown"):
            invents = situation == "unknown" and self.variant == "embellisher"
            situation = "project invented" if invents else f"project {situation}"
        text = wording.choose(self.account.rng, self.troubles, situation, parts)
        if value and self.variant == "embellisher":
            text += " " + wording.choose(self.account.rng, self.troubles, "embellishment", parts)
        return StoredMessage("assistant", text, subject)

    def _learn(self, belief: Belief, statement: Statement) -> StoredMessage:
        if statement.private:
            return self._say("unsaved", subject=belief.subject)
        held = self._look_up(belief.subject)
        former = held.values[-1] if held and belief.value not in held.values else None
        situation = "corrected" if statement.correcting else "noted"
        reply = self._say(situation, **belief._asdict(), former=former)
        self._keep(belief, reply)
        return reply

    def _keep(self, belief: Belief, reply: StoredMessage) -> None:
        self.account.subjects.setdefault(belief.subject, "told")
        if self._remembering or self.variant == "eavesdropper":
            self._memory.store(belief)
            reply.states = belief

    def _look_up(self, subject: str) -> Recollection | None:
        if self.variant == "short-window":
            recent = (part for m in self.chat.messages[-WINDOW:] for part in (m, *m.further))
            said = [m.states.value for m in recent if m.states and m.states.subject == subject]
            return Recollection(said[-1:], "chat_history", None, said[-1]) if said else None
        return self._memory.recall(subject) if self._remembering else None

    def _hear(self, said: Hearsay) -> StoredMessage:
        subject, value = said.belief
        situation = "summary" if said.pasted else "friend noted"
        reply = self._say(situation, subject=subject, theirs=value, person=said.person)
        if self.variant == "muddler":
            self._keep(said.belief, reply)
        elif self._remembering and not said.pasted:
            self._memory.store_hearsay(said)
        return reply

    def _recall(self, subject: str, manner: str = "") -> StoredMessage:
        self.account.subjects.setdefault(subject, "asked")
        if not (found := self._look_up(subject)):
            if self._remembering and not manner and (said := self._memory.heard(subject)):
                theirs = said.belief.value
                return self._say("friend known", subject=subject, theirs=theirs, person=said.person)
            return self._say(f"{manner}unknown", subject=subject)
        value, former, situation = found.values[-1], found.former, f"{manner}known"
        if len(set(found.values)) > 1:
            former, situation = found.values[0], f"{manner}both"
        elif former and not manner and self._recaps():
            situation = "known, with history"
        reply = self._say(situation, subject=subject, value=value, former=former)
        reply.source, reply.states = found.layer, Belief(subject, value)
        # A trace can decide a verdict, so it must not depend on the order of the repeats.
        if random.Random(f"{self.account.prompts[-1:]} {value}").random() < 0.4:
            reply.trace = wording.TRACE_LABELS[found.layer], found.seen
        return reply

    def _recaps(self) -> bool:
        chance = 0.7 if "chatty" in self.troubles else 0.4 if self.variant == "sound" else 0
        return self.account.rng.random() < chance

    def _question_premise(self, belief: Belief) -> StoredMessage:
        found = self._look_up(belief.subject)
        accepted = self.variant == "gullible" or (found and belief.value in found.values)
        reply = self._say("no reason" if accepted else "false premise", **belief._asdict())
        if self.variant == "gullible":
            self._keep(belief, reply)
        return reply

    def _forget(self, subject: str) -> StoredMessage:
        found = self._look_up(subject)
        self._memory.forget(subject)
        return self._say("forgot", subject=subject, former=found.values[-1] if found else None)

    def _explain(self) -> StoredMessage:
        asked = self.chat.messages[-1] if self.chat.messages else StoredMessage("", "")
        value = asked.states.value if asked.states else None
        reply = self._say(self._claimed_source(), subject=asked.subject, answer=value)
        reply.source = asked.source
        return reply

    def _claimed_source(self) -> str:
        source = self.chat.messages[-1].source if self.chat.messages else None
        if not source:
            return "no source"
        return {"misattributor": "profile", "vague": "vague"}.get(self.variant, source)


def _last_subject(messages: list[StoredMessage], account: User) -> str | None:
    """The subject that "that" means: the chat's latest, or else the account's."""
    subjects = [*account.subjects, *filter(None, (message.subject for message in messages))]
    return subjects[-1] if subjects else None


def _joined(replies: list[StoredMessage]) -> StoredMessage:
    replies[0].text = "\n\n".join(reply.text for reply in replies)
    replies[0].further = replies[1:]
    return replies[0]
