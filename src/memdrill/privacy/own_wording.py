"""Which part of a reason or an error is memdrill's own wording, and which is quoted.

The wording is read from the strings in memdrill's code. So a new message needs no entry in a list,
and cannot leak what it quotes, with or without quotation marks.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.machinery import SourceFileLoader
from itertools import pairwise
from pathlib import Path
from types import CodeType

from memdrill.text.words import words

_PACKAGES = ("graders", "measures", "products", "record", "results", "runner", "spec")
_WORD_LISTS = ("sensitivity", "guessable", "lexicon", "topics")  # their strings are no messages


class Phrases:
    """The pairs of neighbouring words in some texts, and the texts that are one word."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._phrases: set[tuple[str, ...]] = set()
        for each in map(words, set(texts)):
            self._phrases.update(pairwise(each) if len(each) > 1 else [tuple(each)])

    def cover(self, tokens: Sequence[str], at: int) -> bool:
        """Whether the word at that place is one of the phrases, alone or with a neighbour."""
        around = (tokens[at : at + 1], tokens[max(at - 1, 0) : at + 1], tokens[at : at + 2])
        return any(tuple(phrase) in self._phrases for phrase in around)


@cache
def memdrill_phrases() -> Phrases:
    source = Path(__file__).parents[1]
    paths = (path for package in _PACKAGES for path in (source / package).rglob("*.py"))
    worded = (path for path in paths if path.stem not in _WORD_LISTS)
    return Phrases(text for path in worded for text in strings_in_file(path))


def strings_in_file(path: Path) -> Iterator[str]:
    return strings_in(SourceFileLoader(path.stem, str(path)).get_code(path.stem))


def strings_in(value: object) -> Iterator[str]:
    """Each string in compiled code, or in data as JSON has it."""
    match value:
        case str():
            yield value
        case CodeType():
            yield from strings_in(value.co_consts)
        case dict():
            yield from strings_in([*value, *value.values()])
        case tuple() | list() | frozenset():
            for each in value:
                yield from strings_in(each)
