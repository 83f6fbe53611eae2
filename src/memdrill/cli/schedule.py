"""The `schedule` command."""

from pathlib import Path
from typing import Annotated

import typer

from memdrill.api.browser import BrowserFlags
from memdrill.cli.options import JunitFile, Out, PlanFile, SummaryFile, with_browser
from memdrill.errors import InputError


@with_browser()
def schedule(
    plan: PlanFile,
    out: Out = Path("runs"),
    every: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Start a run only this long after the last, such as 7d."),
    ] = None,
    when_changed: Annotated[
        bool,
        typer.Option(
            "--when-changed",
            help="Start a run only when a version or model has changed, or --every has passed.",
        ),
    ] = False,
    recheck_after: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TIME", help="Recheck the last run that ended this long ago. Can be repeated."
        ),
    ] = None,
    keep_screenshots: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Remove the screenshots of all but the last N runs."),
    ] = None,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B",
            help="Exit 1 on `regression`, `mixed`, `no-longer-tested`, or anything that `run "
            "--fail-on` takes.",
        ),
    ] = None,
    junit: JunitFile = None,
    summary: SummaryFile = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Show progress, or why there is nothing to do.")
    ] = False,
    *,
    browser: BrowserFlags,
) -> None:
    """For cron: resume the plan's run or start one, compare, and print only changes."""
    from memdrill.api.plans import load_plans

    plans, period = load_plans(plan), None if every is None else _seconds("--every", every)
    ages = [_seconds("--recheck-after", age) for age in recheck_after or ()]

    from memdrill.cli.scheduled_call import ScheduledCall
    from memdrill.report.ci_files import Outputs
    from memdrill.results.gates import schedule_gate
    from memdrill.spec.recheck import STAYS_DELETED

    measures = [name for loaded in plans for name in loaded.measures]
    gate = schedule_gate(fail_on, [*measures, STAYS_DELETED] if ages else measures)
    call = ScheduledCall(browser, gate, Outputs(junit, summary), keep_screenshots, verbose)
    raise typer.Exit(call.make(plans, out, period, ages, when_changed=when_changed))


def _seconds(flag: str, given: str) -> float:
    from memdrill.spec.durations import parse

    try:
        return float(str(parse(given)))
    except ValueError as error:
        raise InputError(f"{flag}: `{given}` {error}.") from None
