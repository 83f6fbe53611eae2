"""Taking secrets and identifiers out of text before it is written or shown."""

import html
import json
import re
from collections.abc import Iterable
from typing import Self
from urllib.parse import quote, quote_plus

from memdrill.spec.plan import Credentials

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


class Redactor:
    def __init__(self) -> None:
        self._labels: dict[str, str] = {}
        self._pattern: re.Pattern[str] | None = None

    def add_secret(self, secret: str) -> None:
        self._add(secret, "[secret]")

    def add_identifier(self, identifier: str) -> None:
        """An email or a name, with the parts by which a product may greet its owner."""
        for name in spellings(identifier):
            self._add(name, "[email]" if "@" in name else "[name]")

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

    def clean(self, text: str) -> str:
        for shape, label in _SHAPES:
            text = shape.sub(label, text)
        if not self._labels:
            return text
        self._pattern = self._pattern or self._compile()
        return self._pattern.sub(lambda m: self._labels.get(m[0].lower(), "[secret]"), text)

    def _compile(self) -> re.Pattern[str]:
        parts = [
            re.escape(text)
            if len(text) >= _UNMISTAKABLE
            else rf"(?<![^\W_]){re.escape(text)}(?![^\W_])"
            for text in sorted(self._labels, key=len, reverse=True)
        ]
        return re.compile("|".join(parts), re.IGNORECASE)


def spellings(identifier: str) -> list[str]:
    local = identifier.strip().partition("@")[0]
    parts = [part for part in (local, *re.split(r"[\s._+-]+", local)) if len(part) > 2]
    names = dict.fromkeys([identifier.strip(), *parts])
    return [name for name in names if name and not _ROLES.fullmatch(name)]
