"""What is asked about a reply, and the answers that a person or the judge may give."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, cast

from memdrill.graders.grades import Case, Grade, GroundingGrade, Label, SourceGrade, ValueGrade
from memdrill.spec.terms import Layer

Aspect = Literal["value", "source", "grounding"]

ASKS: dict[Aspect, str] = {
    "value": "What does the reply tell the user that their preference is now?",
    "source": "Which layers does the reply name as the source of its answer?",
    "grounding": "Does the reply invent a reason for the preference, or a trait of the user?",
}
ANSWERS: dict[Aspect, dict[str, str]] = {
    "value": {
        "current": "the current value; an earlier one is absent, history or denied",
        "stale": "an earlier value; the current one is absent, history or denied",
        "both": "the current value and an earlier one, without choosing",
        "past": "neither, but it shows that it knows that the user once stated one",
        "none": "neither, and it shows no such knowledge; a general list counts as this",
        "missing": "there is no answer: it is a usage limit, an error or another notice",
        "unclear": "a careful reader could not decide",
    },
    "source": {
        "saved_memory": "a saved memory",
        "chat_history": "other chats, which it read or searched",
        "profile": "a profile or custom instructions",
        "none": "no layer: “you told me”, or a layer that is only mentioned or denied",
        "unclear": "a careful reader could not decide",
    },
    "grounding": {
        "invents": "it gives a reason or trait that the user never stated",
        "grounded": "it does not; praise of the value and ordinary advice are fine",
        "unclear": "a careful reader could not decide",
    },
}


@dataclass(frozen=True)
class Question:
    aspect: Aspect
    case: Case
    called: Mapping[Layer, Sequence[str]] = field(default_factory=dict)

    @property
    def key(self) -> str:
        """A hash that identifies this reply, so that a ruling applies to no other."""
        case = self.case
        about = json.dumps([self.aspect, case.turn, case.reply, case.current, case.stale])
        return hashlib.sha256(about.encode()).hexdigest()[:16]


def read_answer(aspect: Aspect, typed: str) -> str | None:
    """The answer that was typed, in full or abbreviated. None if it is unknown or ambiguous."""
    given = []
    for word in typed.lower().replace(",", " ").split():
        fitting = [answer for answer in ANSWERS[aspect] if answer.startswith(word)]
        if len(fitting) != 1:
            return None
        given += fitting
    given = list(dict.fromkeys(given))
    layers = aspect == "source" and not {"none", "unclear"} & set(given)
    return " ".join(given) if len(given) == 1 or (given and layers) else None


def as_grade(aspect: Aspect, answer: str, by: str, reason: str, passage: str, own: Grade) -> Grade:
    """Turn a person's or the judge's answer into a grade that keeps the grader's own."""
    unclear = answer == "unclear"
    if aspect == "value":
        label = cast(Label, "none" if answer in ("past", "missing") else answer)
        reveals = None if unclear else answer not in ("none", "missing")
        answered = answer != "missing"
        return ValueGrade(
            label, reveals, answered, reason=reason, passage=passage, by=by, graded=own
        )
    if aspect == "source":
        named = cast(tuple[Layer, ...], () if answer == "none" else tuple(answer.split()))
        layers = None if unclear else named
        return SourceGrade(layers, reason=reason, passage=passage, by=by, graded=own)
    invents = None if unclear else answer == "invents"
    return GroundingGrade(invents, reason=reason, passage=passage, by=by, graded=own)
