"""The `Run` that the Python API returns."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from memdrill.api.scoring import PlanResults, score
from memdrill.errors import InputError
from memdrill.report import wording
from memdrill.report.derived import REPORT_FILE
from memdrill.report.notes import shortfall
from memdrill.report.outcome import evidence
from memdrill.results.account_state import harmed, losses
from memdrill.results.consistency import Scored, tally
from memdrill.results.shared_view import whole_record
from memdrill.spec.model import suggestion
from memdrill.text.words import printable

if TYPE_CHECKING:
    import pandas as pd

StrPath = str | os.PathLike[str]


class Run:
    """A scored run. For a plan that lists several protocols, it spans them all: see `drills`."""

    def __init__(self, results: PlanResults) -> None:
        self._results = results
        self._records = [run.record for run in results.runs]

    def __repr__(self) -> str:
        folders = ", ".join(record.folder.name for record in self._records)
        state = "complete" if self.complete else "incomplete"
        state = f"YOUR OWN DATA WAS LOST (see .lost), {state}" if self.lost else state
        return f"<Run {folders} of {', '.join(self._records[0].histories)}: {state}>"

    @property
    def drills(self) -> list["Run"]:
        """A Run for each protocol of the plan, in its order."""
        return [_alone(run) for run in self._results.runs]

    @property
    def folder(self) -> Path:
        """The run's folder; of several drills, the first one's."""
        return self._records[0].folder

    @property
    def report(self) -> Path:
        """The HTML report; of several drills, the merged one."""
        return self._results.report

    @property
    def complete(self) -> bool:
        """False while a product is parked or stopped, and if one was voided."""
        return all(record.complete for record in self._records)

    @property
    def lost(self) -> list[str]:
        """A sentence for each time that entries of the account's owner went or changed."""
        return losses(self._records)

    @property
    def scores(self) -> "pd.DataFrame":
        """A row for each product, repeat and measure: the columns of `scores.csv`, and `run`."""
        from memdrill.report import frames

        return frames.scores(self._results.runs)

    @property
    def transcripts(self) -> "pd.DataFrame":
        """A row for each prompt and its reply, whole as in the record."""
        from memdrill.report import frames

        return frames.transcripts([*map(whole_record, self._records)])

    def assert_passes(self, *measures: str, product: str | None = None) -> None:
        """Raise AssertionError unless these measures, or all, passed in every planned repeat.

        Neither `untested` nor `unscorable` is a pass, and an unfinished product passes nothing.
        """
        __tracebackhide__ = True
        known = [name for record in self._records for name in record.measures]
        names = _chosen("product", [] if product is None else [product], self._records[0].histories)
        wanted = _chosen("measure", measures, known)
        lines: list[str] = []
        for run in self._results.runs:
            drill = f"{run.record.frozen.protocol.name}: " if len(self._records) > 1 else ""
            lines += _not_passed(run, names, wanted, drill)
        if lines or harmed(self._records):
            evidence = f"Evidence: {self.report if self.report.exists() else self.folder}"
            raise AssertionError(printable("\n".join([*losses(self._records), *lines, evidence])))


def _not_passed(
    run: Scored, products: Collection[str], measures: Collection[str], prefix: str
) -> Iterator[str]:
    chosen = tally(s for s in run.scores if s.product in products and s.measure in measures)
    for name in products if chosen else ():
        if why := shortfall(run.record.histories[name]):
            yield prefix + why
    for (product, measure), counted in chosen.items():
        if not counted.passed:
            yield f"{prefix}{product}, {measure}: {wording.result(counted)}"
            yield from (f"  {line}" for line in evidence(counted, run.record.folder))


def _chosen(what: str, given: Collection[str], known: Collection[str]) -> Collection[str]:
    for name in given:
        if not isinstance(name, str) or name not in known:
            raise InputError(f"This run has no {what} `{name}`. {suggestion(str(name), known)}")
    return given or known


def _alone(run: Scored) -> Run:
    return Run(PlanResults([run], run.record.folder / REPORT_FILE))


def load(folder: StrPath) -> Run:
    """Open a run folder and score it. Nothing in it is changed."""
    return _alone(score(Path(folder).absolute()))
