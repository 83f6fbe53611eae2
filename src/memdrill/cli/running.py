"""Commands that drive products."""

from pathlib import Path
from typing import Annotated

import typer

from memdrill.cli.gating import FailOn, Junit, Summary
from memdrill.cli.options import (
    Channel,
    Command,
    Headed,
    Locale,
    Out,
    PlanAgain,
    Run,
    Server,
    Traced,
)


def run(
    plan: Annotated[Path, typer.Argument(metavar="PLAN", help="A plan file.")],
    out: Out = Path("runs"),
    fail_on: FailOn = None,
    junit: Junit = None,
    summary: Summary = None,
    headed: Headed = False,
    channel: Channel = None,
    tracing: Traced = "off",
    server: Server = None,
    locale: Locale = "en-US",
) -> None:
    """Run a plan."""
    from memdrill.spec.loading import load_plan

    loaded = load_plan(plan)

    from memdrill.cli.sitting import conclude, watched
    from memdrill.gates.gate import run_gate
    from memdrill.gates.outputs import Outputs
    from memdrill.products.browser import BrowserOptions
    from memdrill.runner import runs

    gate, outputs = run_gate(fail_on, loaded.protocol.measures), Outputs(junit, summary)
    browser = BrowserOptions(headed, channel, tracing, server, locale)
    record = watched(lambda options: runs.start(loaded, out, options), browser)
    raise typer.Exit(conclude(record, gate, outputs))


def resume(
    folder: Run,
    plan: PlanAgain = None,
    fail_on: FailOn = None,
    junit: Junit = None,
    summary: Summary = None,
    headed: Headed = False,
    channel: Channel = None,
    tracing: Traced = "off",
    server: Server = None,
    locale: Locale = "en-US",
) -> None:
    """Go on with a run after a stop or a long wait. Before it is due, this changes nothing."""
    from memdrill.cli.sitting import conclude, watched
    from memdrill.gates.gate import run_gate
    from memdrill.gates.outputs import Outputs
    from memdrill.products.browser import BrowserOptions
    from memdrill.record.reading import read_record
    from memdrill.runner import runs

    measures = read_record(folder).frozen.protocol.measures
    gate, outputs = run_gate(fail_on, measures), Outputs(junit, summary)
    browser = BrowserOptions(headed, channel, tracing, server, locale)
    record = watched(lambda options: runs.resume(folder, options, plan), browser)
    raise typer.Exit(conclude(record, gate, outputs))


def cleanup(
    folder: Run,
    plan: PlanAgain = None,
    headed: Headed = False,
    channel: Channel = None,
    tracing: Traced = "off",
    server: Server = None,
    locale: Locale = "en-US",
) -> None:
    """Remove what a run left on its accounts, and restore their settings."""
    from memdrill.cli.sitting import report_residue, watched
    from memdrill.products.browser import BrowserOptions
    from memdrill.runner import runs

    browser = BrowserOptions(headed, channel, tracing, server, locale)
    record = watched(lambda options: runs.cleanup(folder, options, plan), browser)
    raise typer.Exit(report_residue(record))


COMMANDS: list[Command] = [run, resume, cleanup]
