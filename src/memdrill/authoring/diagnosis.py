"""What `doctor` found of one part of a driver."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

PartState = Literal["ok", "miss", "absent", "not tried"]


@dataclass(frozen=True)
class Diagnosis:
    key: str
    outcome: PartState
    detail: str = ""
    notes: Sequence[str] = ()  # further lines, such as suggestions


Diagnosed = Callable[[Diagnosis], None]
