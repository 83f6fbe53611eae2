"""The commands. Each imports what it needs when it runs, so that `check` and `--help` are quick."""

import io
import signal
import sys
from importlib import import_module
from typing import Annotated

import typer

from memdrill.errors import InputError, MemdrillError
from memdrill.text.words import printable

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
# Each is the function of that name, in the module of that name.
_COMMANDS = """
demo sandbox init check drivers schema run resume recheck cleanup login record doctor report
compare schedule grade review export search proxy
"""
for name in _COMMANDS.split():
    app.command()(getattr(import_module(f"{__name__}.{name}"), name))


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"memdrill {version('memdrill')}")
        raise typer.Exit


@app.callback()
def _about(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Find out what a chat product really remembers.

    Exit status: 0 done, whatever the verdicts; 1 a --fail-on gate tripped; 2 bad input;
    3 the run is incomplete.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    _stop_as_on_ctrl_c()
    try:
        app(prog_name="memdrill")
    except MemdrillError as error:
        print(f"memdrill: {printable(str(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 3)


def _stop_as_on_ctrl_c() -> None:
    """A scheduler's stop and a closed terminal then restore the account's settings too."""
    stops = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        stops.append(signal.SIGHUP)
    for stop in stops:
        signal.signal(stop, signal.default_int_handler)
