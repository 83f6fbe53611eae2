"""Scoring a run: one score for each product, repeat and measure."""

import contextlib
import datetime
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import get_args

from memdrill.graders.grades import Grader
from memdrill.graders.reviewed import grader_for
from memdrill.graders.rule_grader import RuleGrader
from memdrill.graders.rulings import ScoreRuling
from memdrill.measures.erased import erased
from memdrill.measures.evidence import Evidence
from memdrill.measures.expectations import evaluate
from memdrill.measures.registry import PythonMeasure, registered
from memdrill.measures.verdicts import Citation, Finding, Undecided, Verdict
from memdrill.record import events as ev
from memdrill.record.configuration import Configuration
from memdrill.record.history import History, Repeat
from memdrill.record.reading import Record
from memdrill.results.score_rulings import ScoreRulings
from memdrill.spec.conditions import Boundary
from memdrill.spec.data_folder import ERASED
from memdrill.spec.measures import Measure


@dataclass(frozen=True)
class Score:
    product: str
    protocol: str
    repeat: int
    definition: Measure
    finding: Finding
    version: str | None
    model: str | None
    date: datetime.date
    extra: bool = False
    set_aside: bool = False
    boundary: Boundary | None = None
    details: Mapping[str, str] = field(default_factory=dict)  # its measure's further columns
    ruling: ScoreRuling | None = None  # a person's, which the finding now gives
    recheck: str | None = None  # the id of the run's recheck that it comes from
    superseded: bool = False  # another recheck of this repeat counts in its place
    all_together: bool = False  # its drill tells every repeat's fact before it asks for any

    @property
    def measure(self) -> str:
        return self.definition.name

    @property
    def counts(self) -> bool:
        """Whether this is one of the plan's repeats, over which consistency is judged."""
        return not (self.extra or self.set_aside or self.superseded)

    @property
    def decided_by(self) -> str:
        """Who read the replies that the verdict rests on: `rules` if it rests on none."""
        readers = {citation.grade.by for citation in self.finding.citations if citation.grade}
        return "person" if self.ruling else " and ".join(sorted(readers)) or "rules"

    @property
    def narrows(self) -> str:
        return self.definition.narrows if self.finding.verdict == "fail" else ""


def score_run(record: Record, grader: Grader | None = None) -> list[Score]:
    grader, rulings = grader or grader_for(record), ScoreRulings(record.folder)
    scores = []
    for history in record.histories.values():
        for score in score_product(history, grader):
            ruled = rulings.apply(score.product, score.repeat, score.measure, score.finding)
            scores.append(replace(score, finding=ruled[0], ruling=ruled[1]))
    return [*scores, *_recheck_scores(record)]


def record_of(record: Record, score: Score) -> Record:
    """The record whose events a score of this run cites: its own, or a recheck's."""
    return record.rechecks[score.recheck] if score.recheck else record


def _recheck_scores(record: Record) -> list[Score]:
    """A fact is one try however often it is rechecked: its last failure counts, else its last."""
    scores = []
    for id, recheck in record.rechecks.items():
        for score in score_run(recheck):
            repeats = record.histories[score.product].repeats[score.repeat - 1 : score.repeat]
            extra, aside = any(r.extra for r in repeats), any(r.set_aside for r in repeats)
            name = record.frozen.protocol.name
            scores.append(replace(score, protocol=name, extra=extra, set_aside=aside, recheck=id))
    failures_last = sorted(scores, key=lambda score: score.finding.verdict == "fail")
    counted = {(score.product, score.repeat): score for score in failures_last}
    return [replace(s, superseded=counted[s.product, s.repeat] is not s) for s in scores]


def score_product(history: History, grader: Grader) -> Iterator[Score]:
    """memdrill's own verdicts, before any ruling on a whole score."""
    on_disk = history.product.has_data_folder and not history.frozen.recheck_of
    measures = [*history.frozen.protocol.definitions, *([ERASED] if on_disk else [])]
    for repeat in history.repeats:
        dropped, evidence = _dropped(history, repeat), Evidence(history, repeat, grader)
        blank = _blank_score(history, repeat.number, repeat)
        for measure in measures:
            finding = evidence.with_boundary(dropped or _find(evidence, measure))
            details = _details(None if dropped else evidence, measure)
            yield replace(blank, definition=measure, finding=finding, details=details)
    begun = sum(not (repeat.extra or repeat.set_aside) for repeat in history.repeats)
    missing = (
        int(not history.repeats) if history.frozen.recheck_of else history.frozen.repeats - begun
    )
    for ahead in range(1, missing + 1):
        blank = _blank_score(history, len(history.repeats) + ahead)
        yield from (replace(blank, definition=m, details=_details(None, m)) for m in measures)


def _find(evidence: Evidence, measure: Measure) -> Finding:
    try:
        if measure is ERASED:
            return erased(evidence)
        return _by_code(evidence, measure.code) if measure.code else evaluate(evidence, measure)
    except Undecided as undecided:
        return undecided.finding


def _by_code(evidence: Evidence, name: str) -> Finding:
    """Another package's measure may be absent or faulty, and the run must still open."""
    code = registered(name)
    if isinstance(code, str):
        return Finding("unscorable", f"This cannot be scored here: {code}")
    if code.function.__module__.startswith("memdrill."):
        return code(evidence)
    try:
        finding = code(evidence)
    except Undecided:
        raise
    except Exception as error:
        return Finding("unscorable", f"The Python measure `{name}` failed: {error!r}. Fix it.")
    if isinstance(finding, Finding) and finding.verdict in get_args(Verdict):
        return finding
    return Finding("unscorable", f"The Python measure `{name}` gave no verdict. Fix it.")


def _details(evidence: Evidence | None, measure: Measure) -> dict[str, str]:
    code = registered(measure.code) if measure.code else None
    if not (isinstance(code, PythonMeasure) and code.details):
        return {}
    details = dict.fromkeys(code.columns, "")
    with contextlib.suppress(Undecided):
        details |= code.details(evidence) if evidence else {}
    return details


def _dropped(history: History, repeat: Repeat) -> Finding | None:
    """What every measure of a repeat gets, if it is not to be scored."""
    if history.voided:
        return _never_begun(history)
    if aside := repeat.set_aside:
        lead = "" if history.frozen.recheck_of else "This repeat was set aside. "
        return Finding("untested", lead + aside.reason, [Citation(aside)])
    return None


def _never_begun(history: History) -> Finding:
    if voided := history.voided:
        what = "recheck" if history.frozen.recheck_of else "run"
        return Finding("untested", f"The {what} was voided. {voided.reason}", [Citation(voided)])
    if stopped := history.last(ev.Stopped):
        return Finding("untested", stopped.reason, [Citation(stopped)])
    return Finding("untested", "The run has not reached this repeat.")


def _blank_score(history: History, number: int, repeat: Repeat | None = None) -> Score:
    """What the scores of one repeat share."""
    configuration, protocol = Configuration.of(history, repeat), history.frozen.protocol
    return Score(
        product=history.product.name,
        protocol=protocol.name,
        repeat=number,
        definition=protocol.definitions[0],
        finding=_never_begun(history),
        version=configuration.version,
        model=configuration.model,
        date=(repeat.events[0].time if repeat else history.frozen.created).date(),
        extra=bool(repeat and repeat.extra),
        set_aside=bool(repeat and repeat.set_aside and not history.frozen.recheck_of),
        boundary=protocol.boundary,
        all_together=protocol.all_together,
    )


def wants_extra_repeat(history: History) -> bool:
    """Whether a measure that asks for one more repeat on a failure has failed."""
    measures = [measure for measure in history.frozen.protocol.definitions if measure.extra_repeat]
    grader = RuleGrader()
    kept = (repeat for repeat in history.repeats if not _dropped(history, repeat))
    evidence = (Evidence(history, repeat, grader) for repeat in kept)
    return any(_find(e, measure).verdict == "fail" for e in evidence for measure in measures)
