"""Two runs, compared."""

from pathlib import Path
from typing import TYPE_CHECKING

from memdrill.api.results import Run, StrPath
from memdrill.api.scoring import score
from memdrill.errors import InputError
from memdrill.report.comparison import Change, Compared, Difference, compare_runs
from memdrill.report.comparison_text import LOST, indented, to_text
from memdrill.report.outcome import judge_comparison
from memdrill.results.consistency import Scored
from memdrill.results.gates import comparison_gate

if TYPE_CHECKING:
    import pandas as pd


class Comparison:
    """What `compare` returns. It prints as the command does."""

    def __init__(self, compared: Compared) -> None:
        self._compared = compared

    def __repr__(self) -> str:
        return to_text(self._compared)

    @property
    def comparable(self) -> bool:
        return not self._compared.obstacles

    @property
    def changes(self) -> "pd.DataFrame":
        """A row for each product and measure. Empty if the runs are not comparable."""
        from memdrill.report import frames

        return frames.of(Change, self._compared.changes)

    @property
    def differences(self) -> "pd.DataFrame":
        """A row for each version, model and setting that differs."""
        from memdrill.report import frames

        return frames.of(Difference, self._compared.differences)

    def assert_no_regression(self) -> None:
        """Raise AssertionError wherever `compare --fail-on regression` would not exit 0."""
        __tracebackhide__ = True
        outcome = judge_comparison(self._compared, comparison_gate(["regression"]))
        if outcome.status:
            failed = [case for case in outcome.cases if case.result == "failure" and case.detail]
            evidence = [(f"{case.suite}, {case.name}", case.detail) for case in failed]
            lost = [(LOST, outcome.lost)] if outcome.lost else []
            blocks = map(indented, [*lost, *outcome.sections, *evidence])
            raise AssertionError("\n\n".join([*blocks, repr(self)]))


def compare(old: Run | StrPath, new: Run | StrPath) -> Comparison:
    """What changed from one run to another, each given as a Run or as its folder."""
    return Comparison(compare_runs(_scored(old), _scored(new)))


def _scored(run: Run | StrPath) -> Scored:
    if not isinstance(run, Run):
        return score(Path(run).absolute())
    if len(run.drills) > 1:
        raise InputError("This Run spans several drills. Compare each of its `drills` in turn.")
    return run._results.runs[0]
