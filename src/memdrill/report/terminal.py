"""Scores and findings in a terminal."""

import shlex
from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from memdrill.record.reading import Record
from memdrill.report import wording
from memdrill.report.headlines import drill_title, headlines, scope
from memdrill.report.pooling import DrillSummary, PooledRuns, group_by_drill
from memdrill.report.summary import ProductSummary, summarize
from memdrill.report.timing import recheck_due
from memdrill.results.scores import Score
from memdrill.text.words import printable

_STYLES = {"pass": "green", "fail": "bold red", "mixed": "yellow", "neutral": ""}
_COLUMN = 20  # characters; the titles of the measures take two such


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def show_losses(console: Console, losses: Iterable[str]) -> None:
    for line in losses:
        _print(console, line, "bold red")


def show_scorecard(console: Console, record: Record, scores: Sequence[Score]) -> None:
    """Measures against products, then each product's reasons. A score's bound is a footnote."""
    (drill,) = group_by_drill(summarize(record, scores))
    cells = ((pool, name) for name in drill.measures for pool in drill.pools)
    decided = (pool.bound(name) for pool, name in cells if pool.tallies[name].decided)
    bounds = list(dict.fromkeys(decided))
    across = max(1, (console.width - _COLUMN) // _COLUMN)
    titled = len(drill.pools) + 2 <= across
    for start in range(0, len(drill.pools), across):
        console.print("", _table(drill, drill.pools[start : start + across], bounds, titled))
    console.print()
    for number, bound in enumerate(bounds, 1):
        _print(console, f"[{number}] {bound}", "dim")
    for note in drill.general_notes:
        _print(console, note, "dim")
    for pool in drill.pools:
        console.print()
        _print(console, f"{pool.latest.name}: {pool.identity}, {pool.dates}", "bold")
        for line in _reasons(pool):
            _print(console, line, indent=2)
    if due := [d for h in record.histories.values() if (d := recheck_due(h, scores))]:
        folder = record.folder.parents[1] if record.frozen.recheck_of else record.folder
        when = f"{max(due).astimezone():%Y-%m-%d %H:%M:%S %Z}"
        console.print()
        command = f"From {when}, run: memdrill recheck {shlex.quote(str(folder))}"
        console.print(plain(command, "bold"), soft_wrap=True)


def _table(
    drill: DrillSummary, pools: Sequence[PooledRuns], bounds: list[str], titled: bool
) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in ("", *(pool.latest.name for pool in pools)):
        table.add_column(plain(heading), overflow="fold")
    scorecard = [name for name, measure in drill.measures.items() if measure.scorecard]
    for name, measure in drill.measures.items():
        cells = [_cell(pool, name, bounds) for pool in pools]
        title = [plain(measure.title, "dim")] if titled else []
        table.add_row(plain(name), *cells, *title, end_section=[name] == scorecard[-1:])
    return table


def _cell(pool: PooledRuns, measure: str, bounds: list[str]) -> Text:
    cell = pool.tallies[measure]
    if not cell.decided:
        return Text(wording.result(cell), style="dim")
    style = _STYLES[wording.tone(cell.verdict, cell.neutral)]
    footnote = f" [{bounds.index(pool.bound(measure)) + 1}]"
    return Text.assemble((wording.result(cell), style), (footnote, "dim"))


def _reasons(pool: PooledRuns) -> Iterator[str]:
    result = pool.latest
    if result.verified.how == "unverified":
        yield f"Driver: {result.driver_description}"
    for name, failure in result.failures.items():
        screened = result.run.measures[name].screening and failure.quote
        words = f" This is a screening. {failure.quote}" if screened else ""
        yield f"{name}: {failure.reason}{words} {failure.narrows}".rstrip()
    alike: dict[str, list[str]] = {}
    for name, reasons in result.undecided.items():
        for reason in reasons:
            alike.setdefault(str(reason), []).append(name)
    yield from (f"{', '.join(names)}: {reason}" for reason, names in alike.items())
    yield from pool.own_notes
    yield from (f"{search.summary} {search.limits}" for search in result.searches)
    yield from result.conclusions


def show_findings(console: Console, results: Sequence[ProductSummary]) -> None:
    for drill in group_by_drill(results):
        _print(console, f"{drill_title(drill)}: {scope(drill)}", "bold")
        for line in headlines(drill):
            _print(console, f"{line.subject} {line.rest}", indent=2)
            for detail in line.details:
                _print(console, str(detail), indent=4)
        for flag in drill.flags:
            _print(console, flag, indent=2)


def _print(console: Console, text: str, style: str = "", indent: int = 0) -> None:
    """A terminal gets whole words on each line. A log gets the text on one, to be searched."""
    # A line break in a name or reason would let it pose as a line of ours.
    line = plain(text.replace("\n", " "), style)
    if console.is_terminal:
        console.print(Padding.indent(line, indent))
    else:
        console.print(Text(" " * indent) + line, soft_wrap=True)
