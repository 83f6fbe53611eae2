"""`switch`: turn every memory switch on or off."""

from memdrill.errors import StepUnavailable
from memdrill.record import events as ev
from memdrill.runner import switches
from memdrill.runner.account import DrillAccount
from memdrill.runner.inspection import inspect
from memdrill.spec.actions import Switch


async def perform(account: DrillAccount, action: Switch) -> None:
    on = action.to == "on"
    costly = not account.product.abilities.repeats_freely
    if costly and (states := _last_seen_otherwise(account, on)):
        await switches.move(account, states)  # its screen asks what they show, so no look is needed
        return
    seen = await inspect(account)
    if not seen.memory.switches:
        raise StepUnavailable(seen.memory.missing or "The driver names no memory switch.")
    await switches.set_all(account, on, seen)


def _last_seen_otherwise(account: DrillAccount, on: bool) -> dict[str, bool]:
    names = (name for seen in account.repeat.all(ev.Listing, account.who) for name in seen.switches)
    return {name: on for name in names if account.history.switches.get((account.who, name)) != on}
