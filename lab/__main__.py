"""Watch a drill on a real product: `scripts/lab open-webui --headed`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from lab import open_webui
from lab.drill import drill
from lab.processes import LabError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, no_args_is_help=True)
Headed = Annotated[bool, typer.Option("--headed", help="Show the browser.")]


@app.callback()
def _about() -> None:
    """Install a real product, start it on loopback with a scripted model, and drill it."""


@app.command("open-webui")
def _open_webui(
    chat_search: bool = True, repeats: int = 1, out: Path = Path("runs"), headed: Headed = False
) -> None:
    """Open WebUI."""
    with open_webui.start(None if chat_search else open_webui.NO_CHAT_SEARCH) as server:
        product = server.product("Open WebUI", disposable=True)
        drill([product], out, ["--headed"] if headed else [], repeats=repeats)


if __name__ == "__main__":
    try:
        app(prog_name="scripts/lab")
    except LabError as error:
        sys.exit(f"lab: {error}")
