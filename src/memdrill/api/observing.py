"""The observer that the commands, the schedule and the Python API give the runner."""

import logging
from collections.abc import Sequence

from memdrill.exports.data_folder import search_when_due
from memdrill.measures import follow_ups
from memdrill.products.base import Setup
from memdrill.record.history import History, Repeat
from memdrill.record.journal import Journal
from memdrill.record.reading import Record
from memdrill.results.scores import wants_extra_repeat
from memdrill.runner.observer import Observer
from memdrill.spec.follow_ups import FollowUpQuestion
from memdrill.text.words import printable

_log = logging.getLogger("memdrill")


class RunObserver(Observer):
    """Adds follow-ups, the extra repeat and searches of the data folder, and keeps the record."""

    record: Record | None = None

    def began(self, record: Record, warnings: Sequence[str]) -> None:
        self.record = record
        for warning in warnings:
            self.warn(warning)

    def warn(self, warning: str) -> None:
        self.tell(f"Warning: {warning}")

    def tell(self, message: str) -> None:
        _log.warning("%s", printable(message))

    async def between_steps(self, journal: Journal, setup: Setup) -> None:
        await search_when_due(journal, setup)

    def follow_up(self, history: History, repeat: Repeat) -> FollowUpQuestion | None:
        return follow_ups.needed(history, repeat)

    def wants_extra(self, history: History) -> bool:
        return wants_extra_repeat(history)
