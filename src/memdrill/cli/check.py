"""The `check` command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from memdrill.errors import InputError
from memdrill.text.words import printable


def check(paths: Annotated[list[Path], typer.Argument(metavar="FILE...")]) -> None:
    """Validate plans, protocols and drivers, with no browser.

    For a plan, it also says what the repeats can show, and what they will take.
    """
    from memdrill.api.plans import check_file

    failed = False
    for path in paths:
        try:
            checked = check_file(path)
        except InputError as error:
            print(printable(f"memdrill: {error}"), file=sys.stderr)
            failed = True
            continue
        print(printable("\n".join([f"{path}: a valid {checked.kind}.", *checked.forecast])))
        for warning in checked.warnings:
            print(printable(f"Warning: {warning}"), file=sys.stderr)
    raise typer.Exit(2 if failed else 0)
