"""Commands about the files that people write. None opens a browser."""

import json
import sys
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal

import typer

from memdrill.cli.options import Command
from memdrill.errors import InputError
from memdrill.words import printable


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


def schema(kind: Literal["plan", "protocol", "driver", "pool"]) -> None:
    """Print the JSON Schema of a kind of file, for an editor."""
    from memdrill.spec.loading import MODELS

    described = MODELS[kind].model_json_schema()
    if kind == "driver":  # one that extends another may leave out any key
        for part in (described, *described["$defs"].values()):
            part.pop("required", None)
    print(
        json.dumps(
            {"$schema": "https://json-schema.org/draft/2020-12/schema", **described}, indent=1
        )
    )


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


COMMANDS: list[Command] = [init, check, drivers, schema]
