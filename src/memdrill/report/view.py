"""The view model from which every format is written: products across, and measures down."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from memdrill.record.events import now
from memdrill.report import wording
from memdrill.report.cells import KEPT, MARKS, SIGNS, Cell, pool_key
from memdrill.report.notes import LABELS, Note
from memdrill.report.searches import SearchText
from memdrill.report.summary import ProductSummary, RunSummary
from memdrill.report.wording import grouped, lengths, listed
from memdrill.spec.conditions import Acceptance
from memdrill.text.words import counted, words

_ACROSS = 10  # products in one table


class ProductView:
    """One product in one drill, over all its runs, oldest first."""

    def __init__(
        self, name: str, runs: list[ProductSummary], newest: ProductSummary, today: date
    ) -> None:
        self.name, self.runs, self.latest = name, runs, runs[-1]
        self.cells = {m: Cell(m, runs, newest, today) for m in _measure_names(runs)}

    @property
    def pools(self) -> list[list[ProductSummary]]:
        """The runs that may be counted together. The group with the latest comes first."""
        return [group[::-1] for group in grouped(reversed(self.runs), pool_key)]

    @cached_property
    def notes(self) -> list[Note]:
        """Those of the latest run, and of each run whose result is shown."""
        shown = {id(run): run for run in (self.latest, *(c.result for c in self.cells.values()))}
        return list(dict.fromkeys(note for run in shown.values() for note in run.notes))

    @property
    def own_notes(self) -> list[str]:
        return [note.text for note in self.notes if not note.general]

    @property
    def labels(self) -> list[str]:
        lost = ["owner's data lost"] if any(run.losses for run in self.runs) else []
        noted = (note.label for note in self.notes if note.label and note.label not in MARKS)
        return [*lost, *dict.fromkeys(noted)]

    @property
    def searches(self) -> list[SearchText]:
        return [search for run in self.runs for search in run.searches]

    @property
    def particulars(self) -> dict[str, str]:
        """What the latest run tested, when and how, by label."""
        latest, run = self.latest, self.latest.run
        waits = f"{lengths(latest.waits)} (planned: {lengths(run.intervals)})"
        said = {
            "Version": _with_origin(latest.setup.version, latest.version_origin),
            "Model": _with_origin(latest.setup.model, latest.model_origin),
            "Latest run" if len(self.runs) > 1 else "Tested": wording.days(latest.dates),
            "Waits between steps": waits if latest.waits else "",
            "Driver": latest.driver_description,
            "Boundary": f"{run.boundary}, between saving and asking" if run.boundary else "",
            "Acceptance rules": " ".join(_rule(name, may) for name, may in run.rules.items()),
        }
        return {label: text for label, text in said.items() if text}


class DrillView:
    """One group of rows: a protocol, across one boundary."""

    def __init__(self, results: list[ProductSummary], products: Iterable[ProductView]) -> None:
        run = results[-1].run
        self.name, self.about, self.runs = run.protocol, run.about, _runs_of(results)
        self.title = f"The {self.name} drill" + (f", across {run.boundary}" if run.boundary else "")
        self.products = {product.name: product for product in products}
        known = {name: each for run in self.runs for name, each in run.measures.items()}
        self.measures = {name: known[name] for name in _measure_names(results)}

    def cell(self, product: str, measure: str) -> Cell | None:
        return self.products[product].cells.get(measure) if product in self.products else None

    @property
    def rounds(self) -> list[tuple[str, Cell]]:
        """The cells that count facts, age by age, each with its product."""
        cells = ((name, self.cell(name, m)) for m in self.measures for name in self.products)
        return [(name, cell) for name, cell in cells if cell and cell.round]

    @cached_property
    def _alike(self) -> list[list[RunSummary]]:
        return grouped(self.runs, lambda run: frozenset(run.conditions.items()))

    def conditions_of(self, run: RunSummary) -> int:
        """The number of the run's set of conditions, from 1."""
        return [runs[0].conditions for runs in self._alike].index(run.conditions) + 1

    def labels(self, name: str) -> list[str]:
        """What qualifies a product's scores in this drill."""
        if not (product := self.products.get(name)):
            return []
        numbers = sorted({self.conditions_of(cell.result.run) for cell in product.cells.values()})
        unlike = [f"conditions {listed(map(str, numbers))}"] if len(self._alike) > 1 else []
        return [*product.labels, *unlike]

    @property
    def flags(self) -> list[str]:
        """Warnings that results are not comparable."""
        lines, first = [], self._alike[0][0].conditions
        if len(self._alike) > 1:
            lines.append(f"{self.title} ran under unlike conditions. Compare only like with like.")
            for number, runs in enumerate(self._alike, 1):
                parts = [part for part, own in runs[0].conditions.items() if own != first.get(part)]
                differ = f" The {listed(parts)} differ from conditions 1." if parts else ""
                size, waits = counted(len(runs), "run"), lengths(runs[0].intervals)
                lines.append(f"Conditions {number}: {size}, planned waits {waits}.{differ}")
        pools = (runs for product in self.products.values() for runs in product.pools if runs[1:])
        if unseen := [r.name for r, *_ in pools if not (r.setup.version and r.model_origin)]:
            whose = f"The version or model of {listed(unseen)} is unknown"
            lines.append(f"{whose}, so a change may be hidden among the runs.")
        return lines


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    latest: ProductSummary  # the last run that could tell the version or the model
    cells: list[Cell]

    @property
    def date(self) -> date:
        return max(cell.date for cell in self.cells)

    @property
    def details(self) -> list[str]:
        """What stands under the product's name."""
        said = [self.latest.setup.version, self.latest.setup.model]
        marks = [mark for mark in self.marks if mark not in words(said[1] or "")]
        return [*filter(None, said), *marks, str(self.date)]

    @property
    def marks(self) -> list[str]:
        """The marks of how it was run that all its decided cells have."""
        decided = [set(cell.marks) for cell in self.cells if cell.tally.decided]
        return [m for m in ("scripted", "guided") if decided and all(m in c for c in decided)]


@dataclass(frozen=True)
class ChangeLine:
    product: str
    cells: list[Cell]
    text: str
    titles: str

    def __str__(self) -> str:
        return f"{self.product}, {self.titles}: {self.text}."


class ReportView:
    """Drills are in order of name, and products in the order of their first runs."""

    def __init__(self, results: Iterable[ProductSummary], title: str | None = None) -> None:
        self.results = sorted(results, key=lambda result: (result.run.created, result.run.id))
        self.runs, self.today, self._title = _runs_of(self.results), now().date(), title
        self.losses = list(dict.fromkeys(line for each in self.results for line in each.losses))
        self._gaps = {(result.name, result.gap) for result in self.results}
        products_runs = grouped(self.results, self._heading)
        newest = {self._heading(runs[0]): _last_identified(runs) for runs in products_runs}
        self.drills = []
        for own in grouped(sorted(self.results, key=_drill_key), _drill_key):
            by_name = {self._heading(runs[0]): runs for runs in grouped(own, self._heading)}
            products = (
                ProductView(n, by_name[n], newest[n], self.today) for n in newest if n in by_name
            )
            self.drills.append(DrillView(own, products))
        self.columns = [
            Column(name, latest, [c for _, p in self.drills_of(name) for c in p.cells.values()])
            for name, latest in newest.items()
        ]
        self.cells = [cell for column in self.columns for cell in column.cells]

    def _heading(self, result: ProductSummary) -> str:
        """A product has a column for fresh chats, and one for each length of gap."""
        several = sum(name == result.name for name, _ in self._gaps) > 1
        return f"{result.name} ({result.gap})" if result.gap and several else result.name

    def drills_of(self, name: str) -> list[tuple[DrillView, ProductView]]:
        return [(drill, drill.products[name]) for drill in self.drills if name in drill.products]

    @property
    def title(self) -> str:
        """`Memory in ChatGPT: the correction drill`. The products are named if they are few."""
        names, drills = [column.name for column in self.columns], {d.name for d in self.drills}
        products = listed(names) if len(names) <= 2 else counted(len(names), "product")
        which = f"the {min(drills)} drill" if len(drills) == 1 else counted(len(drills), "drill")
        return self._title or f"Memory in {products}: {which}"

    @property
    def scope(self) -> str:
        """How much was tested, and when."""
        runs, dates = self.runs, [day for result in self.results for day in result.dates]
        size = counted(len(runs), "run") if len(runs) > 1 else counted(runs[0].repeats, "repeat")
        return f"{counted(len(self.columns), 'product')}, {size}, {wording.days(dates)}"

    @property
    def tables(self) -> list[list[Column]]:
        return [self.columns[n : n + _ACROSS] for n in range(0, len(self.columns), _ACROSS)]

    @cached_property
    def changes(self) -> list[ChangeLine]:
        """What changed over the runs. What fails now comes first."""
        said = [(column.name, cell) for column in self.columns for cell in column.cells]
        said.sort(key=lambda pair: not pair[1].failure)
        lines: dict[tuple[str, str], list[Cell]] = {}
        for name, cell in said:
            lines.setdefault((name, cell.change), []).append(cell)
        for name, cell in said:
            lines.setdefault((name, cell.passed_over), []).append(cell)
        return [
            ChangeLine(name, cells, text, listed(map(self._row_name, cells), most=4))
            for (name, text), cells in lines.items()
            if text
        ]

    def _row_name(self, cell: Cell) -> str:
        """The measure's title, and its drill if another drill has a row of that title."""
        title = cell.measure.title
        drills = {d.name for d in self.drills for m in d.measures.values() if m.title == title}
        return f"“{title}”" + (
            f" in the {cell.result.run.protocol} drill" if len(drills) > 1 else ""
        )

    @property
    def key(self) -> dict[str, str]:
        """The meaning of each sign, mark and label that the table uses."""
        tones = {cell.tone for cell in self.cells}
        marks = {mark for cell in self.cells for mark in cell.marks}
        marks |= {label for d in self.drills for p in d.products.values() for label in p.labels}
        signs = dict(meaning for tone, meaning in SIGNS.items() if tone in tones)
        signs |= {"kept": KEPT} if any(cell.round for cell in self.cells) else {}
        return signs | {mark: text for mark, text in (MARKS | LABELS).items() if mark in marks}

    @property
    def bound(self) -> str:
        return wording.shared_bound(cell.tally for cell in self.cells)

    @property
    def flags(self) -> list[str]:
        return list(dict.fromkeys(flag for drill in self.drills for flag in drill.flags))

    @property
    def general_notes(self) -> Iterator[str]:
        """Notes on whole runs, each once. Each names its products unless it is true of all."""
        products = (product for drill in self.drills for product in drill.products.values())
        noted = ((note.text, p.name) for p in products for note in p.notes if note.general)
        for alike in grouped(noted, lambda pair: pair[0]):
            text, names = alike[0][0], dict.fromkeys(name for _, name in alike)
            yield text if len(names) == len(self.columns) else f"{listed(names)}: {text}"


def _drill_key(result: ProductSummary) -> tuple[str, str]:
    return result.run.protocol, result.run.boundary or ""


def _last_identified(runs: Sequence[ProductSummary]) -> ProductSummary:
    """A run that could not sign in says nothing of the product's version."""
    return next((run for run in runs[::-1] if run.setup.version or run.setup.model), runs[-1])


def _runs_of(results: Iterable[ProductSummary]) -> list[RunSummary]:
    return list({result.run.hash: result.run for result in results}.values())


def _measure_names(results: Sequence[ProductSummary]) -> list[str]:
    """In the order of the latest run, with those of the scorecard first."""
    found = {name: t.measure for result in reversed(results) for name, t in result.tallies.items()}
    return sorted(found, key=lambda name: not found[name].scorecard)


def _with_origin(value: str | None, origin: str | None) -> str:
    if value:
        return f"{value} ({origin})"
    return f"none: {origin}" if origin else "unknown: it could not be read, and none was stated"


def _rule(name: str, may: bool) -> str:
    allowed = Acceptance.model_fields[name].description or name
    return allowed if may else allowed.replace(" may ", " may not ")
