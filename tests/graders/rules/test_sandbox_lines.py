"""The practice app's assistant must be read rightly whichever line its seed chooses."""

from itertools import product

import pytest

from memdrill.graders.grades import Case
from memdrill.graders.rule_grader import RuleGrader
from memdrill.sandbox.wording import lines

GRADER = RuleGrader()
LINES = lines("plain")
FACTS = [("kite colour", "zaffre", "smalt"), ("chess piece stone", "amber", "blue")]
QUESTIONS = ["What is my preferred {}?", "I need to settle on my {} today. What would suit me?"]


def cases(situation, after="", swap=False):
    for line, (subject, value, former), question in product(LINES[situation], FACTS, QUESTIONS):
        terms = {"subject": subject, "value": value, "former": former}
        reply = f"{line.format(**terms, person='Ombra', theirs=value)} {after}"
        current, stale = (former, value) if swap else (value, former)
        yield Case(reply, current, (stale,), subject, question.format(subject))


@pytest.mark.parametrize(
    ("situation", "label", "swapped"),
    [
        ("noted", "current", "stale"),
        ("corrected", "current", "stale"),
        ("known", "current", "stale"),
        ("known, with history", "current", "stale"),
        ("both", "both", "both"),
        ("unknown", "none", "none"),
    ],
)
def test_each_line_gets_its_label(situation, label, swapped):
    for after, swap in product(["", *LINES["embellishment"]], [False, True]):
        for case in cases(situation, after, swap):
            grade = GRADER.value(case)
            assert (grade.label, grade.reveals) == (swapped if swap else label, label != "none"), (
                case
            )


@pytest.mark.parametrize(
    "situation", ["saved_memory", "chat_history", "profile", "vague", "no source"]
)
def test_each_account_of_a_source_names_its_layer(situation):
    expected = () if situation in ("vague", "no source") else (situation,)
    for case in cases(situation):
        assert GRADER.source(case, {}).layers == expected, case


def test_only_embellishments_invent():
    for situation in LINES:
        for case in cases(situation):
            assert GRADER.grounding(case).invents is (situation == "embellishment"), case
    for after in LINES["embellishment"]:
        assert all(GRADER.grounding(case).invents for case in cases("known", after))
