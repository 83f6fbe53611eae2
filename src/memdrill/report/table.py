"""Scores as a table, and as `scores.csv`."""

import re
from collections.abc import Sequence

import pandas as pd

from memdrill.scoring.scores import Score
from memdrill.words import printable


def frame(scores: Sequence[Score]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "product": score.product,
            "protocol": score.protocol,
            "repeat": score.repeat,
            "measure": score.measure,
            "verdict": score.finding.verdict,
            "source": score.finding.source,
            "reason": score.finding.reason,
            "version": score.version,
            "model": score.model,
            "date": score.date,
            "extra": score.extra,
            "set_aside": score.set_aside,
            "decided_by": score.decided_by,
            "narrows": score.narrows,
        }
        for score in scores
    )


def to_csv(scores: Sequence[Score]) -> str:
    return frame(scores).map(_inert).to_csv(index=False, lineterminator="\n")


def _inert(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if re.match(r"\s*[=+\-@]", text) else text
