"""`retry`: send the last write again under its own key, at once or after the key has expired."""

from datetime import timedelta

from memdrill.errors import StepUnavailable
from memdrill.record import events as ev
from memdrill.runner import teaching
from memdrill.runner.account import DrillAccount
from memdrill.runner.inspection import inspect
from memdrill.runner.steps.wait import wait_and_record
from memdrill.spec.actions import Retry
from memdrill.spec.durations import spell

_PAST_EXPIRY = 1  # second, since the product's clock is not ours


async def perform(account: DrillAccount, action: Retry) -> None:
    await account.connect()
    if not account.product.keyed:
        raise StepUnavailable(
            "No documented way to retry this operation is known, and a second save is not one."
        )
    teaching.need_safe_to_teach(account)
    index = account.frozen.protocol.write_before(account.journal.action or 0)
    first = next(iter(account.repeat.at(index, ev.Saved)), None)
    if first is None or first.key is None:
        raise StepUnavailable("The write that was to be retried was not made with a key.")
    if action.after_expiry:
        await _outlive(account, first)
    await inspect(account)
    receipt = await teaching.write_entry(account, first.text, first.key)
    await teaching.note_saved(account, first.text, first.key, receipt)
    await inspect(account)


async def _outlive(account: DrillAccount, first: ev.Saved) -> None:
    lifetime = first.key_lifetime
    if lifetime is None:
        raise StepUnavailable("The driver gives no documented lifetime for a key.")
    if lifetime > (account.frozen.protocol.key_wait or 0):
        raise StepUnavailable(
            f"A key lives for {spell(lifetime)}, and the run did not wait that long. "
            "To wait, raise the plan's `key_wait`."
        )
    expired = first.time + timedelta(seconds=lifetime + _PAST_EXPIRY)
    await wait_and_record(account, ev.Waiting(until=expired))
