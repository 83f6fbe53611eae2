"""Finding a plan's runs in a folder that may hold anything else too."""

import itertools
import json
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from pathlib import Path

from memdrill.errors import InputError
from memdrill.record.reading import RUN_FILE, Record, read_record
from memdrill.spec.loading import LoadedPlan


def runs_of(loaded: LoadedPlan, out: Path) -> list[Path]:
    """Newest first. Only `run.json` is read, since the folder may hold years of runs."""
    began = {file.parent: _began(loaded, file) for file in out.glob(f"*/{RUN_FILE}")}
    dated = [(time, folder) for folder, time in began.items() if time is not None]
    return [folder for _, folder in sorted(dated, reverse=True)]


def _began(loaded: LoadedPlan, file: Path) -> float | None:
    """None for another plan's run, a copy or link under another name, or no run at all."""
    try:
        data = json.loads(file.read_bytes())
        ours = (
            data["id"] == file.parent.name
            and (file.parent.resolve() / data["plan"]).resolve() == loaded.document.path.resolve()
            # Variables can make one file into several plans.
            and any(product["name"] in loaded.products for product in data["products"])
        )
        return datetime.fromisoformat(data["created"]).timestamp() if ours else None
    except (OSError, ValueError, LookupError, TypeError, RuntimeError):
        return None


def readable(folders: list[Path], tell: Callable[[str], None]) -> Iterator[Record]:
    for folder in folders:
        try:
            yield read_record(folder)
        except InputError as error:
            tell(f"A run of this plan was passed over. {error}")


def latest_runs(newest_first: Iterable[Record], drills: int) -> list[Record]:
    """The runs from the last start of a plan with this many drills, in order."""
    found: dict[str, Record] = {}
    for record in itertools.islice(newest_first, drills):
        if record.frozen.protocol.name in found:
            break
        found[record.frozen.protocol.name] = record
    return list(reversed(found.values()))
