"""The `report` command."""

import io
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from memdrill.text.words import printable

MERGED_FOLDER = "memdrill-report/"


def report(
    folders: Annotated[list[Path], typer.Argument(metavar="RUN...", help="Run folders.")],
    out: Annotated[
        str | None,
        typer.Option(
            metavar="PATH",
            help="Write the report here: a .html, .md or .json file, or a folder that stands "
            "alone, ready for a static host.",
        ),
    ] = None,
    form: Annotated[
        Literal["html", "markdown", "json"] | None,
        typer.Option("--format", help="Markdown and JSON are printed unless --out is given."),
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The heading of the report.")
    ] = None,
) -> None:
    """Score runs again from their records, and write the report.

    One run gets a new scores.csv and report.html in its folder. Several are merged into one
    table, in the folder memdrill-report/, which can be copied or published as it is.
    """
    from rich.console import Console

    from memdrill.api.reports import rescore, without_reports, write_report
    from memdrill.report.derived import REPORT_FILE
    from memdrill.report.destination import choose_form
    from memdrill.report.notes import losses_of
    from memdrill.report.terminal import show_losses, show_scorecard, show_table

    chosen, console = choose_form(out, form), Console(highlight=False)
    folders = without_reports(folders)
    path, own = None if out is None else Path(out), folders[0] / REPORT_FILE
    in_place = len(folders) == 1 and chosen == "html" and (path or own).absolute() == own.absolute()
    if in_place and title is None:
        run = rescore(folders[0])
        show_losses(console, losses_of(*run.record.histories.values()))
        show_scorecard(console, run.record, run.scores)
        print(printable(f"\nReport: {own}"))
        return
    if path is None and chosen == "html":
        path, chosen = Path(MERGED_FOLDER), "folder"
    drawn = write_report(folders, path, chosen, title)
    if drawn.path:
        show_losses(console, drawn.view.losses)
        show_table(console, drawn.view)
        print(printable(f"\nReport: {drawn.path}"))
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # it is a file's content, whatever the locale
        print(drawn.text, end="")
    for warning in drawn.warnings:
        print(printable(f"memdrill: {warning}"), file=sys.stderr)
