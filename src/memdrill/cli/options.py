"""Arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

Command = Callable[..., None]
Run = Annotated[Path, typer.Argument(metavar="RUN", help="A run folder.")]
Out = Annotated[Path, typer.Option(metavar="DIR", help="Where the run's new folder goes.")]
Headed = Annotated[bool, typer.Option("--headed", help="Show the browser.")]
PlanAgain = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The run's plan, if it has moved.")
]
