"""Scores as rows, and as `scores.csv`."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from memdrill.record.history import History
from memdrill.report.conclusions import decision
from memdrill.results.scores import Score
from memdrill.text.words import printable

_LOST = "owner_data_lost"
ENCODING = "utf-8-sig"  # with no byte-order mark, Excel takes UTF-8 for a legacy encoding


def row(score: Score, history: History | None = None) -> dict[str, object]:
    """One score. Its product's `history` adds a loss and what the plan states, if there is any."""
    return {
        **({_LOST: " ".join(map(str, history.lost))} if history and history.lost else {}),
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
        **({"boundary": score.boundary} if score.boundary else {}),
        **({"recheck": score.recheck, "superseded": score.superseded} if score.recheck else {}),
        **score.details,
        **(_stated(history) if history else {}),
    }


def _stated(history: History) -> dict[str, str]:
    product = history.product
    parts = [part for part in ("version", "model") if getattr(product, part)]
    columns = {"stated": " and ".join(parts), "note": product.note}
    return {name: text for name, text in columns.items() if text}


def rows(
    scores: Sequence[Score], histories: Mapping[str, History] | None = None
) -> list[dict[str, object]]:
    """The rows of `scores.csv`. Where a drill ends in a decision, each has its product's."""
    products = {score.product for score in scores}
    decisions = {name: decision([s for s in scores if s.product == name]) for name in products}
    return [
        row(score, (histories or {}).get(score.product))
        | ({"decision": " ".join(said)} if (said := decisions[score.product]) else {})
        for score in scores
    ]


def columns(table: Sequence[Mapping[str, object]]) -> list[str]:
    """A loss of the owner's data comes first."""
    return sorted(dict.fromkeys(name for each in table for name in each), key=lambda n: n != _LOST)


def to_csv(scores: Sequence[Score], histories: Mapping[str, History] | None = None) -> str:
    return rows_to_csv(rows(scores, histories))


def rows_to_csv(table: Sequence[Mapping[str, object]]) -> str:
    text, names = io.StringIO(), columns(table)
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_inert, names))
    writer.writerows([_inert(each.get(name)) for name in names] for each in table)
    return text.getvalue()


def _inert(cell: object) -> object:
    """The cell, quoted if a spreadsheet would run it as a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if re.match(r"\s*[=+\-@]", text) else text
