"""The `cleanup` command."""

import typer

from memdrill.api.browser import BrowserFlags
from memdrill.cli.options import PlanAgain, RunFolders, with_browser


@with_browser()
def cleanup(folders: RunFolders, plan: PlanAgain = None, *, browser: BrowserFlags) -> None:
    """Remove what a run left on its accounts, and restore their settings.

    In a terminal, it asks about entries that may be yours, and offers to put lost ones back.
    """
    from memdrill.cli.running import RunCommand

    raise typer.Exit(RunCommand(browser, plan=plan).clean_up(folders))
