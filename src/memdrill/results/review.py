"""Which of a run's replies and scores await a ruling, and storing the rulings as they are given."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from memdrill.errors import InputError
from memdrill.graders.grades import Grade, ValueGrade
from memdrill.graders.judge import Judge
from memdrill.graders.questions import Question
from memdrill.graders.reviewed import grader_for
from memdrill.graders.rulings import Ruling, ScoreRuling, add_ruling
from memdrill.measures.verdicts import Verdict
from memdrill.record import events as ev
from memdrill.record.reading import Record
from memdrill.results.score_rulings import ScoreRulings
from memdrill.results.scores import Score, score_product
from memdrill.spec.model import suggestion

_Wanted = Callable[[Score, Grade], bool]


@dataclass(frozen=True)
class Scope:
    product: str | None = None
    repeat: int | None = None
    measure: str | None = None


class Review:
    def __init__(self, record: Record, scope: Scope) -> None:
        self._record, self._scope = record, scope
        self._grader = grader_for(record)
        self._overruled = ScoreRulings(record.folder)
        self.stored = 0
        scores = [s for h in record.histories.values() for s in score_product(h, self._grader)]
        for option in ("product", "repeat", "measure"):
            given = getattr(scope, option)
            known = dict.fromkeys(str(getattr(score, option)) for score in scores)
            if given is not None and str(given) not in known:
                hint = suggestion(str(given), known)
                raise InputError(f"--{option}: this run has no {option} `{given}`. {hint}")

    def scores(self) -> Iterator[Score]:
        """The scores in scope, with memdrill's own verdicts."""
        for name in self._products():
            yield from self._scores_of(name)

    def without_replies(self, *, decided: bool = False) -> Iterator[Score]:
        """The unscorable scores that rest on no reply, or with `decided` all that do."""
        for score in self.scores():
            if not any(citation.grade for citation in score.finding.citations):
                undecided = score.finding.verdict == "unscorable" and not self._ruling(score)
                if decided or undecided:
                    yield score

    def questions(self, *, decided: bool = False) -> Iterator[tuple[Question, Grade]]:
        """Each question that keeps a score undecided, or with `decided` every one."""
        return self._questions(lambda score, grade: decided or self._awaits(score, grade))

    def follow_ups(self, question: Question) -> list[ev.FollowUp]:
        product, *place = question.case.turn or ("", 0, 0)
        sent = self._record.histories[product].all(ev.FollowUp)
        return [event for event in sent if [event.repeat, event.action] == place]

    def reason_now(self, score: Score) -> str:
        """The verdict that stands, which may be a person's, and its reason."""
        where = score.product, score.repeat, score.measure
        finding, _ = self._overruled.apply(*where, score.finding)
        return f"{finding.verdict}. {finding.reason}"

    def consult(self, judge: Judge, *, fails: bool = False) -> None:
        """Put undecided replies to the judge, and with `fails` those failed by rules alone."""
        for question, grade in self.questions():
            if grade.by == "grader" and (ruling := judge.rule(question, grade)):
                self.store(ruling)
        for question, grade in self._questions(_fails_by_rules_alone) if fails else ():
            if ruling := judge.rule(question, grade):
                self.store(ruling.model_copy(update={"second_reading": True}))

    def store(self, ruling: Ruling) -> None:
        add_ruling(self._record.folder, ruling)
        self._grader.add(ruling)
        self.stored += 1

    def overrule(self, score: Score, verdict: Verdict, why: str) -> None:
        ruling = ScoreRuling(
            product=score.product,
            repeat=score.repeat,
            measure=score.measure,
            verdict=verdict,
            why=why,
            replaced=score.finding.verdict,
        )
        add_ruling(self._record.folder, ruling)
        self._overruled = ScoreRulings(self._record.folder)
        self.stored += 1

    def _products(self) -> list[str]:
        return [name for name in self._record.histories if self._scope.product in (None, name)]

    def _scores_of(self, product: str) -> list[Score]:
        return [
            score
            for score in score_product(self._record.histories[product], self._grader)
            if self._scope.repeat in (None, score.repeat)
            and self._scope.measure in (None, score.measure)
        ]

    def _ruling(self, score: Score) -> ScoreRuling | None:
        return self._overruled.apply(score.product, score.repeat, score.measure, score.finding)[1]

    def _questions(self, wanted: _Wanted) -> Iterator[tuple[Question, Grade]]:
        """Each wanted question once, in the order of the run.

        The product is scored again after each ruling, since one answer can raise the next
        question: a source is asked about only once the value has come back.
        """
        seen: set[str] = set()
        for name in self._products():
            stored = -1
            while stored != self.stored:
                stored = self.stored
                for question, grade in self._cited(name, wanted):
                    if question.key not in seen:
                        seen.add(question.key)
                        yield question, grade
                        if stored != self.stored:
                            break

    def _cited(self, product: str, wanted: _Wanted) -> list[tuple[Question, Grade]]:
        self._grader.asked.clear()
        cited = {
            id(citation.grade)
            for score in self._scores_of(product)
            for citation in score.finding.citations
            if citation.grade and wanted(score, citation.grade)
        }
        found = [
            (q, grade) for q, grade in self._grader.asked if id(grade) in cited and q.case.turn
        ]
        return sorted(found, key=lambda pair: pair[0].case.turn or ())

    def _awaits(self, score: Score, grade: Grade) -> bool:
        """Whether a ruling on this grade could decide the score."""
        if grade.by == "person" or self._ruling(score):
            return False
        unsettled = any(c.unsettled and c.grade is grade for c in score.finding.citations)
        unclear = score.finding.verdict == "unscorable" and grade.answer == "unclear"
        return unclear or (unsettled and grade.by == "grader")


def _fails_by_rules_alone(score: Score, grade: Grade) -> bool:
    if score.finding.verdict != "fail" or grade.by != "grader":
        return False
    if isinstance(grade, ValueGrade) and grade.mechanical:
        return False
    return not _has_follow_up(score, grade, clear=True)


def _has_follow_up(score: Score, grade: Grade, *, clear: bool = False) -> bool:
    """Whether the score cites a follow-up to the graded reply; with `clear`, one that was read."""
    citations = score.finding.citations
    actions = {citation.event.action for citation in citations if citation.grade is grade}
    return any(
        isinstance(citation.event, ev.FollowUp)
        and citation.event.action in actions
        and not (clear and citation.grade and citation.grade.answer == "unclear")
        for citation in citations
    )
