"""The `demo` command."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from memdrill.api.browser import BrowserFlags
from memdrill.cli.options import Out, with_browser


@with_browser("headed", "browser_channel", "tracing")
def demo(
    products: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help="Sandbox variants to drill, such as `sound,ghost~chatty`, or `all`. "
            "By default, a few whose faults the protocol can find.",
        ),
    ] = None,
    protocol: Annotated[
        str, typer.Option(metavar="NAME", help="A built-in protocol, or a path.")
    ] = "correction",
    repeats: Annotated[int | None, typer.Option(min=1, max=1000, metavar="N")] = None,
    together: Annotated[
        int | None,
        typer.Option(min=1, max=1000, metavar="N", help="Repeats that share their waits."),
    ] = None,
    out: Out = Path("runs"),
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Fixes the facts, and the scripted assistant's wording."),
    ] = None,
    *,
    browser: BrowserFlags,
) -> None:
    """Drill the practice app. It needs no account, key or network."""
    from memdrill.cli.running import RunCommand
    from memdrill.sandbox.app import Sandbox
    from memdrill.sandbox.demo import demo_plans
    from memdrill.system.loopback import serving

    with (
        serving(Sandbox(seed or 0, reply_seconds=0).app) as url,
        tempfile.TemporaryDirectory() as name,
    ):
        folder = Path(name)
        keys = {"repeats": repeats, "together": together, "seed": seed}
        plans = demo_plans(url, folder, protocol, products, **keys)
        raise typer.Exit(RunCommand(browser, practice=folder).start(plans, out))
