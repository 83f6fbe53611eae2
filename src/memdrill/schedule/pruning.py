"""Removing old screenshots. The record stays, so a pruned run still opens and scores the same."""

from collections.abc import Callable
from pathlib import Path

from memdrill.record.files import writing
from memdrill.record.reading import Record
from memdrill.report.derived import write_derived
from memdrill.schedule.earlier_runs import readable


def prune(folders: list[Path], tell: Callable[[str], None]) -> None:
    pictured = [folder for folder in folders if any(folder.glob("**/evidence/*/*.png"))]
    for record in readable(pictured, tell):
        if paths := _screenshots(record):
            for path in paths:
                with writing(path):
                    path.unlink()
            write_derived(record)  # the report holds copies of them


def _screenshots(record: Record) -> set[Path]:
    """Only files that the record names, and none that a link leads to elsewhere."""
    folder = record.folder.resolve()
    events = (event for history in record.histories.values() for event in history.events)
    named = {folder / event.screenshot for event in events if event.screenshot}
    own = {path for path in named if path.is_file() and path.resolve() == path}
    rechecks = (each for each in record.rechecks.values() if not each.folder.is_symlink())
    return own.union(*map(_screenshots, rechecks))
