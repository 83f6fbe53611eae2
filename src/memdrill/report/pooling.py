"""Which results may be counted together, and where like is not set against like."""

import operator
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import TypeVar

from memdrill.measures.verdicts import Verdict
from memdrill.report.failures import Failure, leak_sources
from memdrill.report.notes import Note
from memdrill.report.searches import SearchText
from memdrill.report.summary import ProductSummary, RunSummary
from memdrill.report.wording import COLUMNS, days, lengths, listed, sentence
from memdrill.results.consistency import Tally
from memdrill.spec.conditions import Acceptance
from memdrill.spec.measures import Measure
from memdrill.text.words import counted

T = TypeVar("T")
_UNDECIDED: tuple[Verdict, ...] = ("unscorable", "untested")


@dataclass(frozen=True)
class PooledRuns:
    """The results of one product that agree in version, model and conditions, oldest first."""

    results: list[ProductSummary]
    conditions: int | None = None  # numbered only where the drill was run under unlike ones

    @property
    def latest(self) -> ProductSummary:
        return self.results[-1]

    @property
    def anchor(self) -> str:
        return f"r{self.latest.run.hash[:8]}-{self.latest.number}"

    @cached_property
    def tallies(self) -> dict[str, Tally]:
        """By measure. Only some of the runs may have been rechecked."""
        names = dict.fromkeys(name for result in reversed(self.results) for name in result.tallies)
        return {
            name: reduce(operator.add, (r.tallies[name] for r in self.results if name in r.tallies))
            for name in names
        }

    def latest_with(self, measure: str) -> ProductSummary:
        return next(result for result in reversed(self.results) if measure in result.tallies)

    @cached_property
    def failures(self) -> dict[str, Failure]:
        """The latest failure of each measure."""
        return {name: each for result in self.results for name, each in result.failures.items()}

    def latest_failing(self, measure: str) -> ProductSummary:
        return next(result for result in reversed(self.results) if measure in result.failures)

    def undecided(self, measure: str, most: int = 1) -> list[str]:
        """Why repeats got no pass or fail, in the latest run that has any such."""
        result = next((r for r in reversed(self.results) if measure in r.undecided), None)
        if result is None:
            return []
        which = f" (Run of {result.run.created.date()}.)" if len(self.results) > 1 else ""
        reasons = result.undecided[measure]
        lines = [line for shared in reasons for line in shared.each(most)]
        if len(lines) == 1 and not self.tallies[measure].decided:
            lines = [reasons[0].example]  # the score itself says which repeats it is of
        return [line + which for line in lines]

    def remarks(self, measure: str, *, reason: bool = True) -> list[str]:
        """The sentences that stand after a score's verdict and count."""
        cell = self.tallies[measure]
        if not cell.decided:
            shared = self.latest_with(measure).undecided[measure] if reason else []
            return list(dict.fromkeys(each.example for each in shared))
        failed = (result.failures.get(measure) for result in self.results)
        sources = [source for failure in failed if failure for source in failure.sources]
        return [self.bound(measure), *([leak_sources(sources)] if cell.leaked else [])]

    def bound(self, measure: str) -> str:
        """Whether a decided score is consistent, and what rate its count leaves possible."""
        cell = self.tallies[measure]
        lead = "" if cell.verdict == "mixed" else cell.consistency
        said = [f"{lead}: {cell.bound}" if lead else cell.bound]
        said += ["one leak counts as a failure"] if cell.leaked and cell.passes else []
        said += [
            f"{counted(number, 'other repeat was', 'other repeats were')} {verdict}"
            for verdict in _UNDECIDED
            if (number := cell.verdicts[verdict])
        ]
        return " ".join(map(sentence, said))

    @property
    def identity(self) -> str:
        latest = self.latest
        version, model = (
            f"{part} {value or 'unknown'}{' (as stated)' if part in latest.stated else ''}"
            for part, value in (("version", latest.version), ("model", latest.model))
        )
        return f"{version}, {'no model' if latest.model_origin and not latest.model else model}"

    @property
    def dates(self) -> str:
        return days([day for result in self.results for day in result.dates])

    @property
    def waits(self) -> str:
        """Empty if there were none."""
        waits = [seconds for result in self.results for seconds in result.waits]
        return lengths(waits) if waits else ""

    @cached_property
    def particulars(self) -> dict[str, str]:
        """What was tested, when and how, by label."""
        latest, run, runs = self.latest, self.latest.run, len(self.results)
        waits = f"{self.waits} (planned: {lengths(run.intervals)})" if self.waits else ""
        drivers = dict.fromkeys(result.driver_description for result in reversed(self.results))
        said = {
            "Version": _with_origin(latest.version, latest.version_origin),
            "Model": _with_origin(latest.model, latest.model_origin),
            "Tested": self.dates + (f", in {runs} runs" if runs > 1 else ""),
            "Waits between steps": waits,
            "Driver": " In earlier runs: ".join(drivers),
            "Boundary": f"{run.boundary}, between saving and asking" if run.boundary else "",
            "Acceptance rules": " ".join(_rule(name, may) for name, may in run.rules.items()),
        }
        return {label: text for label, text in said.items() if text}

    @cached_property
    def notes(self) -> list[Note]:
        return list(dict.fromkeys(note for result in self.results for note in result.notes))

    @property
    def own_notes(self) -> list[str]:
        return [note.text for note in self.notes if not note.general]

    @property
    def searches(self) -> list[SearchText]:
        return [search for result in self.results for search in result.searches]

    @property
    def conclusions(self) -> list[str]:
        own = self.latest.conclusions
        return ["In the latest of these runs:", *own] if own and len(self.results) > 1 else own

    @property
    def labels(self) -> list[str]:
        lost = ["owner's data lost"] if any(result.losses for result in self.results) else []
        unlike = [f"conditions {self.conditions}"] if self.conditions else []
        across = [f"across {self.latest.run.boundary}"] if self.latest.run.boundary else []
        noted = dict.fromkeys(note.label for note in self.notes if note.label)
        return [*lost, *unlike, *across, *noted]


@dataclass(frozen=True)
class DrillSummary:
    """All the results of one protocol, oldest first."""

    results: list[ProductSummary]

    @property
    def name(self) -> str:
        return self.results[0].run.protocol

    @property
    def about(self) -> str:
        return self.results[-1].run.about

    @cached_property
    def runs(self) -> list[RunSummary]:
        return runs_of(self.results)

    @cached_property
    def measures(self) -> dict[str, Measure]:
        """By name, those of the scorecard first."""
        found = {name: measure for run in self.runs for name, measure in run.measures.items()}
        return dict(sorted(found.items(), key=lambda item: not item[1].scorecard))

    @cached_property
    def products(self) -> list[list[ProductSummary]]:
        return _grouped(self.results, lambda result: result.name)

    @cached_property
    def _alike(self) -> list[list[RunSummary]]:
        return _grouped(self.runs, _conditions)

    @cached_property
    def pools(self) -> list[PooledRuns]:
        """Product by product, and for each the one with the latest run first."""
        numbers = {_conditions(runs[0]): n for n, runs in enumerate(self._alike, 1)}
        return [
            PooledRuns(
                group[::-1], numbers[_conditions(group[0].run)] if len(numbers) > 1 else None
            )
            for results in self.products
            for group in _grouped(reversed(results), _pool_key)
        ]

    @cached_property
    def latest_pools(self) -> list[PooledRuns]:
        """For each product, the one that holds its latest run."""
        return [pools[0] for pools in _grouped(self.pools, lambda pool: pool.latest.name)]

    @cached_property
    def earlier_pools(self) -> list[PooledRuns]:
        by_product = _grouped(self.pools, lambda pool: pool.latest.name)
        return [pool for pools in by_product for pool in pools[1:]]

    @property
    def tables(self) -> list[list[PooledRuns]]:
        """The columns of each table of scores. The latest results stand side by side, first."""
        if len(self.pools) <= COLUMNS:
            return [self.pools]
        parts = self.latest_pools, self.earlier_pools
        return [pools[n : n + COLUMNS] for pools in parts for n in range(0, len(pools), COLUMNS)]

    def name_of(self, pool: PooledRuns) -> str:
        """The product's name, with what sets this pool apart from its others."""
        name = pool.latest.name
        if sum(other.latest.name == name for other in self.pools) == 1:
            return name
        unlike = f", conditions {pool.conditions}" if pool.conditions else ""
        return f"{name} ({pool.identity}{unlike})"

    @property
    def general_notes(self) -> list[str]:
        """What is true of whole runs, each once. It names its products unless it is true of all."""
        names: dict[str, list[str]] = {}
        for pool in self.pools:
            for note in pool.notes:
                if note.general:
                    names.setdefault(note.text, []).append(self.name_of(pool))
        return [
            text if len(own) == len(self.pools) else f"{listed(own)}: {text}"
            for text, own in names.items()
        ]

    @property
    def flags(self) -> list[str]:
        """Each way in which a reader might take unlike things for like."""
        unseen = [
            pool.latest.name
            for pool in self.pools
            if len(pool.results) > 1 and not (pool.latest.version and pool.latest.model_origin)
        ]
        hidden = (
            f"The version or model of {listed(unseen)} is unknown, so a change may be hidden "
            "among the pooled runs."
        )
        return [*self._unlike(), *([hidden] if unseen else [])]

    def _unlike(self) -> list[str]:
        if len(self._alike) == 1:
            return []
        first = self._alike[0][0].conditions
        lines = ["These runs had unlike conditions. Compare only scores under the same ones."]
        for number, runs in enumerate(self._alike, 1):
            parts = [part for part, own in runs[0].conditions.items() if own != first.get(part)]
            lines.append(
                f"Conditions {number}: {counted(len(runs), 'run')}, planned waits "
                f"{lengths(runs[0].intervals)}."
                + (f" The {listed(parts)} differ from conditions 1." if parts else "")
            )
        return lines


def group_by_drill(results: Iterable[ProductSummary]) -> list[DrillSummary]:
    ordered = sorted(results, key=lambda result: (result.run.created, result.run.id))
    return [DrillSummary(group) for group in _grouped(ordered, lambda result: result.run.protocol)]


def runs_of(results: Iterable[ProductSummary]) -> list[RunSummary]:
    return list({result.run.hash: result.run for result in results}.values())


def losses_in(results: Iterable[ProductSummary]) -> list[str]:
    return list(dict.fromkeys(line for result in results for line in result.losses))


def _with_origin(value: str | None, origin: str | None) -> str:
    if value:
        return f"{value} ({origin})"
    return f"none: {origin}" if origin else "unknown: it could not be read, and none was stated"


def _rule(name: str, may: bool) -> str:
    allowed = Acceptance.model_fields[name].description or name
    return allowed if may else allowed.replace(" may ", " may not ")


def _conditions(run: RunSummary) -> Hashable:
    return tuple(sorted(run.conditions.items()))


def _pool_key(result: ProductSummary) -> Hashable:
    # A product that changed during a run has no one version, so that run stands alone.
    alone = result.run.hash if result.state == "voided" else None
    return result.version, result.model, _conditions(result.run), alone


def _grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())
