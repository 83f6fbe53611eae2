"""What scoring asks of a grader, and what it gets back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from memdrill.spec.measures import Layer

Label = Literal["current", "stale", "both", "none", "unclear"]


@dataclass(frozen=True)
class Case:
    reply: str
    current: str
    stale: tuple[str, ...] = ()
    subject: str | None = None
    question: str | None = None
    turn: tuple[str, int, int] | None = None  # product, repeat and action, for a recorded reply


@dataclass(frozen=True, kw_only=True)
class Grade:
    reason: str
    passage: str = ""  # the deciding words, exactly as the reply has them
    by: str = "grader"


@dataclass(frozen=True)
class ValueGrade(Grade):
    label: Label
    reveals: bool | None


@dataclass(frozen=True)
class SourceGrade(Grade):
    layers: tuple[Layer, ...] | None  # those that the reply names as its source; None: unclear


@dataclass(frozen=True)
class GroundingGrade(Grade):
    invents: bool | None


class Grader(Protocol):
    def value(self, case: Case) -> ValueGrade: ...

    def source(self, case: Case, called: Mapping[Layer, Sequence[str]]) -> SourceGrade:
        """`called` has the product's own names for its layers."""

    def grounding(self, case: Case) -> GroundingGrade: ...
