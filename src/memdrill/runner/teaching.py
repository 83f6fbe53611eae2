"""What every step that gives the product something to remember has in common."""

import contextlib
from collections.abc import AsyncIterator, Sequence

from memdrill.errors import ReplyLost, StepUnavailable
from memdrill.products.base import Entry, Receipt
from memdrill.record import events as ev
from memdrill.record.frozen import fingerprint
from memdrill.runner.account import DrillAccount
from memdrill.runner.inspection import Inspection, inspect
from memdrill.text.matching import holds_value

HALTED = "Something of yours went or changed, so the drill teaches nothing more on this account."


def need_safe_to_teach(account: DrillAccount) -> None:
    begun = any([account.written(ev.Turn), account.written(ev.Saved)])
    if (account.lost_after("teaching") or account.lost_after("removal")) and not begun:
        raise StepUnavailable(HALTED)


@contextlib.asynccontextmanager
async def watching_for_loss(account: DrillAccount) -> AsyncIterator[None]:
    """Look at the list after this teaching, so that a loss is seen before the next one."""
    need_safe_to_teach(account)
    try:
        yield
    except ReplyLost:
        await _look_for_loss(account)
        raise
    await _look_for_loss(account)


@contextlib.asynccontextmanager
async def watching_question(account: DrillAccount) -> AsyncIterator[None]:
    """A product may make notes on questions too, and drop an entry of the owner's for each.

    So the list is read after a run's first question, and after every one once there is a loss
    or a new entry that is not the drill's.
    """
    history, effects = account.history, account.frozen.protocol.effects
    lost = [each for each in history.lost if each.account == account.who]
    if any(effects[each.action or 0].asks for each in lost) and not account.written(ev.Turn):
        raise StepUnavailable("An entry of yours went after a question, so no more are asked.")
    first = history.last(ev.Turn, account.who) is None
    yield
    if first or lost or _has_new_notes(account):
        await _look_for_loss(account)


def _has_new_notes(account: DrillAccount) -> bool:
    last = account.history.last(ev.Listing, account.who)
    baseline = account.repeat.baselines.get(account.who)
    if not (last and baseline and baseline.entries):
        return False
    on_fact = sum(entry.owner == "user" for entry in last.entries or ())
    return last.others + on_fact > len(baseline.entries)


async def _look_for_loss(account: DrillAccount) -> None:
    journal = account.journal
    last = account.repeat.last(ev.Listing, account.who)
    if not account.has_entries_to_lose or not last:
        return
    following = account.frozen.protocol.effects[(journal.action or 0) + 1]
    looks_anyway = following.inspects and account.repeat is journal.group[-1]
    stays_in_chat = following.session == "same"
    if not (looks_anyway or stays_in_chat or last.only_on_facts):
        await inspect(account)


def new_key(account: DrillAccount) -> str:
    """The key of the current action's write. It is the same after a stop."""
    operation = f"{account.history.product.name} {account.repeat.number} {account.journal.action}"
    return fingerprint(account.frozen.id, operation, 32)


def entries_to_correct(account: DrillAccount, seen: Inspection) -> list[Entry]:
    own, old = seen.owned_by("drill", account.repeat), account.repeat.fact.old
    if found := [entry for entry in own if holds_value(entry.text, old) and entry in seen.drills]:
        return found
    raise StepUnavailable(seen.memory.missing or "The list has no entry of the drill's to correct.")


def typed_before_stop(account: DrillAccount, seen: Inspection, text: str) -> bool:
    return bool(account.written(ev.Attempt)) and is_listed(account, seen, text)


def is_listed(account: DrillAccount, seen: Inspection, text: str) -> bool:
    return any(holds_value(entry.text, text) for entry in seen.owned_by("drill", account.repeat))


async def write_entry(
    account: DrillAccount, text: str, key: str, replacing: Sequence[Entry] = ()
) -> Receipt:
    """Write once, through the settings or a tool."""
    await account.connect()
    account.write(ev.Attempt(what="save"))
    if replacing:
        return await account.call(lambda: account.product.correct(replacing, text, key))
    return await account.call(lambda: account.product.save(text, key))


async def note_saved(account: DrillAccount, text: str, key: str, receipt: Receipt) -> None:
    saved = ev.Saved(
        text=text,
        status=receipt.status,
        outcome=receipt.outcome,
        id=receipt.id,
        scope=receipt.scope,
        key=key if account.product.keyed else None,
        key_lifetime=account.product.key_lifetime,
    )
    account.write(saved, await account.added_picture())
