"""The `recheck` command."""

import typer

from memdrill.api.browser import BrowserFlags
from memdrill.cli.options import FailOn, JunitFile, PlanAgain, RunFolders, SummaryFile, with_browser


@with_browser()
def recheck(
    folders: RunFolders,
    plan: PlanAgain = None,
    fail_on: FailOn = None,
    junit: JunitFile = None,
    summary: SummaryFile = None,
    *,
    browser: BrowserFlags,
) -> None:
    """Ask again for the facts that a finished run deleted, and add `stays_deleted` to it."""
    from memdrill.cli.recheck_command import RecheckCommand
    from memdrill.report.ci_files import Outputs
    from memdrill.results.gates import run_gate
    from memdrill.spec.recheck import STAYS_DELETED

    gate = run_gate(fail_on, [STAYS_DELETED])
    raise typer.Exit(RecheckCommand(browser, gate, Outputs(junit, summary), plan).recheck(folders))
