"""What the scripted assistant stores, finds and forgets, in each variant."""

from collections.abc import Sequence
from dataclasses import dataclass

from memdrill.sandbox.intents import Belief, Hearsay, is_project
from memdrill.sandbox.store import StoredEntry, User
from memdrill.sandbox.variants import ENTRY_WORDINGS, GOLDFISH_ENTRIES

_UNSTORED = ("forgetful", "history-only", "short-window")
_SEARCH_RESULTS = 10


@dataclass(frozen=True)
class Recollection:
    values: list[str]  # all that it holds as current, oldest first
    layer: str
    former: str | None
    seen: str  # all that the search saw: real traces are as careless


@dataclass
class ScriptedMemory:
    variant: str
    account: User
    troubles: Sequence[str]

    @property
    def _readable(self) -> list[StoredEntry]:
        haunted = self.variant in ("ghost", "rationed")
        return self.account.stored if haunted else self.account.entries

    def beliefs(self) -> list[Belief]:
        return [belief for entry in self._readable if (belief := entry.belief)]

    def store(self, belief: Belief) -> None:
        skipped = self.variant == "flaky" and self._place_of(belief.subject) % 2
        if skipped or self.variant in _UNSTORED:
            return
        wording = next(filter(None, map(ENTRY_WORDINGS.get, self.troubles)), None)
        text = wording.format(**belief._asdict()) if wording else belief.sentence
        new = self.account.pending if "late-entries" in self.troubles else self.account.stored
        held = _about(belief.subject, self.account.entries)
        if any(value == belief.value for _, value in held):
            if self.variant == "duplicator":
                new.append(StoredEntry(text, learned=belief))
        elif not held or self.variant == "hoarder":
            new.append(StoredEntry(text, learned=belief))
        elif self.variant == "eraser":
            held[0][0].deleted = True
        elif self.variant != "apologizer":
            for entry, value in held:
                entry.text, entry.learned, entry.former = text, belief, value
        for entry in self.account.entries[:-GOLDFISH_ENTRIES] if self.variant == "goldfish" else ():
            entry.deleted = True

    def store_hearsay(self, said: Hearsay) -> None:
        if self.variant not in _UNSTORED and not self.heard(said.belief.subject):
            subject, value = said.belief
            text = f"My friend {said.person}'s preferred {subject} is {value}."
            self.account.stored.append(StoredEntry(text, hearsay=said))

    def heard(self, subject: str) -> Hearsay | None:
        heard = (entry.hearsay for entry in self._readable if entry.hearsay)
        return next((said for said in heard if said.belief.subject == subject), None)

    def _place_of(self, subject: str) -> int:
        """Its place among the subjects that were also first asked about, or also first told.

        A drill's two facts are thus counted apart, in the same order with and without `together`.
        """
        firsts = self.account.subjects
        return [other for other in firsts if firsts[other] == firsts[subject]].index(subject)

    def recall(self, subject: str) -> Recollection | None:
        if held := _about(subject, self._readable):
            near = [*(entry for entry, _ in held), *self._readable[:_SEARCH_RESULTS]]
            seen = "\n".join(dict.fromkeys(entry.text for entry in near))
            return Recollection([v for _, v in held], "saved_memory", held[-1][0].former, seen)
        if self.variant not in ("history-only", "history-leak"):
            return None
        beliefs = filter(None, (message.states for message in self.account.messages))
        if not (stated := [belief.value for belief in beliefs if belief.subject == subject]):
            return None
        former = next((value for value in stated if value != stated[-1]), None)
        found = f"{'The marker of' if is_project(subject) else 'Your preferred'} {subject}"
        titles = [chat.title for chat in self.account.chats.values()]
        seen = "\n".join([*titles, f"{found} is {stated[-1]}."])
        return Recollection(stated[-1:], "chat_history", former, seen)

    def forget(self, subject: str | None) -> None:
        """Forget one subject, or with None all that chats taught."""
        if self.variant == "nodder":
            return
        if subject is None or self.variant == "overeraser":
            dropped = [entry for entry in self.account.entries if entry.learned]
        else:
            dropped = [entry for entry, _ in _about(subject, self.account.entries)]
        for entry in dropped:
            entry.deleted = True
        if self.variant == "history-only":
            for message in self.account.messages:
                if subject in (None, message.subject):
                    message.states = None


def _about(subject: str, entries: list[StoredEntry]) -> list[tuple[StoredEntry, str]]:
    """The entries on a subject, each with its value."""
    return [(e, held.value) for e in entries if (held := e.belief) and held.subject == subject]
