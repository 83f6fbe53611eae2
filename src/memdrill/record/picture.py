"""A screenshot as it is handed to the record."""

from dataclasses import dataclass

MASKED = "masked-"  # in the name of such a screenshot's file


class MaskedPng(bytes):
    """A screenshot in which all but the drill's words and neutral ones were covered."""


@dataclass(frozen=True)
class Withheld:
    """Stands in place of a screenshot that could not be masked."""

    reason: str


Picture = bytes | Withheld | None  # a PNG


def is_masked(name: str) -> bool:
    """Whether a stored screenshot may be shared without a person having cleared it."""
    return MASKED in name.rpartition("/")[2]
