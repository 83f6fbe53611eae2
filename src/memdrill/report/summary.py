"""What the report needs of a scored run. It keeps no events, so that hundreds fit in memory."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path

from memdrill.record import events as ev
from memdrill.record.configuration import Configuration
from memdrill.record.reading import Record
from memdrill.report import disclosure, guided, table, wording
from memdrill.report.conclusions import conclusions, endings
from memdrill.report.failures import Failure, describe_failure
from memdrill.report.notes import Note, losses_of, notes_on
from memdrill.report.searches import SearchText, searches_of
from memdrill.results.account_state import RunState, state_of
from memdrill.results.consistency import Tally, tally
from memdrill.results.rounds import Round, round_of
from memdrill.results.scores import Score
from memdrill.results.searches import read_searches
from memdrill.spec.conditions import BOUNDARY_NAMES
from memdrill.spec.driver import Verified
from memdrill.spec.measures import Measure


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
    setup: Configuration
    identity: str
    version_origin: str | None
    model_origin: str | None
    scripted: bool
    guided: bool
    gap: str | None  # such as "same conversation, 20 messages later"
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
    rounds: dict[str, Round]
    endings: list[str]
    conclusions: list[str]
    searches: list[SearchText]
    rows: list[dict[str, object]] = field(repr=False)

    def date_of(self, measure: str) -> date:
        """The day on which the run began, or that of the recheck that scored this measure."""
        rechecked = [score.date for score in self.tallies[measure].scores if score.recheck]
        return max(rechecked, default=self.run.created.date())


def summarize(record: Record, scores: Sequence[Score]) -> list[ProductSummary]:
    frozen, protocol = record.frozen, record.frozen.protocol
    steps = wording.listed(f"“{step.title}”" for step in protocol.steps)
    run = RunSummary(
        id=frozen.id,
        folder=record.folder,
        hash=record.hash,
        created=frozen.created,
        protocol=protocol.name,
        about=protocol.about or f"The drill went through {steps}.",
        repeats=frozen.repeats,
        together=frozen.together,
        measures=record.measures,
        conditions={part: _digest(value) for part, value in frozen.conditions().items()},
        intervals=list(protocol.waits(frozen.interval).values()),
        boundary=BOUNDARY_NAMES[protocol.boundary] if protocol.boundary else None,
        rules=protocol.accept.model_dump() if protocol.accept else {},
    )
    return [
        _product(run, record, name, [score for score in scores if score.product == name])
        for name in record.histories
    ]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


def _product(run: RunSummary, record: Record, name: str, scores: Sequence[Score]) -> ProductSummary:
    history = record.histories[name]
    rechecks = [each.histories[name] for each in record.rechecks.values() if name in each.histories]
    driver, setup = history.product.driver, Configuration.of(history)
    tallies = {measure: each for (_, measure), each in tally(scores).items()}
    return ProductSummary(
        run=run,
        number=list(record.histories).index(name) + 1,
        name=name,
        setup=setup,
        identity=disclosure.identity(history, setup),
        version_origin=disclosure.version_origin(history, setup),
        model_origin=disclosure.model_origin(history, setup),
        scripted=disclosure.is_scripted(history, setup),
        guided=guided.at_all(history),
        gap=history.product.boundary,
        dates=sorted({event.time.date() for event in history.events} or {run.created.date()}),
        driver=driver.title or driver.name,
        driver_description=disclosure.describe_driver(history),
        verified=driver.verified,
        waits=[event.seconds for event in history.all(ev.Waited)],
        state=state_of(history),
        losses=losses_of(history, *rechecks),
        notes=notes_on(history, rechecks, scores),
        tallies={measure: each.without_evidence() for measure, each in tallies.items()},
        failures={
            measure: describe_failure(record, each)
            for measure, each in tallies.items()
            if each.failures and not each.measure.neutral
        },
        rounds={m: found for m, each in tallies.items() if (found := round_of(history, each))},
        endings=list(endings(scores)),
        conclusions=conclusions(history, scores),
        searches=searches_of(history, read_searches(record)),
        rows=table.rows(scores, record.histories),
    )
