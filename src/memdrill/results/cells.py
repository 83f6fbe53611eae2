"""One measure on one product in one run: its tally, and the scores behind it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.record.reading import RECHECKS_FOLDER
from memdrill.results.consistency import Tally, is_extra_leak, tally
from memdrill.results.scores import Score

_WORST_FIRST = ("fail", "unscorable", "untested", "pass")


@dataclass(frozen=True)
class Cell:
    product: str
    measure: str
    tally: Tally
    scores: Sequence[Score]  # of the repeats that count

    @property
    def passed(self) -> bool:
        """Whether every repeat passed: one that did not decide is no pass."""
        return all(score.finding.verdict == "pass" for score in self.scores)

    @property
    def worst(self) -> Score:
        return min(self.scores, key=lambda score: _WORST_FIRST.index(score.finding.verdict))

    @property
    def summary(self) -> str:
        """The verdict with its count and bound, and the reason of the worst repeat."""
        bound = f" ({self.tally.bound})" if self.tally.bound else ""
        return f"{self.tally}{bound}. {self.worst.finding.reason}"

    def evidence(self, folder: Path) -> list[str]:
        """Each repeat that did not pass, with its reason and the paths of its screenshots."""
        lines = []
        for score in self.scores:
            if (finding := score.finding).verdict != "pass":
                which = "The extra repeat" if score.extra else f"Repeat {score.repeat}"
                lines.append(f"{which}, {finding.verdict}: {finding.reason}")
                names = dict.fromkeys(citation.event.screenshot for citation in finding.citations)
                home = folder / RECHECKS_FOLDER / score.recheck if score.recheck else folder
                paths = [home / name for name in names if name]
                lines += [f"  {path}" for path in paths if path.is_file()]
        return lines


def cells(scores: Sequence[Score]) -> dict[tuple[str, str], Cell]:
    """By product and measure."""
    behind = defaultdict(list)
    for score in scores:
        if score.counts or is_extra_leak(score):
            behind[score.product, score.measure].append(score)
    return {key: Cell(*key, counted, behind[key]) for key, counted in tally(scores).items()}


def shortfall(history: History) -> str | None:
    """Why a product's part of a run is incomplete, if it is."""
    name = history.product.name
    if history.voided:
        return f"{name} was voided. {history.voided.reason}"
    if history.finished:
        return None
    if history.parked_until:
        return f"{name} is parked until {history.parked_until.astimezone():%Y-%m-%d %H:%M:%S %Z}."
    stopped = history.last(ev.Stopped)
    if stopped:
        return f"{name} stopped. {stopped.reason}"
    return f"{name} has not {'finished' if history.events else 'begun'}."
