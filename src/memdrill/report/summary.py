"""A scored run as the report needs it. It keeps no events, so that hundreds fit in memory."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path

from memdrill.record import events as ev
from memdrill.record.configuration import Configuration
from memdrill.record.history import History
from memdrill.record.reading import Record
from memdrill.report import disclosure, wording
from memdrill.report.failures import Failure, describe_failure
from memdrill.report.notes import Note, RunState, losses_of, notes_on, state_of
from memdrill.report.searches import SearchText, searches_of
from memdrill.report.table import row
from memdrill.report.timing import recheck_advice
from memdrill.report.undecided import SharedReason, undecided_reasons
from memdrill.results.conclusions import conclusions, headline
from memdrill.results.consistency import Tally, is_extra_leak, tally
from memdrill.results.scores import Score
from memdrill.results.searches import ExportSearch, read_searches
from memdrill.spec.conditions import BOUNDARY_NAMES
from memdrill.spec.driver import Verified
from memdrill.spec.measures import Measure
from memdrill.spec.protocol import Protocol, Wait


@dataclass(frozen=True)
class RunSummary:
    id: str
    folder: Path
    hash: str
    created: datetime
    protocol: str
    about: str
    repeats: int
    together: int
    measures: dict[str, Measure]  # by name, in the protocol's order
    conditions: dict[str, str]  # a digest of each part of `Frozen.conditions()`
    intervals: list[float]  # as planned
    boundary: str | None
    rules: dict[str, bool]  # the acceptance rules


@dataclass(frozen=True)
class ProductSummary:
    """One product in one run."""

    run: RunSummary
    number: int  # its place in the plan, from 1
    name: str
    version: str | None
    model: str | None
    stated: list[str]  # those of `version` and `model` that the plan states
    version_origin: str | None
    model_origin: str | None
    note: str | None
    dates: list[date]
    driver: str
    driver_description: str
    verified: Verified
    waits: list[float]  # as they really were
    state: RunState
    losses: list[str]
    notes: list[Note]
    tallies: dict[str, Tally]
    failures: dict[str, Failure]
    undecided: dict[str, list[SharedReason]]  # by measure
    headline: str  # the drill's own finding, if it has one
    conclusions: list[str]
    searches: list[SearchText]
    rows: list[dict[str, object]] = field(repr=False)

    @property
    def clean(self) -> list[str]:
        """The measures that passed in every repeat."""
        return [
            name
            for name, cell in self.tallies.items()
            if cell.passes == cell.verdicts.total() and not (cell.failures or cell.neutral)
        ]


def summarize(record: Record, scores: Sequence[Score]) -> list[ProductSummary]:
    frozen, protocol = record.frozen, record.frozen.protocol
    run = RunSummary(
        id=frozen.id,
        folder=record.folder,
        hash=record.hash,
        created=frozen.created,
        protocol=protocol.name,
        about=protocol.about or _about(protocol),
        repeats=frozen.repeats,
        together=frozen.together,
        measures=record.measures,
        conditions={part: _digest(value) for part, value in frozen.conditions().items()},
        intervals=[frozen.seconds(a) for a in protocol.actions if isinstance(a, Wait)],
        boundary=BOUNDARY_NAMES[protocol.boundary] if protocol.boundary else None,
        rules=protocol.accept.model_dump() if protocol.accept else {},
    )
    searches = read_searches(record)
    return [
        _product(run, number, record, name, [s for s in scores if s.product == name], searches)
        for number, name in enumerate(record.histories, 1)
    ]


def _about(protocol: Protocol) -> str:
    steps = wording.listed(f"“{step.title}”" for step in protocol.steps)
    return (
        "The drill told each product an invented, harmless fact, and looked at what it remembered. "
        f"Its {'steps were' if len(protocol.steps) > 1 else 'one step was'} {steps}. "
        "What each answer had to show was fixed beforehand."
    )


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


def _product(
    run: RunSummary,
    number: int,
    record: Record,
    name: str,
    scores: Sequence[Score],
    searches: list[ExportSearch],
) -> ProductSummary:
    history = record.histories[name]
    rechecks = [each.histories[name] for each in record.rechecks.values() if name in each.histories]
    driver, setup = history.product.driver, Configuration.of(history)
    stated = {"version": setup.version_stated, "model": setup.model_stated}
    return ProductSummary(
        run=run,
        number=number,
        name=history.product.name,
        version=setup.version,
        model=setup.model,
        stated=[part for part, is_stated in stated.items() if is_stated],
        version_origin=disclosure.version_origin(history, setup),
        model_origin=disclosure.model_origin(history, setup),
        note=setup.note,
        dates=sorted({event.time.date() for event in history.events} or {run.created.date()}),
        driver=driver.title or driver.name,
        driver_description=disclosure.describe_driver(history),
        verified=driver.verified,
        waits=[event.seconds for event in history.all(ev.Waited)],
        state=state_of(history),
        losses=losses_of(history, *rechecks),
        notes=[
            *notes_on(history),
            *_extra_repeat(scores),
            *_rulings(scores),
            *_rechecks(history, rechecks, scores),
        ],
        tallies={measure: cell for (_, measure), cell in tally(scores).items()},
        failures=_failures(record, scores),
        undecided=undecided_reasons(scores),
        headline=headline(scores),
        conclusions=conclusions(history, scores),
        searches=searches_of(history, searches),
        rows=[row(score, history) for score in scores],
    )


def _failures(record: Record, scores: Sequence[Score]) -> dict[str, Failure]:
    failed: dict[str, list[Score]] = {}
    for score in scores:
        counts = score.counts or is_extra_leak(score)
        if counts and score.finding.verdict == "fail" and not score.definition.neutral:
            failed.setdefault(score.measure, []).append(score)
    return {measure: describe_failure(record, each) for measure, each in failed.items()}


def _rechecks(run: History, rechecks: Sequence[History], scores: Sequence[Score]) -> Iterator[Note]:
    """What each recheck met and left, and when another would settle a score."""
    for history in rechecks:
        setup, day = Configuration.of(history), history.frozen.created.date()
        met = f"version {setup.version or 'unknown'}, model {setup.model or 'unknown'}"
        ending = "" if history.finished else " It has not finished."
        if history.identified or ending:
            yield Note(
                None, " ".join([f"Rechecked on {day}: {met}.{ending}", *history.outstanding])
            )
    if advice := recheck_advice(run, scores):
        yield Note(None, advice)


def _extra_repeat(scores: Sequence[Score]) -> Iterator[Note]:
    for score in scores:
        measure = score.definition
        if score.extra and measure.extra_repeat:
            verdict = wording.verdict_word(score.finding.verdict, measure.neutral)
            tried = f"An extra repeat tried “{measure.title}” with a fresh fact."
            yield Note(None, f"{tried} Its verdict: {verdict}.")


def _rulings(scores: Sequence[Score]) -> Iterator[Note]:
    """Each verdict that a person or a judge had a hand in."""
    for score in scores:
        where = f"“{score.definition.title}”, repeat {score.repeat}"
        if score.ruling:
            yield Note("ruled by a person", f"{where}: {score.finding.reason}")
        for grade in (cited.grade for cited in score.finding.citations):
            if grade and grade.graded:
                label = "ruled by a person" if grade.by == "person" else "read by a judge"
                yield Note(label, f"{where}, on one reply: {grade.reason}")
