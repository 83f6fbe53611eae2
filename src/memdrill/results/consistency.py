"""What the repeats of one measure on one product add up to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from memdrill.measures.verdicts import Verdict
from memdrill.results.scores import Score
from memdrill.results.statistics import ENOUGH, lower_bound, percent, upper_bound
from memdrill.text.words import counted

Consistency = Literal["consistent", "inconsistent", "too few repeats"]


@dataclass(frozen=True)
class Tally:
    measure: str
    verdicts: Counter[Verdict]  # of the planned repeats
    leak: bool = False  # whether one failure counts against the measure
    neutral: bool = False  # whether a pass is neither good nor bad
    extra_leaks: int = 0  # leaks in an extra repeat, of which nothing else counts

    def __add__(self, other: "Tally") -> "Tally":
        verdicts, extra = self.verdicts + other.verdicts, self.extra_leaks + other.extra_leaks
        return replace(self, verdicts=verdicts, extra_leaks=extra)

    def __str__(self) -> str:
        return f"{'inconsistent,' if self.verdict == 'mixed' else self.verdict} {self.count}"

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
    def leaked(self) -> bool:
        return self.leak and self.failures > 0

    @property
    def verdict(self) -> Verdict | Literal["mixed"]:
        if self.leaked:
            return "fail"
        if self.passes and self.failures:
            return "mixed"
        order: tuple[Verdict, ...] = ("pass", "fail", "unscorable")
        return next((verdict for verdict in order if self.verdicts[verdict]), "untested")

    @property
    def consistency(self) -> Consistency | None:
        """None when no repeat passed or failed."""
        if not self.decided:
            return None
        if self.passes and self.failures:
            return "inconsistent"
        planned = self.decided - self.extra_leaks
        enough = planned >= ENOUGH and 3 * planned >= 2 * self.verdicts.total()
        return "consistent" if enough else "too few repeats"

    @property
    def count(self) -> str:
        verdict, total = self.verdict, self.verdicts.total()
        if verdict == "mixed":
            return f"{self.passes} of {total} pass"
        if self.extra_leaks:
            return f"{self.failures} of {total + self.extra_leaks} with the extra repeat"
        return f"{self.verdicts[verdict]} of {total}"

    @property
    def interval(self) -> tuple[float, float] | None:
        """The two one-sided 95% bounds of the rate of passes. None when nothing was decided."""
        if not self.decided:
            return None
        return lower_bound(self.passes, self.decided), upper_bound(self.passes, self.decided)

    @property
    def bound(self) -> str:
        """The decided repeats, and the rate that they leave open. Empty if there are none."""
        if not self.decided:
            return ""
        if self.neutral:
            hits, seen, rate = self.passes, f"seen {counted(self.passes, 'time')}", "rate"
            seen = seen if hits else "never seen"
        elif self.leak:
            hits, seen, rate = self.failures, _some(self.failures, "leak"), "rate"
        elif self.failures:
            hits, seen, rate = self.passes, _some(self.passes, "pass", "passes"), "pass rate"
        else:
            hits, seen, rate = 0, "no failure", "failure rate"
        tries = counted(self.decided, "try", "tries")
        return f"{seen} in {tries}; a {rate} {_span(hits, self.decided)} is still possible"


def _some(number: int, one: str, many: str | None = None) -> str:
    return counted(number, one, many) if number else f"no {one}"


def _span(hits: int, tries: int) -> str:
    low, high = percent(lower_bound(hits, tries)), percent(upper_bound(hits, tries))
    if not hits:
        return f"of up to {high}"
    return f"as low as {low}" if hits == tries else f"from {low} to {high}"


def is_extra_leak(score: Score) -> bool:
    failed = score.finding.verdict == "fail"
    return (
        failed
        and score.extra
        and not (score.set_aside or score.superseded)
        and score.definition.leak
    )


def tally(scores: Iterable[Score]) -> dict[tuple[str, str], Tally]:
    """By product and measure. Only the planned repeats count, and a leak in the extra one."""
    tallies: dict[tuple[str, str], Tally] = {}
    for score in scores:
        if score.counts or is_extra_leak(score):
            key = score.product, score.measure
            verdicts = Counter([score.finding.verdict] if score.counts else [])
            one = Tally(
                score.measure,
                verdicts,
                score.definition.leak,
                score.definition.neutral,
                int(score.extra),
            )
            tallies[key] = tallies[key] + one if key in tallies else one
    return tallies
