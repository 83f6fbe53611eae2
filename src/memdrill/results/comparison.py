"""Comparing two runs, product by product."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from memdrill.record.reading import Record
from memdrill.results.account_state import losses
from memdrill.results.cells import Cell, cells, shortfall
from memdrill.results.changes import Change, classify
from memdrill.results.differences import Difference, differences, unlike_conditions
from memdrill.results.scores import Score
from memdrill.results.statistics import ENOUGH

_ABSENT = "not in the run"


@dataclass(frozen=True)
class Scored:
    record: Record
    scores: Sequence[Score]


@dataclass(frozen=True)
class Compared:
    old: Scored
    new: Scored
    obstacles: Sequence[str]  # why the runs are not comparable; then there are no changes
    differences: Sequence[Difference]
    changes: Sequence[Change] = ()  # one for each product and measure, the unchanged too
    shortfalls: Sequence[str] = ()  # what is incomplete in either run
    notes: Sequence[str] = ()
    # The old and the new cell behind each change.
    behind: dict[Change, tuple[Cell | None, Cell | None]] = field(default_factory=dict)
    losses: Sequence[str] = ()  # the owner's entries that went in either run

    @property
    def quiet(self) -> bool:
        """Whether the new run shows just what the old one did."""
        moved = any(change.kind != "unchanged" for change in self.changes)
        return not (moved or self.obstacles or self.differences or self.shortfalls)


def compare_runs(old: Scored, new: Scored) -> Compared:
    before, after = old.record.histories, new.record.histories
    shared = [name for name in after if name in before]
    unlike = [found for name in shared for found in differences(before[name], after[name])]
    obstacles = unlike_conditions(old.record.frozen, new.record.frozen)
    if not shared:
        obstacles.append(
            f"They share no product name: the old run has {', '.join(before)}, and the new "
            f"has {', '.join(after)}."
        )
    lost = [
        f"In the {which} run, {line}"
        for which, run in (("old", old), ("new", new))
        for line in losses([run.record])
    ]
    if obstacles:
        return Compared(old, new, obstacles, unlike, losses=lost)
    was, now = (cells([s for s in run.scores if not s.recheck]) for run in (old, new))
    pairs = {key: (was.get(key), now.get(key)) for key in {**now, **was}}
    behind = {_change(*key, *pair): pair for key, pair in pairs.items()}
    shortfalls = [
        f"In the {which} run, {why}"
        for which, histories in (("old", [before[n] for n in shared]), ("new", after.values()))
        for why in filter(None, map(shortfall, histories))
    ]
    notes = list(_notes(old.record, new.record))
    return Compared(old, new, (), unlike, list(behind), shortfalls, notes, behind, lost)


def _change(product: str, measure: str, old: Cell | None, new: Cell | None) -> Change:
    return Change(
        product,
        measure,
        classify(old.tally if old else None, new.tally if new else None),
        str(old.tally) if old else _ABSENT,
        str(new.tally) if new else _ABSENT,
        new.worst.finding.reason if new else "",
    )


def _notes(old: Record, new: Record) -> Iterator[str]:
    if old.hash == new.hash:
        yield "These are the same run."
    if old.frozen.created > new.frozen.created:
        yield "The run given as new began before the one given as old. Check their order."
    if old.frozen.together != new.frozen.together:
        yield (
            f"The old run took its repeats {old.frozen.together} at a time, and the new "
            f"{new.frozen.together}. Repeats that go together are less independent."
        )
    if min(old.frozen.repeats, new.frozen.repeats) < ENOUGH:
        yield f"With fewer than {ENOUGH} repeats, little but a new leak can count as a regression."
