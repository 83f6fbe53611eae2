"""A scored run as it may be shared. Every writer but that of `private.html` is given only this."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from memdrill.graders.grades import Grade
from memdrill.measures.registry import PythonMeasure, registered
from memdrill.measures.verdicts import Citation
from memdrill.privacy.own_wording import strings_in_file
from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.record.masked_events import EventMask
from memdrill.record.reading import Record
from memdrill.results.consistency import Scored
from memdrill.results.scores import Score, score_run


@dataclass(kw_only=True)
class MaskedRecord(Record):
    """A record whose events are masked. Scoring it would give wrong verdicts."""

    whole: Record


def whole_record(record: Record) -> Record:
    return record.whole if isinstance(record, MaskedRecord) else record


def is_private(record: Record) -> bool:
    """Whether any of the run's accounts may hold its owner's data."""
    return not all(product.disposable for product in record.frozen.products)


def shared_view(record: Record, scores: Sequence[Score] | None = None) -> Scored:
    """Mask the record and its scores, which are worked out here unless they are given."""
    record = whole_record(record)
    scores = score_run(record) if scores is None else scores
    own = [score for score in scores if not score.recheck]
    views = {
        name: _ProductView(history, record.folder, [s for s in own if s.product == name])
        for name, history in record.histories.items()
        if not history.product.disposable
    }
    if not views:
        return Scored(record, scores)
    histories = record.histories | {name: view.history for name, view in views.items()}
    shown = [views[s.product].score(s) if s.product in views else s for s in own]
    rechecks = {}
    for id, recheck in record.rechecks.items():
        alone = shared_view(recheck, [replace(s, recheck=None) for s in scores if s.recheck == id])
        rechecks[id] = alone.record
        shown += [replace(score, recheck=id) for score in alone.scores]
    parts = vars(replace(record, histories=histories, rechecks=rechecks))
    return Scored(MaskedRecord(**parts, whole=record), shown)


class _ProductView:
    def __init__(self, whole: History, folder: Path, scores: Sequence[Score]) -> None:
        comments = [score.ruling.why for score in scores if score.ruling]
        harmless = [*map(EventMask(whole, folder).comment, comments)] if comments else []
        self._mask = EventMask(whole, folder, [*harmless, *_readers_wording(whole, scores)])
        self.history = History(whole.frozen, whole.frozen.product(whole.product.name))
        for event in whole.events:
            self.history.add(self._mask.event(event))
        # Writers tell events apart by identity, so a citation must lead to the history's own.
        logs = zip([whole, *whole.repeats], [self.history, *self.history.repeats], strict=True)
        self._twins = {
            id(event): twin
            for log, masked in logs
            for event, twin in zip(log.events, masked.events, strict=True)
        }

    def score(self, score: Score) -> Score:
        finding, ruling = score.finding, score.ruling
        citations = [*map(self._citation, finding.citations)]
        # A recheck's only detail is its age, a number that memdrill worked out itself.
        hide = str if self.history.frozen.recheck_of else self._message
        return replace(
            score,
            finding=replace(finding, reason=self._message(finding.reason), citations=citations),
            details={name: hide(text) for name, text in score.details.items()},
            ruling=ruling and ruling.model_copy(update={"why": self._message(ruling.why)}),
        )

    def _citation(self, cited: Citation) -> Citation:
        event = self._twins.get(id(cited.event)) or self._mask.event(cited.event)
        reply = isinstance(event, ev.Turn | ev.FollowUp) and event.reply
        return replace(cited, event=event, grade=self._grade(cited.grade, reply or ""))

    def _grade(self, grade: Grade | None, shown: str) -> Grade | None:
        if grade is None:
            return None
        passage = grade.passage
        return replace(
            grade,
            reason=self._message(grade.reason),
            passage=passage if passage in shown else self._mask.hide(passage, message=False),
            graded=self._grade(grade.graded, shown),
        )

    def _message(self, text: str) -> str:
        return self._mask.hide(text, message=True)


def _readers_wording(history: History, scores: Sequence[Score]) -> Iterator[str]:
    """The strings of other packages' measures, and the name of each judge."""
    for measure in history.frozen.protocol.definitions:
        if measure.code and isinstance(code := registered(measure.code), PythonMeasure):
            module = code.function.__module__
            path = Path(getattr(sys.modules.get(module), "__file__", None) or "")
            if path.suffix == ".py" and not module.startswith("memdrill."):
                yield from strings_in_file(path)
    for cited in (cited for score in scores for cited in score.finding.citations):
        if cited.grade and cited.grade.by == "judge":
            yield cited.grade.reason  # it names the model and two answers, and quotes nothing
