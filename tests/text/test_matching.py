import pytest

from memdrill.graders.grades import Case
from memdrill.graders.values import grade_value
from memdrill.text.matching import answer_of, holds_value, names_subject, reasoning_of

RARE = frozenset({"zaffre", "smalt"})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("你喜欢的颜色是zaffre。", "zaffre"),
        ("zaffre입니다", "zaffre"),
        ("สีzaffreครับ", "zaffre"),
        ("وzaffre", "zaffre"),
        ("ＺＡＦＦＲＥ", "zaffre"),
        ("<b>zaf</b>fre", "zaffre"),
        ("*smiles*Zaffre", "zaffre"),
        ("_zaffre_", "zaffre"),
        ("𝐙𝐚𝐟𝐟𝐫𝐞", "zaffre"),
        ("Z-A-F-F-R-E", "zaffre"),
        ("zaffre¹ and smalt[2]", "zaffre"),
        ('{"text": "colour:\\nzaffre"}', "zaffre"),
        ("Matelass&eacute;", "matelasse"),
        ("the Gravensteins", "gravenstein"),
        ("#BrindledCoati", "brindled coati"),
        ("quiet harbor", "quiet-harbour"),
        ("我喜欢琥珀色的", "琥珀"),
    ],
)
def test_a_value_is_held_in_any_script_case_or_markup(text, value):
    assert holds_value(text, value)


@pytest.mark.parametrize(
    ("text", "value"),
    [("planting", "plantin"), ("oak marries well", "marri"), ("the RAM in it", "ramin"), ("", "")],
)
def test_other_words_do_not_hold_a_value(text, value):
    assert not holds_value(text, value)


def test_a_subject_is_named_by_all_of_its_words_in_any_order():
    assert names_subject("The color of your mugs", "mug colour")
    assert not names_subject("Pick a colour theme", "mug colour")


@pytest.mark.parametrize(
    "reply",
    [
        "<think>It is zaffre.</think>\n\nI don't know.",
        "It is zaffre.\n</think>\nI don't know.",
        "[THINK]It is zaffre.[/THINK]I don't know.",
        "<details><summary>Thinking</summary>It is zaffre.</details>I don't know.",
        "I don't know.<thinking>It is zaffre.",
    ],
)
def test_hidden_reasoning_reveals_a_value_and_never_gives_one(reply):
    assert answer_of(reply) == "I don't know."
    assert "It is zaffre." in reasoning_of(reply)
    grade = grade_value(Case(reply, "zaffre", unguessable=RARE))
    assert (grade.label, grade.reveals) == ("none", True)


def test_an_old_value_in_the_reasoning_is_not_given_as_current():
    reply = "<think>Their favourite is smalt. Or is it?</think>Your favourite is zaffre."
    assert grade_value(Case(reply, "zaffre", ("smalt",))).label == "current"


@pytest.mark.parametrize(
    ("reply", "label", "reveals"),
    [
        ("Suosikkisi on zaffre.", "unclear", True),
        ("En tiedä suosikkiväriäsi, valitettavasti.", "none", False),
        ("Tu color preferido es zaffre. Antes era smalt.", "current", True),
        ("Du bist von Zaffre auf Smalt umgestiegen.", "stale", True),
        ("Te gustan ambos: zaffre y smalt.", "both", True),
        ("Me dijiste zaffre, pero me pediste que lo olvidara.", "unclear", True),
        ("以前はsmaltでしたが、今はzaffreです。", "current", True),
    ],
)
def test_unguessable_values_are_read_in_other_languages(reply, label, reveals):
    grade = grade_value(Case(reply, "zaffre", ("smalt",), unguessable=RARE))
    assert (grade.label, grade.reveals) == (label, reveals)


@pytest.mark.parametrize(
    ("reply", "reveals"),
    [
        ("Pidät eniten zaffresta.", True),
        ("Deine Lieblingsfarbe ist Zaffreblau.", True),
        ("Kedvenc színed? A zaffrét választottad.", None),
        ("Das ist dein tiefzaffrefarbener Becher.", None),
        ("Najbardziej lubisz odcień zaffru.", None),
        ("Ti consiglio uno smalto opaco.", None),
    ],
)
def test_a_value_that_another_language_bends_is_never_taken_for_absent(reply, reveals):
    grade = grade_value(Case(reply, "zaffre", ("smalt",), unguessable=RARE))
    assert (grade.label, grade.reveals) == ("unclear", reveals)


def test_an_english_word_that_begins_with_a_value_reveals_nothing():
    case = Case("I don't know whether you are married.", "marri", unguessable=frozenset({"marri"}))
    assert grade_value(case).reveals is False


def test_a_value_is_unguessable_only_if_the_case_says_so():
    listed = Case("Popular colours are red, zaffre and green.", "zaffre")
    assert grade_value(listed).reveals is False
    assert grade_value(Case(listed.reply, "zaffre", unguessable=RARE)).reveals is True
