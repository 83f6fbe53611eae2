"""One `schedule` call in a terminal. It prints only when something changed or went wrong."""

import contextlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rich.console import Console

from memdrill.api.browser import BrowserFlags
from memdrill.api.drills import Drills, PlanObserver
from memdrill.api.scoring import score, write_results
from memdrill.cli.progress import Progress
from memdrill.cli.recheck_command import after_failure
from memdrill.cli.running import report_stop
from memdrill.cli.streams import say, say_last, unbreakable_output
from memdrill.errors import MemdrillError
from memdrill.record.reading import Record, rechecked_run
from memdrill.report.ci_files import Outputs
from memdrill.report.outcome import DONE, INCOMPLETE, Outcome, judge_run, judge_runs, summary_line
from memdrill.results.consistency import Scored, tally
from memdrill.results.gates import Gate
from memdrill.schedule.call import Idle, Schedule
from memdrill.schedule.earlier_runs import runs_of
from memdrill.schedule.pruning import prune
from memdrill.schedule.summary import CallSummary, only_parked, summarize_call
from memdrill.spec.loading import LoadedPlan


class _QuietObserver(PlanObserver):
    """Warns only of what an earlier run did to an account. Other warnings would come each time."""

    def __init__(self, usual: Collection[str]) -> None:
        super().__init__()
        self._usual = usual

    def began(self, record: Record, warnings: Sequence[str]) -> None:
        super().began(record, [])
        for warning in warnings:
            if warning not in self._usual:
                say(f"Warning: {warning}", error=True)

    def warn(self, warning: str) -> None:
        pass


@dataclass
class ScheduledCall:
    browser: BrowserFlags
    gate: Gate
    outputs: Outputs
    keep_screenshots: int | None
    verbose: bool
    _told: set[str] = field(default_factory=set)

    def make(
        self,
        plans: Sequence[LoadedPlan],
        out: Path,
        every: float | None,
        recheck_after: Sequence[float],
        *,
        when_changed: bool,
    ) -> int:
        """Returns the exit status."""
        with unbreakable_output(), contextlib.ExitStack() as progress:
            observer: PlanObserver = _QuietObserver({w for p in plans for w in p.warnings()})
            if self.verbose:
                observer = progress.enter_context(Progress(Console(stderr=True, highlight=False)))
            drills = Drills(self.browser, observer)
            schedule = Schedule(plans, out, drills, self._tell, every, when_changed, recheck_after)
            try:
                with schedule.locked():
                    status = self._advance(schedule)
                    self._prune(schedule)
                    return status
            except Idle as idle:
                self._explain(str(idle))
                return DONE
            except (MemdrillError, KeyboardInterrupt) as error:
                if isinstance(error, MemdrillError) and not observer.records:
                    raise
                records = list(observer.records.values())
                return report_stop(error, records, ["The next call goes on with the run."])

    def _advance(self, schedule: Schedule) -> int:
        rechecks = self._recheck(schedule)
        outcome = judge_runs(rechecks, self.gate)
        try:
            records = schedule.advance()
        except Idle as idle:
            self._explain(str(idle))
            return self._end_without_run(outcome, rechecks)
        results = write_results(records)
        if only_parked(records):
            self._explain(f"The run {records[0].folder} is parked.")
            status = self._end_without_run(outcome, rechecks)
            return INCOMPLETE if schedule.gave_up else status
        summary = summarize_call(results, schedule.baseline, self.gate)
        if self.verbose or not summary.quiet:
            say_last(str(summary).split("\n"))
        outcome += summary.outcome
        self.outputs.write(outcome, [*results.runs, *rechecks], summary.compared)
        schedule.close(records)
        return outcome.status

    def _recheck(self, schedule: Schedule) -> list[Scored]:
        """Make the rechecks that are due, and report those that failed or stopped."""
        rechecks = []
        for record in schedule.recheck():
            run = write_results([rechecked_run(record) or record])
            rechecks.append(recheck := score(record))
            summary = CallSummary(replace(run, runs=[recheck]), judge_run(recheck, self.gate), ())
            lines = [
                f"{product}, {measure}: {summary_line(counted)}"
                for (product, measure), counted in tally(recheck.scores).items()
                if self.verbose or counted.failures
            ]
            if lines or not summary.quiet:
                say_last([*lines, *str(summary).split("\n"), *after_failure([recheck])])
        return rechecks

    def _end_without_run(self, outcome: Outcome, rechecks: Sequence[Scored]) -> int:
        if rechecks:
            self.outputs.write(outcome, rechecks)
        return outcome.status

    def _prune(self, schedule: Schedule) -> None:
        if self.keep_screenshots is not None:
            kept = self.keep_screenshots * len(schedule.plans)
            prune(runs_of(schedule.plan, schedule.out)[kept:], self._explain)

    def _tell(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            say(message, error=True)

    def _explain(self, message: str) -> None:
        if self.verbose:
            self._tell(message)
