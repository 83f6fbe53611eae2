"""Finding which of many terms a text holds, in a time that does not grow with their number."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from memdrill.text.matching import holds_value, spellings
from memdrill.text.words import words

_KEY = 4  # letters


def _letters(plain_text: str) -> str:
    """What every spelling that `holds_value` accepts has in common."""
    return plain_text.replace(" ", "").replace("u", "")


class TermIndex:
    def __init__(self, terms: Iterable[str]) -> None:
        self._by_start: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for term in terms:
            letters = _letters("".join(words(term)))
            self._by_start[letters[:_KEY]].append((letters, term))
        self._lengths = {len(start) for start in self._by_start}

    def held_by(self, text: str) -> set[str]:
        """The terms for which `holds_value` is true."""
        found = set()
        for said in set(map(_letters, spellings(text))):
            starts = {said[at : at + n] for n in self._lengths for at in range(len(said) + 1)}
            candidates = (each for start in starts for each in self._by_start.get(start, ()))
            found |= {term for letters, term in candidates if letters in said}
        return {term for term in found if holds_value(text, term)}


@lru_cache(maxsize=8)
def index_of(terms: frozenset[str]) -> TermIndex:
    return TermIndex(terms)
