"""Write the README's table of real products: `scripts/lab table [RUN...]`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from lab import khoj, open_webui, sillytavern
from lab.drill import drill
from lab.processes import LabError
from memdrill.api.reports import write_report
from memdrill.errors import MemdrillError
from memdrill.record.reading import read_record
from memdrill.report.markdown import matrix_markdown

README = Path(__file__).parents[1] / "README.md"
START, END = "<!-- table of real products -->", "<!-- end of table -->"
DRILLS = ("correction",)


def table(
    runs: Annotated[
        list[Path] | None, typer.Argument(help="Run folders to use, in place of new runs.")
    ] = None,
    protocol: Annotated[
        list[str] | None,
        typer.Option(help=f"Give it for each drill. Default: {', '.join(DRILLS)}."),
    ] = None,
    repeats: int = 3,
    out: Annotated[Path, typer.Option(help="Where new runs go.")] = Path("runs"),
    readme: Path = README,
) -> None:
    """Drill Open WebUI, Khoj and SillyTavern, and write their table into the README."""
    _around_table(readme)  # so that a missing marker shows before the drills
    folders = runs or list(_drill_all(protocol or DRILLS, repeats, out))
    try:
        view = write_report(folders, None, "json").view
    except MemdrillError as error:
        raise LabError(str(error)) from None
    header, _, rows = matrix_markdown(view).partition("\n")
    for product in (p for folder in folders for p in read_record(folder).frozen.products):
        header = header.replace(f"| {product.name} |", f"| {product.driver.title} |")
    before, after = _around_table(readme)
    readme.write_text(f"{before}{START}\n\n{header}\n{rows}\n{END}{after}", encoding="utf-8")
    print(f"Wrote the table to {readme}.")


def _drill_all(protocols: Sequence[str], repeats: int, out: Path) -> Iterator[Path]:
    """One product at a time, since each needs much of a small machine."""
    products = {"Open WebUI": open_webui, "Khoj": khoj, "SillyTavern": sillytavern}
    for name, module in products.items():
        with module.start() as server:
            disk = {"data_folder": str(server.data)} if module is open_webui else {}
            product = server.product(name, disposable=True, **disk)
            for protocol in protocols:
                yield drill([product], out, protocol=protocol, repeats=repeats, together=repeats)


def _around_table(readme: Path) -> tuple[str, str]:
    """The text before the first marker, and after the second."""
    text = readme.read_text(encoding="utf-8") if readme.is_file() else ""
    before, _, rest = text.partition(START)
    _, found, after = rest.partition(END)
    if not found:
        raise LabError(f"{readme} has no place for the table. Add the lines {START} and {END}.")
    return before, after
