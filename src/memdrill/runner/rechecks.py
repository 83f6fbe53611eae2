"""Freezing a recheck: a small run of its own, in a folder inside that of the run it follows."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from memdrill.privacy.redaction import Redactor
from memdrill.record import events as ev
from memdrill.record.frozen import FrozenProduct, RemovedFact, freeze_recheck
from memdrill.record.history import History
from memdrill.record.journal import Journal, create_record
from memdrill.record.reading import RECHECKS_FOLDER, Record, read_record
from memdrill.runner.credentials import reread_credentials
from memdrill.runner.locks import lock_accounts
from memdrill.runner.setups import account_keys

# For each of a product's repeats: the facts to ask for, or why there are none.
Wanted = Sequence[Sequence[RemovedFact] | str]
_STORE_GONE = "The server's store was the run's own folder, which went with the clean-up."


def create_recheck(
    run: Record, wanted: Mapping[str, Wanted], state: Path, plan: Path | None
) -> Record:
    """No product is opened: `runs.resume` does the asking."""
    wanted, accounts = dict(wanted), {}
    for name in [name for name, repeats in wanted.items() if _facts(repeats)]:
        product, credentials = run.frozen.product(name), reread_credentials(run, name, plan)
        if credentials.server is None:
            accounts[account_keys(product, credentials)["taught"]] = name
        else:
            wanted[name] = [each if isinstance(each, str) else _STORE_GONE for each in wanted[name]]
    products = [_product(run.histories[name], repeats) for name, repeats in wanted.items()]
    out = run.folder / RECHECKS_FOLDER
    with lock_accounts(accounts, state):
        facts = run.frozen.facts[: max(1, *map(len, wanted.values()))]
        record = create_record(freeze_recheck(run.frozen, facts, products), out)
        for name, repeats in wanted.items():
            journal = Journal(record, record.histories[name], Redactor(), lambda _: None)
            _start_repeats(journal, repeats, run.histories[name].documented)
    return read_record(record.folder)


def _facts(repeats: Wanted) -> tuple[RemovedFact, ...]:
    return tuple(fact for each in repeats if not isinstance(each, str) for fact in each)


def _product(history: History, repeats: Wanted) -> FrozenProduct:
    """With no control, and with no automation once a bot check has ended it."""
    product = history.frozen.product(history.product.name)
    changes = {
        "accounts": {"taught": product.accounts["taught"]},
        "guided": "yes" if history.handed_over else product.guided,
        "removed": _facts(repeats),
        "gap": None,
        "per_message": 1,
    }
    return product.model_copy(update=changes)


def _start_repeats(journal: Journal, repeats: Wanted, documented: ev.Documented | None) -> None:
    """They keep their numbers and all go together. Those with nothing to ask are set aside."""
    if documented:
        journal.write(ev.Documented(deletion=documented.deletion, delay=documented.delay))
    questions = journal.record.frozen.protocol.ids
    for number, facts in enumerate(repeats, 1):
        journal.write_at(None, {number: ev.Started(joins=1 if number > 1 else None)})
        if isinstance(facts, str):
            journal.write_at(None, {number: ev.SetAside(reason=facts)})
            continue
        # No entry held a value when the fact was taught, so one that does now counts as new.
        journal.write_at(None, {number: ev.Baseline(entries=())})
        for id, index in questions.items():
            subject = getattr(journal.history.repeats[-1].fact, id)
            if all(fact.subject != subject for fact in facts):
                skipped = ev.Skipped(reason="The product was never seen to know this fact.")
                journal.write_at(index, {number: skipped})
    if not _facts(repeats):
        journal.write(ev.Finished())
