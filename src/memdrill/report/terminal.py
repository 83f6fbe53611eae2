"""The scorecard in a terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from memdrill.record import events as ev
from memdrill.record.reading import Record
from memdrill.scoring.consistency import Tally, tally
from memdrill.scoring.scores import Score
from memdrill.spec.measures import MEASURES
from memdrill.words import printable

_STYLES = {"pass": "green", "fail": "bold red", "mixed": "yellow"}
_MEASURE_WIDTH, _PRODUCT_WIDTH = 20, 15


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def show_scorecard(console: Console, record: Record, scores: Sequence[Score]) -> None:
    tallies, names = tally(scores), list(record.histories)
    across = max(1, (console.width - _MEASURE_WIDTH) // _PRODUCT_WIDTH)
    measures = record.frozen.protocol.measures
    scorecard = [measure for measure in measures if MEASURES[measure].scorecard]
    for start in range(0, len(names), across):
        shown = names[start : start + across]
        table = Table("", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
        for name in shown:
            table.add_column(plain(name), overflow="fold")
        for measure in sorted(measures, key=lambda measure: measure not in scorecard):
            cells = [_cell(tallies[name, measure]) for name in shown]
            table.add_row(measure, *cells, end_section=[measure] == scorecard[-1:])
        console.print("", table)
    console.print()
    if any(t.consistency == "too few repeats" for t in tallies.values()):
        console.print("* too few repeats to call it consistent")
    for name in names:
        for line in _notes(record, name, [score for score in scores if score.product == name]):
            console.print(plain(line), soft_wrap=True)


def _cell(cell: Tally) -> Text:
    if cell.consistency is None:
        return Text(cell.verdict, style="dim")
    word = "inconsistent," if cell.verdict == "mixed" else cell.verdict
    mark = "*" if cell.consistency == "too few repeats" else ""
    return Text(f"{word} {cell.count}{mark}", style=_STYLES[cell.verdict])


def _notes(record: Record, name: str, scores: Sequence[Score]) -> list[str]:
    history, first = record.histories[name], scores[0]
    about = f"version {first.version or 'unknown'}, model {first.model or 'unknown'}, {first.date}"
    lines = [f"{name}: {about}"]
    if history.product.driver.teach == "settings":
        lines.append("  Taught through its settings, not in chat.")
    failures = {s.measure: s for s in reversed(scores) if s.counts and s.narrows}
    lines += [f"  {m}: {s.finding.reason} {s.narrows}" for m, s in reversed(failures.items())]
    lines += [
        f"  Extra repeat, with a fresh fact: {score.measure} {score.finding.verdict}."
        for score in scores
        if score.extra and score.measure == "stale_suppression"
    ]
    if history.voided:
        lines.append(f"  Voided. {history.voided.reason}")
    elif (stopped := history.last(ev.Stopped)) and not (history.finished or history.parked_until):
        lines.append(f"  Stopped. {stopped.reason}")
    return lines + [f"  Left behind: {item}" for item in history.left]
