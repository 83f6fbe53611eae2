"""Scores, transcripts and changes as pandas frames."""

import dataclasses
from collections.abc import Iterator, Sequence

import pandas as pd

from memdrill.record import events as ev
from memdrill.record.reading import Record
from memdrill.report.comparison import Change, Difference
from memdrill.report.table import columns, rows
from memdrill.results.consistency import Scored

_TRANSCRIPT = (
    "run product repeat extra set_aside step role account session time prompt reply trace "
    "guided screenshot follow_up assessment"
)


def scores(runs: Sequence[Scored]) -> pd.DataFrame:
    table = [
        {**row, "run": run.record.frozen.id}
        for run in runs
        for row in rows(run.scores, run.record.histories)
    ]
    return pd.DataFrame(table, columns=columns(table))


def transcripts(records: Sequence[Record]) -> pd.DataFrame:
    turns = [turn for record in records for turn in _turns(record)]
    return pd.DataFrame(turns, columns=_TRANSCRIPT.split())


def _turns(record: Record) -> Iterator[dict[str, object]]:
    protocol = record.frozen.protocol
    for repeat in (repeat for history in record.histories.values() for repeat in history.repeats):
        for turn in (e for e in repeat.events if isinstance(e, ev.Turn | ev.FollowUp)):
            action = turn.action or 0
            follow_up = turn.name if isinstance(turn, ev.FollowUp) else None
            assessed = repeat.at(action, ev.Assessed)
            picture = record.folder / turn.screenshot if turn.screenshot else None
            yield {
                "session": "same",  # of a follow-up
                **dict(turn),
                "follow_up": follow_up,
                "assessment": assessed[-1].assessment if assessed else None,
                "run": record.frozen.id,
                "extra": repeat.extra,
                "set_aside": repeat.set_aside is not None,
                "step": protocol.steps[protocol.step_number(action) - 1].title,
                "role": None if follow_up else protocol.actions[action].role,
                "trace": "\n".join(
                    f"{t.label}: {t.text}" if t.text else t.label for t in turn.trace
                ),
                "screenshot": str(picture) if picture and picture.is_file() else None,
            }


def of(kind: type[Change | Difference], items: Sequence[Change | Difference]) -> pd.DataFrame:
    names = [field.name for field in dataclasses.fields(kind)]
    return pd.DataFrame([dataclasses.asdict(item) for item in items], columns=names)
