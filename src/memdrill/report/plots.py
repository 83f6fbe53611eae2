"""Each measure of one product over its runs: the rate of passes, with its bounds.

Places are percentages of the plot, from its top left. Runs are evenly spaced, so that those of one
day stay apart. No line joins them, as that would pool versions by eye.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from memdrill.report import wording
from memdrill.report.summary import ProductSummary
from memdrill.results.consistency import Tally
from memdrill.spec.measures import Measure
from memdrill.text.words import counted

_DATES = 6  # the most that fit beneath a plot
_LABEL_GAP = 7  # changes that come closer keep their line but lose their number


@dataclass(frozen=True)
class Point:
    result: ProductSummary
    x: float
    y: int | None  # None: no repeat was decided
    top: int
    bottom: int
    tone: str
    label: str


@dataclass(frozen=True)
class Lane:
    measure: str
    title: str
    points: list[Point]
    description: str


@dataclass(frozen=True)
class DateTick:
    result: ProductSummary
    x: float


@dataclass(frozen=True)
class ChangeMarker:
    """A change of version, model or conditions between two runs."""

    x: float
    text: str
    labelled: bool


@dataclass(frozen=True)
class Plot:
    lanes: list[Lane]
    ticks: list[DateTick]
    markers: list[ChangeMarker]


def plot(results: Sequence[ProductSummary], measures: Mapping[str, Measure]) -> Plot:
    dated = range(len(results) - 1, -1, -math.ceil(len(results) / _DATES))[::-1]
    return Plot(
        [_lane(results, measure) for measure in measures.values()],
        [DateTick(results[index], _x(index + 0.5, results)) for index in dated],
        list(_markers(results)),
    )


def _x(position: float, results: Sequence[ProductSummary]) -> float:
    return round(100 * position / len(results), 2)


def _y(rate: float) -> int:
    return round(100 - 100 * rate)


def _lane(results: Sequence[ProductSummary], measure: Measure) -> Lane:
    cells = [
        (n, r, r.tallies[measure.name]) for n, r in enumerate(results) if measure.name in r.tallies
    ]
    points = [_point(result, _x(n + 0.5, results), cell) for n, result, cell in cells]
    words = [wording.verdict_word(cell.verdict, cell.neutral) for _, _, cell in cells]
    counts = wording.listed(f"{word} in {counted(n, 'run')}" for word, n in Counter(words).items())
    description = f"{counts}; the latest: {words[-1]}" if words else "not in these runs"
    return Lane(measure.name, measure.title, points, description)


def _point(result: ProductSummary, x: float, cell: Tally) -> Point:
    low, high = cell.interval or (0, 1)
    y = _y(cell.passes / cell.decided) if cell.decided else None
    label = f"{result.run.created.date()}: {cell.bound or cell.verdict}"
    return Point(result, x, y, _y(high), _y(low), wording.tone(cell.verdict, cell.neutral), label)


def _markers(results: Sequence[ProductSummary]) -> Iterator[ChangeMarker]:
    known: dict[str, str] = {}  # a run that could not read the version does not change it
    last_label = -100.0
    for index, result in enumerate(results):
        now = {k: v for k, v in (("version", result.version), ("model", result.model)) if v}
        said = [f"{k} {known[k]} → {v}" for k, v in now.items() if known.get(k, v) != v]
        if index and result.run.conditions != results[index - 1].run.conditions:
            said.append("the drill's conditions changed")
        known |= now
        if said:
            x = _x(index, results)
            labelled = x - last_label >= _LABEL_GAP
            last_label = x if labelled else last_label
            text = f"{wording.timestamp(result.run.created)}: {'; '.join(said)}"
            yield ChangeMarker(x, text, labelled)
