"""Deleting the drill's entries, and checking after each that nothing else went."""

from collections import Counter

from memdrill.errors import Interruption, StepUnavailable
from memdrill.products.base import Entry
from memdrill.record import events as ev
from memdrill.record.history import Repeat
from memdrill.runner.account import DrillAccount
from memdrill.runner.inspection import Inspection, inspect
from memdrill.runner.listing import is_teaching
from memdrill.text.words import counted

HALTED = "Something of yours went when the drill deleted its own, so it removes nothing more."
_CUT = " The list cuts long entries short; a driver's `entries.content` reads them whole."
_ASKS = ", or run `memdrill cleanup` in a terminal to see each and decide"
_UNREAD = "The list could not be read after the deletion."


async def delete_entries(
    account: DrillAccount, seen: Inspection
) -> tuple[dict[int, ev.Deleted], Inspection]:
    """Returns what was deleted for each repeat, by its number, and the list as it then is."""
    seen.need_list()
    first, seen = seen, await _delete_each(account, seen)
    unaided = not account.product.abilities.attended
    if unaided and _own(account, seen) and not account.lost_after("removal"):
        # A list may lag behind a deletion, and a deletion may fail once and be rolled back.
        await account.back_off(Interruption("An entry was still listed after its deletion."), 0)
        seen = await inspect(account, before=seen)
        if seen.memory.entries is None:
            raise StepUnavailable(_UNREAD)
        seen = await _delete_each(account, seen)
    return {r.number: _outcome(account, r, first, seen) for r in account.repeats}, seen


async def _delete_each(account: DrillAccount, seen: Inspection) -> Inspection:
    """Try each of the drill's entries once, and return the list as it then is."""
    untried, tries = Counter(entry.text for entry in _own(account, seen)), 0
    while targets := _next_targets(account, seen, untried):
        try:
            seen = await _delete(account, targets, seen)
            untried -= Counter(entry.text for entry in targets)
        except Interruption as error:
            await account.back_off(error, tries)
            seen, tries = await inspect(account, before=seen), tries + 1
        if seen.memory.entries is None:
            raise StepUnavailable(_UNREAD)
    return seen


def _own(account: DrillAccount, seen: Inspection) -> list[Entry]:
    wanted = {entry for repeat in account.repeats for entry in seen.owned_by("drill", repeat)}
    wanted &= seen.drills
    return [entry for entry in seen.memory.entries or () if entry in wanted]


def _next_targets(account: DrillAccount, seen: Inspection, untried: Counter[str]) -> list[Entry]:
    if account.lost_after("removal"):
        return []
    own = [entry for entry in _own(account, seen) if untried[entry.text]]
    nothing_to_lose = account.product.setup.disposable or not seen.others
    # A person sees what they delete. Otherwise the list is loaded again after each entry.
    return own if nothing_to_lose or seen.memory.only_on_facts else own[:1]


async def _delete(account: DrillAccount, targets: list[Entry], before: Inspection) -> Inspection:
    await account.connect()
    wanted = set(targets)
    holders = [r for r in account.repeats if wanted.intersection(before.owned_by("drill", r))]
    with account.journal.only(*holders):
        account.write(ev.Attempt(what="delete"))
    try:
        after = await account.call(lambda: account.product.delete_entries(targets))
    except StepUnavailable:
        if not (before.memory.only_on_facts or account.product.setup.disposable):
            await inspect(account, before=before)  # it may have got as far as the click
        raise
    last = len(targets) == len(_own(account, before))
    with account.journal.only(*(account.repeats if last else holders)):
        return await inspect(account, after, before=before)


def _outcome(
    account: DrillAccount, repeat: Repeat, first: Inspection, last: Inspection
) -> ev.Deleted:
    counts = [len(first.owned_by("drill", repeat))]
    if (action := account.journal.action) is not None:  # some may have gone just before a stop
        listings = repeat.at(action, ev.Listing, account.who)
        counts += [sum(e.owner == "drill" for e in each.entries or ()) for each in listings]
    stayed = last.owned_by("drill", repeat)
    why = f" {HALTED} Delete it by hand." if account.lost_after("removal") else ""
    left = [f"{_name(account, repeat, e)} stayed in the list.{why}" for e in stayed]
    listing = repeat.last(ev.Listing, account.who)
    cut = _CUT if listing and listing.cut else ""
    if doubtful := last.owned_by("doubtful", repeat):
        askable = not (cut or all(entry.mixed for entry in doubtful))
        left.append(
            f"{counted(len(doubtful), 'entry', 'entries')} about {about(repeat)} may hold your own "
            f"words too. Edit or delete by hand{_ASKS if askable else ''}.{cut}"
        )
    elif (
        cut
        and not stayed
        and any(is_teaching(account, a) for a in repeat.all(ev.Attempt, account.who))
    ):
        left.append(f"Words about {about(repeat)} may be left at the end of an entry.{cut}")
    return ev.Deleted(stage="entries", removed=max(max(counts) - len(stayed), 0), left=tuple(left))


def _name(account: DrillAccount, repeat: Repeat, entry: Entry) -> str:
    """The entry, for the record. One that a person let go may have words that are theirs."""
    if account.fingerprint(entry.text) in account.released:
        return f"The entry that you let go, about {about(repeat)},"
    return f"The entry “{entry.text}”"


def about(repeat: Repeat) -> str:
    return " or ".join(f"“{subject}”" for subject in repeat.fact.subjects)
