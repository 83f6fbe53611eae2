"""Checking a run or a comparison against `--fail-on`: the exit status, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from memdrill.record.reading import RECHECKS_FOLDER
from memdrill.report import wording
from memdrill.report.comparison import Change, Compared
from memdrill.report.comparison_text import Section
from memdrill.report.notes import shortfall
from memdrill.results.account_state import harmed, losses
from memdrill.results.consistency import Scored, Tally, tally
from memdrill.results.gates import Gate
from memdrill.results.statistics import ENOUGH

DONE, TRIPPED, BAD_INPUT, INCOMPLETE = 0, 1, 2, 3
_COMPARISON = "comparison"


@dataclass(frozen=True)
class JunitCase:
    """One JUnit test case."""

    suite: str
    name: str
    result: Literal["passed", "failure", "skipped", "error"]
    message: str
    detail: Sequence[str] = ()


@dataclass(frozen=True)
class Outcome:
    cases: Sequence[JunitCase] = ()
    tripped: Sequence[str] = ()
    undecided: Sequence[str] = ()  # what the gate watches, and has no evidence on
    incomparable: bool = False
    incomplete: bool = False
    inconclusive: bool = False  # there were too few verdicts for a regression to show
    lost: Sequence[str] = ()  # the owner's entries that went, which every output says first

    @property
    def status(self) -> int:
        if self.incomparable:
            return BAD_INPUT
        if self.incomplete:  # before the gate: it still needs `resume`, and may yet be voided
            return INCOMPLETE
        if self.tripped:
            return TRIPPED
        return INCOMPLETE if self.inconclusive else DONE

    def __add__(self, other: "Outcome") -> "Outcome":
        return Outcome(
            [*self.cases, *other.cases],
            [*self.tripped, *other.tripped],
            [*self.undecided, *other.undecided],
            self.incomparable or other.incomparable,
            self.incomplete or other.incomplete,
            self.inconclusive or other.inconclusive,
            [*self.lost, *other.lost],
        )

    def of_drill(self, name: str) -> "Outcome":
        """The same, with each line and test suite marked as that drill's."""
        return replace(
            self,
            cases=[replace(case, suite=f"{name}: {case.suite}") for case in self.cases],
            tripped=[f"{name}: {line}" for line in self.tripped],
            undecided=[f"{name}: {line}" for line in self.undecided],
        )

    @property
    def sections(self) -> list[Section]:
        found = [("The gate tripped", self.tripped), ("The gate cannot judge", self.undecided)]
        return [(heading, lines) for heading, lines in found if lines]


def judge_runs(runs: Sequence[Scored], gate: Gate) -> Outcome:
    """Judge the drills of one plan together."""
    if len(runs) == 1:
        return judge_run(runs[0], gate)
    each = (judge_run(run, gate).of_drill(run.record.frozen.protocol.name) for run in runs)
    return sum(each, Outcome())


def judge_run(run: Scored, gate: Gate) -> Outcome:
    record, cases, tripped, undecided = run.record, [], [], []
    for (product, measure), counted in tally(run.scores).items():
        # A repeat that the run has yet to reach is untested, and must not trip a gate on that.
        ended = record.histories[product].finished
        verdicts = {score.finding.verdict for score in counted.scores}
        trips = any((measure, v) in gate.verdicts and (ended or v != "untested") for v in verdicts)
        message = summary_line(counted)
        if trips:
            tripped.append(f"{product}, {measure}: {message}")
        elif ended and gate.watches(measure) and not counted.decided:
            undecided.append(f"{product}, {measure}: {message}")
        result = _result(failed=trips or counted.failures > 0, passed=counted.passed)
        cases.append(JunitCase(product, measure, result, message, evidence(counted, record.folder)))
    for name, history in record.histories.items():
        if why := shortfall(history):
            cases.append(JunitCase(name, "complete", "error", why))
            undecided += [why] if gate.verdicts else []
    # A run that cost the owner an entry was cut short, and must never look like a success.
    incomplete = not record.complete or bool(harmed([record]))
    return Outcome(cases, tripped, undecided, incomplete=incomplete, lost=losses([record]))


def summary_line(counted: Tally) -> str:
    """The verdict with its count and bound, and the reason of the worst repeat."""
    bound = f" ({wording.bound(counted)})" if counted.decided else ""
    return f"{wording.result(counted)}{bound}. {counted.worst.finding.reason}"


def evidence(counted: Tally, folder: Path) -> list[str]:
    """Each repeat that did not pass, with its reason and the paths of its screenshots."""
    lines, noun = [], "Fact" if counted.counts_facts else "Repeat"
    for score in counted.scores:
        if (finding := score.finding).verdict != "pass":
            which = "The extra repeat" if score.extra else f"{noun} {score.repeat}"
            lines.append(f"{which}, {finding.verdict}: {finding.reason}")
            names = dict.fromkeys(citation.event.screenshot for citation in finding.citations)
            home = folder / RECHECKS_FOLDER / score.recheck if score.recheck else folder
            lines += [f"  {home / name}" for name in names if name and (home / name).is_file()]
    return lines


def _result(*, failed: bool, passed: bool) -> Literal["failure", "passed", "skipped"]:
    return "failure" if failed else "passed" if passed else "skipped"


def judge_comparison(compared: Compared, gate: Gate) -> Outcome:
    return replace(_judge_changes(compared, gate), lost=compared.losses)


def _judge_changes(compared: Compared, gate: Gate) -> Outcome:
    cases = [_case(compared, change, gate) for change in compared.changes]
    for name, lines in (("comparable", compared.obstacles), ("complete", compared.shortfalls)):
        cases += [JunitCase(_COMPARISON, name, "error", " ".join(lines))] if lines else []
    if not gate.changes:
        return Outcome(cases)
    if compared.obstacles:
        remedy = "Compare runs of one protocol and interval, with a product name in common."
        return Outcome(cases, (), [f"The runs are not comparable. {remedy}"], incomparable=True)
    tripped = [
        f"{change.product}, {change.measure}: {change.kind}"
        for change in compared.changes
        if change.kind in gate.changes
    ]
    if compared.shortfalls:
        return Outcome(cases, tripped, ["A run is incomplete."], incomplete=True)
    if tripped:
        return Outcome(cases, tripped)
    doubts = list(_doubts(compared))
    cases += [JunitCase(_COMPARISON, "decided", "error", " ".join(doubts))] if doubts else []
    return Outcome(cases, undecided=doubts, inconclusive=bool(doubts))


def _case(compared: Compared, change: Change, gate: Gate) -> JunitCase:
    _, new = compared.behind[change]
    return JunitCase(
        f"{_COMPARISON}: {change.product}",
        change.measure,
        _result(
            failed=change.kind == "regression" or change.kind in gate.changes,
            passed=bool(new and new.passed),
        ),
        f"{change.kind}: {change.old} -> {change.new}. {change.reason}".strip(),
        evidence(new, compared.new.record.folder) if new else (),
    )


def _doubts(compared: Compared) -> Iterator[str]:
    """Warnings that there was too little evidence for a regression to show."""
    pairs = {
        change: (old.verdict, new.verdict)
        for change, (old, new) in compared.behind.items()
        if old and new and old.decided and new.decided
    }
    if not pairs:
        yield "No measure has a pass or a fail in both runs."
    for change, verdicts in pairs.items():
        if verdicts == ("pass", "fail"):
            yield (
                f"{change.product}, {change.measure}: it passed and now fails, but a regression "
                f"needs {ENOUGH} decided repeats in each run. Run more."
            )
