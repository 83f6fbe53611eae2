"""What `doctor` and `record` share: their options for answering, and their output."""

import dataclasses
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from memdrill.api.browser import BrowserFlags, browser_options
from memdrill.text.words import counted, printable

if TYPE_CHECKING:
    from memdrill.api.doctor import Checkup
    from memdrill.authoring.asking.answers import AnswerSource
    from memdrill.authoring.diagnosis import Diagnosis
    from memdrill.products.browser import BrowserOptions

Headless = Annotated[
    bool, typer.Option("--headless", help="Show no browser: answer by typing commands.")
]
ScriptFile = Annotated[
    Path | None,
    typer.Option("--script", metavar="FILE", help="Take each answer's commands from this file."),
]
DebugPort = Annotated[
    int | None,
    typer.Option(
        min=1, max=65535, metavar="N", help="Let a program of yours work the browser over CDP."
    ),
]


def answering(
    flags: BrowserFlags, headless: bool, script: Path | None, debug_port: int | None
) -> tuple["BrowserOptions", "AnswerSource"]:
    from memdrill.authoring.asking.answers import AnswerSource, ScriptedAnswers
    from memdrill.authoring.parts import BY_NAME

    options = browser_options(flags)
    headed = options.headed or not (headless or script)
    options = dataclasses.replace(options, headed=headed, debug_port=debug_port)
    return options, ScriptedAnswers.read(script, BY_NAME) if script else AnswerSource()


def say(text: str) -> None:
    print(printable(text), flush=True)


def show(found: "Diagnosis") -> None:
    lines = [f"{found.outcome:10} {found.key}  {found.detail}".rstrip()]
    say("\n".join([*lines, *(f"{'':10} {line}" for line in found.notes)]))


def conclude(checkup: "Checkup", advice: str = "", retry: str = "") -> NoReturn:
    """Say what is left to do, and exit 3 if a part missed. `retry` says how to fix that."""
    from memdrill.spec import builtin
    from memdrill.spec.driver_writing import driver_text, nested

    if checkup.folder:
        say(f"\nEach page's snapshot and screenshot, for your eyes only: {checkup.folder}")
    if not checkup.missed:
        say(advice or "Nothing missed.")
        raise typer.Exit
    remedy = f"Fix the keys in {checkup.driver}"
    if checkup.driver in builtin.files("driver"):
        remedy = f"Put `extends: {checkup.driver}` and those keys in a driver of your own"
    retry = retry or "run `memdrill doctor PLAN --fix`"
    remedy += f", or {retry}." if checkup.folder else ", and try again."
    say(
        f"{counted(len(checkup.missed), 'part')} missed. {remedy if checkup.driver else ''}".strip()
    )
    if checkup.suggested:
        say(f"\n{driver_text(nested(checkup.suggested), 'The page suggests these keys:', {})}")
    raise typer.Exit(3)
