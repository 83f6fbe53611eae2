"""Choosing the runs that a schedule is now to recheck."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from memdrill.record import events as ev
from memdrill.record.reading import Record


def last_of_age(
    newest_first: Iterable[Record], drills: int, age: float
) -> Iterator[tuple[Record, datetime]]:
    """Each drill's last complete run that ended `age` seconds ago or more, and when it was due."""
    found: set[str] = set()
    for record in newest_first:
        ends = [end.time for h in record.histories.values() if (end := h.last(ev.Finished))]
        if not record.complete or record.frozen.protocol.name in found:
            continue
        if (due := max(ends) + timedelta(seconds=age)) <= ev.now():
            found.add(record.frozen.protocol.name)
            yield record, due
        if len(found) == drills:
            return
