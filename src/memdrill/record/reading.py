"""Opening a run folder. Reading changes nothing in it."""

import contextlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from memdrill.errors import InputError
from memdrill.record.events import EVENT, Event
from memdrill.record.frozen import FORMAT, Frozen, content_hash
from memdrill.record.history import History
from memdrill.record.migrations import migrate_event, migrate_run
from memdrill.spec.data_folder import ERASED
from memdrill.spec.measures import Measure
from memdrill.spec.model import STORED

RUN_FILE = "run.json"
EVENTS_FILE = "events.jsonl"
RULINGS_FILE = "rulings.jsonl"
RECHECKS_FOLDER = "rechecks"
RECORD_FILES = (RUN_FILE, EVENTS_FILE, RULINGS_FILE, "searches.jsonl")  # these cannot be made again
_LARGEST_SCREENSHOT = 20_000_000


@dataclass
class Record:
    folder: Path
    frozen: Frozen
    hash: str
    histories: dict[str, History]  # by product name, in the plan's order
    rechecks: dict[str, "Record"] = field(default_factory=dict)  # by id, the oldest first

    @property
    def measures(self) -> dict[str, Measure]:
        """By name: those of its protocol, `erased` if it applies, then that of its rechecks."""
        measures = dict(self.frozen.protocol.scored)
        if any(p.has_data_folder for p in self.frozen.products) and not self.frozen.recheck_of:
            measures[ERASED.name] = ERASED
        for recheck in self.rechecks.values():
            measures |= recheck.measures
        return measures

    def add(self, event: Event) -> None:
        self.histories[event.product].add(event)

    @property
    def complete(self) -> bool:
        """Whether every product went through all its repeats, unchanged."""
        return all(h.finished and not h.voided for h in self.histories.values())


def read_record(folder: Path) -> Record:
    frozen, digest = _read_frozen(folder)
    record = Record(folder, frozen, digest, {p.name: History(frozen, p) for p in frozen.products})
    path = folder / EVENTS_FILE
    try:
        # What follows the last line break is a line that a kill or a full disk tore.
        lines = path.read_bytes().split(b"\n")[:-1]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Restore it from a copy.") from None
    first_at: dict[bytes, int] = {}
    for number, line in enumerate(lines, 1):
        if (first := first_at.setdefault(line, number)) != number:
            raise InputError(f"{path}, line {number}: this is a copy of line {first}. Delete it.")
        try:
            record.add(EVENT.validate_python(migrate_event(json.loads(line), frozen.format)))
        except (ValueError, LookupError, TypeError, RecursionError):
            raise InputError(
                f"{path}, line {number}: this line is damaged. Restore the file from a copy."
            ) from None
    if not frozen.recheck_of:
        found = (read_record(f.parent) for f in folder.glob(f"{RECHECKS_FOLDER}/[!.]*/{RUN_FILE}"))
        own = (each for each in found if each.frozen.recheck_of == frozen.id)
        record.rechecks = {r.frozen.id: r for r in sorted(own, key=lambda r: r.frozen.created)}
    return record


def rechecked_run(recheck: Record) -> Record | None:
    """The run that a recheck follows. None for any other run, or if they were parted."""
    folder = recheck.folder.resolve().parent.parent
    if not (recheck.frozen.recheck_of and (folder / RUN_FILE).is_file()):
        return None
    return read_record(folder) if run_id(folder) == recheck.frozen.recheck_of else None


def run_id(folder: Path) -> str:
    return _read_frozen(folder)[0].id


def read_screenshot(folder: Path, name: str) -> bytes | None:
    """None if it was pruned, is absurdly large, or is a link out of the folder."""
    with contextlib.suppress(OSError, RuntimeError):
        path = (folder / name).resolve()
        inside = path.is_relative_to(folder.resolve()) and path.is_file()
        if inside and path.stat().st_size <= _LARGEST_SCREENSHOT:
            return path.read_bytes()
    return None


def _read_frozen(folder: Path) -> tuple[Frozen, str]:
    path = folder / RUN_FILE
    if not path.is_file():
        raise InputError(
            f"{folder}: this is not a run, since it has no {RUN_FILE}. "
            "Give one of the folders that `memdrill run` made under runs/."
        )
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise InputError(
                f"{path}: this run has format {data['format']}, and this memdrill reads up to "
                f"{FORMAT}. Upgrade memdrill."
            )
        if data["hash"] != content_hash(data):
            raise InputError(f"{path}: it was changed after the run began. Restore it from a copy.")
        return Frozen.model_validate(migrate_run(data), context=STORED), data["hash"]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path}: this file is damaged. Restore it from a copy.") from None
