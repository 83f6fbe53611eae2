"""Deleting what the drill made, and putting the switches back."""

import contextlib
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable

from memdrill.errors import StepUnavailable
from memdrill.record import events as ev
from memdrill.runner.seat import Look, Seat
from memdrill.words import counted


async def delete_entries(seat: Seat, look: Look) -> ev.Deleted:
    if look.memory.entries is None:
        raise StepUnavailable(look.memory.missing or "The product shows no list of memories.")
    own = look.owned_by("drill")
    if own:
        seat.write(ev.Attempt(what="delete"))
        await seat.patiently(lambda: seat.product.delete_entries(own))
        look = await seat.look()
        if look.memory.entries is None:
            raise StepUnavailable("The list could not be read after the deletion.")
    stayed = look.owned_by("drill")
    left = [f"The entry “{entry.text}” stayed in the list." for entry in stayed]
    if mixed := look.owned_by("mixed"):
        left.append(
            f"{counted(len(mixed), 'entry', 'entries')} about “{seat.repeat.fact.subject}” may "
            "hold your own words too. Edit or delete by hand."
        )
    return ev.Deleted(stage="entries", removed=max(len(own) - len(stayed), 0), left=tuple(left))


async def delete_chats(seat: Seat) -> ev.Deleted:
    chats, left = await _own_chats(seat)
    kept: dict[str, str] = {}
    if chats:
        seat.write(ev.Attempt(what="delete"))
        kept |= await seat.patiently(lambda: seat.product.delete_chats(chats))
        # A page that leads away from a chat has not shown that the chat is gone.
        with contextlib.suppress(StepUnavailable):
            listed = await seat.patiently(seat.product.chats)
            kept = {chat: "it is still in the list" for chat in chats if chat in listed} | kept
    gone = tuple(chat for chat in chats if chat not in kept)
    left += [f"The chat {chat} was left: {reason}." for chat, reason in kept.items()]
    return ev.Deleted(stage="chats", removed=len(gone), chats=gone, left=tuple(left))


async def _own_chats(seat: Seat) -> tuple[list[str], list[str]]:
    """The drill's chats that are still there, and a word on those that cannot be found."""
    turns = {turn.action: turn for turn in seat.repeat.all(ev.Turn, seat.who)}
    chats = [turn.chat for turn in turns.values() if turn.chat]
    lost = []
    for attempt in seat.repeat.all(ev.Attempt, seat.who):
        turn = turns.get(attempt.action)
        if attempt.opens_chat and attempt.prompt and not (turn and turn.chat):
            try:
                found = await _find(seat, attempt.prompt, chats)
            except StepUnavailable:
                found = None
            chats += found or []
            # An answered prompt made a chat for certain, so not finding it is no proof of none.
            certain = turn and not turn.guided and seat.product.setup.driver.chat.address
            if found is None or (certain and not found):
                lost.append(
                    f"A chat that begins “{attempt.prompt}” may be left. Delete it by hand."
                )
    gone = {chat for deleted in seat.repeat.all(ev.Deleted, seat.who) for chat in deleted.chats}
    return [chat for chat in dict.fromkeys(chats) if chat not in gone], lost


async def _find(seat: Seat, prompt: str, accounted: list[str]) -> list[str]:
    baseline = seat.repeat.last(ev.Baseline, seat.who)
    if baseline is None or (before := baseline.chats) is None:
        raise StepUnavailable("The account's own chats are not known.")
    if any(cleaned.left == () for cleaned in seat.repeat.all(ev.CleanedUp)):
        return []  # it was dealt with then; a chat like it now is someone's own

    def known(chat: str) -> bool:
        return chat in accounted or seat.fingerprint(chat) in before

    found = await seat.patiently(lambda: seat.product.find_chat(prompt, known))
    return [found] if found else []


def _owed(seat: Seat) -> dict[str, bool]:
    return {name: on for (who, name), on in seat.journal.history.owed.items() if who == seat.who}


async def restore(seat: Seat) -> list[str]:
    """Put back each switch that the drill moved. Returns a word on those that stayed."""
    if owed := _owed(seat):
        shown = (await seat.look()).memory.switches
        for name, on in owed.items():
            if shown.get(name) == on:
                seat.write(ev.Switched(switch=name, to=on, shown=on))
            elif name in shown:
                with contextlib.suppress(StepUnavailable):
                    await seat.switch(name, on)
    return [
        f"The switch “{name}” was {'on' if on else 'off'} before the drill. Set it back by hand."
        for name, on in _owed(seat).items()
    ]


async def clean_up(seats: Iterable[Seat]) -> None:
    """Remove all that the current repeat made, restore the settings, and note what is left."""
    left = []
    for seat in seats:
        found: list[str] = []
        if any(attempt.what != "switch" for attempt in seat.repeat.all(ev.Attempt, seat.who)):
            found += await _sweep(seat, "The drill's chats", delete_chats)
            found += await _sweep(seat, "Any saved memory", _all_entries)
        found += await restore(seat)
        left += [
            f"On the control account: {item}" if seat.who == "control" else item for item in found
        ]
    seat.journal.write(ev.CleanedUp(left=tuple(left)))


async def _sweep(
    seat: Seat, what: str, delete: Callable[[Seat], Awaitable[ev.Deleted | None]]
) -> tuple[str, ...]:
    try:
        deleted = await delete(seat)
    except StepUnavailable as error:
        return (f"{what} about “{seat.repeat.fact.subject}” must be deleted by hand. {error}",)
    if deleted and deleted.removed:
        seat.write(deleted)
    return deleted.left if deleted else ()


async def _all_entries(seat: Seat) -> ev.Deleted | None:
    look = await seat.look()
    if look.memory.entries is None:
        if seat.who == "control" or "saved_memory" not in seat.product.setup.driver.layers:
            return None
        look = await seat.switch_all(True, look)  # some products hide the list while memory is off
    deleted = await delete_entries(seat, look)
    return deleted.model_copy(update={"left": (*deleted.left, *_side_effects(seat, look))})


def _side_effects(seat: Seat, look: Look) -> list[str]:
    """Changes to the list that the drill's prompts may have caused. None of them is undone."""
    baseline = seat.repeat.last(ev.Baseline, seat.who)
    long_over = seat.repeat.last(ev.CleanedUp)
    if long_over or seat.product.setup.disposable or not baseline or baseline.entries is None:
        return []
    accounted = [*look.owned_by("drill"), *look.owned_by("mixed")]
    entries = look.memory.entries or ()
    before = Counter(baseline.entries)
    others = Counter(seat.fingerprint(e.text) for e in entries if e not in accounted)
    changes = {
        "appeared": (others - before).total(),
        "went or changed": (before - Counter(seat.fingerprint(e.text) for e in entries)).total(),
    }
    return [
        f"{counted(count, 'other entry', 'other entries')} {what} during repeat "
        f"{seat.repeat.number}. If that was not you, the product did it; check the memory list."
        for what, count in changes.items()
        if count
    ]
