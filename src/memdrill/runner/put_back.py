"""Offering to put the owner's lost entries back, and deleting the copy once none is missing."""

from memdrill.errors import ProductError, StepUnavailable
from memdrill.products.owner_question import OwnerQuestion
from memdrill.record import events as ev
from memdrill.runner.account import DrillAccount
from memdrill.runner.inspection import Inspection, inspect
from memdrill.runner.listing import shows_list


async def offer_to_put_back(account: DrillAccount, seen: Inspection) -> Inspection:
    """Add each lost entry that the person wants back. Returns the list as it then is."""
    for text in _missing(account, seen):
        if not _can_put_back(account, seen):
            break
        if not await account.ask(OwnerQuestion.to_put_back(account.history.product.name, text)):
            continue
        losses = len(account.history.lost)
        await account.connect()
        account.write(ev.Attempt(what="save"))
        try:
            await account.product.add_entry(text)
        except (ProductError, StepUnavailable) as error:
            # It may quote the entry, so it stays out of the record.
            account.observer.warn(f"The entry could not be put back. {error}")
            account.interrupted = True
        seen = await inspect(account, before=seen)
        if text not in _missing(account, seen):
            account.observer.tell(f"{account.history.product.name}: The entry is back in the list.")
        if len(account.history.lost) > losses:
            break
    if missing := _missing(account, seen):
        account.observer.give_back(account.history.product.name, missing, account.own_entries.path)
    return seen


def _can_put_back(account: DrillAccount, seen: Inspection) -> bool:
    """While an entry of the drill's takes up room in a full store, adding one drops another."""
    settings = account.history.driver.settings
    can_add = settings and (settings.document or (settings.entries and settings.entries.add))
    full = account.lost_after("teaching") and bool(seen.drills)
    return bool(can_add) and shows_list(seen.memory) and not full


def trim_copy(account: DrillAccount, seen: Inspection | None) -> None:
    """Keep only what is still missing. `seen` is None if the account was sent nothing."""
    if seen is None:
        account.own_entries.keep_only(_lost(account))
    elif shows_list(seen.memory):
        account.own_entries.keep_only(_missing(account, seen))


def _lost(account: DrillAccount) -> list[str]:
    marks = {mark for lost in account.history.lost for mark in lost.entries}
    return [text for text in account.own_entries.texts if account.fingerprint(text) in marks]


def _missing(account: DrillAccount, seen: Inspection) -> list[str]:
    """The lost entries that are not back in the list."""
    listed = {account.fingerprint(entry.text) for entry in seen.memory.entries or ()}
    return [text for text in _lost(account) if account.fingerprint(text) not in listed]
