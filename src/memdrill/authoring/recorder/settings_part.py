"""Recording the way to the memory settings, and their switches."""

from typing import Any

from memdrill.authoring.inference import library
from memdrill.authoring.recorder.actions import Demonstration, MoveData, PageAction, moves_of
from memdrill.authoring.recorder.recording import Recording
from memdrill.products.web.missing import Missing
from memdrill.products.web.panel import PanelWatch, to_check, where_former_settings_are
from memdrill.products.web.settings import SettingsPage
from memdrill.spec.driver import Settings

_OPEN = "Open the settings, as far as the memory switch. With no switch, as far as the memories."
_SWITCH = "Move the memory switch, and save if the page needs that. It will be put back."


class SettingsPart:
    def __init__(self, recording: Recording) -> None:
        self._recording, self._view = recording, recording.view
        self._found: dict[str, bool] = {}  # the state in which each switch was
        self._panel = PanelWatch(self._view.setup)

    @property
    def was_off(self) -> bool:
        return not all(self._found.values())

    async def reopen(self) -> None:
        await self._recording.perform(self._recording.get("settings.open"), afresh=True)
        await self._view.until(self._recording.showing(self._recording.get("settings.page")), 10)

    def page(self, **store: Any) -> SettingsPage:
        """The settings as a run would work them, with what is known so far."""
        keys = {key: self._recording.get(f"settings.{key}") for key in ("open", "page", "switches")}
        return SettingsPage(self._view, Settings.model_validate({**keys, **store}), self._panel)

    async def record(self) -> bool:
        """Returns whether the way to the settings is known. Memory is left on."""
        recording = self._recording
        shown = await recording.ask("settings", _OPEN, recording.go_home)
        if shown is None:
            if recording.wants("settings") or not recording.get("settings.open"):
                return False
            await recording.perform(recording.get("settings.open"), afresh=True)
        panel = await library.call(self._view.page.main_frame, "openPanel")
        moved = await recording.ask("switch", _SWITCH, wants_switch=True)
        switches = self._learn_switches(moved) if moved else []
        recording.learned["settings.page"] = switches[0].panel if switches else panel
        if shown:
            # Clicks on the way to the switch, such as on a tab, are part of the way there.
            before = moved.actions[: moved.actions.index(switches[0])] if moved and switches else []
            way = Demonstration([*shown.actions, *before], shown.start_url, shown.end_url)
            target = switches[0].locator if switches else panel
            home: list[MoveData] = [{"goto": recording.home}]
            recording.learned["settings.open"] = await recording.route(
                way, home, recording.showing(target)
            )
        if recording.get("settings.switches"):
            self._found = dict((await self.page().read()).switches) | self._found
            await self._set(dict.fromkeys(self._found, True))
        return True

    def _learn_switches(self, moved: Demonstration) -> list[PageAction]:
        first: dict[str, PageAction] = {}
        for action in moved.of("switch"):
            first.setdefault(action.locator, action)
        switches = [action for action in first.values() if action.on is not None]
        if not switches:
            if moved.actions:
                self._recording.note("No switch that shows its state was seen to be clicked.")
                self._recording.left.append("If a memory setting was changed, put it back.")
            return []
        last = max(at for at, action in enumerate(moved.actions) if action.kind == "switch")
        # A question may come only on switching off, so each of these is made only if it can be.
        then = [{**move, "optional": True} for move in moves_of(moved.actions[last + 1 :])]
        learned = {}
        for number, action in enumerate(switches, 1):
            name = f"{action.name} {number}" if action.name in learned else action.name
            learned[name] = {"control": action.locator, "then": then or None}
            self._found[name] = bool(action.on)
            self._panel.before(name, bool(action.on), action.controls)
        self._recording.learned["settings.switches"] = learned
        return switches

    async def _set(self, states: dict[str, bool]) -> bool:
        page = self.page()
        self._view.changing = True
        try:
            for name, on in states.items():
                await page.set_switch(name, on)
            return (await page.read()).switches == states
        except Missing:
            return False
        finally:
            self._view.changing = False

    async def restore(self) -> None:
        """Put each switch back as it was found."""
        if self._found and not (
            self._recording.get("settings.open") and await self._set(self._found)
        ):
            self._recording.left += [
                f"See that the switch “{name}” is {'on' if on else 'off'}, as it was."
                for name, on in self._found.items()
            ]
        self._recording.left += [to_check(", ".join(self._found), c) for c in self._panel.changes]
        if self._panel.kept_text:
            self._recording.left.append(where_former_settings_are(self._view.setup))
