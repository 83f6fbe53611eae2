"""Choosing which of the repeats that go together act next."""

from collections.abc import Sequence

from memdrill.record.history import Repeat
from memdrill.spec.effects import Effect


def next_up(
    effects: Sequence[Effect], live: Sequence[Repeat], per_message: int = 1
) -> list[list[Repeat]]:
    """The repeats that do the next action, which is the same for all: each list does it once."""
    for repeat in live:
        if repeat.next_action and _runs_on(*effects[repeat.next_action - 1 :][:2]):
            return [[repeat]]
    index = min(repeat.next_action for repeat in live)
    due = [repeat for repeat in live if repeat.next_action == index]
    if effects[index].shared:
        return [due]
    if _runs_on(*effects[index : index + 2]):
        return [due[:1]]
    size = per_message if effects[index].batched else 1
    return [due[start : start + size] for start in range(0, len(due), size)]


def _runs_on(before: Effect, after: Effect) -> bool:
    """Whether a repeat does these two with no other repeat in between.

    A chat may not open again, and the product should hear the facts in the order that it would
    hear them from repeats that go alone.
    """
    same_chat = after.session == "same" and not before.shared
    return same_chat or (before.says and after.says)
