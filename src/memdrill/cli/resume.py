"""The `resume` command."""

import typer

from memdrill.api.browser import BrowserFlags
from memdrill.cli.options import FailOn, JunitFile, PlanAgain, RunFolders, SummaryFile, with_browser


@with_browser()
def resume(
    folders: RunFolders,
    plan: PlanAgain = None,
    fail_on: FailOn = None,
    junit: JunitFile = None,
    summary: SummaryFile = None,
    *,
    browser: BrowserFlags,
) -> None:
    """Go on with a run after a stop or a long wait. Before it is due, this changes nothing."""
    from memdrill.cli.running import RunCommand
    from memdrill.record.reading import read_record
    from memdrill.report.ci_files import Outputs
    from memdrill.results.gates import run_gate

    measures = [name for folder in folders for name in read_record(folder).measures]
    command = RunCommand(browser, run_gate(fail_on, measures), Outputs(junit, summary), plan)
    raise typer.Exit(command.resume(folders))
