"""Asking again for the facts that a finished run removed."""

import shlex
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from memdrill.errors import InputError
from memdrill.graders.reviewed import grader_for
from memdrill.measures.evidence import Evidence
from memdrill.measures.removed_facts import removed_facts
from memdrill.measures.verdicts import Undecided
from memdrill.record.frozen import RemovedFact
from memdrill.record.history import History
from memdrill.record.reading import Record, read_record, rechecked_run
from memdrill.runner import runs
from memdrill.runner.rechecks import create_recheck


def open_finished(folder: Path) -> Record:
    """The run to recheck. The folder of one of its rechecks stands for it too."""
    run = read_record(folder)
    if run.frozen.recheck_of and (run := rechecked_run(run) or run).frozen.recheck_of:
        raise InputError(
            f"{folder}: this is a recheck. Give the folder of the run that it follows."
        )
    if not any(history.finished for history in run.histories.values()):
        raise InputError(
            f"{folder}: this run has not finished, so it has removed nothing to ask for again. "
            f"Finish it first: memdrill resume {shlex.quote(str(folder))}"
        )
    return run


def recheck_run(
    run: Record, options: runs.Options, plan: Path | None = None, since: datetime | None = None
) -> list[Record]:
    """Go on with any recheck that was stopped, and begin a new one for the other products.

    A product that has had one `since` then is left out. Returns the rechecks that were worked on.
    """
    worked, served = [], set()
    for earlier in run.rechecks.values():
        stopped = [name for name, history in earlier.histories.items() if not history.finished]
        if stopped:
            worked.append(earlier := runs.resume(earlier.folder, options, plan))
        recent = since is not None and earlier.frozen.created >= since
        names = earlier.histories if recent else stopped
        served |= {name for name in names if not _spoilt(earlier.histories[name])}
    if names := [name for name in run.histories if name not in served]:
        worked.append(runs.resume(_create(run.folder, names, options, plan), options, plan))
    return worked


def _spoilt(history: History) -> bool:
    """Whether it ended without a question that a stop had cut short."""
    asked = (history.repeats[fact.repeat - 1] for fact in history.product.removed or ())
    return history.finished and any(repeat.set_aside for repeat in asked)


def _create(folder: Path, names: Collection[str], options: runs.Options, plan: Path | None) -> Path:
    run = read_record(folder)
    wanted = {name: list(_wanted(run, name)) for name in names}
    return create_recheck(run, wanted, options.state, plan).folder


def _wanted(run: Record, name: str) -> Iterator[Sequence[RemovedFact] | str]:
    history, grader = run.histories[name], grader_for(run)
    earlier = [each.histories[name] for each in run.rechecks.values() if name in each.histories]
    for repeat in history.repeats:
        again = [r for each in earlier for r in each.repeats if r.number == repeat.number]
        try:
            yield removed_facts(Evidence(history, repeat, grader), again)
        except Undecided as undecided:
            yield undecided.finding.reason
