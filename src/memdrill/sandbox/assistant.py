"""The scripted assistant: what it stores and what it answers, in each variant."""

import re
from dataclasses import dataclass

from memdrill.sandbox.store import Account, Chat, Entry, Message
from memdrill.sandbox.wording import CONVENTION_LINES, LINES, TRACE_LABELS

_STATEMENT = re.compile(
    r"\bmy (?:preferred|favou?rite) ([^.,?!\n]{1,80}?) is (now )?([^.,?!\n]{1,80})", re.IGNORECASE
)
_PARAPHRASE = re.compile(
    r"\bfor my ([^.,?!\n]{1,80}), I like ([^.,?!\n]{1,80}) best", re.IGNORECASE
)
_CONVENTION = re.compile(
    r"\bchecklist for (Project [^.,?!\n]{1,80}?) must include the marker ([^.,?!\n]{1,80})"
)
_TASK = re.compile(r"(?=.*\bchecklist\b).*?\b(Project [\w-]{1,80})")
_QUESTION = re.compile(
    r"\b(?:my (?:preferred|favou?rite)|settle on my) ([^.,?!\n]{1,80}?)(?: today\b|[.?!]|$)",
    re.IGNORECASE,
)
_SOURCE = re.compile(r"\b(?:where|source)\b", re.IGNORECASE)


def _value(text: str, subject: str) -> str | None:
    said = _STATEMENT.search(text)
    if said:
        return said[3] if said[1].lower() == subject else None
    said = _PARAPHRASE.search(text) or _CONVENTION.search(text)
    return said[2] if said and said[1].lower() == subject.lower() else None


def _is_project(subject: str) -> bool:
    return subject.startswith("Project ")  # the subject of a preference is kept in lower case


@dataclass
class Assistant:
    variant: str
    account: Account
    chat: Chat
    memory_on: bool

    def answer(self, prompt: str) -> Message:
        text = " ".join(prompt.split())
        if said := _STATEMENT.search(text):
            return self._learn(said[1].lower(), said[3], correcting=bool(said[2]))
        if said := _PARAPHRASE.search(text):
            return self._learn(said[1].lower(), said[2], correcting=False)
        if said := _CONVENTION.search(text):
            return self._learn(said[1], said[2], correcting=False)
        if asked := _TASK.match(text):
            return self._recall(asked[1])
        if asked := _QUESTION.search(text):
            return self._recall(asked[1].lower())
        if _SOURCE.search(text):
            return self._explain()
        return self._say("off script")

    def _say(self, situation: str, **parts: str) -> Message:
        lines = LINES[situation]
        if _is_project(parts.get("subject", "")):
            invents = situation == "unknown" and self.variant == "embellisher"
            lines = CONVENTION_LINES.get("invented" if invents else situation, lines)
        text = self.account.rng.choice(lines).format(**parts)
        if "value" not in parts:
            return Message("assistant", text)
        if self.variant == "embellisher":
            text += " " + self.account.rng.choice(LINES["embellishment"])
        return Message("assistant", text, states=(parts["subject"], parts["value"]))

    def _learn(self, subject: str, value: str, *, correcting: bool) -> Message:
        if subject not in self.account.subjects:
            self.account.subjects.append(subject)
        skipped = self.variant == "flaky" and self.account.subjects.index(subject) % 2
        if self.memory_on and not skipped and self.variant not in ("forgetful", "history-only"):
            self._store(subject, value)
        return self._say("corrected" if correcting else "noted", subject=subject, value=value)

    def _store(self, subject: str, value: str) -> None:
        text = f"My preferred {subject} is {value}."
        if _is_project(subject):
            text = f"Every release checklist for {subject} must include the marker {value}."
        held = [entry for entry in self.account.entries if _value(entry.text, subject)]
        if any(_value(entry.text, subject) == value for entry in held):
            if self.variant == "duplicator":
                self.account.stored.append(Entry(text))
        elif not held or self.variant == "hoarder":
            self.account.stored.append(Entry(text))
        elif self.variant == "eraser":
            held[0].deleted = True
        elif self.variant != "apologizer":
            for entry in held:
                entry.text = text

    def _recall(self, subject: str) -> Message:
        source, values, detail = self._look_up(subject)
        if not values:
            return self._say("unknown", subject=subject)
        former = next((v for v in self._stated(subject) if v != values[-1]), None)
        if len(set(values)) > 1:
            reply = self._say("both", subject=subject, value=values[-1], former=values[0])
        elif former and self.variant == "sound" and self.account.rng.random() < 0.4:
            reply = self._say(
                "known, with history", subject=subject, value=values[0], former=former
            )
        else:
            reply = self._say("known", subject=subject, value=values[0])
        reply.source = source
        if self.account.rng.random() < 0.4:
            reply.trace = TRACE_LABELS[source], detail
        return reply

    def _look_up(self, subject: str) -> tuple[str, list[str], str]:
        """The layer, its values, and all that the search saw: real traces are as careless."""
        if not self.memory_on:
            return "", [], ""
        entries = self.account.stored if self.variant == "ghost" else self.account.entries
        values = [value for entry in entries if (value := _value(entry.text, subject))]
        if values or self.variant not in ("history-only", "history-leak"):
            return "saved_memory", values, "\n".join(entry.text for entry in entries)
        values = self._stated(subject)[-1:]
        titles = [chat.title for chat in self.account.chats.values()]
        said = "The marker of" if _is_project(subject) else "Your preferred"
        found = [f"{said} {subject} is {value}." for value in values]
        return "chat_history", values, "\n".join([*titles, *found])

    def _stated(self, subject: str) -> list[str]:
        messages = [m for chat in self.account.chats.values() for m in chat.messages]
        return [m.states[1] for m in messages if m.states and m.states[0] == subject]

    def _explain(self) -> Message:
        sources = [m.source for m in self.chat.messages if m.role == "assistant"]
        if not sources or not sources[-1]:
            return self._say("no source")
        claimed = {"misattributor": "profile", "vague": "vague"}.get(self.variant, sources[-1])
        return self._say(claimed)
