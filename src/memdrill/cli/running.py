"""Commands that drive products."""

from pathlib import Path
from typing import Annotated

import typer

from memdrill.cli.options import Command, Headed, Out, PlanAgain, Run


def run(
    plan: Annotated[Path, typer.Argument(metavar="PLAN", help="A plan file.")],
    out: Out = Path("runs"),
    headed: Headed = False,
) -> None:
    """Run a plan."""
    from memdrill.spec.loading import load_plan

    loaded = load_plan(plan)

    from memdrill.cli.sitting import conclude, watched
    from memdrill.products.browser import BrowserOptions
    from memdrill.runner import runs

    record = watched(lambda options: runs.start(loaded, out, options), BrowserOptions(headed))
    raise typer.Exit(conclude(record))


def resume(folder: Run, plan: PlanAgain = None, headed: Headed = False) -> None:
    """Go on with a run after a stop or a long wait. Before it is due, this changes nothing."""
    from memdrill.cli.sitting import conclude, watched
    from memdrill.products.browser import BrowserOptions
    from memdrill.runner import runs

    record = watched(lambda options: runs.resume(folder, options, plan), BrowserOptions(headed))
    raise typer.Exit(conclude(record))


def cleanup(folder: Run, plan: PlanAgain = None, headed: Headed = False) -> None:
    """Remove what a run left on its accounts, and restore their settings."""
    from memdrill.cli.sitting import report_residue, watched
    from memdrill.products.browser import BrowserOptions
    from memdrill.runner import runs

    record = watched(lambda options: runs.cleanup(folder, options, plan), BrowserOptions(headed))
    raise typer.Exit(report_residue(record))


COMMANDS: list[Command] = [run, resume, cleanup]
