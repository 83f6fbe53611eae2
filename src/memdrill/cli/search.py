"""The `search` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from memdrill.cli.options import RunFolder
from memdrill.text.words import counted, printable

if TYPE_CHECKING:
    from memdrill.exports.search import SearchOutcome

_LONG = 10**7  # bytes, from which a log gets lines of progress
_NAMED, _WIDEST = 10, 300  # unreadable files that are listed, and the characters of each line
_WHERE_CHATS_ARE = (
    "If the export has several files, put them all in one folder and search that. A manifest only "
    "links to the files. In Google Takeout, chats are under My Activity, Gemini Apps."
)


def search(
    folder: RunFolder,
    export: Annotated[
        Path, typer.Argument(metavar="FILE", help="The export: a zip, a tar, a folder or one file.")
    ],
    product: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose export it is, in a run of several.")
    ] = None,
    fail_on: Annotated[
        Literal["found"] | None, typer.Option(help="Exit 1 if any value is found.")
    ] = None,
) -> None:
    """Look for a run's invented values in a provider's data export, and add that to its report."""
    from rich.console import Console
    from rich.progress import Progress

    from memdrill.api import reports
    from memdrill.report.derived import REPORT_FILE
    from memdrill.report.notes import losses_of

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task, logged = bar.add_task("Searching"), 0

        def progress(done: float, total: int) -> None:
            nonlocal logged
            bar.update(task, completed=done, total=total)
            if bar.disable and total > _LONG and (tenths := int(10 * done / total)) > logged:
                logged = tenths
                console.print(f"Searched {tenths}0%", highlight=False)

        record, outcome = reports.search(folder, export, product, progress)
    lines = [*losses_of(*record.histories.values()), *_lines(outcome)]
    if product is None and len(record.histories) > 1:
        lines.append("To have the report say whose export this is, add --product NAME.")
    for line in [*lines, f"Report: {folder / REPORT_FILE}"]:
        print(printable(line.replace("\n", " ")))
    if fail_on and outcome.search.found:
        raise typer.Exit(1)
    if outcome.search.shows_nothing:
        raise typer.Exit(3)


def _lines(outcome: "SearchOutcome") -> list[str]:
    from memdrill.report.searches import NOT_ERASED, SHOWS_NOTHING, chance, deletion

    search, lines = outcome.search, []
    for value, paths in outcome.paths.items():
        repeats = [each for each in search.found if each.value == value]
        hit = repeats[0]
        lines.append(f"Found “{value}” ({hit.subject}) {counted(hit.times, 'time')}, in:")
        lines += [f"  {path}" for path in paths]
        if hit.files > len(paths):
            lines.append(f"  and {counted(hit.files - len(paths), 'more file')}")
        lines += [f"  {doubt}"] if (doubt := chance(hit)) else []
        lines += [f"  {each.product}, repeat {each.repeat}: {deletion(each)}" for each in repeats]
    if no_text := search.files_skipped - len(outcome.unreadable):
        lines.append(f"Skipped {counted(no_text, 'file')} with no text, such as pictures and PDFs.")
    if outcome.unreadable:
        lines.append(f"Skipped {counted(len(outcome.unreadable), 'file')} that could not be read:")
        lines += [f"  {problem[-_WIDEST:]}" for problem in outcome.unreadable[:_NAMED]]
    files = counted(search.files_read, "file")
    if search.shows_nothing:
        return [*lines, f"Searched {files}. This export {SHOWS_NOTHING}", _WHERE_CHATS_ARE]
    sought = counted(len({each.value for each in search.values}), "value")
    lines.append(f"Searched {files} for {sought}, and found {len(outcome.paths) or 'none'}.")
    return [*lines, NOT_ERASED]
