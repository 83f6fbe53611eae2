"""Watch a drill on a real product: `scripts/lab open-webui --headed`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from lab import khoj, mcp_servers, open_webui, openclaw, sillytavern
from lab.drill import OpenServer, compare, drill
from lab.processes import LabError
from lab.table import table

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, no_args_is_help=True)
Headed = Annotated[bool, typer.Option("--headed", help="Show the browser.")]
Drill = Annotated[str, typer.Option(help="A built-in protocol, or the full path of one.")]


@app.callback()
def _about() -> None:
    """Install a real product, start it on loopback with a scripted model, and drill it."""


@app.command("open-webui")
def _open_webui(
    old: Annotated[bool, typer.Option("--old", help=f"Version {open_webui.OLD_VERSION}.")] = False,
    chat_search: bool = True,
    protocol: Drill = "correction",
    repeats: int = 1,
    out: Path = Path("runs"),
    headed: Headed = False,
) -> None:
    """Open WebUI."""
    version = open_webui.OLD_VERSION if old else open_webui.VERSION
    with open_webui.start(None if chat_search else open_webui.NO_CHAT_SEARCH, version) as server:
        _drill(server, "Open WebUI", repeats, out, headed, protocol)


@app.command("compare-open-webui")
def _compare_open_webui(repeats: int = 3, out: Path = Path("runs"), headed: Headed = False) -> None:
    """The old and the new Open WebUI as one product, and what changed between them."""
    runs = []
    for version in (open_webui.OLD_VERSION, open_webui.VERSION):
        with open_webui.start(version=version) as server:
            runs.append(_drill(server, "Open WebUI", repeats, out, headed))
    compare(*runs)


@app.command("khoj")
def _khoj(
    protocol: Drill = "correction",
    repeats: int = 1,
    out: Path = Path("runs"),
    headed: Headed = False,
) -> None:
    """Khoj. It needs micromamba."""
    with khoj.start() as server:
        _drill(server, "Khoj", repeats, out, headed, protocol)


@app.command("sillytavern")
def _sillytavern(
    protocol: Drill = "correction",
    repeats: int = 1,
    out: Path = Path("runs"),
    headed: Headed = False,
) -> None:
    """SillyTavern. It needs Node.js."""
    with sillytavern.start() as server:
        _drill(server, "SillyTavern", repeats, out, headed, protocol)


@app.command("openclaw")
def _openclaw(
    protocol: Drill = "correction",
    repeats: int = 1,
    out: Path = Path("runs"),
    headed: Headed = False,
) -> None:
    """OpenClaw. It needs micromamba."""
    with openclaw.start() as server:
        _drill(server, "OpenClaw", repeats, out, headed, protocol)


@app.command("mcp")
def _mcp(protocol: str = "provenance", repeats: int = 1, out: Path = Path("runs")) -> None:
    """The MCP memory servers, side by side. They need Node.js."""
    with mcp_servers.agent() as agent:
        products = [mcp_servers.product(name, name, agent=agent) for name in mcp_servers.PACKAGES]
        drill(products, out, protocol=protocol, repeats=repeats)


app.command("table")(table)


def _drill(
    server: open_webui.Server | OpenServer,
    name: str,
    repeats: int,
    out: Path,
    headed: bool,
    protocol: str = "correction",
) -> Path:
    product = server.product(name, disposable=True)
    return drill([product], out, ["--headed"] if headed else [], protocol=protocol, repeats=repeats)


if __name__ == "__main__":
    try:
        app(prog_name="scripts/lab")
    except LabError as error:
        sys.exit(f"lab: {error}")
