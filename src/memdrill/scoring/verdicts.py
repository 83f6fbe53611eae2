"""A verdict, and what it rests on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from memdrill.record.events import Event
from memdrill.scoring.grades import Grade
from memdrill.spec.measures import Layer

Verdict = Literal["pass", "fail", "unscorable", "untested"]
Source = Layer | Literal["unobserved"]


@dataclass(frozen=True)
class Exhibit:
    event: Event
    grade: Grade | None = None


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    reason: str
    exhibits: Sequence[Exhibit] = ()
    source: Source = "unobserved"


class Undecided(Exception):
    """Ends a measure early, so that its preconditions read as plain statements."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


def untested(reason: str, *exhibits: Exhibit) -> Undecided:
    return Undecided(Finding("untested", reason, exhibits))


def unscorable(reason: str, *exhibits: Exhibit) -> Undecided:
    return Undecided(Finding("unscorable", reason, exhibits))
