"""The files of a run folder that can always be made again from its record."""

from memdrill.record.clearances import CLEARANCES_FILE
from memdrill.record.files import (
    PRIVATE_FILE,
    PRIVATE_REPORT_FILE,
    REPORT_FILE,
    SCORES_FILE,
    replace_file,
)
from memdrill.record.reading import Record, rechecked_run
from memdrill.record.searches import SEARCHES_FILE
from memdrill.report.page import to_html
from memdrill.report.table import ENCODING, to_csv
from memdrill.results.consistency import Scored
from memdrill.results.scores import score_run
from memdrill.results.shared_view import is_private, shared_view, whole_record

__all__ = ["REPORT_FILE", "SCORES_FILE", "is_current", "write_derived"]


def write_derived(record: Record) -> Scored:
    """Score the run, and write its table and its pages. Returns the run as it may be shared."""
    record = whole_record(record)
    scores = score_run(record)
    shared = shared_view(record, scores)
    # Render all before writing any, so that a stop cannot leave them out of step.
    files: dict[str, str | bytes] = {SCORES_FILE: _table(shared)}
    files[REPORT_FILE] = to_html(shared.record, shared.scores)
    if is_private(record):
        files[PRIVATE_REPORT_FILE] = to_html(record, scores, private=True)
    for name, content in files.items():
        replace_file(record.folder / name, content, PRIVATE_FILE)
    if run := rechecked_run(record):
        write_derived(run)
    return shared


def is_current(run: Scored) -> bool:
    """Whether the run has its pages, and they were made from these very scores and clearances."""
    folder = run.record.folder
    table, page = folder / SCORES_FILE, folder / REPORT_FILE
    # A report of an earlier release has no private page beside it, and holds replies whole.
    private = [folder / PRIVATE_REPORT_FILE] if is_private(run.record) else []
    if not all(path.is_file() and not path.is_symlink() for path in (table, page, *private)):
        return False
    try:
        for added in (folder / SEARCHES_FILE, folder / CLEARANCES_FILE):
            if added.exists() and added.stat().st_mtime_ns > page.stat().st_mtime_ns:
                return False
        return table.read_bytes() == _table(run)
    except OSError:
        return False


def _table(run: Scored) -> bytes:
    return to_csv(run.scores, run.record.histories).encode(ENCODING)
