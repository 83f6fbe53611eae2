"""The yes-or-no questions about an entry that only the account's owner can answer."""

from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class OwnerQuestion:
    explanation: str
    entry: str  # it is shown to the person, and never recorded
    text: str

    @classmethod
    def to_delete(cls, product: str, entry: str) -> Self:
        return cls(
            f"This entry on {product} has one of the drill's made-up values, and may have words of "
            "yours too. Say yes only if none of it is yours. It then counts as the drill's, and "
            "is deleted with the drill's other entries.",
            entry,
            "May the drill delete this entry?",
        )

    @classmethod
    def to_put_back(cls, product: str, entry: str) -> Self:
        return cls(
            f"This entry of yours on {product} went or changed during the drill.",
            entry,
            "Add it to the list of memories again?",
        )
