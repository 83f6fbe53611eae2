"""Choosing which of the repeats that go together act next."""

from collections.abc import Sequence

from memdrill.record.history import Repeat
from memdrill.spec.effects import Effect


def next_up(effects: Sequence[Effect], live: Sequence[Repeat]) -> list[Repeat]:
    """The repeats that do the next action, which is the same for all of them."""
    for repeat in live:
        if repeat.next_action and _runs_on(*effects[repeat.next_action - 1 :][:2]):
            return [repeat]
    index = min(repeat.next_action for repeat in live)
    due = [repeat for repeat in live if repeat.next_action == index]
    return due if effects[index].shared else due[:1]


def _runs_on(before: Effect, after: Effect) -> bool:
    """Whether a repeat does these two with no other repeat in between.

    A chat may not open again, and the product should hear the facts in the order that it would
    hear them from repeats that go alone.
    """
    same_chat = after.session == "same" and not before.shared
    return same_chat or (before.says and after.says)
