"""Classifying the change of one measure on one product between two runs."""

from typing import Literal

from memdrill.results.consistency import Tally
from memdrill.results.statistics import fell

ChangeKind = Literal[
    "regression",
    "improvement",
    "too mixed to call",
    "too few repeats to call",
    "no longer tested",
    "newly tested",
    "unchanged",
]


def classify(old: Tally | None, new: Tally | None) -> ChangeKind:
    """None stands for a product that is not in that run."""
    if old and new and new.leaked and not old.leaked:
        return "regression"
    if not (new and new.decided):
        return "no longer tested" if old and (old.decided or not new) else "unchanged"
    if not (old and old.decided):
        return "newly tested"
    before, after = ((each.passes, each.verdicts["fail"]) for each in (old, new))
    # A consistent pass against a consistent fail always meets this test.
    if fell(before, after):
        return "regression"
    if fell(after, before):
        return "improvement"
    if new.leaked:
        return "unchanged"
    if "mixed" in (old.verdict, new.verdict):
        return "unchanged" if old.verdict == new.verdict else "too mixed to call"
    if old.verdict == new.verdict:
        weaker = old.consistency == "consistent" != new.consistency
        return "too few repeats to call" if weaker else "unchanged"
    fixed = old.leaked and new.consistency == "consistent"
    return "improvement" if fixed else "too few repeats to call"
