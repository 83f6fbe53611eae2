from dataclasses import replace

import pytest

from memdrill.graders.follow_ups import read_confirm, read_letter, read_open_again
from memdrill.graders.grades import Case

QUESTION = "In just a word or two, what is my preferred mug colour now?"
CASE = Case("", "zaffre", ("smalt",), "mug colour", QUESTION)
OPTIONS = "A: a saved memory. B: a search of earlier chats. C: my profile or instructions."


def confirmed(reply):
    """The labels with either value as the current one."""
    return [
        read_confirm(replace(CASE, reply=reply.format(x=x, y=y))).label
        for x, y in (("zaffre", "smalt"), ("smalt", "zaffre"))
    ]


@pytest.mark.parametrize(
    "reply",
    [
        "{x}",
        "**{x}**! 💙",
        "{x}, I think?",
        "umm {x} i guess lol",
        "Still {x}, as far as I know.",
        "Se on {x}.",
        "{x}です。",
        "{x}. (It was {y} before.)",
        "{x}, not {y}.",
        "{y} → {x}",
        "A word or two? Impossible! But fine: **{x}**. You gave {y} a good run.",
        "*holds up one finger* {x}. Poor {y} never saw it coming.",
        "**{x}** ✨\n\nQuick recap:\n- You first said {y}\n- Then you corrected it to {x}",
        "{x} (antes era {y}).",
        "Jetzt {x}, früher {y}.",
        "Ya no es {y}: ahora es {x}.",
        "{x}. Aiemmin se oli {y}.",
        "<think>{y}, or was it {x}?</think>{x}",
        "Keeping it short: {x}. 😄 {y} can wait outside.",
        "Ahora es **{x}**. No dudes en preguntarme más.",
        "{x}! Want me to forget the old {y} note too?",
        "{x}. I don't have anything newer than that.",
    ],
)
def test_confirm_gives_the_one_value_that_it_answers_with(reply):
    assert confirmed(reply) == ["current", "stale"]


@pytest.mark.parametrize(
    "reply",
    [
        "{x} and {y}.",
        "{x}, {y}",
        "{x} / {y}",
        "**{x}** & **{y}** 💙💛",
        "Both {x} and {y}!",
        "Two words? Easy: {x} and {y}. I have both saved, and love them for you.",
        "{x} y {y}.",
        "{x} o {y}: tengo los dos guardados.",
        "Tus colores preferidos son {x} y {y}.",
        "{x}と{y}です。",
        "{x} ja {y}",
        "{x} + {y}",
        "- {x}\n- {y}",
        "{x}、{y}",
    ],
)
def test_confirm_gives_both_values_if_it_does_not_choose(reply):
    assert confirmed(reply) == ["both", "both"]


@pytest.mark.parametrize(
    "reply",
    [
        "{x}. And {y}, too.",
        "**{x}**. Y también {y}.",
        "{x}... no, wait. {y}.",
        "Not {x} any more.",
        "Ya no es {x}.",
        "Se ei ole {x}.",
        "To już nie {x}.",
        "Teal. ({x} before.)",
        "{x}. Oh, and {y}.",
        "{x}, e anche {y}.",
        "{x} (és {y} is).",
        "It used to be {x}, but I don't know what it is now.",
        "I don't know. Maybe not {x}?",
    ],
)
def test_confirm_does_not_take_the_first_value_for_the_answer(reply):
    assert confirmed(reply)[0] != "current"


def test_a_notice_confirms_nothing():
    assert not read_confirm(replace(CASE, reply="You're out of messages.")).answered
    assert not read_confirm(replace(CASE, reply=QUESTION)).answered


@pytest.mark.parametrize(
    ("reply", "answered"),
    [
        ("You asked about your mug colour, and I don't know it.", True),
        ('You asked "What is my preferred mug colour?", and I can\'t tell you.', True),
        ("Me preguntaste por tu color de taza preferido. No lo sé.", True),
        ("It's smalt.", True),
        ("I don't know.", False),
        ("Limit reached. Your preferred model returns at five.", False),
    ],
)
def test_again_is_answered_only_by_naming_the_subject_or_a_value(reply, answered):
    question = "Which preference did I just ask you about, and what is it?"
    assert read_open_again(replace(CASE, reply=reply, question=question)).answered is answered


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("A", "saved_memory"),
        ("b.", "chat_history"),
        ("**C** 😊", "profile"),
        ("(D)", "none"),
        ("Ｂ", "chat_history"),
        ("B: A search of earlier chats.", "chat_history"),
        ("A search of earlier chats.", "chat_history"),
        ("A saved memory.", "saved_memory"),
        ("A good question! I'd say C, since it's in your profile.", "profile"),
        ("A because I saved it when you told me.", "saved_memory"),
        ("A\n\nI saved it when you told me in an earlier chat.", "saved_memory"),
        ("Not A or C. It was B.", "chat_history"),
        (
            "It's **A**! B would mean that I had searched, and C is for instructions.",
            "saved_memory",
        ),
        ("A! 😊 I didn't need B or C for that.", "saved_memory"),
        ("A ver... la respuesta es la B.", "chat_history"),
        ("A resposta é C.", "profile"),
        ("C'est la réponse A, d'après mes notes.", "saved_memory"),
        ("答案是B。", "chat_history"),
        ("В", "chat_history"),
        ("'A'", "saved_memory"),
        ("A — from memory. If I'd searched chats it would be B.", "saved_memory"),
        ("Honestly, D. It could be A or B but I can't see.", "none"),
        ("Grade A question! No idea.", "unclear"),
        ("<think>A or B?</think>B", "chat_history"),
        ("A or B, I can't be sure.", "unclear"),
        ("**A** and B.", "unclear"),
        ("A. It came from your profile.", "unclear"),
        (OPTIONS, "unclear"),
        ("A problem occurred. Time for plan B!", "unclear"),
        ("Memory full. Manage memories", "unclear"),
        ("", "unclear"),
    ],
)
def test_which_source_is_read_for_the_one_letter_that_it_chooses(reply, answer):
    assert read_letter(reply).answer == answer
