"""Hiding every word that is not known to be harmless. A mistake here hides too much."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from memdrill.privacy.vocabulary import Vocabulary
from memdrill.spec.facts import Fact
from memdrill.text.matching import holds_value
from memdrill.text.words import words

GAP = "[…]"
# A word, or a symbol that is no punctuation: an emoji can say as much as a word.
# The `n` of a line break in a tool's JSON is not part of the word after it.
_TOKEN = re.compile(
    r"(?:(?<=\\[nrt])|(?!(?<=\\)[nrt]))[^\W_]+|[^\w\s!-~¡«·»¿\u2010-\u2027←→\u3001-\u3011！（），：；？]"
)
_SHORTEST_STRETCH = 3  # words; fewer between two gaps say nothing of the drill


@dataclass(frozen=True)
class Mask:
    known: frozenset[str]
    terms: tuple[str, ...]  # the drill's subjects and values

    @classmethod
    def of(cls, facts: Sequence[Fact], templates: Sequence[str]) -> Self:
        vocabulary = Vocabulary.of(facts[0], templates, facts[1:])
        return cls(vocabulary.known, tuple(t for fact in vocabulary.facts for t in fact.terms))

    def clean(self, text: str) -> str:
        """The text with a gap in place of each stretch that is not the drill's or neutral."""
        return self.hide(text, lambda tokens, at: tokens[at] in self.known)

    def hide(self, text: str, shows: Callable[[Sequence[str], int], bool]) -> str:
        """`shows` is given the text's words in their plain form, and the place of one of them."""
        text = unicodedata.normalize("NFC", text)
        spans = [span for token in _TOKEN.finditer(text) for span in self._split(token)]
        tokens = [" ".join(words(text[start:end])) for start, end in spans]
        runs = [
            (shown, list(places))
            for shown, places in groupby(range(len(tokens)), lambda at: shows(tokens, at))
        ]
        gaps: list[list[int]] = []
        for number, (shown, places) in enumerate(runs):
            if shown:
                continue
            between = [text[slice(*spans[at])] for at in runs[number - 1][1]] if gaps else []
            if gaps and not self._worth_showing(between):
                gaps[-1][1] = spans[places[-1]][1]
            else:
                gaps.append([spans[places[0]][0], spans[places[-1]][1]])
        edges = [0, *(edge for gap in gaps for edge in gap), len(text)]
        return GAP.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))

    def _split(self, token: re.Match[str]) -> Iterator[tuple[int, int]]:
        """Chinese and Japanese put no space between a value and the words around it."""
        held = [] if token[0].isascii() else [t for t in self.terms if holds_value(token[0], t)]
        whole = not held or " ".join(words(token[0])) in self.known
        parts = (
            [token[0]] if whole else re.split(f"(?i)({'|'.join(map(re.escape, held))})", token[0])
        )
        start = token.start()
        for part in filter(None, parts):
            yield start, (start := start + len(part))

    def _worth_showing(self, stretch: Sequence[str]) -> bool:
        """Whether it is long, or may be an answer: a word of a term, a keyword or a letter."""
        own = {word for term in self.terms for word in words(term)}
        answers = (word.isupper() and word != "I" for word in stretch)
        named = not own.isdisjoint(words(" ".join(stretch)))
        return len(stretch) >= _SHORTEST_STRETCH or named or any(answers)
