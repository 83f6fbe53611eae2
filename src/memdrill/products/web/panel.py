"""Noticing which other controls of the settings change when a switch is moved."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import BaseModel, ValidationError

from memdrill.products.base import Setup
from memdrill.products.web.drafts import account_name, write_private
from memdrill.text.words import printable

_FOLDER = "former-settings"
_LONGEST_LABEL = 6  # words; a longer one may be a sentence of the owner's


class Control(BaseModel):
    key: str  # the same on every load of the page
    label: str
    value: bool | str


class _Watch(BaseModel):
    """What is known while a switch is moved. It is kept on disk, since a run may park or die."""

    run: str
    switches: dict[str, bool] = {}  # each that was moved, as it was found
    values: dict[str, bool | str] = {}  # each control as last seen; one may hide for a while
    flipped: dict[str, bool] = {}  # the former state of each that went on or off
    due: bool = False  # a switch has been clicked since the last comparison


def former_settings_file(setup: Setup) -> Path:
    """Where the owner finds the text that a field held before it was reset."""
    return setup.state / _FOLDER / f"{account_name(setup)}.txt"


def where_former_settings_are(setup: Setup) -> str:
    return f"{setup.name}: what your settings held before is in {former_settings_file(setup)}"


def to_check(switch: str, change: str) -> str:
    return f"When the switch “{switch}” was moved, {change}. Check it by hand."


class PanelWatch:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._path = former_settings_file(setup).with_suffix(".json")
        self.changes: list[str] = []  # all so far, with no text of the owner's
        self.kept_text = False

    def _load(self) -> _Watch:
        try:
            watch = _Watch.model_validate_json(self._path.read_bytes())
        except (OSError, ValidationError):
            return _Watch(run=self._setup.run)
        return watch if watch.run == self._setup.run else _Watch(run=self._setup.run)

    @property
    def due(self) -> bool:
        return self._load().due

    def before(self, switch: str, on: bool, controls: Sequence[Control]) -> None:
        """Note the controls just before a switch, which is `on` or off, is clicked."""
        watch = self._load()
        watch.switches.setdefault(switch, on)
        seen = {control.key: control.value for control in controls}
        # After an earlier click with no comparison since, these may have been reset already.
        watch.values = seen | watch.values if watch.due else watch.values | seen
        watch.due = True
        write_private(self._path, watch.model_dump_json())

    def after(self, switches: Mapping[str, bool], controls: Sequence[Control]) -> None:
        """Compare the controls of the settings as they were loaded after the click."""
        watch = self._load()
        back = all(switches.get(name) == on for name, on in watch.switches.items())
        for control in controls:
            former = watch.values.get(control.key, control.value)
            watch.values[control.key] = control.value
            if isinstance(former, bool):
                # A control may follow the switch, so only a state that does not come back counts.
                if former != control.value:
                    watch.flipped.setdefault(control.key, former)
                if back and watch.flipped.get(control.key, control.value) != control.value:
                    states = "off to on" if control.value else "on to off"
                    self.changes.append(f"{_name(control)} went from {states}")
            elif former != control.value:
                self.changes.append(self._keep_former(control, former))
        watch.due = False
        if back:
            self._path.unlink(missing_ok=True)
        else:
            write_private(self._path, watch.model_dump_json())

    def _keep_former(self, control: Control, former: str) -> str:
        if not former.strip():
            return f"{_name(control)} is no longer empty"
        path = former_settings_file(self._setup)
        earlier = path.read_bytes().decode(errors="replace") if path.exists() else ""
        write_private(path, f"{earlier}# {self._setup.name}: {control.label}\n{former}\n\n")
        self.kept_text = True
        how = "changed" if str(control.value).strip() else "was emptied"
        return f"{_name(control)} {how} (what it held is in {_FOLDER}/ in memdrill's state folder)"


def _name(control: Control) -> str:
    short = 0 < len(control.label.split()) <= _LONGEST_LABEL and len(control.label) <= 60
    return f"“{printable(control.label)}”" if short else "a control with no short label"
