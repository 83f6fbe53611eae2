"""What the state folder keeps of an account: the facts it was taught, and unfinished business.

A run's folder can be moved, so what the next command must know is kept here as well.
"""

import contextlib
import json
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from pydantic import TypeAdapter

from memdrill.errors import InputError
from memdrill.record.files import PRIVATE_FILE, replace_file, writing
from memdrill.record.history import History
from memdrill.record.masked_events import EventMask
from memdrill.record.reading import Record, read_record


@dataclass
class OpenRun:
    """A run that is parked on the account, or has left something there."""

    folder: str
    product: str
    parked: bool = False
    untidy: bool = False
    outstanding: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    cleanable: bool = True

    @classmethod
    def of(cls, folder: Path, history: History) -> Self:
        outstanding = history.outstanding
        if history.left and not history.product.disposable:
            # They may quote the page, and a later run prints them wherever its output goes.
            mask = EventMask(history, folder)
            outstanding = [mask.field("left", each) for each in outstanding]
        return cls(
            str(folder.resolve()),
            history.product.name,
            bool(history.parked_until),
            history.untidy,
            outstanding,
            [str(lost) for lost in history.lost if lost.after],
            history.cleanable,
        )

    def __bool__(self) -> bool:
        return bool(self.parked or self.outstanding or self.lost)


_OPEN_RUNS = TypeAdapter(dict[str, OpenRun])


@dataclass
class AccountNotes:
    product: str
    path: Path
    used: list[str] = field(default_factory=list)  # subjects and values
    runs: dict[str, OpenRun] = field(default_factory=dict)  # by id

    @property
    def _runs_path(self) -> Path:
        return self.path.with_suffix(".runs.json")

    @classmethod
    def read(cls, product: str, path: Path) -> Self:
        notes, damaged = cls(product, path), path
        try:
            with contextlib.suppress(FileNotFoundError):
                notes.used = list(json.loads(path.read_bytes())["used"])
            with contextlib.suppress(FileNotFoundError):
                notes.runs |= _OPEN_RUNS.validate_json((damaged := notes._runs_path).read_bytes())
        except (OSError, ValueError, LookupError, TypeError):
            raise InputError(
                f"{damaged}: these notes on an account are damaged. Delete them to start anew."
            ) from None
        notes._refresh()
        return notes

    def _refresh(self) -> None:
        """A record that is still in its place may know more: it can be resumed elsewhere."""
        for run_id, run in self.runs.items():
            record = _readable(run.folder)
            if record and record.frozen.id == run_id and run.product in record.histories:
                self.runs[run_id] = OpenRun.of(record.folder, record.histories[run.product])

    def note_taught(self, terms: Iterable[str]) -> None:
        self.used = list(dict.fromkeys([*self.used, *terms]))
        replace_file(self.path, json.dumps({"used": self.used}), PRIVATE_FILE)

    def note_run(self, record: Record, history: History) -> None:
        run = OpenRun.of(record.folder, history)
        if self.runs.get(record.frozen.id, OpenRun(run.folder, run.product)) != run:
            self.runs[record.frozen.id] = run
            self._write_runs()

    def _write_runs(self) -> None:
        if kept := {run_id: run for run_id, run in self.runs.items() if run}:
            replace_file(self._runs_path, _OPEN_RUNS.dump_json(kept), PRIVATE_FILE)
        else:
            with writing(self._runs_path):
                self._runs_path.unlink(missing_ok=True)

    def warnings(self, but: str | None = None) -> list[str]:
        """A warning for each earlier run that harmed the account, or left something on it."""
        found = []
        for run in (run for run_id, run in self.runs.items() if run_id != but):
            found += [f"In an earlier run on {self.product}: {lost}" for lost in run.lost]
            if run.outstanding:
                command = f"memdrill cleanup {shlex.quote(run.folder)}"
                remedy = f" To remove what can be removed, run: {command}"
                found.append(
                    f"An earlier run left something on an account of {self.product}. "
                    f"{' '.join(run.outstanding)}{remedy if run.cleanable else ''}"
                )
        return found

    def forget_reported(self) -> None:
        """Drop the runs that have been warned of, but for those that `cleanup` can still fix."""
        fixable = {i: r for i, r in self.runs.items() if r.untidy and Path(r.folder).is_dir()}
        if fixable != self.runs:
            self.runs = fixable
            self._write_runs()

    def refuse_if_parked(self, but: str | None) -> None:
        for run_id, run in self.runs.items():
            if run.parked and run_id != but:
                moved = (
                    " It is no longer there: give those commands its new place. If it is gone for "
                    f"good, see to these by hand and delete {self._runs_path}. "
                    f"{' '.join(run.outstanding)}"
                )
                raise InputError(
                    f"An account of {self.product} is in use by the parked run {run.folder}. "
                    "Finish that run with `memdrill resume`, or end it with `memdrill cleanup`."
                    f"{'' if Path(run.folder).is_dir() else moved}".strip()
                )


def _readable(folder: str) -> Record | None:
    with contextlib.suppress(InputError):
        return read_record(Path(folder))
    return None
