"""One product's measures over its runs: the rate of passes, with its bounds.

Places are percentages of the plot, from its top left. Runs are evenly spaced, so that those of one
day stay apart. No line joins them, since they may be of different versions.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from memdrill.report import wording
from memdrill.report.summary import ProductSummary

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
class ChangeMarker:
    """A change of version, model or conditions between two runs."""

    x: float
    text: str
    labelled: bool


def points(results: Sequence[ProductSummary], measure: str) -> Iterator[Point]:
    for index, result in enumerate(results):
        if tally := result.tallies.get(measure):
            low, high = tally.interval or (0, 1)
            y = _y(tally.passes / tally.decided) if tally.decided else None
            tone = wording.tone(wording.verdict_of(tally), tally.measure.neutral)
            label = f"{result.date_of(measure)}: {wording.result(tally)} {wording.age(tally)}"
            yield Point(result, _x(index + 0.5, results), y, _y(high), _y(low), tone, label.strip())


def ticks(results: Sequence[ProductSummary]) -> list[tuple[ProductSummary, float]]:
    """The runs whose dates are written beneath the plot, and where."""
    dated = range(len(results) - 1, -1, -math.ceil(len(results) / _DATES))[::-1]
    return [(results[index], _x(index + 0.5, results)) for index in dated]


def markers(results: Sequence[ProductSummary]) -> Iterator[ChangeMarker]:
    known: dict[str, str] = {}  # a run that could not read the version does not change it
    last_label = -100.0
    for index, result in enumerate(results):
        read = {"version": result.setup.version, "model": result.setup.model}
        now = {part: value for part, value in read.items() if value}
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


def _x(position: float, results: Sequence[ProductSummary]) -> float:
    return round(100 * position / len(results), 2)


def _y(rate: float) -> int:
    return round(100 - 100 * rate)
