"""What the guide may know of a run, and the things that it may have the runner record."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from memdrill.products.values import Reply
from memdrill.record.events import FollowUp, Turn
from memdrill.record.history import History, Repeat
from memdrill.record.picture import Picture
from memdrill.spec.terms import Assessment, Who


class RunView(Protocol):
    """One product's part of a run."""

    @property
    def history(self) -> History: ...

    @property
    def folder(self) -> Path: ...

    @property
    def action(self) -> int | None:
        """The index of the protocol's action that is under way. None when tidying after a stop."""

    @property
    def repeat(self) -> Repeat:
        """The repeat that the current call is for; in a shared step, the first."""

    @property
    def group(self) -> Sequence[Repeat]:
        """The repeats that take the current step. Empty before the first and after the last."""

    def amend(self, pasted: Turn | FollowUp, reply: Reply, *, keep_screenshot: bool) -> None:
        """Record a person's correction of a reply that they pasted. It replaces the paste."""

    def assess(self, pasted: Turn | FollowUp, assessment: Assessment) -> None:
        """Record what a person says of a reply that they corrected."""

    def hand_over(self, account: Who, screenshot: Picture) -> None:
        """Record that a bot check has ended automation for good."""
