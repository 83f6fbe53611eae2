"""The `record` command."""

from pathlib import Path
from typing import Annotated

import typer

from memdrill.api.browser import BrowserFlags
from memdrill.cli.diagnoses import DebugPort, Headless, ScriptFile, answering, conclude, say, show
from memdrill.cli.options import with_browser


@with_browser("headed", "browser_channel", "browser_server", "locale")
def record(
    url: Annotated[str, typer.Argument(metavar="URL", help="The product's first page.")],
    out: Annotated[Path, typer.Option(metavar="DRIVER", help="The driver file to write.")],
    timeout: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="How long to wait for an element, such as 45s."),
    ] = None,
    headless: Headless = False,
    script: ScriptFile = None,
    debug_port: DebugPort = None,
    *,
    browser: BrowserFlags,
) -> None:
    """Write a driver from what you do in a product's pages, and try it. Exits 3 if a part misses.

    It asks for one part at a time, and saves after each. The same command goes on from there.
    Your answers are also written beside DRIVER, as a --script that replays them.

    A --script is a YAML file with a key for each question: sign_in, new_chat, send, settings,
    switch, stops, trace, error, list, more, add, edit, delete, delete_chat, temporary,
    temporary_memory, model, version, teach, deletion. Each holds commands, one to a line: click L,
    hover L, wait L, point L, write L, fill L = TEXT, type TEXT, press KEY, goto /PATH, look.
    L is a Playwright selector.
    """
    from memdrill.api import recording

    options, answers = answering(browser, headless, script, debug_port)
    checkup = recording.record(
        url, out, options, answers, show, say, script=script, timeout=timeout
    )
    advice = f"Nothing missed. Give `driver: {out}` in a plan, and run it."
    conclude(checkup, advice, "run the same command again, which asks only for those parts")
