"""One measure on one product over several runs: which result stands, and how it got there."""

from collections.abc import Sequence
from dataclasses import dataclass

from memdrill.results.consistency import Tally
from memdrill.spec.durations import DAY


@dataclass(frozen=True)
class Trend:
    """Each number is an index into the runs, oldest first."""

    shown: int  # the latest conclusive run; with none, the one that says most
    conclusive: list[int]
    streak: list[int]  # the last conclusive runs that all had a failure, or all had none

    @property
    def before(self) -> int | None:
        """The last conclusive run that ended the other way."""
        return max(self.conclusive[: -len(self.streak)], default=None)


def trend(tallies: Sequence[Tally]) -> Trend:
    conclusive: list[int] = []
    failed_at = 0
    for index, each in enumerate(tallies):
        # A recheck soon after a deletion says nothing against one that failed much later.
        if each.conclusive and (each.failures or whole_days(each) >= failed_at):
            conclusive.append(index)
            failed_at = max(failed_at, whole_days(each)) if each.failures else 0
    if not conclusive:
        return Trend(max(range(len(tallies)), key=lambda n: (tallies[n].decided > 0, n)), [], [])
    failing = bool(tallies[conclusive[-1]].failures)
    turn = max((n for n in conclusive if bool(tallies[n].failures) != failing), default=-1)
    return Trend(conclusive[-1], conclusive, [n for n in conclusive if n > turn])


def pool(tallies: Sequence[Tally]) -> Tally:
    """Count the runs together. Rechecks count only if they are as old as the one that stands."""
    days = whole_days(tallies[trend(tallies).shown])
    return Tally([score for each in tallies if whole_days(each) == days for score in each.scores])


def whole_days(tally: Tally) -> int:
    """The age of a recheck. 0 for any other score."""
    return round((tally.age or 0) / DAY)
