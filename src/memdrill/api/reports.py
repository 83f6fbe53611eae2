"""Writing reports and evidence bundles from run folders, and adding an export's search to one."""

import os
import re
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from memdrill.api.scoring import score
from memdrill.errors import InputError, RecordError
from memdrill.exports.search import SearchOutcome, search_export
from memdrill.record.files import writing
from memdrill.record.reading import Record, read_record
from memdrill.report.bundle import Bundle, first_failures, make_bundle
from memdrill.report.derived import REPORT_FILE, SCORES_FILE, is_current, write_derived
from memdrill.report.destination import (
    INDEX_FILE,
    Form,
    check_destination,
    choose_form,
    is_report,
    write_file,
)
from memdrill.report.json_report import to_json
from memdrill.report.markdown import matrix_markdown, to_markdown
from memdrill.report.page import merged_html, to_html, to_svg
from memdrill.report.summary import ProductSummary, summarize
from memdrill.report.table import ENCODING, rows_to_csv
from memdrill.report.view import ReportView
from memdrill.results.consistency import Scored
from memdrill.spec.model import suggestion

T = TypeVar("T")
R = TypeVar("R")
_MOST_NAMED = 10  # bad folders in one error
_MANY = 40  # runs, from which it pays to start more processes
_MOST_WORKERS = 8
_RUN_PAGE = re.compile(r"run-\d{8}-\d{6}-[0-9a-f]{8}\.html")


@dataclass(frozen=True)
class _ReadRun:
    """A run without its events, so that hundreds fit in memory."""

    folder: Path
    results: list[ProductSummary]
    events: int
    current: bool  # whether its own page shows these results

    @property
    def page_name(self) -> str:
        run = self.results[0].run
        return f"run-{run.created:%Y%m%d-%H%M%S}-{run.hash[:8]}.html"


@dataclass(frozen=True)
class Report:
    """A finished report: `path` is its file, or with none, `text` is its content."""

    view: ReportView
    path: Path | None = None
    text: str = ""
    warnings: list[str] = field(default_factory=list)


def without_reports(paths: Sequence[Path]) -> list[Path]:
    """Drop earlier reports, which `runs/*` also matches, unless nothing else was given."""
    return [p for p in paths if not (is_report(p) or is_report(p / INDEX_FILE))] or list(paths)


def rescore(folder: Path) -> Scored:
    """Score a run again, and renew the table and the pages in its folder."""
    return write_derived(read_record(folder))


def write_report(
    folders: Sequence[Path], out: Path | None, form: Form | None = None, title: str | None = None
) -> Report:
    """Write one report on these runs. With no `out`, Markdown or JSON is only returned."""
    form = form or choose_form(out, None)
    if out:
        check_destination(out, form)
    runs = _read_runs(folders)
    view = ReportView((result for run in runs for result in run.results), title)
    twice = "a run that was given more than once counts once."
    warnings = [twice] if len(runs) < len(folders) else []
    if out and form == "folder":
        return Report(view, _write_folder(view, runs, out), warnings=warnings)
    if form in ("json", "markdown"):
        text = to_json(view) if form == "json" else to_markdown(view, quotes=True)
    elif len(runs) == 1:
        text = _page(runs[0].folder, title=title)
    else:
        warnings += _renew_pages(runs)
        links = {run.folder: _link(run.folder, out.parent if out else Path()) for run in runs}
        text = merged_html(view, links)
    if out is None:
        return Report(view, text=text, warnings=warnings)
    write_file(out, text)
    return Report(view, out, warnings=warnings)


def export_bundles(
    folder: Path, product: str | None, measures: Sequence[str], *, screenshots: bool = True
) -> tuple[Record, dict[str, Bundle | None]]:
    """A bundle for each product, or None for one that has no such failure."""
    run = score(folder)
    record = run.record
    asked = [("product", product, list(record.histories))] if product else []
    asked += [("measure", name, list(record.measures)) for name in measures]
    for flag, given, known in asked:
        if given not in known:
            raise InputError(f"--{flag}: {folder} has no `{given}`. {suggestion(given, known)}")
    bundles: dict[str, Bundle | None] = {}
    for name in [product] if product else record.histories:
        failed = first_failures([each for each in run.scores if each.product == name], measures)
        bundles[name] = make_bundle(record, failed, screenshots=screenshots) if failed else None
    return record, bundles


def search(
    folder: Path, export: Path, product: str | None, progress: Callable[[float, int], None]
) -> tuple[Record, SearchOutcome]:
    """Search a provider's export for the run's values, and add the result to the run's report."""
    record = read_record(folder)
    outcome = search_export(record, export, product, progress)
    write_derived(record)
    return record, outcome


def _page(
    folder: Path, title: str | None = None, downloads: Sequence[str] = (), index: str | None = None
) -> str:
    run = score(folder)
    return to_html(run.record, run.scores, title=title, downloads=downloads, index=index)


def _read_runs(folders: Sequence[Path]) -> list[_ReadRun]:
    """Each run once: of two copies, the one that got further. Every bad folder is named."""
    runs: dict[str, _ReadRun] = {}
    problems: list[str] = []
    for run in _map(_read_run, list(dict.fromkeys(folders))):
        if isinstance(run, str):
            problems.append(run)
        elif (digest := run.results[0].run.hash) not in runs or runs[digest].events < run.events:
            runs[digest] = run
    if len(problems) > _MOST_NAMED:
        problems[_MOST_NAMED:] = [f"There are {len(problems) - _MOST_NAMED} more like these."]
    if problems:
        raise InputError("\n".join(problems))
    return list(runs.values())


def _map(work: Callable[[T], R], runs: Sequence[T]) -> list[R]:
    """Scoring is most of a merged report's time, so many runs are shared among the cores."""
    if len(runs) < _MANY:
        return [*map(work, runs)]
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    ignore_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(workers, get_context("spawn"), ignore_ctrl_c) as pool:
        return [*pool.map(work, runs)]


def _read_run(folder: Path) -> _ReadRun | str:
    """The run, or what is wrong with its folder."""
    try:
        record = read_record(folder)
    except InputError as error:
        return str(error)
    events = sum(len(history.events) for history in record.histories.values())
    run = score(record)
    return _ReadRun(folder, summarize(run.record, run.scores), events, is_current(run))


def _renew_pages(runs: Sequence[_ReadRun]) -> Iterator[str]:
    """Make each run's own page agree with a merged one. Yields a warning where it cannot."""
    for run in runs:
        try:
            if not run.current:
                rescore(run.folder)
        except RecordError as error:
            yield f"the links to {run.folder} may be dead or out of date. {error}"


def _link(folder: Path, home: Path) -> str:
    page = folder.resolve() / REPORT_FILE
    try:
        return quote(os.fsencode(Path(os.path.relpath(page, home.resolve())).as_posix()))
    except ValueError:  # on another Windows drive
        return page.as_uri()


def _write_page(job: tuple[Path, Path]) -> None:
    folder, page = job
    write_file(page, _page(folder, index=INDEX_FILE))


def _write_folder(view: ReportView, runs: Sequence[_ReadRun], out: Path) -> Path:
    """Write pages that link only to each other, and the data, but none of the record."""
    rows = [{**row, "run": result.run.id} for result in view.results for row in result.rows]
    data: dict[str, str | bytes] = {
        SCORES_FILE: rows_to_csv(rows).encode(ENCODING),
        "report.json": to_json(view),
        "table.svg": to_svg(view),
        "table.md": matrix_markdown(view),
    }
    links = {run.folder: run.page_name for run in runs} if len(runs) > 1 else {}
    index = (
        merged_html(view, links, [*data]) if links else _page(runs[0].folder, view.title, [*data])
    )
    # The index comes first: it marks the folder as a report, should the writing be stopped.
    for name, content in {INDEX_FILE: index, **data}.items():
        write_file(out / name, content)
    _map(_write_page, [(folder, out / name) for folder, name in links.items()])
    with writing(out):
        # A run that was left out of this report must not stay published from the last one.
        for page in set(out.iterdir()) - {out / name for name in links.values()}:
            if _RUN_PAGE.fullmatch(page.name) and is_report(page):
                page.unlink()
    return out / INDEX_FILE
