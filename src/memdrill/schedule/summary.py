"""The lines that a scheduled call prints."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from memdrill.api.scoring import PlanResults, score
from memdrill.record.reading import Record
from memdrill.report.comparison import Compared, compare_runs
from memdrill.report.comparison_text import LOST, indented, to_text
from memdrill.report.notes import shortfall
from memdrill.report.outcome import Outcome, judge_comparison, judge_run
from memdrill.results.account_state import outstanding
from memdrill.results.consistency import Scored
from memdrill.results.gates import Gate
from memdrill.text.words import printable


@dataclass(frozen=True)
class CallSummary:
    results: PlanResults
    outcome: Outcome
    compared: Sequence[Compared]

    @property
    def quiet(self) -> bool:
        """Whether nothing changed, stopped, was lost or was left, and no gate has a message."""
        changed = not all(each.quiet for each in self.compared)
        return not (changed or self._blocks([]) or self._left())

    def __str__(self) -> str:
        compared = [to_text(replace(each, losses=())) for each in self.compared]
        report = printable(f"Report: {self.results.report}")
        return "\n\n".join([*self._blocks(compared), report, *self._left()])

    def _blocks(self, compared: Sequence[str]) -> list[str]:
        said = [each.new for each in self.compared if each.shortfalls]
        histories = [
            history
            for run in self.results.runs
            if not any(run is other for other in said)
            for history in run.record.histories.values()
        ]
        stops = list(dict.fromkeys(filter(None, map(shortfall, histories))))
        return [
            *([indented((LOST, self.outcome.lost))] if self.outcome.lost else []),
            *compared,
            *([indented(("Incomplete", stops))] if stops else []),
            *map(indented, self.outcome.sections),
        ]

    def _left(self) -> list[str]:
        lines = outstanding([run.record for run in self.results.runs])
        return [indented(("Left behind", lines))] if lines else []


def only_parked(records: Sequence[Record]) -> bool:
    """Whether the runs are only waiting, with nothing stopped, voided or lost."""
    histories = [history for record in records for history in record.histories.values()]
    begun = [history for history in histories if history.events]
    sound = all((h.parked_until or (h.finished and not h.voided)) and not h.lost for h in begun)
    return sound and any(history.parked_until for history in histories)


def summarize_call(
    results: PlanResults, baseline: Callable[[Record], Record | None], gate: Gate
) -> CallSummary:
    """Judge each run, and compare it with its `baseline`."""
    outcome, comparisons = Outcome(), []
    for run in results.runs:
        judged, compared = _judge(run, baseline(run.record), gate)
        several = len(results.runs) > 1
        outcome += judged.of_drill(run.record.frozen.protocol.name) if several else judged
        comparisons += [compared] if compared else []
    return CallSummary(results, outcome, comparisons)


def _judge(run: Scored, last: Record | None, gate: Gate) -> tuple[Outcome, Compared | None]:
    outcome, histories = judge_run(run, gate), run.record.histories.values()
    if last is None:
        first = ["This plan has no earlier complete run to compare with."]
        return outcome + Outcome(undecided=first if gate.changes else []), None
    waiting = any(h.parked_until for h in histories) or not any(h.events for h in histories)
    if waiting:
        return outcome, None
    compared = compare_runs(score(last), run)
    return outcome + judge_comparison(replace(compared, losses=()), gate), compared
