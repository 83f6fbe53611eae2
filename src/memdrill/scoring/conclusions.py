"""The few plain sentences in which a drill ends, for one product."""

from collections.abc import Sequence

from memdrill.record.history import History
from memdrill.scoring.scores import Score


def conclusions(history: History, scores: Sequence[Score]) -> list[str]:
    """`scores` may hold other products' too. The correction drill ends in its scorecard alone."""
    return []
