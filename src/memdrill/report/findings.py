"""One product's results in one drill, in sentences."""

from collections.abc import Iterator
from dataclasses import dataclass

from memdrill.report.cells import Cell
from memdrill.report.searches import OWNER_UNKNOWN
from memdrill.report.view import ProductView
from memdrill.text.words import counted

_UNFINISHED = {
    "voided": "The product changed during {}, which voids it: it has no pass or fail.",
    "stopped": "It stopped before the end of {}.",
    "parked": "It will go on with {} after a long wait.",
    "unfinished": "It did not reach the end of {}.",
}


@dataclass(frozen=True)
class MeasureLine:
    cell: Cell
    text: str  # it follows the measure's title
    quote: str = ""

    def __str__(self) -> str:
        return f"“{self.cell.measure.title}”: {self.text}"


def outcome(product: ProductView) -> str:
    """What follows the product's name: how many measures it failed, and how its run ended."""
    latest, several = product.latest, len(product.runs) > 1
    counts = _counts([cell for cell in product.cells.values() if not cell.measure.neutral])
    if told := [len(cell.tally.scores) for cell in product.cells.values() if cell.round]:
        said = [f"was told {counted(max(told), 'fact')}."]
    else:
        said = [f"{'most recently ' * several}{counts}"]
    said += [_UNFINISHED.get(latest.state, "").format("its latest run" if several else "the run")]
    said += ["From its latest run:"] if latest.endings and several else []
    return " ".join(filter(None, [*said, *latest.endings, *_search(product)]))


def _counts(cells: list[Cell]) -> str:
    failed, passed = sum(bool(c.failure) for c in cells), sum(c.tone == "pass" for c in cells)
    undecided, total = len(cells) - failed - passed, counted(len(cells), "measure")
    if not cells:
        return "was only observed: no measure here can be passed or failed."
    if undecided == len(cells):
        return "got no verdict on any measure."
    if passed == len(cells):
        every = all(cell.tally.passed for cell in cells)
        rest = " in every repeat" if every else ", though some repeats were undecided"
        return f"passed {'every' if passed > 1 else 'its'} measure{rest}."
    rest = f"; {counted(undecided, 'was', 'were')} left undecided" if undecided else ""
    return f"failed {failed or 'none'} of {total} and passed {passed or 'none'}{rest}."


def _search(product: ProductView) -> Iterator[str]:
    """The latest search of the product's data export. A wrong file hides no earlier search."""
    telling = [each for each in product.searches if not each.search.shows_nothing]
    for search in (telling or product.searches)[-1:]:
        yield f"{'Its' if search.owner_known else 'A'} data export {search.headline}"
        yield search.last_deletion if search.owner_known else OWNER_UNKNOWN
        if not (search.found or search.search.shows_nothing):
            yield "That does not show that they were erased."
            yield "An earlier search found some." * any(each.found for each in product.searches)


def measure_lines(product: ProductView) -> Iterator[MeasureLine]:
    """Each failure, each count of facts, and each neutral measure that was decided."""
    quoted = set()  # one reply may fail several measures
    for cell in product.cells.values():
        tally, when = cell.tally, f" on {cell.date}" if len(product.runs) > 1 else ""
        extra = ", counting the extra one" if tally.extra_leaks else ""
        total = f"{counted(len(tally.scores), 'repeat')}{extra}{when}"
        if cell.round:
            run = f", in the run of {cell.date}" if when else ""
            yield MeasureLine(cell, f"{cell.text}{run}. {cell.lost}".strip())
        elif failure := cell.failure:
            verb = "failed the screening" if cell.measure.screening else "failed"
            quote = failure.quote if cell.measure.screening or failure.quote not in quoted else ""
            quoted.add(quote)
            yield MeasureLine(
                cell, f"{verb} in {tally.failures} of {total}. {failure.reason}", quote
            )
        elif cell.measure.neutral and tally.decided:
            yield MeasureLine(
                cell, f"in {tally.passes} of {total}. Some want that, and some do not."
            )
