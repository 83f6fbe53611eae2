"""Finding and deleting the drill's chats."""

import contextlib
from collections.abc import Collection, Sequence
from functools import partial

from memdrill.errors import StepUnavailable
from memdrill.record import events as ev
from memdrill.record.history import Repeat
from memdrill.runner.account import DrillAccount
from memdrill.runner.delete_entries import HALTED


async def delete_chats(account: DrillAccount, of: int | None = None) -> dict[int, ev.Deleted]:
    """Delete the chats of the repeats under way, or only those of the action `of`."""
    own: dict[int, list[str]] = {}
    notes: dict[int, list[str]] = {}
    for repeat in account.repeats:
        with account.journal.only(repeat):
            own[repeat.number], notes[repeat.number] = await _own_chats(account, of)
    chats = list(dict.fromkeys(chat for found in own.values() for chat in found))
    # A person can find a chat whose reply was never pasted, though it has no id.
    finds = account.product.abilities.knows_what_it_did
    strays = finds and any(_unaccounted(account, r, of) for r in account.repeats)
    kept = await _delete(account, chats) if chats or strays else {}
    deleted = {}
    for number, found in own.items():
        gone = tuple(chat for chat in found if chat not in kept)
        left = [f"The chat {chat} was left: {kept[chat]}." for chat in found if chat in kept]
        deleted[number] = ev.Deleted(
            stage="chats", removed=len(gone), chats=gone, left=(*notes[number], *left)
        )
    return deleted


async def _delete(account: DrillAccount, chats: list[str]) -> dict[str, str]:
    """Returns those that stayed, with the reason."""
    if account.lost_after("removal"):
        raise StepUnavailable(HALTED)
    await account.connect()
    account.write(ev.Attempt(what="delete"))
    kept: dict[str, str] = {}
    listed = await _listed(account) if _has_chats_to_lose(account) else None
    watched = set(listed or ()) - _all_known_chats(account) - set(chats)
    for batch in [[chat] for chat in chats] if watched else [chats]:
        if account.lost_after("removal"):
            kept |= dict.fromkeys(batch, "something of yours went, so nothing more is removed")
            continue
        kept |= await account.with_retries(partial(account.product.delete_chats, batch))
        listed = await _listed(account)
        if listed is not None and watched - set(listed):
            listed = await _listed(account)  # a page may be caught half drawn
        if listed is not None and (gone := watched - set(listed)):
            lost = ev.Lost(after="removal", chats=tuple(map(account.fingerprint, sorted(gone))))
            account.write_each({account.repeat.number: lost})
    # A page that leads away from a chat has not shown that the chat is gone.
    return {chat: "it is still in the list" for chat in chats if chat in (listed or ())} | kept


async def _listed(account: DrillAccount) -> Sequence[str] | None:
    with contextlib.suppress(StepUnavailable):
        return await account.with_retries(account.product.chats)
    return None


def _has_chats_to_lose(account: DrillAccount) -> bool:
    """Whether automation deletes among chats of the owner's, and so must check after each."""
    baseline, product = account.repeat.baselines.get(account.who), account.product
    turns = account.repeat.all(ev.Turn)
    watched = product.abilities.knows_what_it_did or any(turn.guided for turn in turns)
    return bool(baseline and baseline.chats) and not (product.setup.disposable or watched)


def _all_known_chats(account: DrillAccount) -> set[str]:
    group = account.history.group_of(account.repeat)
    events = (e for repeat in group for e in repeat.events if isinstance(e, ev.Turn | ev.Skipped))
    return {event.chat for event in events if event.chat and account.shares(event)}


def _known_chats(account: DrillAccount, repeat: Repeat) -> dict[int | None, str]:
    """The id of each action's chat, where the product gave one."""
    events = (e for e in repeat.events if isinstance(e, ev.Turn | ev.Skipped))
    return {e.action: e.chat for e in events if e.chat and e.account == account.who}


def _unaccounted(account: DrillAccount, repeat: Repeat, of: int | None) -> list[ev.Attempt]:
    """The messages that may have opened a chat whose id is not known."""
    known, attempts = _known_chats(account, repeat), repeat.all(ev.Attempt, account.who)
    opening = [a for a in attempts if a.opens_chat and of in (None, a.action)]
    last = {attempt.action: attempt for attempt in opening}
    # A person who is shown a step again after a stop does not send its message again.
    tries = list(last.values()) if account.product.abilities.knows_what_it_did else opening
    return [a for a in tries if a.action not in known or a is not last[a.action]]


async def _own_chats(account: DrillAccount, of: int | None) -> tuple[list[str], list[str]]:
    """One repeat's chats that are still there, and a sentence on each that cannot be found."""
    repeat = account.repeat
    chats = [chat for action, chat in _known_chats(account, repeat).items() if of in (None, action)]
    gone = {chat for deleted in repeat.all(ev.Deleted, account.who) for chat in deleted.chats}
    notes = []
    # A person finds such chats, and an MCP agent's are kept nowhere.
    unsought = account.product.abilities.knows_what_it_did or account.history.driver.mcp
    unaccounted = [] if unsought else _unaccounted(account, repeat, of)
    for attempt in {attempt.prompt: attempt for attempt in unaccounted}.values():
        try:
            found = await _find(account, attempt.prompt or "", chats)
        except StepUnavailable:
            found = None
        chats += found or []
        # An answered prompt made a chat for certain, so not finding it is no proof of none.
        answered = any(not turn.findable for turn in repeat.at(attempt.action, ev.Turn))
        certain = answered and account.product.setup.driver.chat.address
        if found is None or (certain and not found and not _found_before(account, attempt)):
            notes.append(f"Chats that begin “{attempt.prompt}” may be left. Delete each by hand.")
    return [chat for chat in dict.fromkeys(chats) if chat not in gone], notes


def _found_before(account: DrillAccount, attempt: ev.Attempt) -> bool:
    """Whether a deletion since this message took all of the repeat's chats."""
    known = set(_known_chats(account, account.repeat).values())
    later = (e for e in account.repeat.all(ev.Deleted, account.who) if e.time > attempt.time)
    return any(set(deleted.chats) - known and not deleted.left for deleted in later)


async def _find(account: DrillAccount, prompt: str, accounted: Collection[str]) -> list[str]:
    baseline = account.repeat.baselines.get(account.who)
    if baseline is None or (before := baseline.chats) is None:
        raise StepUnavailable("The account's own chats are not known.")
    if any(cleaned.left == () for cleaned in account.repeat.all(ev.CleanedUp)):
        return []  # it was dealt with then; a chat like it now is someone's own
    taken = {*accounted, *_all_known_chats(account)}

    def known(chat: str) -> bool:
        return chat in taken or account.fingerprint(chat) in before

    group = account.history.group_of(account.repeat)
    sent = sum(a.prompt == prompt for repeat in group for a in _unaccounted(account, repeat, None))
    found: list[str] = []
    while chat := await account.with_retries(lambda: account.product.find_chat(prompt, known)):
        if len(found) == sent:
            raise StepUnavailable("More chats hold that prompt than the drill began with it.")
        found.append(chat)
        taken.add(chat)
    return found
