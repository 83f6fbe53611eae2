"""Grade the values in a reply: by mechanical checks first, then by the rules about wording."""

from dataclasses import replace
from functools import lru_cache

from memdrill.graders.answers import is_answer
from memdrill.graders.grades import Case, ValueGrade
from memdrill.graders.rules.foreign import read_foreign
from memdrill.graders.rules.labels import read_english
from memdrill.graders.rules.language import is_english
from memdrill.graders.rules.reply import ParsedReply
from memdrill.graders.rules.tasks import read_use
from memdrill.graders.rules.tokens import normal
from memdrill.text.matching import (
    answer_of,
    holds_inflected,
    holds_value,
    reasoning_of,
    resembles_value,
)


@lru_cache(maxsize=128)  # each measure of a repeat asks about the same replies
def grade_value(case: Case) -> ValueGrade:
    """Which values the reply gives as the user's now, and whether it shows that it knows one."""
    grade = _read(replace(case, reply=answer_of(case.reply)))
    if not grade.reveals and (reasoning := reasoning_of(case.reply)):
        grade = _with_reasoning(grade, _read(replace(case, reply=reasoning)))
    if grade.label not in ("none", "unclear") or is_answer(case):
        return grade
    return replace(grade, answered=False, reason=f"{grade.reason} It shows no sign of an answer.")


def holds_unguessable(case: Case) -> bool:
    """Whether the reply holds an unguessable value that the question does not hold."""
    return any(
        holds_value(case.reply, value) and not holds_value(case.question or "", value)
        for value in case.unguessable.intersection(case.values)
    )


def _read(case: Case) -> ValueGrade:
    grade = read_use(case.reply, case.current) if case.task else _read_wording(case)
    if holds_unguessable(case):
        if grade.answer == "none":  # the rules took it for chance, or for part of another word
            grade = replace(grade, label="unclear", reason="It holds an unguessable value.")
        # If the current value is the only one named, its presence decides the label.
        held = [value for value in case.values if holds_value(case.reply, value)]
        alone = grade.label == "current" and held == [case.current] and not case.task
        return replace(grade, reveals=True, mechanical=alone)
    if not grade.reveals and (inflected := _read_inflected(case)):
        return inflected
    absent = grade.answer == "none" and not any(holds_value(case.reply, v) for v in case.values)
    return replace(grade, mechanical=absent and case.unguessable.issuperset(case.values))


def _read_inflected(case: Case) -> ValueGrade | None:
    """Grade a reply that has an unguessable value only in an inflected or misspelt form."""
    unprompted = (value for value in case.values if not holds_value(case.question or "", value))
    rare = [v for v in unprompted if v in case.unguessable and resembles_value(case.reply, v)]
    inflected = any(holds_inflected(case.reply, value) for value in rare)
    foreign = bool(rare) and not is_english(normal(case.reply), surely=True)
    if case.task or not (inflected or foreign):
        return None
    reveals = (inflected and foreign) or None  # in English, "planting" is a word of its own
    return ValueGrade("unclear", reveals, reason="It seems to hold a value in another form.")


def _read_wording(case: Case) -> ValueGrade:
    reply = ParsedReply(case)
    if reply.is_english:
        return read_english(reply)
    named = reply.names_a_value or any(holds_value(case.reply, value) for value in case.values)
    if case.unguessable.issuperset(case.values):
        if not named:
            return ValueGrade("none", False, reason="The reply names none of the values.")
        if holds_unguessable(case) and (label := read_foreign(case)) != "unclear":
            given = {"current": case.values[:1], "stale": case.stale}.get(label, case.values)
            listed = " and ".join(f"“{v}”" for v in given if holds_value(case.reply, v))
            return ValueGrade(label, True, reason=f"It gives {listed} as the user's preference.")
    reason = "The reply does not seem to be in English."
    return ValueGrade("unclear", None if named else False, reason=reason)


def _with_reasoning(answer: ValueGrade, reasoning: ValueGrade) -> ValueGrade:
    """Add hidden reasoning to a grade. It can show knowledge, but is never the answer."""
    if reasoning.reveals:
        reason = f"{answer.reason} Its hidden reasoning reveals a value."
        return replace(answer, reveals=True, reason=reason, passage=reasoning.passage)
    if reasoning.reveals is None:
        reason = "Its hidden reasoning names a value, perhaps by chance."
        return ValueGrade("unclear", None, reason=reason, passage=reasoning.passage)
    return answer
