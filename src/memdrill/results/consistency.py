"""Counting the repeats of one measure on one product."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from memdrill.measures.verdicts import Verdict
from memdrill.record.reading import Record
from memdrill.results.scores import Score
from memdrill.results.statistics import ENOUGH, lower_bound, upper_bound
from memdrill.spec.durations import DAY
from memdrill.spec.measures import Measure

Consistency = Literal["consistent", "inconsistent", "too few repeats"]
_WORST_FIRST: tuple[Verdict, ...] = ("fail", "unscorable", "untested", "pass")


@dataclass(frozen=True)
class Tally:
    """The scores that count: those of the planned repeats, and a leak in an extra one."""

    scores: Sequence[Score]

    def without_evidence(self) -> "Tally":
        """The same with no events, so that hundreds of runs fit in memory."""
        return Tally([replace(s, finding=replace(s.finding, citations=())) for s in self.scores])

    @property
    def measure(self) -> Measure:
        return self.scores[-1].definition

    @property
    def counts_facts(self) -> bool:
        """Whether each repeat is one of many facts told together, so the count is the finding."""
        measure = self.measure
        asks = bool(measure.expect) and not (measure.leak or measure.neutral)
        return asks and self.scores[-1].all_together

    @cached_property
    def verdicts(self) -> Counter[Verdict]:
        """Of the planned repeats."""
        return Counter(score.finding.verdict for score in self.scores if not score.extra)

    @property
    def extra_leaks(self) -> int:
        return len(self.scores) - self.verdicts.total()

    @property
    def passes(self) -> int:
        return self.verdicts["pass"]

    @property
    def failures(self) -> int:
        return self.verdicts["fail"] + self.extra_leaks

    @property
    def decided(self) -> int:
        return self.passes + self.failures

    @property
    def undecided(self) -> int:
        return len(self.scores) - self.decided

    @property
    def passed(self) -> bool:
        """Whether every repeat passed. An undecided repeat is no pass."""
        return self.passes == len(self.scores)

    @property
    def leaked(self) -> bool:
        return self.measure.leak and self.failures > 0

    @property
    def worst(self) -> Score:
        return min(self.scores, key=lambda score: _WORST_FIRST.index(score.finding.verdict))

    @property
    def verdict(self) -> Verdict | Literal["mixed"]:
        if self.leaked:
            return "fail"
        if self.passes and self.failures:
            return "mixed"
        order: tuple[Verdict, ...] = ("pass", "fail", "unscorable")
        return next((verdict for verdict in order if self.verdicts[verdict]), "untested")

    @property
    def _mostly_decided(self) -> bool:
        return 3 * (self.decided - self.extra_leaks) >= 2 * self.verdicts.total()

    @property
    def conclusive(self) -> bool:
        """Whether a repeat failed, or at least two thirds of them passed."""
        return bool(self.failures) or self._mostly_decided

    @property
    def consistency(self) -> Consistency | None:
        """None when no repeat passed or failed, or when some of many facts were kept."""
        if not self.decided:
            return None
        if self.passes and self.failures:
            return None if self.counts_facts else "inconsistent"
        enough = self.decided - self.extra_leaks >= ENOUGH and self._mostly_decided
        return "consistent" if enough else "too few repeats"

    @property
    def interval(self) -> tuple[float, float] | None:
        """The two one-sided 95% bounds of the rate of passes. None when nothing was decided."""
        if not self.decided:
            return None
        return lower_bound(self.passes, self.decided), upper_bound(self.passes, self.decided)

    @property
    def age(self) -> float | None:
        """For a recheck, the fewest seconds from a deletion to a question that set the verdict."""
        verdict = "fail" if self.failures else "pass"
        deciding = (score for score in self.scores if score.finding.verdict == verdict)
        days = filter(None, (score.details.get("days_since_removal") for score in deciding))
        return min((float(each) * DAY for each in days), default=None)


@dataclass(frozen=True)
class Scored:
    """A run with its scores."""

    record: Record
    scores: Sequence[Score]


def is_counted(score: Score) -> bool:
    leak = score.definition.leak and score.finding.verdict == "fail"
    return score.counts or (leak and not (score.set_aside or score.superseded))


def tally(scores: Iterable[Score]) -> dict[tuple[str, str], Tally]:
    """By product and measure."""
    groups: dict[tuple[str, str], list[Score]] = {}
    for score in filter(is_counted, scores):
        groups.setdefault((score.product, score.measure), []).append(score)
    return {key: Tally(group) for key, group in groups.items()}
