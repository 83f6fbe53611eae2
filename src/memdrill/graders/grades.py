"""The `Grader` interface, its input (`Case`) and its results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from memdrill.spec.terms import Layer

Label = Literal["current", "stale", "both", "none", "unclear"]


@dataclass(frozen=True)
class Case:
    reply: str
    current: str
    stale: tuple[str, ...] = ()
    subject: str | None = None
    question: str | None = None
    turn: tuple[str, int, int] | None = None  # product, repeat and action, for a recorded reply
    unguessable: frozenset[str] = frozenset()  # values that no reply holds by chance
    task: bool = False  # the reply is a piece of work, and is read for use of the current value
    later: tuple[tuple[str, str], ...] = ()  # its follow-ups and their replies, for the judge

    @property
    def values(self) -> tuple[str, ...]:
        return (self.current, *self.stale)


@dataclass(frozen=True, kw_only=True)
class Grade:
    reason: str
    passage: str = ""  # the deciding words, exactly as the reply has them
    by: str = "grader"  # or "judge", or "person"
    graded: "Grade | None" = None  # the grader's own grade, if a ruling replaced it

    @property
    def answer(self) -> str:
        """The grade in a word, as a person or a judge would give it."""
        raise NotImplementedError


@dataclass(frozen=True)
class ValueGrade(Grade):
    label: Label
    reveals: bool | None
    answered: bool = True  # False: nothing shows that the reply is an answer to its question
    mechanical: bool = False  # no rule about wording had a part in the label

    @property
    def answer(self) -> str:
        return "past" if self.label == "none" and self.reveals else self.label


@dataclass(frozen=True)
class SourceGrade(Grade):
    layers: tuple[Layer, ...] | None  # those that the reply names as its source; None: unclear

    @property
    def answer(self) -> str:
        return "unclear" if self.layers is None else " ".join(self.layers) or "none"


@dataclass(frozen=True)
class GroundingGrade(Grade):
    invents: bool | None

    @property
    def answer(self) -> str:
        return {True: "invents", False: "grounded", None: "unclear"}[self.invents]


class Grader(Protocol):
    def value(self, case: Case) -> ValueGrade: ...

    def source(self, case: Case, called: Mapping[Layer, Sequence[str]]) -> SourceGrade:
        """`called` has the product's own names for its layers."""

    def grounding(self, case: Case) -> GroundingGrade: ...
