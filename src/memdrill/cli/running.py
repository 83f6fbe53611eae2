"""The terminal output of a run: its progress, its scorecard and the next steps."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rich.console import Console

from memdrill.api.browser import BrowserFlags
from memdrill.api.drills import Drills
from memdrill.api.scoring import write_results
from memdrill.cli.asking import person_at_terminal
from memdrill.cli.progress import Progress
from memdrill.cli.streams import say, say_last, unbreakable_output
from memdrill.errors import InputError, MemdrillError
from memdrill.record import events as ev
from memdrill.record.reading import Record
from memdrill.report.ci_files import Outputs
from memdrill.report.comparison_text import LOST, indented
from memdrill.report.outcome import BAD_INPUT, DONE, INCOMPLETE, judge_runs
from memdrill.report.terminal import plain, show_scorecard
from memdrill.results.account_state import harmed, losses, outstanding
from memdrill.results.gates import Gate
from memdrill.results.shared_view import shared_view
from memdrill.spec.loading import LoadedPlan


@dataclass(frozen=True)
class RunCommand:
    """`run`, `resume`, `cleanup` and `demo` in a terminal. Each method returns the exit status."""

    browser: BrowserFlags
    gate: Gate = field(default_factory=Gate)
    outputs: Outputs = field(default_factory=Outputs)
    plan: Path | None = None  # as given by --plan
    practice: Path | None = None  # the demo's throwaway state folder

    def start(self, plans: Sequence[LoadedPlan], out: Path) -> int:
        return self._watch(lambda drills: drills.start(plans, out), self._show_results)

    def resume(self, folders: Sequence[Path]) -> int:
        return self._watch(lambda drills: drills.resume(folders, self.plan), self._show_results)

    def clean_up(self, folders: Sequence[Path]) -> int:
        return self._watch(lambda drills: drills.clean_up(folders, self.plan), self._show_residue)

    def _watch(
        self,
        work: Callable[[Drills], list[Record]],
        show: Callable[[Sequence[Record], Progress], int],
    ) -> int:
        with unbreakable_output():
            progress = Progress(Console(stderr=True, highlight=False))
            try:
                with progress:
                    records = _until_stopped(work, Drills(self.browser, progress, self.practice))
                return show(records, progress)
            except (MemdrillError, KeyboardInterrupt) as error:
                if self.practice or not progress.records:
                    raise
                records = list(progress.records.values())
                return report_stop(error, records, list(self._next_steps(records)))

    def _show_results(self, records: Sequence[Record], progress: Progress) -> int:
        results, console = write_results(records), Console(highlight=False)
        _say_losses(records)
        for run in results.runs if results.renewed or progress.begun else ():
            if len(records) > 1:
                if not any(history.events for history in run.record.histories.values()):
                    say(f"\n{run.record.frozen.protocol.name}: not begun.")
                    continue
                title = f"\n{run.record.frozen.protocol.name}: {run.record.folder}"
                console.print(plain(title, "bold"), soft_wrap=True)
            show_scorecard(console, run.record, run.scores)
        outcome = judge_runs(results.runs, self.gate)
        for section in outcome.sections:
            say(f"\n{indented(section)}")
        say(f"\nReport: {results.report}")
        for run in results.runs:
            if any(s.measure == "deletion" and s.finding.verdict == "fail" for s in run.scores):
                say(f"Evidence for a privacy desk: {_command('export', [run.record])}")
        self.outputs.write(outcome, results.runs)
        if not self.practice:  # whose app and accounts are gone by now
            say_last([*_as_left(records), *self._next_steps(records)])
        return outcome.status

    def _next_steps(self, records: Sequence[Record]) -> Iterator[str]:
        histories = [history for record in records for history in record.histories.values()]
        due = [history.parked_until for history in histories if history.parked_until]
        if due:
            yield f"The run is parked until {min(due).astimezone():%Y-%m-%d %H:%M:%S %Z}."
        if going := not all(history.finished for history in histories):
            yield f"To go on{' then' if due else ''}: {_command('resume', records, self.plan)}"
        if any(history.owed and not history.finished for history in histories):
            yield "If you mean to go on, set no switch back: the drill will."
        for name in sorted(harmed(records[:-1])):
            yield f"The later drills leave {name} out. To run one all the same, resume it alone."
        if any(lost.copy_file for h in histories if not h.driver.mcp for lost in h.lost):
            yield f"To put your lost entries back: {_command('cleanup', records, self.plan)}"
        if untidy := [
            r for r in records if any(h.cleanable and h.outstanding for h in r.histories.values())
        ]:
            purpose = "To remove its residue instead" if going else "To try the clean-up again"
            yield f"{purpose}: {_command('cleanup', untidy, self.plan)}"

    def _show_residue(self, records: Sequence[Record], _: Progress) -> int:
        write_results(records)  # a data folder has been searched again
        _say_losses(records)
        status, lines = DONE, []
        for history in (h for r in printable_records(records) for h in r.histories.values()):
            left, last = history.outstanding, history.events[-1:]
            stops = [f"The clean-up stopped. {e.reason}" for e in last if isinstance(e, ev.Stopped)]
            status = INCOMPLETE if left else status
            said = [*stops, *left] if left else ["Nothing of the drill's is left."]
            lines += [f"{history.product.name}: {line}" for line in said]
        say_last(list(dict.fromkeys(lines)))
        return status


def report_stop(error: BaseException, records: Sequence[Record], remedies: Sequence[str]) -> int:
    """Say why a command ended early, and how it leaves the accounts. Returns the exit status."""
    why = f"memdrill: {error}" if isinstance(error, MemdrillError) else "memdrill: interrupted."
    say_last([*losses(records), *why.splitlines(), *_as_left(records), *remedies], error=True)
    return BAD_INPUT if isinstance(error, InputError) else INCOMPLETE


def _say_losses(records: Sequence[Record]) -> None:
    if lines := losses(records):
        say_last(indented((LOST, lines)).splitlines())


def printable_records(records: Sequence[Record]) -> Sequence[Record]:
    """Whole for a person at the terminal. Masked for a log, as their reasons may quote a page."""
    return records if person_at_terminal() else [shared_view(r).record for r in records]


def _as_left(records: Sequence[Record]) -> list[str]:
    lines = outstanding(records) and outstanding(printable_records(records))
    return indented(("Not yet as the drill found it", lines)).splitlines() if lines else []


def _until_stopped(work: Callable[[Drills], list[Record]], drills: Drills) -> list[Record]:
    """The records, as far as they got."""
    try:
        return work(drills)
    except KeyboardInterrupt:
        if not drills.observer.records:
            raise
        return list(drills.observer.records.values())


def _command(name: str, records: Sequence[Record], plan: Path | None = None) -> str:
    folders = [str(record.folder) for record in records]
    return shlex.join(["memdrill", name, *folders, *(["--plan", str(plan)] if plan else [])])
