"""Removing all that some repeats made, putting the switches back, and noting what is left."""

from collections import Counter
from collections.abc import Mapping

from memdrill.errors import StepUnavailable
from memdrill.record import events as ev
from memdrill.record.history import Repeat, switch_left
from memdrill.runner import switches
from memdrill.runner.account import Accounts, DrillAccount
from memdrill.runner.delete_chats import delete_chats
from memdrill.runner.delete_entries import about, delete_entries
from memdrill.runner.inspection import Inspection, inspect
from memdrill.runner.put_back import offer_to_put_back, trim_copy
from memdrill.spec.terms import ELSEWHERE
from memdrill.text.words import counted

Left = dict[int, list[str]]  # sentences, by the repeat's number
_PREFIXES = {who: where and f"{where.strip().capitalize()}: " for who, where in ELSEWHERE.items()}


async def clean_up(accounts: Accounts) -> None:
    """Clean up after the repeats that are under way."""
    journal = accounts["taught"].journal
    left: Left = {repeat.number: [] for repeat in journal.repeats}
    looks: dict[DrillAccount, Inspection | None] = {}
    for account in accounts.values():
        seen, prefix = None, _PREFIXES[account.who]
        if used := [repeat for repeat in journal.repeats if _has_used(account, repeat)]:
            with journal.only(*used):
                chats = await _sweep_chats(account)
                entries, seen = await _sweep_entries(account)
            for number in chats:
                left[number] += [prefix + item for item in (*chats[number], *entries[number])]
        if seen and _offers_to_put_back(account):
            seen = await offer_to_put_back(account, seen)
        if seen or not used:
            looks[account] = seen
        await switches.restore(account, seen)
        if seen:
            await _sweep_late_entries(account, seen, prefix)
    stuck = [switch_left(who, name, on) for (who, name), on in journal.history.owed.items()]
    journal.write_each({n: ev.CleanedUp(left=(*items, *stuck)) for n, items in left.items()})
    if all(repeat.swept for repeat in journal.history.repeats):
        for account, seen in looks.items():
            trim_copy(account, seen)


def _offers_to_put_back(account: DrillAccount) -> bool:
    """`cleanup` and the guide do, once the last repeat's entries have been removed."""
    outside_run = account.journal.action is None or account.product.abilities.attended
    return outside_run and account.history.repeats[-1] in account.repeats


def _has_used(account: DrillAccount, repeat: Repeat) -> bool:
    """What is told in one project may be listed in another, which was never asked."""
    return any(a.what in ("send", "save") for a in repeat.all(ev.Attempt) if account.shares(a))


async def _sweep_chats(account: DrillAccount) -> Left:
    try:
        return await _recorded(account, await delete_chats(account))
    except StepUnavailable as error:
        return _left_to_owner(account, "The drill's chats", error)


async def _sweep_entries(account: DrillAccount) -> tuple[Left, Inspection | None]:
    seen = await inspect(account)
    try:
        if seen.memory.entries is None:
            if account.who != "taught" or "saved_memory" not in account.history.driver.layers:
                return {repeat.number: [] for repeat in account.repeats}, seen
            # Some products hide the list while memory is off.
            seen = await switches.set_all(account, True, seen)
        deleted, seen = await delete_entries(account, seen)
    except StepUnavailable as error:
        if await account.product.has_temporary_store():
            return {repeat.number: [] for repeat in account.repeats}, None
        return _left_to_owner(account, "Any saved memory", error), None
    left = await _recorded(account, deleted)
    left[account.repeat.number] += _appeared(account, seen)
    return left, seen


async def _sweep_late_entries(account: DrillAccount, seen: Inspection, prefix: str) -> None:
    """Remove what has been listed for earlier repeats since their own clean-up."""
    journal = account.journal
    late = [r for r in account.history.repeats if _has_late_entry(account, r, seen)]
    if not late:
        return
    group, repeats, action = journal.group, journal.repeats, journal.action
    try:
        journal.enter(late)
        left, _ = await _sweep_entries(account)
        for repeat in late:
            earlier = repeat.all(ev.CleanedUp)[-1].left
            items = dict.fromkeys([*earlier, *(prefix + item for item in left[repeat.number])])
            journal.write_each({repeat.number: ev.CleanedUp(left=tuple(items))})
    finally:
        journal.group, journal.repeats, journal.action = group, repeats, action


def _has_late_entry(account: DrillAccount, repeat: Repeat, seen: Inspection) -> bool:
    judged = seen.judged.get(repeat.number)
    if not judged or repeat in account.repeats or not repeat.last(ev.CleanedUp):
        return False
    last = repeat.last(ev.Listing, account.who)
    reported = {entry.fingerprint for entry in (last and last.entries) or ()}
    return any(o != "user" and account.fingerprint(e.text) not in reported for e, o in judged)


async def _recorded(account: DrillAccount, deleted: Mapping[int, ev.Deleted]) -> Left:
    removed = {number: event for number, event in deleted.items() if event.removed}
    account.write_each(removed, await account.added_picture() if removed else None)
    return {number: list(event.left) for number, event in deleted.items()}


def _left_to_owner(account: DrillAccount, what: str, error: StepUnavailable) -> Left:
    return {
        repeat.number: [f"{what} about {about(repeat)} must be deleted by hand. {error}"]
        for repeat in account.repeats
    }


def _appeared(account: DrillAccount, seen: Inspection) -> list[str]:
    """A sentence on other entries that the drill's prompts may have caused. They are left."""
    baseline = account.repeat.baselines.get(account.who)
    unknown = seen.memory.only_on_facts or account.repeat.last(ev.CleanedUp)
    if unknown or account.product.setup.disposable or not baseline or baseline.entries is None:
        return []
    doubtful = {e for judged in seen.judged.values() for e, owner in judged if owner == "doubtful"}
    others = Counter(account.fingerprint(e.text) for e in seen.others if e not in doubtful)
    if not (count := (others - Counter(baseline.entries)).total()):
        return []
    return [
        f"{counted(count, 'other entry', 'other entries')} appeared during repeat "
        f"{account.repeat.number}. If that was not you, the product did it; check the memory list."
    ]
