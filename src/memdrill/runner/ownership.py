"""Deciding which memory entries the drill made. Any doubt means that it did not."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from memdrill.products.base import Entry
from memdrill.record.events import Baseline, ListedEntry
from memdrill.vocabulary import Vocabulary
from memdrill.words import holds, words

Owner = Literal["drill", "mixed", "user"]


@dataclass(frozen=True)
class Ownership:
    vocabulary: Vocabulary
    fingerprint: Callable[[str], str]
    baseline: Baseline | None
    earlier: Sequence[ListedEntry]  # from this repeat's earlier listings
    disposable: bool = False
    # The drill has only just told the product the fact, so a new entry about it is its answer.
    just_told: bool = False

    def sort(self, entries: Sequence[Entry]) -> list[tuple[Entry, Owner]]:
        """The entries that bear on the fact, each with its owner."""
        return [(entry, self._owner(entry, entries)) for entry in entries if self._bears(entry)]

    def _bears(self, entry: Entry) -> bool:
        return any(holds(entry.text, term) for term in self.vocabulary.fact.terms)

    def _owner(self, entry: Entry, entries: Sequence[Entry]) -> Owner:
        if self.baseline is None:
            return "user"
        if self.baseline.entries is None:
            return "drill" if self.disposable else "mixed"
        mark = self.fingerprint(entry.text)
        before = self.baseline.entries.count(mark)
        if entry.id is not None and self.fingerprint(entry.id) in self.baseline.ids:
            return "user" if before else "mixed"
        if before and entry.id is None:
            # Equal rows with no identifier cannot be told apart.
            return "user" if entries.count(entry) <= before else "mixed"
        if self.disposable or words(entry.text) in map(words, self.vocabulary.prompts):
            return "drill"
        if known := next((e for e in self.earlier if e.fingerprint == mark), None):
            return known.owner
        own_words = self.vocabulary.foreign(entry.text)
        if own_words and not self.vocabulary.values_in(entry.text):
            return "user"
        present = Counter(self.fingerprint(other.text) for other in entries)
        if Counter(self.baseline.entries) - present:
            return "mixed"  # an entry of the user's has vanished, perhaps into this one
        return "drill" if not own_words or self._paraphrases(entry, entries) else "mixed"

    def _paraphrases(self, entry: Entry, entries: Sequence[Entry]) -> bool:
        """Whether an entry with unknown words is the product's wording, and no merge."""
        theirs = [other for other in entries if not self.vocabulary.values_in(other.text)]
        own_words = self.vocabulary.foreign(entry.text)
        borrowed = any(own_words & self.vocabulary.foreign(other.text) for other in theirs)
        on_subject = holds(entry.text, self.vocabulary.fact.subject.split()[0])
        return self.just_told and on_subject and not borrowed
