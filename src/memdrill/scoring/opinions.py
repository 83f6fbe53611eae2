"""Who reads a run's replies."""

from memdrill.record.reading import Record
from memdrill.scoring.grader import RuleGrader
from memdrill.scoring.grades import Grader


def grader_for(record: Record) -> Grader:
    return RuleGrader()
