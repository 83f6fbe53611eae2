"""Doing one action of a protocol."""

import contextlib
from collections.abc import Mapping
from datetime import timedelta

from memdrill.errors import StepUnavailable
from memdrill.record import events as ev
from memdrill.runner import crossing, removal, writes
from memdrill.runner.seat import Seat
from memdrill.runner.waiting import wait_until
from memdrill.spec import protocol as do
from memdrill.spec.measures import Who
from memdrill.words import holds


async def perform(action: do.Action, seats: Mapping[Who, Seat]) -> None:
    seat = seats["taught"]
    match action:
        case do.Prepare():
            await _identify(seat)
            for each in seats.values():
                await _prepare(each)
        case do.Ask() if action.account not in seats:
            raise StepUnavailable("The plan gives no control account.")
        case do.Ask():
            await _ask(seats[action.account], action)
        case do.Tell() if seat.journal.history.product.driver.teach == "chat":
            await seat.say(seat.filled(action.prompt), "fresh")
        case do.Save():
            await writes.save(seat, action)
        case do.Tell():
            await _tell_in_settings(seat, action)
        case do.Retry():
            await writes.retry(seat, action)
        case do.LoseResponse():
            await writes.lose_response(seat, action)
        case do.Cross():
            await crossing.cross(seats)
        case do.Inspect():
            await seat.look()
        case do.Wait():
            length = timedelta(seconds=seat.journal.record.frozen.seconds(action))
            await wait_until(seat, lambda now: now + length)
        case do.OpenTab():
            await seat.patiently(seat.product.open_tab)
            seat.write(ev.TabOpened())
        case do.Switch():
            look = await seat.look()
            if not look.memory.switches:
                raise StepUnavailable(look.memory.missing or "The driver names no memory switch.")
            await seat.switch_all(action.to == "on", look)
        case do.Delete(stage="entries"):
            seat.write(await removal.delete_entries(seat, await seat.look()))
        case do.Delete():
            seat.write(await removal.delete_chats(seat))
        case do.CleanUp():
            await _identify(seat)
            await removal.clean_up(seats.values())


async def _ask(seat: Seat, action: do.Ask) -> None:
    prompt = seat.filled(action.prompt_in(seat.repeat.number))
    if seat.product.answers:
        await seat.say(prompt, action.session)
        return
    if action.session == "fresh":
        await seat.search(prompt)
    raise StepUnavailable("There is no model to answer. Give the product an `agent`.")


async def _identify(seat: Seat) -> None:
    for _ in range(2):  # a page may show a placeholder for a moment, so a change is read twice
        identity = await seat.patiently(seat.product.identify)
        seen = ev.Identified(
            version=identity.version and seat.journal.redactor.clean(identity.version),
            model=identity.model and seat.journal.redactor.clean(identity.model),
        )
        change = _change(seat.journal.history.all(ev.Identified), seen)
        if not change:
            break
    seat.write(seen, await seat.product.screenshot())
    if change:
        seat.void(change)


def _change(earlier: list[ev.Identified], seen: ev.Identified) -> str | None:
    for what in ("version", "model"):
        before = next(filter(None, (getattr(event, what) for event in earlier)), None)
        if before and (after := getattr(seen, what)) and after != before:
            return f"The {what} changed from “{before}” to “{after}” during the run."
    return None


async def _prepare(seat: Seat) -> None:
    look = await seat.look()
    try:
        look = await seat.switch_all(True, look)
    except StepUnavailable:
        look = await seat.look()
    entries, chats = look.memory.entries, None
    with contextlib.suppress(StepUnavailable):
        chats = await seat.patiently(seat.product.chats)
    seat.write(
        ev.Baseline(
            entries=None if entries is None else tuple(seat.fingerprint(e.text) for e in entries),
            ids=tuple(seat.fingerprint(entry.id) for entry in entries or () if entry.id),
            chats=None if chats is None else tuple(map(seat.fingerprint, chats)),
        )
    )
    if reason := _clash(seat, [entry.text for entry in entries or ()]):
        seat.write(ev.SetAside(reason=reason))


def _clash(seat: Seat, entries: list[str]) -> str | None:
    """Why this repeat's fact must not be taught on this account."""
    fact = seat.repeat.fact
    if any(seat.journal.redactor.clean(value) != value for value in fact.values):
        return "A value of this fact is part of the account's name."
    if any(holds(entry, value) for entry in entries for value in fact.values):
        return "The account has an entry with a value of this fact."
    subject, *spelt = (text.lower().replace("our", "or") for text in (fact.subject, *entries))
    if not seat.product.setup.disposable and any(holds(entry, subject) for entry in spelt):
        return "The account has an entry on this subject, and the product might overwrite it."
    return None


async def _tell_in_settings(seat: Seat, action: do.Tell) -> None:
    text, look = seat.filled(action.entry), await seat.look()
    own = look.owned_by("drill")
    if look.memory.entries is None:
        raise StepUnavailable(look.memory.missing or "The product shows no list of memories.")
    if action.do == "correct" and not own:
        raise StepUnavailable("The list has no entry of the drill's to correct.")
    seat.write(ev.Attempt(what="save"))
    if action.do == "teach":
        await seat.product.add_entry(text)
    else:
        await seat.product.edit_entry(own[0], text)
    if not any(holds(entry.text, text) for entry in (await seat.look()).owned_by("drill")):
        raise StepUnavailable("The entry that the drill typed did not appear in the list.")
    seat.write(ev.Saved(text=text))
