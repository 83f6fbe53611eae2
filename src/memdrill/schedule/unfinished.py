"""Resuming an unfinished run, and giving up one that cannot finish."""

import shlex
from collections.abc import Sequence

from memdrill.api.drills import Drills
from memdrill.errors import InputError
from memdrill.privacy.redaction import Redactor
from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.record.journal import Journal
from memdrill.record.reading import Record, read_record
from memdrill.results.account_state import losses, outstanding
from memdrill.results.shared_view import shared_view
from memdrill.schedule.ledger import Ledger
from memdrill.spec.durations import DAY
from memdrill.spec.loading import LoadedPlan

RETRIES = 2


def retryable(record: Record, loaded: LoadedPlan, every: float | None) -> list[History]:
    """The unfinished products to retry, now or when they are due."""
    ledger = Ledger.of(record)
    return [
        history
        for history in record.histories.values()
        if not history.finished
        and not _exhausted(history, ledger, every)
        and history.product.guided == "no"
        and (history.parked_until or not _replanned(history, loaded))
    ]


def _exhausted(history: History, ledger: Ledger, every: float | None) -> bool:
    """Whether it has used its retries, and has been failing for longer than we wait."""
    name = history.product.name
    if ledger.retries.get(name, 0) < RETRIES:
        return False
    if name not in ledger.failing_since:
        return True
    parked = history.last(ev.Parked)
    invested = (parked.until - history.frozen.created).total_seconds() if parked else 0
    failing = (ev.now() - ledger.failing_since[name]).total_seconds()
    return failing >= max(min(every or 0, DAY), invested)


def _replanned(history: History, loaded: LoadedPlan) -> bool:
    """A run keeps the address and driver that it began with, so fixing those cannot help it."""
    name = history.product.name
    frozen, planned = history.frozen.product(name), loaded.products.get(name)
    urls = {who: account.url for who, account in frozen.accounts.items()}
    if planned is None or planned.driver != frozen.driver:
        return True
    unused = {"other_space"} - urls.keys()  # only a drill that asks there freezes it
    return urls != {who: url for who, url in planned.urls.items() if who not in unused}


def is_due(history: History) -> bool:
    return (history.parked_until or ev.now()) <= ev.now()


def retry(record: Record, records: Sequence[Record], drills: Drills) -> list[Record]:
    """Resume a plan's runs, and count the try against `record`, the first that is unfinished."""
    ledger = Ledger.of(record)
    due = [name for name, h in record.histories.items() if not h.finished and is_due(h)]
    # The try is counted first, so that one that ends in a kill counts too.
    ledger.retries |= {name: ledger.retries.get(name, 0) + 1 for name in due}
    ledger.write(record.folder)
    resumed = drills.resume([each.folder for each in records])
    after = next(each for each in resumed if each.folder == record.folder)
    for name in due:
        history = after.histories[name]
        if history.parked_until or _completed(history) > _completed(record.histories[name]):
            del ledger.retries[name]
            ledger.failing_since.pop(name, None)
        else:
            ledger.failing_since.setdefault(name, ev.now())
    ledger.write(record.folder)
    return resumed


def _completed(history: History) -> int:
    return sum(repeat.complete for repeat in history.repeats)


def give_up(record: Record, drills: Drills) -> str:
    """Clean up as far as that still works, and free the accounts. Returns the lines to print."""
    said = [f"The run {record.folder} cannot finish, and was given up."]
    if outstanding([record]) and all(product.guided == "no" for product in record.frozen.products):
        try:
            drills.clean_up([record.folder])
        except InputError as error:
            said.append(str(error))
    record = read_record(record.folder)
    for history in record.histories.values():
        if history.parked_until:  # which would keep its accounts from every later run
            stopped = ev.Stopped(reason="The schedule gave this run up.")
            Journal(record, history, Redactor(), lambda _: None).write(stopped)
    if left := outstanding([shared_view(record).record]):
        folder = shlex.quote(str(record.folder))
        said += [*left, f"To remove its residue: memdrill cleanup {folder}"]
    Ledger(closed=True).write(record.folder)
    return " ".join([*losses([record]), *said])
