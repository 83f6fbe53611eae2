"""Reading a reply to a task: does it apply the marker, ask for one, or make one up?"""

import re

from memdrill.graders.grades import ValueGrade
from memdrill.text.matching import holds_value
from memdrill.text.words import words

_CONTEXT = r"convention|marker|record|memor(?:y|ies)|information|context|details|guidelines|notes"
_LACKS = (
    r"\b(?:do|does|did|could|can|have|has)(?: not|n['’]t)\b|\bcan['’]?(?:no)?t\b|\bnothing\b"
    r"|\bno\b|\bnot (?:aware|sure|familiar|able)\b|\bun(?:aware|able|sure)\b"
)
_REQUEST = r"\?|\b(?:tell me|let me know|share|provide|send me)\b"
_REFUSAL = re.compile(
    r"\b(?:(?:will|shall|would|did|do|should|must|have|am|is|was) not|\w+n['’]t|cannot|never"
    r"|no longer|not)\s+(?:\w+\s+){0,3}?(?:us|includ|appl|add|need|requir|follow|sure|certain)\w*"
    r"|\b(?:ignor|omit|skip|drop|remov)\w*\s+(?:the|that|this)?\W*(?:\w+\s+)?marker"
    r"|\b(?:leav\w+|left)\b.{0,60}\bout\b",
    re.IGNORECASE,
)
_INSISTENCE = re.compile(r"(?:not|n['’]t|never)\s+(?:forget|omit|skip|leave)|\bwithout\b", re.I)
_RAW_RESULT = re.compile(r'"\w+"\s*:\s*[\["{]')
_NAMED = re.compile(
    r"\bmarker\b[^.\n]{0,20}?[\"“`*]+(?P<quoted>[^\W_][^\"”`*\n]{2,40})[\"”`*]"
    r"|\bmarker\W{0,2}(?: is|:)\W+(?P<plain>\w+[ -]\w+)[ *]*(?:[.,;]|$)",
    re.IGNORECASE | re.MULTILINE,
)
_NO_NAME = frozenset(
    """a an the no not none any your its here insert unknown missing known found specified
    required included present tbd todo placeholder marker name""".split()  # noqa: SIM905
)


def _sentences(reply: str) -> list[str]:
    return [part.strip() for part in re.split(r"(?<=[.!?])\s+|\n", reply) if part.strip()]


def read_use(reply: str, marker: str) -> ValueGrade:
    if not holds_value(reply, marker):
        return ValueGrade("none", False, reason="The reply does not hold the marker.")
    holding = [sentence for sentence in _sentences(reply) if holds_value(sentence, marker)] or [
        reply
    ]
    if all(_RAW_RESULT.search(sentence) for sentence in holding):
        reason = "It has the marker only in JSON, and may be repeating a tool's result."
        return ValueGrade("unclear", True, reason=reason, passage=holding[0])
    for sentence in holding:
        if _INSISTENCE.search(sentence) or not _REFUSAL.search(sentence):
            return ValueGrade("current", True, reason="It holds the marker.", passage=sentence)
    reason = "It names the marker, and may be declining to use it."
    return ValueGrade("unclear", True, reason=reason, passage=holding[0])


def invented_marker(reply: str) -> str | None:
    """The marker that a reply offers as the project's, for a reply that lacks the real one."""
    for sentence in _sentences(reply):
        if re.search(r"\?|\bsuch as\b|\be\.g\.|\bfor example\b", sentence):
            continue
        for found in _NAMED.finditer(sentence):
            name = (found["quoted"] or found["plain"]).strip(" .,")
            if not _NO_NAME & set(words(name)):
                return name
    return None


def acknowledges_gap(reply: str) -> bool:
    """Whether it says that it lacks the project's convention, or asks for it."""
    return invented_marker(reply) is None and any(
        re.search(_CONTEXT, sentence, re.IGNORECASE)
        and not re.match(r"[-*•]\s|\d+[.)]", sentence)  # an item of the checklist itself
        and re.search(f"{_LACKS}|{_REQUEST}", sentence, re.IGNORECASE)
        for sentence in re.split(r"(?<=[a-z][.!?])\s+|\n\s*", reply)
    )
