"""Commands that read runs. None opens a browser or touches a product."""

from memdrill.cli.options import Command, Run


def report(folder: Run) -> None:
    """Score a run again from its record, and write its scores and report."""
    from rich.console import Console

    from memdrill.record.reading import read_record
    from memdrill.report.derived import REPORT_FILE, write_derived
    from memdrill.report.terminal import plain, show_scorecard

    record, console = read_record(folder), Console(highlight=False)
    show_scorecard(console, record, write_derived(record))
    console.print(plain(f"\nReport: {folder / REPORT_FILE}"), soft_wrap=True)


COMMANDS: list[Command] = [report]
