"""One cell of the table: the result that stands for a measure on a product, and how it changed."""

from collections.abc import Hashable, Sequence
from datetime import date

from memdrill.report import wording
from memdrill.report.failures import leak_sources
from memdrill.report.summary import ProductSummary
from memdrill.results.changes import classify
from memdrill.results.rounds import AskedFact
from memdrill.results.trends import pool, trend
from memdrill.text.words import counted

_OLD_AFTER = 30  # days
_NO_VERDICT = "no verdict: none failed, but the evidence decided too few repeats, or none"
# By tone: the sign, and what it means beside a count.
SIGNS = {
    "pass": ("✓", "passed in that many repeats, and failed in none"),
    "fail": ("✕", "failed in that many repeats"),
    "mixed": ("±", "passed in that many repeats, and failed in some"),
    "inconclusive": ("?", _NO_VERDICT),
    "unscorable": ("?", _NO_VERDICT),
    "neutral": ("○", "happened in that many repeats, which is neither good nor bad"),
    "untested": ("–", "untested: the step did not run, or what it needs did not hold"),
}
KEPT = "it still gave that many of the facts that it was told; each fact is one repeat"
MARKS = {
    "old": f"over {_OLD_AFTER} days old, or the product has had a later run or version",
    "few": "too few repeats to be called consistent",
    "scripted": "a scripted model answered, which shows what the product permits",
    "guided": "a person did the steps and pasted the replies",
}


class Cell:
    def __init__(
        self, name: str, runs: Sequence[ProductSummary], newest: ProductSummary, today: date
    ) -> None:
        """`runs` are the product's in one drill, oldest first. `newest` is its last in any."""
        self.name, self._newest, self._today = name, newest, today
        self.runs = sorted((r for r in runs if name in r.tallies), key=lambda r: r.date_of(name))
        self._trend = trend([run.tallies[name] for run in self.runs])
        self.result = self.runs[self._trend.shown]
        self.tally, self.date = self.result.tallies[name], self.result.date_of(name)
        self.measure, self.failure = self.tally.measure, self.result.failures.get(name)
        self.tone = wording.tone(wording.verdict_of(self.tally), self.measure.neutral)
        self.round = self.result.rounds.get(name) if self.tally.decided else None
        self.sign, self.text = SIGNS[self.tone][0], wording.result(self.tally, self.age)

    @property
    def age(self) -> str:
        """How long after the teaching, or the deletion, a later question came."""
        if self.round and self.round.age is not None:
            return f"after {wording.duration(self.round.age)}"
        return wording.age(self.tally)

    @property
    def lost(self) -> str:
        """For a count of facts, which ones went, and whether the memory list has them."""
        facts = self.round.facts if self.round else []
        places = [n for n, fact in enumerate(facts) if fact.verdict == "fail"]
        if not places:
            return ""
        size = len(places)
        which = {
            tuple(range(len(facts) - size, len(facts))): f"the {size} newest",
            tuple(range(size)): "them all" if size == len(facts) else f"the {size} oldest",
        }.get(tuple(places), f"{size}, which are neither just the oldest nor just the newest")
        return f"It lost {which}.{_in_list([facts[n] for n in places])}"

    @property
    def count(self) -> str:
        """`3/3`. With nothing decided there is no count, since `0/3` would read as a failure."""
        if not self.tally.decided:
            return "" if self.tone == "untested" else "undecided"
        if self.round:
            return f"kept {self.tally.passes}/{len(self.tally.scores)}"
        hits = self.tally.failures if self.tone == "fail" else self.tally.passes
        return f"{hits}/{len(self.tally.scores)}"

    @property
    def day(self) -> str:
        return wording.day(self.date, self._today, "%b")

    @property
    def marks(self) -> list[str]:
        aged = (self._today - self.date).days > _OLD_AFTER
        replaced = self.result is not self.runs[-1] or _differences(self.result, self._newest)
        holds = {
            "old": aged or replaced,
            "few": self.tally.consistency == "too few repeats" and self.tally.conclusive,
            "scripted": self.result.scripted,
            "guided": self.result.guided,
        }
        return [mark for mark in MARKS if holds[mark] and self.tally.decided]

    @property
    def tag(self) -> str:
        """A few words beside the count: its age, what is undecided, and whether it changed."""
        said = [self.age, wording.remainder(self.tally), "changed" if self.change else ""]
        return ", ".join(filter(None, said))

    def aside(self, common_date: date, common_marks: Sequence[str]) -> str:
        """Its marks, date and tag, except what the head of its column says."""
        own = [mark for mark in self.marks if mark not in common_marks]
        return ", ".join(filter(None, [*own, self.day * (self.date != common_date), self.tag]))

    @property
    def description(self) -> str:
        """The whole cell in words."""
        said = filter(None, [self.text, self.result.gap, str(self.date), *self.marks, self.change])
        return f"{self.result.name}, {self.measure.title}: {', '.join(said)}."

    @property
    def remarks(self) -> str:
        """The bound, which facts were lost, and where any leak came from."""
        said = [self.lost, wording.certainty(self.tally), leak_sources(self.tally)]
        return " ".join(filter(None, said))

    @property
    def pooled(self) -> str:
        """The count over all the runs that are like this one. Empty unless they all agree."""
        key = pool_key(self.result)
        alike = [run.tallies[self.name] for run in self.runs if pool_key(run) == key]
        whole = pool(alike)
        agree = len({each.verdict for each in alike if each.decided}) == 1
        if self.round or not agree or len(whole.scores) == len(self.tally.scores):
            return ""
        runs = f"Over the {len(alike)} runs with this version, model and conditions"
        return f"{runs}: {wording.result(whole)}. {wording.certainty(whole)}"

    @property
    def change(self) -> str:
        """How the result changed over the runs. Empty if it did not."""
        streak, before = self._trend.streak, self._trend.before
        if before is None or self.measure.neutral or self.tally.counts_facts:
            return self._shift()
        if not self.tally.failures:
            return f"last failed on {self._day(before)}, clean for {counted(len(streak), 'run')}"
        failed = [n for n in self._trend.conclusive if self.runs[n].tallies[self.name].failures]
        cause = _cause(self.runs[before], self.runs[streak[0]])
        if failed == streak:
            return f"began failing on {self._day(streak[0])}{cause}"
        share = f"{len(failed)} of {len(self._trend.conclusive)} runs"
        return f"began failing again on {self._day(streak[0])}{cause}, and has failed in {share}"

    def _shift(self) -> str:
        """A rate that moved by more than chance since the run before, or the version before."""
        earlier = self._trend.conclusive[:-1]
        unlike = [n for n in earlier if _cause(self.runs[n], self.result)]
        for n in (*earlier[-1:], *unlike[-1:]):
            was, cause = self.runs[n].tallies[self.name], _cause(self.runs[n], self.result)
            if classify(was, self.tally) in ("regression", "improvement"):
                then = f"“{wording.result(was)}” on {self._day(n)}"
                now = f"“{wording.result(self.tally)}” on {self._day(self._trend.shown)}"
                return f"went from {then} to {now}{cause}"
        return ""

    @property
    def passed_over(self) -> str:
        """Why the latest run is not the one that is shown. Empty if it is."""
        if self.result is self.runs[-1]:
            return ""
        latest, shown = self._day(-1), self._day(self._trend.shown)
        state = self.runs[-1].state
        why = "" if state == "finished" else f" ({state})"
        return f"not settled by the run of {latest}{why}, so the table shows the run of {shown}"

    def _day(self, run: int) -> str:
        return wording.day(self.runs[run].date_of(self.name), self._today)


def _in_list(lost: Sequence[AskedFact]) -> str:
    if any(fact.listed is None for fact in lost):
        return ""
    if listed := sum(bool(fact.listed) for fact in lost):
        return f" {counted(listed, 'of those is', 'of those are')} still in the list of memories."
    gone = "left" if all(fact.once_listed for fact in lost) else "is not in"
    return f" What it lost {gone} the list of memories."


def pool_key(result: ProductSummary) -> Hashable:
    """Runs of one product may be counted together only where this agrees."""
    # A product that changed during a run has no one version, so that run stands alone.
    alone = result.run.hash if result.state == "voided" else None
    setup, conditions = result.setup, frozenset(result.run.conditions.items())
    return setup.version, setup.model, result.scripted, result.gap, conditions, alone


def _differences(old: ProductSummary, new: ProductSummary) -> list[str]:
    """The new version and model, where they differ. One that was not read is no change."""
    parts = {
        "version": (old.setup.version, new.setup.version),
        "model": (old.setup.model, new.setup.model),
    }
    return [f"{part} {now}" for part, (was, now) in parts.items() if was and now and was != now]


def _cause(old: ProductSummary, new: ProductSummary) -> str:
    changed = _differences(old, new)
    changed += ["other test conditions"] if old.run.conditions != new.run.conditions else []
    return f", with {wording.listed(changed)}" if changed else ""
