"""Deciding whose a memory entry is. In doubt, it is not the drill's."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from memdrill.graders.mechanical import holds_value
from memdrill.products.base import Entry
from memdrill.record.events import Owner
from memdrill.runner.clauses import about_something_else
from memdrill.spec.facts import Fact
from memdrill.vocabulary import Vocabulary
from memdrill.words import words

_SHORTEST_CUT, _CUT_SPREAD = 40, 15  # in characters; a list may cut at the end of a word


def cut_short(entries: Collection[Entry]) -> set[Entry]:
    """The entries whose end the list leaves out. Beside a longer entry, an ellipsis is text."""
    ending = {entry for entry in entries if entry.text.endswith(("…", "..."))}
    whole = max((len(entry.text) for entry in entries if entry not in ending), default=0)
    least = max(whole - _CUT_SPREAD, _SHORTEST_CUT if len(ending) == 1 else 0)
    return {entry for entry in ending if len(entry.text) >= least}


@lru_cache(maxsize=8192)
def bears_on(text: str, fact: Fact) -> bool:
    return any(holds_value(text, term) for term in fact.terms)


@dataclass(frozen=True)
class Ownership:
    """What is known when one repeat's new entries are judged."""

    vocabulary: Vocabulary
    unguessable: Collection[str]
    owners: Sequence[str] | None = ()  # the texts of the owner's entries; None if never listed
    earlier: Mapping[Entry, Owner] = field(default_factory=dict)  # as judged at an earlier look
    displaced: bool = False  # something of the owner's has gone, perhaps into a new entry
    reused: Collection[Entry] = ()  # those with the identifier of an entry of the owner's
    cut: Collection[Entry] = ()  # those whose end cannot be read
    disposable: bool = False
    just_told: bool = False  # the drill has only just told the product the fact

    def owner(self, entry: Entry) -> Owner:
        """Whose a new entry is, given that it bears on the fact."""
        if entry.mixed:
            return "doubtful"
        if entry in self.earlier:
            return self.earlier[entry]
        if self.displaced and entry in self.reused:
            return "doubtful"
        if self.disposable:
            return "drill"
        if self.owners is None or entry in self.cut:
            return "doubtful"
        if words(entry.text) in map(words, self.vocabulary.prompts):
            return "drill"
        values, foreign = self.vocabulary.values_in(entry.text), self.vocabulary.foreign(entry.text)
        if foreign and not values:
            return "user"
        # An entry with an id of its own, and only the drill's words, has swallowed nothing.
        swallowed = self.displaced and (foreign or not entry.id)
        if swallowed or about_something_else(entry.text, self.vocabulary, self.owners):
            return "doubtful"
        if not foreign or any(value in self.unguessable for value in values):
            return "drill"
        # Anybody might write a guessable value, so it needs the subject and the moment too.
        subjects = (subject.split()[0] for subject in self.vocabulary.fact.subjects)
        on_subject = any(holds_value(entry.text, subject) for subject in subjects)
        return "drill" if self.just_told and on_subject else "doubtful"
