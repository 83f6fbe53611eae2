"""The table and its findings in a terminal."""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from textwrap import fill

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from memdrill.record.reading import Record
from memdrill.report import wording
from memdrill.report.cells import Cell
from memdrill.report.summary import summarize
from memdrill.report.timing import recheck_due
from memdrill.report.view import Column, ProductView, ReportView
from memdrill.results.scores import Score
from memdrill.text.words import counted, printable

_STYLES = {"pass": "green", "fail": "bold red", "mixed": "yellow", "neutral": ""}
_MOST_REASONS = 2  # for undecided scores, of one product
_WIDEST_LABEL = 14  # characters on one line
_UNLIMITED = 10_000  # characters


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def show_losses(console: Console, losses: Iterable[str]) -> None:
    for line in losses:
        _print(console, line, "bold red")


def show_scorecard(console: Console, record: Record, scores: Sequence[Score]) -> None:
    """The table of one run, then each product's failures and notes."""
    view = ReportView(summarize(record, scores))
    show_table(console, view)
    if few := sum("few" in cell.marks for cell in view.cells):
        scores_have = counted(few, "score has", "scores have")
        _print(console, f"{scores_have} too few repeats to be called consistent.", "dim")
    for note in view.general_notes:
        _print(console, note, "dim")
    console.print()
    for product in view.drills[0].products.values():
        _print(console, f"{product.name}: {product.latest.identity}", "bold")
        for line in _reasons(product):
            _print(console, line, indent=2)
    if due := [d for h in record.histories.values() if (d := recheck_due(h, scores))]:
        folder = record.folder.parents[1] if record.frozen.recheck_of else record.folder
        when = f"{max(due).astimezone():%Y-%m-%d %H:%M:%S %Z}"
        command = f"\nFrom {when}, run: memdrill recheck {shlex.quote(str(folder))}"
        console.print(plain(command, "bold"), soft_wrap=True)


def show_table(console: Console, view: ReportView) -> None:
    """What changed, the table in as many parts as the width needs, and the bound."""
    for line in view.changes:
        _print(console, str(line), "bold" if line.cells[0].failure else "")
    columns, signs = view.columns, not console.options.ascii_only
    unlimited = console.options.update_width(_UNLIMITED)
    while columns:
        tables = (_table(view, columns[:n], signs) for n in range(len(columns), 1, -1))
        fitting = (t for t in tables if console.measure(t, options=unlimited)[1] <= console.width)
        table = next(fitting, None) or _table(view, columns[:1], signs)
        console.print("", table)
        columns = columns[len(table.columns) - 1 :]
    console.print()
    if signs and len(view.runs) > 1:
        for sign, text in view.key.items():
            _print(console, f"{sign}: {text}.", "dim")
    for text in filter(None, [view.bound, *view.flags]):
        _print(console, text, "dim")


def _table(view: ReportView, columns: Sequence[Column], signs: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    merged = len(view.runs) > 1  # the table of one run is followed by its notes in full
    for heading in ([], *([c.name, *c.marks, *[str(c.date)] * merged] for c in columns)):
        table.add_column(plain("\n".join(heading)), overflow="fold")
    for drill in view.drills:
        labels = (fill(", ".join(drill.labels(column.name)), _WIDEST_LABEL) for column in columns)
        if merged:
            table.add_row(plain(drill.title.replace(", ", ",\n"), "bold"), *map(plain, labels))
        for measure in drill.measures:
            texts = (_cell(view, drill.cell(c.name, measure), c, signs) for c in columns)
            table.add_row(plain(measure), *texts)
        table.add_section()
    return table


def _cell(view: ReportView, cell: Cell | None, column: Column, signs: bool) -> Text:
    if cell is None:
        return Text()
    brief = len(view.runs) > 1
    text = wording.result(cell.tally) if cell.tally.decided else cell.tally.verdict
    text = text.replace(", ", ",\n")
    if signs:
        text = f"{cell.sign} {cell.count if brief else text}"
    aside = cell.aside(column.date, column.marks).replace(", ", ",\n") if brief else cell.age
    return Text(f"{text}\n{aside}".strip(), style=_STYLES.get(cell.tone, "dim"))


def _reasons(product: ProductView) -> Iterator[str]:
    latest, cells = product.latest, product.cells.values()
    if latest.verified.how == "unverified":
        yield f"Driver: {latest.driver_description}"
    for cell in cells:
        if cell.lost:
            yield f"{cell.name}: {cell.text}. {cell.lost}"
        elif failure := cell.failure:
            quote = f" This is a screening. {failure.quote}" if cell.measure.screening else ""
            yield f"{cell.name} failed. {failure.reason}{quote}".rstrip()
    undecided = ((cell.name, why) for cell in cells for why in wording.undecided(cell.tally))
    reasons = wording.grouped(undecided, lambda pair: pair[1])
    for alike in reasons[:_MOST_REASONS]:
        yield f"{', '.join(name for name, _ in alike)} undecided. {alike[0][1]}"
    if rest := {name for alike in reasons[_MOST_REASONS:] for name, _ in alike}:
        yield f"The report gives the reason for {counted(len(rest), 'more undecided measure')}."
    yield from product.own_notes
    yield from (f"{search.summary} {search.limits}" for search in latest.searches)
    yield from latest.conclusions


def _print(console: Console, text: str, style: str = "", indent: int = 0) -> None:
    """Wrap at words in a terminal. In a log, keep the text on one line so it can be searched."""
    # A line break in a name or reason would let it pose as a line of ours.
    line = plain(text.replace("\n", " "), style)
    if console.is_terminal:
        console.print(Padding.indent(line, indent))
    else:
        console.print(Text(" " * indent) + line, soft_wrap=True)
