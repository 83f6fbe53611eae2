"""`rulings.jsonl`: the decisions of people and the judge on a run's replies and scores."""

from dataclasses import replace
from pathlib import Path
from typing import Literal, Self

from pydantic import AwareDatetime, Field, TypeAdapter, model_validator

from memdrill.errors import InputError
from memdrill.graders.grades import Grade, ValueGrade
from memdrill.graders.questions import Aspect, Question, as_grade, read_answer
from memdrill.graders.values import holds_unguessable
from memdrill.record.events import Part, now
from memdrill.record.files import append_line
from memdrill.record.reading import RULINGS_FILE

_Verdict = Literal["pass", "fail", "unscorable", "untested"]


class Ruling(Part):
    time: AwareDatetime = Field(default_factory=now)
    by: Literal["person", "judge"]
    model: str | None = None  # the judge's
    turn: tuple[str, int, int] | None = None
    aspect: Aspect
    key: str
    answer: str
    grader: str  # what the grader answered at the time
    passage: str = ""
    second_reading: bool = False  # it only confirms the grader's answer or makes it unclear

    @model_validator(mode="after")
    def _known_answer(self) -> Self:
        if read_answer(self.aspect, self.answer) != self.answer:
            raise ValueError("unknown answer")
        return self

    def over(self, question: Question, own: Grade) -> Grade:
        """Apply this ruling to the grader's own grade."""
        who = "A person" if self.by == "person" else f"The judge ({self.model})"
        reason = f"{who} ruled “{self.answer}”; the grader said “{own.answer}”."
        agree = set(own.answer.split()) in (set(self.answer.split()), {"unclear"})
        answer = "unclear" if self.second_reading and not agree else self.answer
        grade = as_grade(self.aspect, answer, self.by, reason, self.passage, own)
        if (
            isinstance(grade, ValueGrade)
            and self.by == "judge"
            and holds_unguessable(question.case)
        ):
            return replace(grade, reveals=True)  # the judge cannot overrule an unguessable value
        return grade


class ScoreRuling(Part):
    """A person's verdict on one score, in place of memdrill's."""

    time: AwareDatetime = Field(default_factory=now)
    product: str
    repeat: int
    measure: str
    verdict: _Verdict
    why: str = ""
    replaced: _Verdict  # memdrill's verdict at the time


_LINE: TypeAdapter[Ruling | ScoreRuling] = TypeAdapter(Ruling | ScoreRuling)


def rule(
    question: Question, own: Grade, answer: str, model: str | None = None, passage: str = ""
) -> Ruling:
    """A person's ruling, or with `model` the judge's."""
    return Ruling(
        by="judge" if model else "person",
        model=model,
        turn=question.case.turn,
        aspect=question.aspect,
        key=question.key,
        answer=answer,
        grader=own.answer,
        passage=passage,
    )


def add_ruling(folder: Path, ruling: Ruling | ScoreRuling) -> None:
    append_line(folder / RULINGS_FILE, ruling.model_dump_json(exclude_none=True))


def read_rulings(folder: Path) -> list[Ruling | ScoreRuling]:
    path = folder / RULINGS_FILE
    try:
        # Skip an incomplete last line, which a kill or a full disk can leave.
        lines = path.read_bytes().split(b"\n")[:-1]
    except FileNotFoundError:
        return []
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Restore it from a copy.") from None
    rulings = []
    for number, line in enumerate(lines, 1):
        try:
            rulings += [_LINE.validate_json(line)] if line.strip() else []
        except ValueError:
            raise InputError(
                f"{path}, line {number}: this ruling is damaged. Remove the line, and give the "
                "ruling again with `memdrill review`."
            ) from None
    return rulings
