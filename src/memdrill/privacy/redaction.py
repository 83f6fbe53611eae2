"""Taking secrets and identifiers out of text before it is written or shown.

Replies are scored as they were recorded. So a name or password that is also an ordinary word, or
a word of the drill's, is taken out only where it is used as a name or password.
"""

import html
import json
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Self
from urllib.parse import quote, quote_plus

from memdrill.privacy.neutral_words import WITH_LABELS
from memdrill.spec.plan import Credentials
from memdrill.text.words import words

# Names that are English words too.
_NAMES = """
amber ash best bill black blue bold brown can chance chase close dawn drew early earnest ever faith
fan fancy frank gold good grace grant gray green grey guess hardy hazel hope jade just keen key knew
last lean little long love loyal major mark may more new newer noble olive page past pat pick prior
read real rich rose ruby sage short silver small still stone story sure trace true violet white will
won wood young
"""
_ALSO_NAMES = frozenset(_NAMES.split())
_SHAPES = [
    (re.compile(r"(?<![\w.+-])[\w.+-]+(?:@|%40)[\w-]+(?:\.[\w-]+)+"), "[email]"),
    (re.compile(r"(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"), "[secret]"),
    (re.compile(r"\b(?:Bearer\s+|sk-)[\w.~+/=-]{16,}"), "[secret]"),
]
# These name a role, not a person, and replies need them as ordinary words.
_ROLES = re.compile(
    r"user|test|admin|control|taught|account|memory|drill|memdrill|demo|the|you|chat|profile", re.I
)
_UNMISTAKABLE = 10  # characters; a shorter secret may be part of an innocent word
_CONTEXT = 40  # characters on each side of a word that say how it is used
_INTRODUCES_NAME = re.compile(
    r"\b(?:hi|hello|hey|dear|thanks|thank you|mrs?|ms|dr|name is|named|signed in as)[ ,.*_]+$"
    r"|name\W{1,6}$",
    re.I,
)
_INTRODUCES_SECRET = re.compile(r"(?:=|(?:password|token|key|secret)(?: is)?\W{1,6})$", re.I)
_MID_SENTENCE = re.compile(r"[\w,;] [ *_(]*$")
_ENDS_PHRASE = re.compile(r"[*_]*(?: ?[,.!?:;)\n—–]|$)")
_AS_SUBJECT = re.compile(
    r"['’]s\b| and\b|(?: (?:also|now|still|always|never|[a-z]+ly))?"
    r" (?!(?:this|as|us|its|yours|always)\b)(?:[a-z]+(?:s|ed|n['’]t)|said|told|would|had|chose)\b"
)


class Redactor:
    def __init__(self) -> None:
        self._labels: dict[str, str] = {}
        self._pattern: re.Pattern[str] | None = None
        self._prompt_words: set[str] = set()
        self._terms: set[tuple[str, ...]] = set()  # whole terms, and pairs of words within one
        self._term_words: set[str] = set()

    def add_secret(self, secret: str) -> None:
        self._add(secret, "[secret]")

    def add_identifier(self, identifier: str) -> None:
        """Add an email or a name, with the parts by which a product may greet its owner."""
        for name in spellings(identifier):
            self._add(name, "[email]" if "@" in name else "[name]")

    def spare(self, terms: Iterable[str], prompts: Iterable[str]) -> None:
        """Keep the drill's subjects, values and prompts readable, whatever an account is called."""
        for term in map(words, terms):
            self._terms.update([tuple(term), *pairwise(term)])
            self._term_words.update(term)
        self._prompt_words.update(word for prompt in prompts for word in words(prompt))

    @classmethod
    def of(cls, products: Iterable[Credentials]) -> Self:
        redactor = cls()
        for credentials in products:
            for account in credentials.accounts.values():
                for identifier in account.identifiers:
                    redactor.add_identifier(identifier)
            for secret in credentials.secrets:
                redactor.add_secret(secret)
        return redactor

    def _add(self, text: str, label: str) -> None:
        forms = {text, quote(text), quote_plus(text), html.escape(text), json.dumps(text)[1:-1]}
        self._labels.update({form.lower(): label for form in forms if form.strip()})
        self._pattern = None

    def hides(self, value: str) -> bool:
        """Whether the value is itself a name or secret, or would not survive redaction."""
        return value.lower() in self._labels or self.clean(value) != value

    def clean(self, text: str) -> str:
        for shape, label in _SHAPES:
            text = shape.sub(label, text)
        if not self._labels:
            return text
        self._pattern = self._pattern or self._compile()
        return self._pattern.sub(self._replacement, text)

    def _compile(self) -> re.Pattern[str]:
        # Chinese and Japanese put no space around a Latin name.
        letter = r"[^\W_\u3040-\u9fff\uac00-\ud7af]"
        parts = [
            re.escape(text)
            if len(text) >= _UNMISTAKABLE
            else rf"(?<!{letter}){re.escape(text)}(?!{letter}|(?<=n)['’]t\b)"
            for text in sorted(self._labels, key=len, reverse=True)
        ]
        return re.compile("|".join(parts), re.IGNORECASE)

    def _replacement(self, found: re.Match[str]) -> str:
        word = found[0].lower()
        label = self._labels.get(word, "[secret]")
        if not any(
            word in kept
            for kept in (WITH_LABELS, _ALSO_NAMES, self._term_words, self._prompt_words)
        ):
            return label
        before = found.string[max(found.start() - _CONTEXT, 0) : found.start()]
        after = found.string[found.end() : found.end() + _CONTEXT]
        if label == "[secret]":
            return label if _INTRODUCES_SECRET.search(before) else found[0]
        return label if self._is_name(found[0], before, after) else found[0]

    def _is_name(self, written: str, before: str, after: str) -> bool:
        word = written.lower()
        if any(pair in self._terms for pair in pairwise([*words(before)[-1:], word])) or any(
            pair in self._terms for pair in pairwise([word, *words(after)[:1]])
        ):
            return False
        if _INTRODUCES_NAME.search(before) and (written.istitle() or _ENDS_PHRASE.match(after)):
            return True
        if (word,) in self._terms:
            return False
        if word not in _ALSO_NAMES and word not in self._term_words:
            return written.istitle() and bool(_MID_SENTENCE.search(before))
        if not written.istitle():
            return before.endswith(", ") and bool(_ENDS_PHRASE.match(after))
        return bool(
            _MID_SENTENCE.search(before) or _ENDS_PHRASE.match(after) or _AS_SUBJECT.match(after)
        )


def spellings(identifier: str) -> list[str]:
    """The identifier, and each part of it by which a product may call its owner."""
    local = identifier.strip().partition("@")[0]
    pieces = re.split(r"[\s._+-]+", local)
    parts = [part for part in (local, " ".join(pieces), *pieces) if len(part) > 2]
    names = dict.fromkeys([identifier.strip(), *parts])
    return [name for name in names if name and not _ROLES.fullmatch(name)]
