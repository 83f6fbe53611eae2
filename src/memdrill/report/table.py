"""Scores as rows, and as `scores.csv`."""

import csv
import io
import re
from collections.abc import Sequence

from memdrill.scoring.scores import Score
from memdrill.words import printable


def row(score: Score) -> dict[str, object]:
    return {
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


def to_csv(scores: Sequence[Score]) -> str:
    text, rows = io.StringIO(), [row(score) for score in scores]
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(rows[0])
    writer.writerows(map(_inert, each.values()) for each in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if re.match(r"\s*[=+\-@]", text) else text
