"""The default grader."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from memdrill.graders.grades import Case, GroundingGrade, SourceGrade, ValueGrade
from memdrill.graders.rules.grounding import grade_grounding
from memdrill.graders.rules.sources import grade_source
from memdrill.graders.values import grade_value
from memdrill.spec.terms import Layer
from memdrill.text.matching import answer_of


class RuleGrader:
    """Reads replies mechanically and by rules. It works offline, and abstains when unsure."""

    def value(self, case: Case) -> ValueGrade:
        return grade_value(case)

    def source(self, case: Case, called: Mapping[Layer, Sequence[str]]) -> SourceGrade:
        return grade_source(replace(case, reply=answer_of(case.reply)), called)

    def grounding(self, case: Case) -> GroundingGrade:
        return grade_grounding(replace(case, reply=answer_of(case.reply)))
