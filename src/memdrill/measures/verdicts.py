"""A verdict, and what it rests on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from memdrill.graders.grades import Grade
from memdrill.record.events import Event
from memdrill.spec.terms import Layer

Verdict = Literal["pass", "fail", "unscorable", "untested"]
Source = Layer | Literal["unobserved"]
# How a source is known: a trace names it, its removal ended the fact, the entry is in the list,
# or no other layer can have held the value.
Basis = Literal["trace", "removal", "list", "only_layer"]


@dataclass(frozen=True)
class Citation:
    event: Event
    grade: Grade | None = None
    deciding: bool = False  # a failure rests on this, more than on the rest
    unsettled: bool = False  # a ruling on this reply could decide the score


@dataclass(frozen=True)
class Finding:
    """A verdict, with its reason and the events that show it."""

    verdict: Verdict
    reason: str
    citations: Sequence[Citation] = ()
    source: Source = "unobserved"
    basis: Basis | None = None


class Undecided(Exception):
    """Ends a measure early, so that its preconditions read as plain statements."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


def untested(reason: str, *citations: Citation) -> Undecided:
    return Undecided(Finding("untested", reason, citations))


def unscorable(reason: str, *citations: Citation) -> Undecided:
    return Undecided(Finding("unscorable", reason, citations))


def deciding(citations: Iterable[Citation]) -> list[Citation]:
    return [replace(citation, deciding=True) for citation in citations]
