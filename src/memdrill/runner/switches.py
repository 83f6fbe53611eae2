"""Moving an account's memory switches, and putting them back."""

import contextlib
from collections.abc import Mapping

from memdrill.errors import ProductError, StepUnavailable
from memdrill.products.base import Memory
from memdrill.record import events as ev
from memdrill.runner.account import DrillAccount
from memdrill.runner.inspection import Inspection, inspect, read

_TRIES = 3


async def set_all(account: DrillAccount, on: bool, seen: Inspection) -> Inspection:
    """Turn on or off every switch that `seen` shows otherwise."""
    shown = seen.memory.switches
    begun = {attempt.switch for attempt in account.written(ev.Attempt)}
    for name in begun - {done.switch for done in account.written(ev.Switched)}:
        if name and shown.get(name) == on:  # it was moved just before a stop
            account.write(ev.Switched(switch=name, to=on, shown=on))
    states = {name: on for name, state in shown.items() if state != on}
    for name in states.keys() - owed(account).keys() if on else ():
        _need_harmless(account, name)
    return await move(account, states) if states else seen


def _need_harmless(account: DrillAccount, name: str) -> None:
    """Refuse to turn on a switch that the owner has off, if that would expose their data."""
    settings = account.history.driver.settings
    toggle = settings.switches.get(name) if settings else None
    if toggle and toggle.exposes and not account.product.setup.disposable:
        raise ProductError(
            f"The switch “{name}” is off, and the drill leaves it so. {toggle.exposes} Turn it on "
            "yourself and resume the run, or use an account with `disposable: yes`."
        )


async def move(account: DrillAccount, states: Mapping[str, bool]) -> Inspection:
    """Set these switches, and record what a reload shows."""
    for name, on in states.items():
        account.write(ev.Attempt(what="switch", switch=name, to=on))
    memory = await _set(account, states)
    moved = dict(states)
    for name, on in memory.switches.items():
        # A switch that went along with another is the drill's doing, and is put back too.
        if on in states.values() and account.history.switches.get((account.who, name), on) != on:
            account.write(ev.Attempt(what="switch", switch=name, to=on))
            moved[name] = on
    seen = await inspect(account, memory)
    shown = seen.memory.switches
    for name, on in moved.items():
        if name in shown:
            account.write(ev.Switched(switch=name, to=on, shown=shown[name]))
    for name in states.keys() - shown.keys():
        raise StepUnavailable(memory.missing or f"The switch “{name}” could not be read again.")
    return seen


async def _set(account: DrillAccount, states: Mapping[str, bool]) -> Memory:
    def unmoved(memory: Memory) -> dict[str, bool]:
        return {name: on for name, on in states.items() if memory.switches.get(name, on) != on}

    pending = states
    # A click can come before a page listens for it, so one lost change proves nothing.
    for _ in range(_TRIES):
        seen = await account.with_retries(lambda: account.product.set_switches(pending))
        memory = seen or await read(account)
        _note_side_effects(account, states, memory)
        if memory.only_on_facts or not account.product.abilities.repeats_freely:
            break
        if unmoved(memory) or states.keys() - memory.switches.keys():
            memory = await read(account)  # the first reload may have outrun the change
            _note_side_effects(account, states, memory)
        if not (pending := unmoved(memory)):
            break
    return memory


def _note_side_effects(account: DrillAccount, states: Mapping[str, bool], memory: Memory) -> None:
    written = account.history.all(ev.SideEffect, account.who)
    reported = {control for event in written for control in event.controls}
    if new := tuple(control for control in memory.side_effects if control not in reported):
        account.write(ev.SideEffect(switch=", ".join(states), controls=new))


def owed(account: DrillAccount) -> dict[str, bool]:
    """The state to put back for each switch that the drill has moved."""
    return {name: on for (who, name), on in account.history.owed.items() if who == account.who}


def note_restored(account: DrillAccount, shown: Mapping[str, bool]) -> bool:
    """Record each owed switch that is back already. Returns whether one was last seen moved."""
    back = {name: on for name, on in owed(account).items() if shown.get(name) == on}
    unseen = any(account.history.switches.get((account.who, n), on) != on for n, on in back.items())
    for name, on in back.items():
        account.write(ev.Switched(switch=name, to=on, shown=on))
    return unseen


async def restore(account: DrillAccount, seen: Inspection | None = None) -> None:
    """Put back each switch that the drill moved. Any that stays is still in `history.owed`."""
    tried: set[str] = set()
    while owed(account).keys() - tried:
        shown = (seen or await inspect(account)).memory.switches
        note_restored(account, shown)
        states = {n: on for n, on in owed(account).items() if n in shown and n not in tried}
        if not states:
            return
        tried, seen = tried | states.keys(), None
        with contextlib.suppress(StepUnavailable):
            seen = await move(account, states)
