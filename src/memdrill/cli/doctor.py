"""The `doctor` command."""

from pathlib import Path
from typing import Annotated

import typer

from memdrill.api.browser import BrowserFlags, browser_options
from memdrill.cli.diagnoses import DebugPort, Headless, ScriptFile, answering, conclude, say, show
from memdrill.cli.options import PlanFile, ProductName, UseControl, with_browser
from memdrill.errors import InputError


@with_browser("headed", "browser_channel", "browser_server", "locale")
def doctor(
    plan: PlanFile,
    product: ProductName = None,
    change: Annotated[
        bool,
        typer.Option(
            "--change",
            help="Also send test prompts, move the switches and add an entry, and undo all of it.",
        ),
    ] = False,
    fix: Annotated[
        bool,
        typer.Option(
            "--fix", help="As --change; then ask for the parts that missed, and fix the driver."
        ),
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Put a fully masked screenshot of each miss here."),
    ] = None,
    control: UseControl = False,
    headless: Headless = False,
    script: ScriptFile = None,
    debug_port: DebugPort = None,
    *,
    browser: BrowserFlags,
) -> None:
    """Try each part of a driver on the live product. Exits 3 if a part misses.

    For an MCP server that has no driver, draft one.
    """
    from memdrill.api import doctor as api

    if fix:
        options, answers = answering(browser, headless, script, debug_port)
        conclude(api.fix(plan, product, options, show, answers, say, control=control, out=out))
    if script or debug_port:
        raise InputError("--script and --debug-port answer the questions of --fix. Add that.")
    options = browser_options(browser)
    conclude(api.doctor(plan, product, options, show, say, control=control, change=change, out=out))
