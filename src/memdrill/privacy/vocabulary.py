"""Which words are the drill's, and which may be the owner's.

Text is taken as the drill's only if every word in it is known. So a mistake here hides too much,
and never exposes something personal.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from memdrill.privacy.neutral_words import NEUTRAL, WITH_LABELS
from memdrill.spec.facts import Fact
from memdrill.text.matching import holds_value
from memdrill.text.words import words

TOKEN = re.compile(r"\w+|[^\w\s]")  # a word, or one sign
_SIGNS = ("So", "Sc", "Co", "Cn")  # Unicode's categories for emoji, currency and the like

_DAY, _MONTH_NUMBER, _YEAR = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])", r"(?:19|20)\d\d"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_NAMED_DAY = rf"(?:{_DAY}(?:st|nd|rd|th)? {_MONTH}|{_MONTH}\.? {_DAY}(?:st|nd|rd|th)?)"
_TIME = r"(?:T|,? |,? at )\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?:Z| UTC|[+-]\d\d:?\d\d)?"
_DATE = re.compile(
    rf"\b(?:{_YEAR}[-/.]{_MONTH_NUMBER}[-/.]{_DAY}|{_DAY}[-/.]{_DAY}[-/.]{_YEAR}"
    rf"|{_NAMED_DAY}(?:,? {_YEAR})?|{_MONTH} {_YEAR})(?:{_TIME})?\b",
    re.IGNORECASE,
)
_TOOL_NAME = re.compile(r"[a-z]+(?:_[a-z]+)+")


def tokens(text: str) -> list[str]:
    """The text's words, then its emoji and like signs, which can say as much as a word."""
    return [*words(text), *(sign for sign in text if unicodedata.category(sign) in _SIGNS)]


def without_dates(text: str) -> str:
    return _DATE.sub(" ", text)


@dataclass(frozen=True)
class Vocabulary:
    """The words of the repeats that are under way."""

    fact: Fact  # of the repeat that a call is for; in a shared step, of the first
    prompts: tuple[str, ...]  # every message of all of those repeats
    known: frozenset[str]
    facts: tuple[Fact, ...] = ()
    repeat: int = 1

    @classmethod
    def of(cls, fact: Fact, templates: Iterable[str], others: Iterable[Fact] = ()) -> "Vocabulary":
        facts = (fact, *others)
        prompts = tuple(each.fill(template) for template in templates for each in facts)
        terms = {word for each in facts for term in each.terms for word in words(term)}
        own = {word for prompt in prompts for word in tokens(prompt)}
        plurals = {word + ("es" if word.endswith(("s", "x", "h")) else "s") for word in terms}
        return cls(fact, prompts, NEUTRAL | own | terms | plurals, facts)

    def for_repeat(self, number: int, fact: Fact) -> "Vocabulary":
        return replace(self, repeat=number, fact=fact)

    @property
    def subjects(self) -> tuple[str, ...]:
        return tuple(subject for fact in self.facts for subject in fact.subjects)

    def foreign(self, text: str) -> set[str]:
        return set(tokens(text)) - self.known

    def values_in(self, text: str) -> tuple[str, ...]:
        return tuple(value for value in self.fact.values if holds_value(text, value))

    def label(self, text: str, *, tools: bool = False) -> str:
        """A trace's label, which may be a chat's title or a file's name, with its known words."""

        def kept(token: re.Match[str]) -> str:
            tool = tools and _TOOL_NAME.fullmatch(token[0])
            return token[0] if tool or self.foreign(token[0]) <= WITH_LABELS else "…"

        return re.sub(r"…(?:\W*…)+", "…", TOKEN.sub(kept, " ".join(text.split())))[:200]

    def passages(self, text: str) -> str:
        """The stretches of known words that hold one of the fact's values."""
        plain = re.sub(r"\\[nrt]", "\n", text)  # tool output is often JSON inside JSON
        if not (values := self.values_in(plain)):
            return ""
        marked = TOKEN.sub(lambda token: "\n" if self.foreign(token[0]) else token[0], plain)
        stretches = (" ".join(s.split()).strip(" .,:;-") for s in re.split(r'[\n"\\{}]', marked))
        kept = list(dict.fromkeys(s for s in stretches if self.values_in(s)))
        # A value that abuts an unknown word, as in Chinese, went with that word.
        return " … ".join([*kept, *(v for v in values if not holds_value(" … ".join(kept), v))])
