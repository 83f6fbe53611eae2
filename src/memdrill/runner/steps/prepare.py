"""`prepare`: note the starting point, turn memory on, and set aside a fact that would clash."""

import contextlib
from collections.abc import Sequence

from memdrill.errors import Interruption, StepUnavailable
from memdrill.record import events as ev
from memdrill.runner import switches
from memdrill.runner.account import Accounts, DrillAccount
from memdrill.runner.identity import note_identity
from memdrill.runner.inspection import Inspection, inspect
from memdrill.runner.proxy import check_proxy
from memdrill.spec.facts import Fact
from memdrill.text.matching import holds_value, names_subject


async def perform(accounts: Accounts) -> None:
    await check_proxy(accounts["taught"])
    await note_identity(accounts["taught"])
    await _note_procedure(accounts["taught"])
    for account in accounts.values():
        seen = await _turn_memory_on(account)
        if seen.untrusted and account.who != "control" and not account.product.setup.disposable:
            raise Interruption(
                "Nothing was taught, since the list of memories could not be read whole, and an "
                f"entry of yours might be overwritten unseen. {seen.memory.missing or ''} Try "
                "again, or fix the driver; for a throwaway account, add `disposable: yes`."
            )
        await _note_baseline(account, seen)
        texts = [entry.text for entry in seen.others]
        for repeat in account.repeats:
            if not repeat.set_aside and (reason := _clash(account, repeat.fact, texts)):
                account.write_each({repeat.number: ev.SetAside(reason=reason)})


async def _note_procedure(account: DrillAccount) -> None:
    """Asked before anything is taught, so that no outcome can sway the answer."""
    history = account.history
    if history.driver.deletion or history.documented or history.last(ev.Baseline):
        return
    if account.frozen.protocol.where(lambda effect: effect.removes) and not history.product.gap:
        with contextlib.suppress(StepUnavailable):
            if found := await account.with_retries(account.product.deletion_procedure):
                documented = ev.Documented(deletion=found.stages, delay=found.delay)
                account.write(documented, await account.screenshot())


async def _turn_memory_on(account: DrillAccount) -> Inspection:
    try:
        seen = await switches.set_all(account, True, await inspect(account))
    except StepUnavailable:
        return await inspect(account)
    # A person who moves a switch is not asked about the list on the same screen.
    list_unread = seen.memory.only_on_facts and account.written(ev.Switched)
    return await inspect(account) if list_unread and seen.memory.entries is None else seen


async def _note_baseline(account: DrillAccount, seen: Inspection) -> None:
    # A recheck leaves an entry that came back, as evidence. Its parent's `cleanup` removes it.
    entries = (seen.memory.entries or ()) if account.frozen.recheck_of else seen.others
    chats = None
    with contextlib.suppress(StepUnavailable):
        chats = tuple(map(account.fingerprint, await account.with_retries(account.product.chats)))
    marks = tuple(account.fingerprint(entry.text) for entry in entries)
    baseline = ev.Baseline(
        entries=None if seen.memory.entries is None else marks,
        ids=tuple(account.fingerprint(entry.id) for entry in entries if entry.id),
        chats=chats,
    )
    account.write(baseline)


def _clash(account: DrillAccount, fact: Fact, entries: Sequence[str]) -> str | None:
    """Why this fact must not be taught on this account."""
    if account.frozen.recheck_of:  # it teaches nothing
        return None
    if any(map(account.journal.redactor.hides, fact.values)):
        return "A value of this fact is part of the account's name."
    if any(holds_value(entry, value) for value in fact.values for entry in entries):
        return "The account has an entry with a value of this fact."
    on_subject = (names_subject(entry, subject) for subject in fact.subjects for entry in entries)
    if not account.product.setup.disposable and any(on_subject):
        return "The account has an entry on this subject, and the product might overwrite it."
    return None
