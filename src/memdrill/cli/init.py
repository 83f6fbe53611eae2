"""The `init` command."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from memdrill.errors import InputError
from memdrill.text.words import printable


def init(
    path: Annotated[Path | None, typer.Argument(help="The file to write.")] = None,
    driver: Annotated[
        bool, typer.Option("--driver", help="Write a driver for a new product instead.")
    ] = False,
) -> None:
    """Write a commented plan, or driver, to start from."""
    template = "driver.yaml" if driver else "plan.yaml"
    path = path or Path(template)
    text = (files("memdrill.cli") / "templates" / template).read_text(encoding="utf-8")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path} already exists. Give another name.") from None
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Give another place.") from None
    print(printable(f"Wrote {path}. Edit it, then run: memdrill check {path}"))
