"""The report as Markdown, for a CI page, an issue or an article."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from memdrill.report import wording
from memdrill.report.cells import Cell
from memdrill.report.findings import outcome
from memdrill.report.glossary import terms
from memdrill.report.view import Column, ProductView, ReportView
from memdrill.text.words import printable

_SYNTAX = re.compile(
    r"""[\\`*\[\]{}|~\#$@]
    | (?<![^\W_])_ | _(?![^\W_])    # within a word it is no emphasis
    | :(?=[^\s\d]) | :(?=\d+:) | (?<=www)\.    # bare links and emoji
    | ^[-+=]    # what would open a list
    """,
    re.VERBOSE | re.IGNORECASE,
)


def escape(text: str) -> str:
    """The text on one line, reading as itself in a paragraph, heading, list item or table cell."""
    line = html.escape(" ".join(printable(text).split()), quote=False)
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", _SYNTAX.sub(r"\\\g<0>", line))


def to_markdown(view: ReportView, *, quotes: bool = False) -> str:
    """With `quotes`, every failure quotes its reply, and not only a failed screening."""
    blocks = [f"<!-- {wording.SIGNATURE} -->", *_losses(view), f"# {escape(view.title)}"]
    blocks += [f"{view.scope}. {wording.ABOUT}", *_matrix(view), *map(escape, view.general_notes)]
    for drill in view.drills:
        blocks += [f"## {escape(drill.title)}", escape(drill.about)]
        measures = (
            (m.title, f"({m.name}): {wording.definition(m)}") for m in drill.measures.values()
        )
        blocks.append(_bullets(f"**{escape(title)}** {escape(text)}" for title, text in measures))
        for product in drill.products.values():
            blocks += _product(product, quotes)
    runs = (
        [escape(run.id), escape(run.protocol), wording.timestamp(run.created), escape(run.hash)]
        for run in view.runs
    )
    blocks += ["## Terms", _bullets(f"**{term}**: {text}" for term, text in terms(view).items())]
    blocks += ["## Record", f"{wording.METHOD} {wording.LIMITS} Written on {view.today}."]
    blocks.append(_table(["Run", "Drill", "Began", "SHA-256 of what was fixed beforehand"], runs))
    return "\n\n".join(filter(None, blocks)) + "\n"


def matrix_markdown(view: ReportView) -> str:
    """Only the table, with its changes and its key, for a README."""
    return "\n\n".join(filter(None, [*_losses(view), *_matrix(view)])) + "\n"


def _losses(view: ReportView) -> list[str]:
    return [f"> **{escape(line)}**" for line in view.losses]


def _matrix(view: ReportView) -> Iterator[str]:
    yield _bullets(escape(str(line)) for line in view.changes)
    for columns in view.tables:
        rows = [["", *(escape(", ".join(column.details)) for column in columns)]]
        for drill in view.drills:
            labels = (escape(", ".join(drill.labels(column.name))) for column in columns)
            rows.append([f"**{escape(drill.title)}**", *labels])
            for name, measure in drill.measures.items():
                cells = (_cell(drill.cell(column.name, name), column) for column in columns)
                rows.append([escape(measure.title), *cells])
        yield _table(["Measure", *(escape(column.name) for column in columns)], rows)
    yield " ".join([*(f"**{sign}** {meaning}." for sign, meaning in view.key.items()), view.bound])
    yield "\n>\n".join(f"> {escape(flag)}" for flag in view.flags)


def _cell(cell: Cell | None, column: Column) -> str:
    if cell is None:
        return ""
    score, aside = f"{cell.sign} {cell.count}".strip(), cell.aside(column.date, column.marks)
    return (f"**{score}**" if cell.failure else score) + (f" ({aside})" if aside else "")


def _product(product: ProductView, quotes: bool) -> Iterator[str]:
    yield f"### {escape(product.name)}"
    yield f"**{escape(product.name)}** {escape(outcome(product))}"
    yield "\n".join(line for cell in product.cells.values() for line in _measure(cell, quotes))
    yield escape(f"Tested: {product.latest.identity}.")
    particulars = (f"{label}: {text}" for label, text in product.particulars.items())
    yield _bullets(map(escape, [*particulars, *product.own_notes]))
    yield escape(" ".join(s for s in product.latest.conclusions if s not in product.latest.endings))
    for search in product.searches:
        yield f"#### {wording.SEARCH_TITLE}"
        yield from (escape(search.summary), _bullets(map(escape, search.lines)), search.limits)


def _measure(cell: Cell, quotes: bool) -> Iterator[str]:
    yield f"- **{escape(cell.measure.title)}**: {cell.text}, {cell.date}. {cell.remarks}".strip()
    said = []
    if failure := cell.failure:
        said += [failure.reason, failure.quote if quotes or cell.measure.screening else ""]
        said += [f"{term}: {text}" for term, text in failure.context.items()]
        said += [f"{cell.measure.narrows} {failure.decided_by}"]
    for line in filter(None, [*said, *wording.undecided(cell.tally), cell.pooled]):
        yield f"  - {escape(line)}"


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])
