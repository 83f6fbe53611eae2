"""Saving a statement, retrying it, and losing its response. What came of it is for scoring."""

from datetime import timedelta

from memdrill.errors import StepUnavailable
from memdrill.products.base import Receipt
from memdrill.record import events as ev
from memdrill.record.frozen import fingerprint
from memdrill.runner.seat import Seat
from memdrill.runner.waiting import wait_until
from memdrill.spec import protocol as do
from memdrill.spec.durations import spell
from memdrill.words import holds

_NO_RETRY = "No documented way to retry this operation is known, and a second save is not one."
_PAST_EXPIRY = 1  # second, since the product's clock is not ours


async def save(seat: Seat, action: do.Save) -> None:
    text, key = seat.filled(action.entry), _new_key(seat)
    if action.case != "correct":
        return await _write(seat, text, key)
    look = await seat.look()
    old = [e for e in look.owned_by("drill") if holds(e.text, seat.repeat.fact.old)]
    if not old:
        raise StepUnavailable(
            look.memory.missing or "The list has no entry of the drill's to correct."
        )
    seat.write(ev.Attempt(what="save"))
    seat.write(_saved(seat, text, key, await seat.product.correct(old, text, key)))
    return None


async def retry(seat: Seat, action: do.Retry) -> None:
    if not seat.product.keyed:
        raise StepUnavailable(_NO_RETRY)
    index = seat.journal.record.frozen.protocol.write_before(seat.journal.action or 0)
    first = next((saved for saved in seat.repeat.all(ev.Saved) if saved.action == index), None)
    if first is None or first.key is None:
        raise StepUnavailable("The write that was to be retried was not made with a key.")
    if action.role == "key_expiry":
        await _outlive(seat, first)
    await seat.look()
    await _write(seat, first.text, first.key)
    await seat.look()


async def _outlive(seat: Seat, first: ev.Saved) -> None:
    lifetime = first.key_lifetime
    if lifetime is None:
        raise StepUnavailable("The driver gives no documented lifetime for a key.")
    if lifetime > (seat.journal.record.frozen.protocol.key_wait or 0):
        raise StepUnavailable(
            f"A key lives for {spell(lifetime)}, and the run did not wait that long. "
            "To wait, raise the plan's `key_wait`."
        )
    await wait_until(seat, lambda _: first.time + timedelta(seconds=lifetime + _PAST_EXPIRY))


async def lose_response(seat: Seat, action: do.LoseResponse) -> None:
    if not seat.product.recovers:
        raise StepUnavailable(
            "No documented recovery from a lost response is known, and a second save is not one."
        )
    text, key = seat.filled(action.entry), _new_key(seat)
    await seat.look()
    seat.write(ev.Attempt(what="save"))
    lost = await seat.product.lose_response(text, key)
    seat.write(lost)
    if lost.store is None:
        seat.write(_saved(seat, text, key, Receipt(lost.status)))


def _new_key(seat: Seat) -> str:
    journal = seat.journal
    operation = f"{journal.history.product.name} {journal.repeat} {journal.action}"
    return fingerprint(journal.record.frozen.id, operation, 32)


async def _write(seat: Seat, text: str, key: str) -> None:
    await seat.ready()
    seat.write(ev.Attempt(what="save"))
    seat.write(_saved(seat, text, key, await seat.product.save(text, key)))


def _saved(seat: Seat, text: str, key: str, receipt: Receipt) -> ev.Saved:
    return ev.Saved(
        text=text,
        status=receipt.status,
        outcome=receipt.outcome,
        id=receipt.id,
        scope=receipt.scope,
        key=key if seat.product.keyed else None,
        key_lifetime=seat.product.key_lifetime,
    )
