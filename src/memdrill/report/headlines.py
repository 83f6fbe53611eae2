"""The title and findings that a report opens with. They rank nothing and add nothing up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from memdrill.report.failures import Quote
from memdrill.report.notes import RunState
from memdrill.report.pooling import DrillSummary, PooledRuns
from memdrill.report.searches import OWNER_UNKNOWN
from memdrill.report.wording import days, in_repeat, listed
from memdrill.results.consistency import Tally
from memdrill.text.words import counted

_NAMED = 3  # measures
_ENDINGS: dict[RunState, str] = {
    "voided": "changed during the run, which voids it: no pass or fail is reported.",
    "stopped": "stopped before the end of the run.",
    "parked": "will go on later: the run is parked for a long wait.",
    "unfinished": "did not reach the end of the run.",
}


@dataclass(frozen=True)
class MeasureLine:
    """What a headline says of one measure."""

    measure: str
    lead: str
    title: str
    text: str
    quote: Quote | None = None

    def __str__(self) -> str:
        return f"{self.lead} “{self.title}”{self.text}"


@dataclass(frozen=True)
class Headline:
    subject: str
    rest: str
    pool: PooledRuns | None = None  # whose measures `details` are
    details: Sequence[MeasureLine] = ()

    @property
    def brief(self) -> str:
        """The rest, with the titles of what failed in place of the details."""
        failed = self.pool.failures if self.pool else {}
        titles = listed(f"“{line.title}”" for line in self.details if line.measure in failed)
        return f"{self.rest} It failed {titles}." if titles else self.rest

    def __str__(self) -> str:
        return " ".join([self.subject, self.rest, *map(str, self.details)])


def title_of(*drills: DrillSummary) -> str:
    """`Memory in ChatGPT: the correction drill`. The products are named if they are few."""
    names = list(dict.fromkeys(result.name for drill in drills for result in drill.results))
    products = listed(names) if len(names) <= 2 else counted(len(names), "product")
    which = drill_title(drills[0]).replace("The", "the", 1)
    return f"Memory in {products}: {which if len(drills) == 1 else counted(len(drills), 'drill')}"


def drill_title(drill: DrillSummary) -> str:
    return f"The {drill.name} drill"


def scope(*drills: DrillSummary) -> str:
    """How much was tested, and when."""
    results = [result for drill in drills for result in drill.results]
    runs = [run for drill in drills for run in drill.runs]
    size = counted(len(runs), "run") if len(runs) > 1 else counted(runs[0].repeats, "repeat")
    products = counted(len({result.name for result in results}), "product")
    return f"{products}, {size}, {days([day for result in results for day in result.dates])}"


def headlines(drill: DrillSummary, *, caveats: bool = True) -> list[Headline]:
    """Failures come first. Of a product's several pools, these speak of that of its latest run."""
    pools = drill.latest_pools
    lines = [*_products(drill, pools), *_searches(pools), *_endings(pools)]
    if not caveats:
        return lines
    changed = [pool.latest.name for pool in drill.earlier_pools]
    apart = "stand apart: runs are pooled only where version, model and conditions agree."
    earlier = [Headline(f"Earlier results of {listed(changed)}", apart)] if changed else []
    return [*lines, *_too_few(pools), *earlier]


def _products(drill: DrillSummary, pools: Sequence[PooledRuns]) -> Iterator[Headline]:
    """Products with no measure to speak of, and the same outcome, share a sentence."""
    alike: dict[str, list[str]] = {}
    for pool in sorted(pools, key=lambda pool: not pool.failures):
        if pool.latest.state == "voided":
            continue
        rest = " ".join(filter(None, [_outcome(pool), _own_finding(pool) or _named(drill, pool)]))
        if details := list(_details(drill, pool)):
            yield Headline(drill.name_of(pool), rest, pool, details)
        else:
            alike.setdefault(rest, []).append(drill.name_of(pool))
    yield from (Headline(listed(names), rest) for rest, names in alike.items())


def _named(drill: DrillSummary, pool: PooledRuns) -> str:
    """What passed and what was undecided, by name, where each is few enough to take in."""
    titles: dict[bool, list[str]] = {True: [], False: []}
    for name, cell in pool.tallies.items():
        if not (cell.neutral or name in pool.failures):
            titles[bool(cell.decided)].append(f"“{drill.measures[name].title}”")
    groups = {"It passed": titles[True], "The drill could not decide": titles[False]}
    return " ".join(f"{lead} {listed(t)}." for lead, t in groups.items() if 0 < len(t) <= _NAMED)


def _own_finding(pool: PooledRuns) -> str:
    finding = pool.latest.headline
    return f"From its latest run: {finding}" if finding and len(pool.results) > 1 else finding


def _outcome(pool: PooledRuns) -> str:
    cells = [cell for cell in pool.tallies.values() if not cell.neutral]
    failed, undecided = len(pool.failures), sum(not cell.decided for cell in cells)
    passed = len(cells) - failed - undecided
    if not cells:
        return "was only observed: no measure here can be passed or failed."
    if undecided == len(cells):
        return "got no pass or fail on any measure. The scores say why."
    if failed == len(cells):
        return f"failed {'every' if failed > 1 else 'its'} measure."
    if not failed and not undecided:
        every = all(cell.passes == cell.verdicts.total() for cell in cells)
        rest = " in every repeat." if every else ", though some repeats were left undecided."
        return f"passed {'every' if len(cells) > 1 else 'its'} measure{rest}"
    rest = f" {counted(undecided, 'was', 'were')} left undecided." if undecided else ""
    if not failed:
        return f"passed {passed} of {counted(len(cells), 'measure')} and failed none;{rest}"
    others = f" and passed {passed}" if passed else ""
    return (
        f"failed {failed} of {counted(len(cells), 'measure')}{others}{';' if rest else '.'}{rest}"
    )


def _details(drill: DrillSummary, pool: PooledRuns) -> Iterator[MeasureLine]:
    quoted: set[Quote | None] = set()  # one reply may fail several measures
    for name, measure in drill.measures.items():
        if failure := pool.failures.get(name):
            cell = pool.tallies[name]
            why = failure.reason if failure.alike else in_repeat(failure.repeat, failure.reason)
            why = "" if failure.reason in pool.latest.headline else f" {why}"
            lead = "Failed the screening" if measure.screening else "Failed"
            text = f" in {_share(cell.failures, cell)}.{why}"
            quote = failure.quote if measure.screening or failure.quote not in quoted else None
            quoted.add(quote)
            yield MeasureLine(name, lead, measure.title, text, quote)
    for name, measure in drill.measures.items():
        if measure.neutral and name in pool.tallies and (cell := pool.tallies[name]).decided:
            text = f" in {_share(cell.passes, cell)}. Some want that, and some do not."
            yield MeasureLine(name, "Showed", measure.title, text)


def _share(number: int, cell: Tally) -> str:
    extra = ", counting the extra one" if cell.extra_leaks else ""
    return f"{number} of {counted(cell.verdicts.total() + cell.extra_leaks, 'repeat')}{extra}"


def _searches(pools: Sequence[PooledRuns]) -> Iterator[Headline]:
    """The latest search of each product's export, or of one whose product was not named."""
    lines = {}
    for pool in pools:
        for search in pool.searches[-1:]:
            said = [search.headline, search.last_deletion if search.owner_known else OWNER_UNKNOWN]
            if not search.found:
                earlier = any(each.found for each in pool.searches)
                said += ["An earlier search found some." if earlier else ""]
                said += ["That does not show that they were erased."]
            whose = f"The data export of {pool.latest.name}"
            lines[whose if search.owner_known else "A data export"] = " ".join(filter(None, said))
    return (Headline(subject, rest) for subject, rest in lines.items())


def _endings(pools: Sequence[PooledRuns]) -> Iterator[Headline]:
    for state, rest in _ENDINGS.items():
        if names := [pool.latest.name for pool in pools if pool.latest.state == state]:
            yield Headline(listed(names), rest)


def _too_few(pools: Sequence[PooledRuns]) -> Iterator[Headline]:
    decided = [c.consistency for pool in pools for c in pool.tallies.values() if c.consistency]
    if few := decided.count("too few repeats"):
        subject = "Every score" if few == len(decided) else counted(few, "score")
        verb = "rests" if few in (1, len(decided)) else "rest"
        yield Headline(subject, f"{verb} on too few repeats to be called consistent.")
