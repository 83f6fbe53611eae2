"""Going on with an unfinished run, and giving up one that cannot finish."""

import shlex

from memdrill.errors import InputError
from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.record.journal import Journal
from memdrill.record.reading import Record, read_record
from memdrill.record.redaction import Redactor
from memdrill.runner import runs
from memdrill.schedule.ledger import Ledger
from memdrill.spec.loading import LoadedPlan

RETRIES = 2


def hopeful(record: Record, ledger: Ledger, loaded: LoadedPlan) -> list[History]:
    """The unfinished products that are still worth a try, now or when they are due."""
    return [
        history
        for name, history in record.histories.items()
        if not history.finished
        and ledger.retries.get(name, 0) < RETRIES
        and history.product.guided == "no"
        and (history.parked_until or not _replanned(history, loaded))
    ]


def _replanned(history: History, loaded: LoadedPlan) -> bool:
    """A run keeps the address and driver that it began with, so mending those cannot help it."""
    frozen, planned = history.product, loaded.products.get(history.product.name)
    urls = {who: account.url for who, account in frozen.accounts.items()}
    return planned is None or (planned.driver, planned.urls) != (frozen.driver, urls)


def is_due(history: History) -> bool:
    return (history.parked_until or ev.now()) <= ev.now()


def go_on(record: Record, ledger: Ledger, options: runs.Options) -> Record:
    due = [name for name, h in record.histories.items() if not h.finished and is_due(h)]
    # The try is counted first, so that one that ends in a kill counts too.
    ledger.retries |= {name: ledger.retries.get(name, 0) + 1 for name in due}
    ledger.write(record.folder)
    after = runs.resume(record.folder, options)
    for name in due:
        history = after.histories[name]
        if history.parked_until or _completed(history) > _completed(record.histories[name]):
            del ledger.retries[name]
    ledger.write(record.folder)
    return after


def _completed(history: History) -> int:
    return sum(repeat.complete for repeat in history.repeats)


def give_up(record: Record, ledger: Ledger, options: runs.Options) -> str:
    """Clean up as far as that still works, and free the accounts. Returns what to say of it."""
    said = [f"The run {record.folder} cannot finish, and was given up."]
    if untidy(record) and all(product.guided == "no" for product in record.frozen.products):
        try:
            runs.cleanup(record.folder, options)
        except InputError as error:
            said.append(str(error))
    record = read_record(record.folder)
    for history in record.histories.values():
        if history.parked_until:  # which would keep its accounts from every later run
            stopped = ev.Stopped(reason="The schedule gave this run up.")
            Journal(record, history, Redactor(), lambda _: None).write(stopped)
    if untidy(record):
        said.append(f"To remove its residue: memdrill cleanup {shlex.quote(str(record.folder))}")
    ledger.closed = True
    ledger.write(record.folder)
    return " ".join(said)


def untidy(record: Record) -> bool:
    return any(
        history.owed or history.left or not all(repeat.swept for repeat in history.repeats)
        for history in record.histories.values()
        if not history.finished
    )
