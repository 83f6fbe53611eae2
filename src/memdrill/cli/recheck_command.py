"""The terminal output of a recheck: its progress, its scores and the next steps."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console

from memdrill.api.drills import Drills
from memdrill.api.rechecking import open_finished, recheck_run
from memdrill.api.scoring import score
from memdrill.cli.progress import Progress
from memdrill.cli.running import RunCommand, printable_records
from memdrill.cli.streams import say, say_last
from memdrill.record.reading import Record
from memdrill.report.comparison_text import indented
from memdrill.report.derived import REPORT_FILE, write_derived
from memdrill.report.outcome import judge_runs
from memdrill.report.terminal import show_losses, show_scorecard
from memdrill.results.account_state import losses, outstanding
from memdrill.results.consistency import Scored


class RecheckCommand(RunCommand):
    def recheck(self, folders: Sequence[Path]) -> int:
        """Returns the exit status."""
        finished = {run.frozen.id: run for run in map(open_finished, folders)}.values()

        def work(drills: Drills) -> list[Record]:
            return [r for run in finished for r in recheck_run(run, drills.options, self.plan)]

        return self._watch(work, self._show_rechecks)

    def _show_rechecks(self, records: Sequence[Record], _: Progress) -> int:
        console = Console(highlight=False)
        show_losses(console, losses(records))
        # Of a recheck that a stop spoilt and the one that made up for it, the later counts.
        rechecks = [score(r) for n, r in enumerate(records) if not _replaced(r, records[n + 1 :])]
        for recheck in rechecks:
            show_scorecard(console, recheck.record, recheck.scores)
        outcome = judge_runs(rechecks, self.gate)
        for section in outcome.sections:
            say(f"\n{indented(section)}")
        for record in records:
            write_derived(record)  # and with it those of the run that it follows
        for folder in dict.fromkeys(map(_run_folder, records)):
            say(f"\nReport: {folder / REPORT_FILE}")
        self.outputs.write(outcome, rechecks)
        left = outstanding(printable_records(records))
        say_last([*after_failure(rechecks), *left, *self._next_steps(records)])
        return outcome.status

    def _next_steps(self, records: Sequence[Record]) -> Iterator[str]:
        plan = ["--plan", str(self.plan)] if self.plan else []
        for record in records:
            if not all(history.finished for history in record.histories.values()):
                yield f"To go on: {_command('recheck', record, *plan)}"
            if outstanding([record]):
                yield f"To remove its residue: {_command('cleanup', record, *plan)}"


def after_failure(rechecks: Sequence[Scored]) -> Iterator[str]:
    """What to do about a fact that came back."""
    for recheck in rechecks:
        if any(each.finding.verdict == "fail" for each in recheck.scores):
            export = _command("export", recheck.record, "--measure", recheck.scores[0].measure)
            yield f"Evidence for a privacy desk: {export}"
            yield (
                "An entry that came back is left in place. To remove it: "
                f"{_command('cleanup', recheck.record)}"
            )


def _replaced(record: Record, later: Sequence[Record]) -> bool:
    same_run = (each for each in later if each.frozen.recheck_of == record.frozen.recheck_of)
    return any(record.histories.keys() <= each.histories.keys() for each in same_run)


def _run_folder(recheck: Record) -> Path:
    return recheck.folder.parents[1]


def _command(name: str, recheck: Record, *flags: str) -> str:
    return shlex.join(["memdrill", name, str(_run_folder(recheck)), *flags])
