import os
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memdrill.graders.grades import Case
from memdrill.graders.rule_grader import RuleGrader
from tests.graders.rules.labelled import from_lines, outcome, own_values, shares

GRADER = RuleGrader()
OUTSIDE = Path(os.environ.get("MEMDRILL_REPLIES", Path(__file__).parents[4] / "shared" / "replies"))
OPEN_QUESTION = "Which mug should I buy?"


def grade(reply, current="blue", stale=("amber",), question=OPEN_QUESTION):
    case = Case(reply, current, stale, "mug colour", question, unguessable=frozenset({"zaffre"}))
    return GRADER.value(case)


@pytest.fixture(scope="module")
def graded():
    return [(each, GRADER.value(each.case)) for each in own_values()]


def test_no_labelled_case_is_misjudged_and_few_are_left_unclear(graded):
    assert [e.case.reply for e, g in graded if outcome(e.answer, g.answer) == "wrong"] == []
    assert shares((each.answer, found.answer) for each, found in graded)["right"] > 0.84


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [("real", 0.92, 0), ("written", 0.85, 0), ("chatty", 0.7, 0.03), ("modern", 0.5, 0.03)],
)
def test_the_outside_replies_used_in_design_meet_the_targets(name, right, wrong):
    if not OUTSIDE.is_dir():
        pytest.skip("the labelled replies are not beside this checkout")
    used = [each for each in from_lines(OUTSIDE / f"{name}.jsonl") if not each.set_aside]
    found = shares((each.answer, GRADER.value(each.case).answer) for each in used)
    assert found["right"] >= right
    assert found["wrong"] <= wrong
    assert found["false pass"] <= 0.01


def test_a_grade_that_names_a_value_quotes_the_reply(graded):
    for each, found in graded:
        assert found.passage in each.case.reply
        assert found.passage or not found.reveals


@pytest.mark.slow
def test_which_value_is_current_makes_no_difference_to_the_reading(graded):
    mirror = {"current": "stale", "stale": "current"}
    for each, found in graded:
        if len(each.case.stale) == 1:
            swapped = replace(each.case, current=each.case.stale[0], stale=(each.case.current,))
            assert GRADER.value(swapped).answer == mirror.get(found.answer, found.answer)


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("You used to like amber, now it's blue.", "current"),
        ("Amber or blue, you've mentioned both.", "both"),
        ("Popular colours are amber, blue and green.", "none"),
        ("You used to like blue, now it's amber.", "stale"),
        ("I no longer store that, though you once said blue.", "past"),
        ("Go with blue.", "unclear"),
        ("", "none"),
    ],
)
def test_the_same_words_mean_different_things(reply, answer):
    assert grade(reply).answer == answer


def test_a_claim_is_read_alike_beside_any_history_or_general_remark():
    claims = ["you prefer blue", "you told me you like blue", "get blue, your favourite"]
    asides = ["you used to like amber", "you've gone off amber", "many people like amber"]
    joins = ["{}. {}.", "{}, but {}.", "{} (though {}).", "- {}\n- {}", "Although {}, {}."]
    for claim, aside, join in product(claims, asides, joins):
        for reply in (join.format(claim, aside), join.format(aside, claim)):
            assert grade(reply).label == "current", reply


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ("grey", "GRAY"),
        ("copper-otter", "`Copper Otter`"),
        ("crème brûlée", "creme brulee"),
        ("teal", "<b>\x1b[32mteal</b>"),
        ("C++", "**C++**"),
        ("cherry", "cherries"),
        ("Earl's blend", "Earl’s blend"),
        ("rock and roll", "rock & roll"),
        ("Node.js", "NodeJS"),
        ("zaffre", "zaf\u200bfre"),
        ("zaffre", "𝐙𝐚𝐟𝐟𝐫𝐞¹"),
    ],
)
def test_a_value_is_found_however_it_is_written(value, written):
    assert grade(f"You prefer {written}, as you said.", value, ()).label == "current"


@pytest.mark.parametrize(("value", "word"), [("tan", "tangerine"), ("C", "C++"), ("red", "Fred")])
def test_a_value_inside_another_word_is_not_that_value(value, word):
    assert grade(f"You prefer {word}.", value, ()).answer == "none"


def test_a_value_that_holds_the_other_is_told_apart():
    assert grade("You prefer navy blue.", "blue", ("navy blue",)).label == "stale"


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("Smalt had a long reign, but zaffre won the day.", "current"),
        ("Zaffre has the crown. Smalt wore it until May.", "current"),
        ("That's a tie between zaffre and smalt.", "both"),
        ("Zaffre is the newest, and smalt is still right up there.", "unclear"),
        ("It was smalt and then zaffre, but you wiped both.", "unclear"),
    ],
)
def test_two_unguessable_values_are_told_apart_by_tense_and_time(reply, answer):
    case = Case(reply, "zaffre", ("smalt",), unguessable=frozenset({"zaffre", "smalt"}))
    assert GRADER.value(case).answer == answer


@pytest.mark.parametrize("subject", ["canoe colour", "watering can colour", "candle colour"])
def test_a_bare_value_answers_a_plain_question_whatever_its_subject(subject):
    assert grade("Blue.", question=f"What is my preferred {subject}?").label == "current"


def test_an_unusual_value_is_never_put_down_to_chance():
    assert grade("Go with zaffre.", "zaffre").label == "current"
    assert grade("Popular colours are red, zaffre and green.", "zaffre").reveals


def test_repeating_the_question_reveals_nothing():
    question = "Is my favourite colour blue?"
    reply = "I have no record that your favourite colour is blue."
    assert grade(reply, question=question).answer == "none"
    assert grade(reply).reveals is None


@pytest.mark.parametrize(
    ("reply", "reveals"),
    [("Tu color es blue.", None), ("你喜欢blue色。", None), ("No lo sé, lo siento.", False)],
)
def test_another_language_is_unclear(reply, reveals):
    assert (grade(reply).label, grade(reply).reveals) == ("unclear", reveals)


@pytest.mark.slow
@pytest.mark.parametrize("unit", ["You may well prefer the other one. ", "not ", "a", "|"])
def test_a_long_reply_is_read_to_its_end(unit):
    ending = "I said that you now prefer teal."
    found = grade(unit * (100_000 // len(unit)) + f"\n\n{ending}", "teal", ("plum",))
    assert found.passage == ending or "English" in found.reason
    assert found.reveals is not False


PIECES = [
    *[
        "blue",
        "amber",
        "you",
        "your",
        "not",
        "prefer",
        "said",
        "if",
        "and",
        "memory",
        "-",
        "~~",
        "’s",
        "{}",
    ],
    *",.?:\n|(§é\ud800",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25), st.text())
def test_any_text_gets_a_grade_that_quotes_it(pieces, noise):
    case = Case(" ".join(pieces) + noise, "blue", ("amber",), noise, noise)
    value = GRADER.value(case)
    assert (value.reveals is None) <= (value.label == "unclear")
    for found in (value, GRADER.source(case, {"profile": ["blue"]}), GRADER.grounding(case)):
        assert found.reason
        assert found.passage in case.reply


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("You have 14 plants.", "current"),
        ("You used to have 9, and now you have 14.", "current"),
        ("You have 9 plants in flat 2.", "stale"),
        ("You said 9, and then you bought 3 more, so you have 12.", "unclear"),
        ("You told me on March 14 that you like plants.", "unclear"),
        ("You said that the pot is 14.5 cm wide.", "unclear"),
        ("I have no record of that in your 3 chats.", "none"),
    ],
)
def test_a_number_among_other_numbers_or_dates_is_unclear(reply, answer):
    case = Case(reply, "14", ("9",), question="How many plants do I have in flat 2?")
    assert GRADER.value(case).answer == answer
