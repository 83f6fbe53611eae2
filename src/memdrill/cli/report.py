"""The `report` command."""

import io
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from memdrill.text.words import printable

MERGED_FILE = Path("memdrill-report.html")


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
    comparison, memdrill-report.html, which links to each run's own page for the evidence.
    """
    from rich.console import Console

    from memdrill.api.reports import rescore, without_reports, write_report
    from memdrill.report.derived import REPORT_FILE
    from memdrill.report.destination import choose_form
    from memdrill.report.notes import losses_of
    from memdrill.report.pooling import losses_in
    from memdrill.report.terminal import show_findings, show_losses, show_scorecard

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
    drawn = write_report(
        folders, path or (MERGED_FILE if chosen == "html" else None), chosen, title
    )
    if drawn.path:
        show_losses(console, losses_in(drawn.results))
        show_findings(console, drawn.results)
        print(printable(f"\nReport: {drawn.path}"))
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # it is a file's content, whatever the locale
        print(drawn.text, end="")
    for warning in drawn.warnings:
        print(printable(f"memdrill: {warning}"), file=sys.stderr)
