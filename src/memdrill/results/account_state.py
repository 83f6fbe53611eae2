"""The state in which runs left their accounts: how they ended, what was lost, what is left."""

from collections.abc import Iterable, Sequence
from typing import Literal

from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.record.reading import Record

RunState = Literal["finished", "voided", "parked", "stopped", "unfinished"]


def state_of(history: History) -> RunState:
    if history.voided:
        return "voided"
    if history.finished:
        return "finished"
    if history.parked_until:
        return "parked"
    return "stopped" if history.last(ev.Stopped) else "unfinished"


def losses(records: Iterable[Record]) -> list[str]:
    """A sentence for each loss of the owner's entries."""
    return [
        f"{name}: {lost}"
        for record in records
        for name, history in record.histories.items()
        for lost in history.lost
    ]


def harmed(records: Iterable[Record]) -> set[str]:
    """The products on which a change of the drill's cost the owner an entry."""
    return {
        name
        for record in records
        for name, history in record.histories.items()
        if any(lost.after for lost in history.lost)
    }


def outstanding(records: Sequence[Record]) -> list[str]:
    """A sentence for each switch, entry or chat that may not be as the drill found it."""
    lines = (
        f"{name}: {line}"
        for record in records
        for name, history in record.histories.items()
        for line in history.outstanding
    )
    return list(dict.fromkeys(lines))
