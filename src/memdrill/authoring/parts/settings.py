"""The way to the memory settings, and their switches."""

import dataclasses
import functools
from typing import Any

from memdrill.authoring.asking.actions import Demonstration, MoveData, PageAction, moves_of, routes
from memdrill.authoring.driver_data import with_switches
from memdrill.authoring.page import library
from memdrill.authoring.parts import new_chat
from memdrill.authoring.recording import Recording
from memdrill.authoring.samples import TEACHING
from memdrill.authoring.workbench import FAILURES, Workbench
from memdrill.products.web import scripts
from memdrill.products.web.missing import Missing
from memdrill.products.web.panel import to_check
from memdrill.spec.driver import Toggle
from memdrill.spec.driver_writing import plain_data

_OPEN = "Open the settings, as far as the memory switch. With no switch, as far as the memories."
_SWITCH = "Move the memory switch, and save if the page needs that. It will be put back."


async def open_settings(bench: Workbench) -> None:
    if not any(move.goto for move in bench.get("settings.open")):
        await bench.view.reload()
    await bench.perform("settings.open")
    with bench.view.hurried():
        await bench.view.until(bench.showing(bench.get("settings.page")), bench.view.waiting)


def switches(bench: Workbench) -> dict[str, Toggle]:
    return bench.get("settings.switches") or {}


async def check_page(bench: Workbench) -> bool:
    if not bench.driver.settings:
        bench.note("settings", "absent", "What needs them will be `untested`.")
        return False
    try:
        await open_settings(bench)
    except FAILURES as error:
        return await bench.miss("settings.open", error)
    if not await bench.look_for("settings.page", lambda: bench.ask_page("likelyPanel")):
        notes = await bench.likeliest("settings.open")
        bench.note("settings.open", "miss", "It may have led elsewhere.", notes)
        return False
    bench.note("settings.open", "ok")
    await bench.keep_page("settings")
    await bench.look_for("settings.sections")
    return True


async def record_page(recording: Recording) -> None:
    """Keep the person's moves. They are tried once the switch has shown where they must lead."""
    if shown := await recording.ask("settings", _OPEN, recording.go):
        panel = await library.call(recording.view.page.main_frame, "openPanel")
        way = routes(shown, [{"goto": recording.home}])[-1]
        recording.learn({"settings.open": way, "settings.page": panel})


async def check_switches(bench: Workbench) -> bool:
    """Find each switch and, if changes are allowed, move it. Returns whether memory is on."""
    if not switches(bench):
        bench.note("settings.switches", "absent", "What needs one will be `untested`.")
    found = {name: await _check_control(bench, name) for name in switches(bench)}
    states = {name: on for name, on in found.items() if on is not None}
    for name, on in states.items() if bench.change else ():
        key = f"settings.switches.{name}"
        if on or not switches(bench)[name].exposes:
            await bench.attempt(key, functools.partial(_flip, bench, name, on))
        else:
            bench.note(key, "not tried", "Only you may turn it on, as its `exposes` says.")
    if all(states.values()):
        return True
    if bench.change:
        return await bench.attempt("turning memory on", lambda: _turn_on(bench, states))
    bench.note("the memories", "not tried", "Memory is off. --change turns it on.")
    return False


async def _check_control(bench: Workbench, name: str) -> bool | None:
    """Whether the switch is on. None if it was not found as the driver gives it."""
    key, control = f"settings.switches.{name}.control", switches(bench)[name].control
    known: list[bool] = []

    async def state() -> str:
        await bench.view.find(key, control)
        states = await bench.view.apply(control, scripts.SWITCH_STATE)
        known.extend(each for each in states if each is not None)
        if len(known) != 1:
            raise Missing(key, f"matched {len(known)} elements that are on or off, not one")
        return "It is on." if known[0] else "It is off."

    async def guess() -> str | None:
        alone = len(switches(bench)) == 1 and "." not in name
        return await bench.ask_page("likelySwitch") if alone else None

    await bench.attempt(key, state, guess)
    return known[0] if len(known) == 1 else None


async def _flip(bench: Workbench, name: str, on: bool) -> str:
    await _move(bench, name, on)
    await _restore(bench, name)
    return "It was moved, and moved back."


async def _move(bench: Workbench, name: str, on: bool) -> None:
    """Move a switch that is now `on`, and remember to put it back."""
    bench.switches_as_found.setdefault(switches(bench)[name].control[0], on)
    await _set(bench, name, not on)


async def _set(bench: Workbench, name: str, on: bool) -> None:
    """Set a switch, load the settings again, and report what else has changed."""
    with bench.view.writing():
        await bench.set_switch(name, on)
    if (await _states(bench, name)).get(name) == (not on):
        raise Missing(f"settings.switches.{name}.then", "may be needed: a reload undid it")


async def _states(bench: Workbench, moved: str) -> dict[str, bool]:
    reported = len(bench.panel.changes)
    with bench.view.hurried():  # the list may not be known yet
        memory = await bench.memory()
    for change in memory.side_effects[reported:]:
        bench.leave(to_check(moved, change))
    return dict(memory.switches)


async def _restore(bench: Workbench, name: str) -> None:
    locator = switches(bench)[name].control[0]
    if locator in bench.switches_as_found:
        await _set(bench, name, bench.switches_as_found[locator])
        del bench.switches_as_found[locator]


async def restore_switches(bench: Workbench) -> None:
    """Put each switch back as it was found, or tell the user to."""
    names = {toggle.control[0]: name for name, toggle in switches(bench).items()}
    for locator, on in list(bench.switches_as_found.items()):
        try:
            await _restore(bench, names[locator])
        except (KeyError, *FAILURES):
            which, state = names.get(locator, locator), "on" if on else "off"
            bench.note("clean-up", "miss", f"See that the switch “{which}” is {state}, as it was.")


async def _turn_on(bench: Workbench, states: dict[str, bool]) -> None:
    for name, on in states.items():
        if not (on or switches(bench)[name].exposes):
            await _move(bench, name, on)


async def turn_memory_on(recording: Recording) -> None:
    """Turn each switch on, once. If the test fact was told while one was off, tell it again."""
    if "switch" in recording.working or not switches(recording):
        return
    recording.working.add("switch")
    recording.announce("seeing that memory is on")
    await _turn_on(recording, await _states(recording, ", ".join(switches(recording))))
    recording.checkpoint()
    told = any(TEACHING in chat.prompts for chat in recording.sample_chats)
    if told and not all(recording.switches_as_found.values()):
        recording.announce("teaching the test fact again, now that memory is on")
        await new_chat.teach(recording)


async def record_switches(recording: Recording) -> None:
    if not recording.driver.settings:
        return
    way = recording.shown.pop("settings", None)  # if there is one, the settings are showing
    prepare = None if way else functools.partial(open_settings, recording)
    with recording.person.reporting_to(functools.partial(_note_switch, recording)):
        moved = await recording.ask("switch", _SWITCH, prepare, wants_switch=True)
    first = _learn_switches(recording, moved) if moved else None
    if way:
        # Clicks on the way to the switch, such as on a tab, are part of the way there.
        before = moved.actions[: moved.actions.index(first)] if moved and first else []
        way = dataclasses.replace(way, actions=[*way.actions, *before])
        home: list[MoveData] = [{"goto": recording.home}]
        target = recording.showing(first.locator if first else recording.get("settings.page"))
        await recording.learn_route("settings.open", way, home, target)
    if first:
        recording.working.discard("switch")
        await turn_memory_on(recording)


def _note_switch(recording: Recording, action: PageAction) -> None:
    """Save how a switch was at the moment of the click, so that even a kill does not lose it."""
    if action.kind == "switch" and action.on is not None:
        recording.switches_as_found.setdefault(action.locator, action.on)
        recording.checkpoint()


def _learn_switches(recording: Recording, moved: Demonstration) -> PageAction | None:
    """Returns the first click on a switch."""
    clicks: dict[str, PageAction] = {}
    for action in moved.of("switch"):
        if action.on is not None:
            clicks.setdefault(action.locator, action)
    if not clicks:
        if moved.actions:
            recording.say("No switch that shows its state was seen to be clicked.")
            recording.leave("If a memory setting was changed, put it back.")
        return None
    last = max(at for at, action in enumerate(moved.actions) if action.kind == "switch")
    # A question may come only on switching off, so each of these is made only if it can be.
    then = [{**move, "optional": True} for move in moves_of(moved.actions[last + 1 :])]
    shown: dict[str, Any] = {}
    for number, action in enumerate(clicks.values(), 1):
        name = f"{action.name} {number}" if action.name in shown else action.name
        shown[name] = {"control": action.locator, "then": then or None}
    known = plain_data(recording.driver)["settings"].get("switches", {})
    merged, first = with_switches(known, recording.broken, shown), next(iter(clicks.values()))
    recording.learn({"settings.switches": merged, "settings.page": first.panel})
    for name, toggle in switches(recording).items():
        if click := clicks.get(toggle.control[0]):
            recording.panel.before(name, bool(click.on), click.controls)
    return first
