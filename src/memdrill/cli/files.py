"""Commands about the files that people write. None opens a browser."""

import sys
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from memdrill.cli.options import Command
from memdrill.errors import InputError
from memdrill.words import printable


def init(
    path: Annotated[Path, typer.Argument(help="The file to write.")] = Path("plan.yaml"),
) -> None:
    """Write a commented plan to start from."""
    text = (files("memdrill.cli") / "templates" / "plan.yaml").read_text(encoding="utf-8")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path} already exists. Give another name.") from None
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Give another place.") from None
    print(printable(f"Wrote {path}. Edit it, then run: memdrill check {path}"))


def check(paths: Annotated[list[Path], typer.Argument(metavar="FILE...")]) -> None:
    """Validate plans, protocols and drivers, with no browser."""
    from memdrill.spec.loading import check_file

    failed = False
    for path in paths:
        try:
            kind, warnings = check_file(path)
        except InputError as error:
            print(printable(f"memdrill: {error}"), file=sys.stderr)
            failed = True
            continue
        print(printable(f"{path}: a valid {kind}."))
        for warning in warnings:
            print(printable(f"Warning: {warning}"), file=sys.stderr)
    raise typer.Exit(2 if failed else 0)


def drivers() -> None:
    """List the built-in drivers, and how each was verified."""
    from memdrill.spec import builtin
    from memdrill.spec.products import load_driver

    found = builtin.files("driver")
    width = max(map(len, found))
    for name in found:
        driver = load_driver(name)
        print(f"{name:{width}}  {driver.title or name}: {driver.verified}")


COMMANDS: list[Command] = [init, check, drivers]
