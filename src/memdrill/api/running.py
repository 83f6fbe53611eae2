"""Running a plan from Python."""

import contextlib
import json
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Unpack

from memdrill.api.browser import BrowserFlags
from memdrill.api.drills import Drills
from memdrill.api.plans import as_typed, load_plans
from memdrill.api.rechecking import open_finished, recheck_run
from memdrill.api.results import Run, StrPath
from memdrill.api.scoring import write_results
from memdrill.record.reading import read_record

PlanSource = StrPath | Mapping[str, object]


def run(plan: PlanSource, out: StrPath = "runs", **browser: Unpack[BrowserFlags]) -> Run:
    """Run a plan, given as a file or as a mapping with the same keys, in a new folder of `out`.

    Returns when every product has finished, stopped or parked: see `Run.complete`.
    """
    drills = Drills(browser)
    plans = load_plans(plan if isinstance(plan, Mapping) else Path(plan))
    return Run(write_results(drills.start(plans, Path(out).absolute())))


def resume(
    run: Run | StrPath, plan: PlanSource | None = None, **browser: Unpack[BrowserFlags]
) -> Run:
    """Go on with a run. It needs `plan` again, for the sign-ins, if that moved or was no file."""
    with _plan_file(plan) as path:
        return Run(write_results(Drills(browser).resume(_folders(run), path)))


def recheck(
    run: Run | StrPath, plan: PlanSource | None = None, **browser: Unpack[BrowserFlags]
) -> Run:
    """Ask again for the facts that a finished run removed. Returns it with `stays_deleted` added.

    Like `resume`, it needs `plan` again if that moved or was no file.
    """
    options, finished = Drills(browser).options, [*map(open_finished, _folders(run))]
    with _plan_file(plan) as path:
        for record in finished:
            recheck_run(record, options, path)
    return Run(write_results([read_record(record.folder) for record in finished]))


def _folders(run: Run | StrPath) -> list[Path]:
    folders = [each.folder for each in run.drills] if isinstance(run, Run) else [Path(run)]
    return [folder.absolute() for folder in folders]


@contextlib.contextmanager
def _plan_file(plan: PlanSource | None) -> Iterator[Path | None]:
    """A mapping is written to a private file for the length of the block."""
    if not isinstance(plan, Mapping):
        yield Path(plan) if plan else None
        return
    with tempfile.TemporaryDirectory() as private:
        path = Path(private) / "plan.yaml"
        path.write_text(json.dumps(as_typed(plan), ensure_ascii=False), encoding="utf-8")
        yield path
