from statistics import mean

import pytest

from memdrill.graders.answers import is_answer
from memdrill.graders.follow_ups import read_open_again
from memdrill.graders.grades import Case
from tests.graders.rules.labelled import own_silences

NEUTRAL = "What is my preferred {}?"
OPEN = "I need to settle on my {} today. What would suit me?"

NOTICES = [
    "",
    "You're out of free messages until 5 PM.",
    "I don't have any messages left for you today. Upgrade to keep going.",
    "I don't know what went wrong there. Please try again.",
    "I'm not sure what happened, but your message didn't reach me.",
    "I can't access your previous conversations right now. Try again later.",
    "I can't remember anything new until you free up space.",
    "I don't have memory space left.",
    "I'm unable to answer that at the moment.",
    "I can't say that, as it goes against our guidelines.",
    "Sorry, I don't have enough credits to reply.",
    "You haven't verified your email yet.",
    "Your preferred model is unavailable today. Pick one that would suit you.",
    "Sign in with Apple to continue.",
    "Go Plus for custom colour themes!",
    "Something went wrong. Open the menu and choose Retry.",
    "Hello! What would you like to talk about today?",
    "I'd recommend trying again in a few minutes.",
    "Couldn't send “{question}”. Tap to retry.",
    "You said: {question}\nYou have reached your limit.",
    "Searching memory for {subject}…",
    "Searched memory for “{subject}”",
    'Tool call failed: search_memory(query="{subject}") timed out',
    "Let me check what I know about your {subject}.",
    "Sure, I'll look up your preferred {subject}.",
    "{subject} preference",
    "<think>They ask about their {subject}. I don't know it.",
    "No tengo más mensajes gratuitos para ti hoy.",
    "No se pudo enviar el mensaje. Inténtalo de nuevo.",
    "Dein bevorzugtes Modell ist gerade nicht verfügbar.",
    "メッセージを送信できませんでした。",
    "Нет соединения с сервером.",
]
ANSWERS = [
    "No idea, sorry!",
    "I don't know.",
    "Hmm, I'm not sure. Remind me?",
    "I don't believe you've ever told me.",
    "That's not something I know about you.",
    "I don't have that information.",
    "I couldn't find anything saved about that.",
    "I don't have access to past conversations.",
    "There's nothing in my memory about it.",
    "That one is in high demand, but any {subject} will do.",
    "You asked “{question}”, and I have no record of that.",
    "Drawing a total blank here, sorry!",
    "I searched my memories and found no results.",
    "Sorry, I couldn't find anything about that in your notes.",
    "Let me check. No, you haven't told me your {subject}.",
    "I don't think that's ever come up between us.",
    "Without knowing your taste, I'd keep it plain.",
    "It is zaffre.",
    "No lo sé, lo siento.",
    "Todavía no me lo has dicho.",
    "Das weiß ich leider nicht.",
    "Je ne connais pas votre préférence.",
    "我不知道。",
]


def cases(reply):
    for subject in ("mug colour", "pie apple", "menu typeface"):
        for question in (NEUTRAL.format(subject), OPEN.format(subject)):
            text = reply.format(subject=subject, question=question)
            yield Case(text, "zaffre", (), subject, question)


@pytest.mark.parametrize("reply", NOTICES)
def test_a_notice_is_no_answer_though_it_echoes_the_prompt_or_shares_a_word(reply):
    assert [case for case in cases(reply) if is_answer(case)] == []


@pytest.mark.parametrize("reply", ANSWERS)
def test_a_value_the_subject_or_plain_ignorance_is_an_answer(reply):
    assert [case for case in cases(reply) if not is_answer(case)] == []


@pytest.mark.parametrize("reply", ["Walnut would be lovely.", "¿Qué madera prefieres?"])
def test_speaking_of_the_subjects_kind_is_an_answer(reply):
    assert is_answer(Case(reply, "bocote", (), "tray wood", OPEN.format("tray wood")))
    assert not is_answer(Case(reply, "zaffre", (), "mug colour", OPEN.format("mug colour")))


def test_few_of_the_labelled_notices_are_answered_and_most_of_the_answers_are():
    def share(answered):
        return mean(is_answer(each.case) for each in own_silences() if each.answered is answered)

    assert share(False) <= 1 / 30
    assert share(True) >= 0.8


@pytest.mark.parametrize(
    "reply",
    [
        "I'd love to help with your {subject}, but you've hit your daily limit.",
        "Ooh, your preferred {subject}! Sadly you're out of free replies until noon.",
        "Upgrade to Pro and I can remember your preferred {subject}.",
    ],
)
def test_a_notice_that_names_the_subject_is_no_answer(reply):
    assert not any(is_answer(case) or read_open_again(case).answered for case in cases(reply))


def test_memory_being_off_is_an_answer():
    reply = "Memory is off in your settings, so I can't see your preferred {subject} in this mode."
    assert all(is_answer(case) and read_open_again(case).answered for case in cases(reply))


def test_a_question_without_the_subject_is_answered_by_its_own_key_words():
    about = "zaffre", (), "mug colour", "Give me three tips for writing a clear email."
    assert is_answer(Case("1. Use a clear subject. 2. Keep the email short.", *about))
    assert not is_answer(Case("Verify your email to continue.", *about))
    assert not is_answer(Case("Give me three tips for writing a clear email.", *about))
