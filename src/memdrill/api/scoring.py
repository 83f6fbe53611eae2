"""Scoring records, and writing what is derived from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from memdrill.record.clearances import CLEARANCES_FILE
from memdrill.record.reading import EVENTS_FILE, Record, read_record
from memdrill.report.derived import REPORT_FILE, write_derived
from memdrill.results.consistency import Scored
from memdrill.results.shared_view import shared_view


@dataclass(frozen=True)
class PlanResults:
    """The scored runs of a plan, one for each of its drills."""

    runs: Sequence[Scored]
    report: Path  # the run's own page, or the merged one of several
    renewed: bool = False  # whether anything happened since the report was last written


def score(run: Record | Path) -> Scored:
    """Score a record, or the one in a folder, and mask it for sharing. Nothing is written."""
    return shared_view(run if isinstance(run, Record) else read_record(run))


def write_results(records: Sequence[Record]) -> PlanResults:
    """Score each run, renew its `scores.csv` and report if it moved on, and merge the reports."""
    moved = [_moved_on(record, record.folder / REPORT_FILE) for record in records]
    runs = [
        write_derived(record) if stale else score(record)
        for record, stale in zip(records, moved, strict=True)
    ]
    first = records[0]
    if len(records) == 1:
        return PlanResults(runs, first.folder / REPORT_FILE, any(moved))
    from memdrill.api.reports import write_report

    merged = first.folder / ".." if first.folder.name in ("", "..") else first.folder.parent
    merged /= f"{first.frozen.id}-{REPORT_FILE}"
    if any(_moved_on(record, merged) for record in records):
        write_report([record.folder for record in records], merged)
    return PlanResults(runs, merged, any(moved))


def _moved_on(record: Record, report: Path) -> bool:
    written = report.stat().st_mtime_ns if report.exists() else 0
    folders = [each.folder for each in (record, *record.rechecks.values())]
    sources = (folder / name for folder in folders for name in (EVENTS_FILE, CLEARANCES_FILE))
    return any(path.exists() and written <= path.stat().st_mtime_ns for path in sources)
