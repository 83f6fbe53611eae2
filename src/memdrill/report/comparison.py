"""Comparing two runs, product by product."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from memdrill.record.configuration import Configuration
from memdrill.record.frozen import Frozen
from memdrill.record.history import History
from memdrill.record.reading import Record
from memdrill.report import wording
from memdrill.report.notes import shortfall
from memdrill.results.account_state import losses
from memdrill.results.changes import ChangeKind, classify
from memdrill.results.consistency import Scored, Tally, tally
from memdrill.results.statistics import ENOUGH
from memdrill.spec.durations import spell


@dataclass(frozen=True)
class Change:
    product: str
    measure: str
    kind: ChangeKind
    old: str  # such as "pass 3 of 3"
    new: str
    reason: str  # for the new verdict

    def __str__(self) -> str:
        return f"{self.product}, {self.measure}: {self.old} -> {self.new}. {self.reason}".strip()


@dataclass(frozen=True)
class Difference:
    product: str
    what: str  # such as "version"
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.product}, {self.what}: {self.old} -> {self.new}"


@dataclass(frozen=True)
class Compared:
    old: Scored
    new: Scored
    obstacles: Sequence[str]  # why the runs are not comparable; then there are no changes
    differences: Sequence[Difference]
    changes: Sequence[Change] = ()  # one for each product and measure, the unchanged too
    shortfalls: Sequence[str] = ()  # what is incomplete in either run
    notes: Sequence[str] = ()
    # The old and the new tally behind each change.
    behind: dict[Change, tuple[Tally | None, Tally | None]] = field(default_factory=dict)
    losses: Sequence[str] = ()  # the owner's entries that went in either run

    @property
    def quiet(self) -> bool:
        """Whether the new run shows just what the old one did."""
        moved = any(change.kind != "unchanged" for change in self.changes)
        return not (moved or self.obstacles or self.differences or self.shortfalls)


def compare_runs(old: Scored, new: Scored) -> Compared:
    before, after = old.record.histories, new.record.histories
    shared = [name for name in after if name in before]
    unlike = [found for name in shared for found in _differences(before[name], after[name])]
    obstacles = _unlike_conditions(old.record.frozen, new.record.frozen)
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
    was, now = (tally([s for s in run.scores if not s.recheck]) for run in (old, new))
    pairs = {key: (was.get(key), now.get(key)) for key in {**now, **was}}
    behind = {_change(*key, *pair): pair for key, pair in pairs.items()}
    shortfalls = [
        f"In the {which} run, {why}"
        for which, histories in (("old", [before[n] for n in shared]), ("new", after.values()))
        for why in filter(None, map(shortfall, histories))
    ]
    notes = list(_notes(old.record, new.record))
    return Compared(old, new, (), unlike, list(behind), shortfalls, notes, behind, lost)


def _change(product: str, measure: str, old: Tally | None, new: Tally | None) -> Change:
    was, now = (wording.result(each) if each else "not in the run" for each in (old, new))
    reason = new.worst.finding.reason if new else ""
    return Change(product, measure, classify(old, new), was, now, reason)


def _unlike_conditions(old: Frozen, new: Frozen) -> list[str]:
    """One sentence for each part that keeps the runs from being compared."""
    before, after = old.conditions(), new.conditions()
    return [
        f"The {part} differ{_detail(part, before.get(part), after.get(part))}."
        for part in {**before, **after}
        if before.get(part) != after.get(part)
    ]


def _detail(part: str, old: object, new: object) -> str:
    if isinstance(old, dict) and isinstance(new, dict):
        return f": {', '.join(key for key in {**old, **new} if old.get(key) != new.get(key))}"
    if part == "intervals" and isinstance(old, list) and isinstance(new, list):
        return f": {_waits(old)} in the old run, and {_waits(new)} in the new"
    return ""


def _waits(seconds: list[float]) -> str:
    spelled = [f"{each:g}s" if each < 60 else spell(each) for each in seconds]
    if len(set(spelled)) == 1 < len(spelled):
        return f"{len(spelled)} waits of {spelled[0]}"
    return " + ".join(spelled) or "no wait"


def _differences(old: History, new: History) -> Iterator[Difference]:
    before, after = Configuration.of(old).labelled(), Configuration.of(new).labelled()
    for what in {**before, **after}:
        was, now = before.get(what) or "unknown", after.get(what) or "unknown"
        if was != now:
            yield Difference(new.product.name, what, was, now)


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
