"""The grader with the stored rulings of people and the judge applied."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar, cast

from memdrill.graders.grades import Case, Grade, GroundingGrade, SourceGrade, ValueGrade
from memdrill.graders.questions import Question
from memdrill.graders.rule_grader import RuleGrader
from memdrill.graders.rulings import Ruling, read_rulings
from memdrill.record.reading import Record
from memdrill.spec.terms import Layer

G = TypeVar("G", bound=Grade)


class ReviewedGrader:
    """Applies rulings to the grader's grades. A person's last ruling outranks the judge's."""

    def __init__(self, rulings: Iterable[Ruling] = ()) -> None:
        self._grader = RuleGrader()
        self._rulings = {(ruling.by, ruling.key): ruling for ruling in rulings}
        self.asked: list[tuple[Question, Grade]] = []

    def add(self, ruling: Ruling) -> None:
        self._rulings[ruling.by, ruling.key] = ruling

    def value(self, case: Case) -> ValueGrade:
        return self._decide(Question("value", case), self._grader.value(case))

    def source(self, case: Case, called: Mapping[Layer, Sequence[str]]) -> SourceGrade:
        return self._decide(Question("source", case, called), self._grader.source(case, called))

    def grounding(self, case: Case) -> GroundingGrade:
        return self._decide(Question("grounding", case), self._grader.grounding(case))

    def _decide(self, question: Question, own: G) -> G:
        key = question.key
        judged = self._rulings.get(("judge", key))
        if judged and question.case.task and own.answer != "unclear" and not judged.second_reading:
            judged = None  # the first release asked the judge about tasks that it had decided
        ruling = self._rulings.get(("person", key), judged)
        grade = cast(G, ruling.over(question, own)) if ruling else own
        self.asked.append((question, grade))
        return grade


def grader_for(record: Record) -> ReviewedGrader:
    return ReviewedGrader(r for r in read_rulings(record.folder) if isinstance(r, Ruling))
