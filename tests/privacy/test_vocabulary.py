import json

from memdrill.privacy.vocabulary import Vocabulary
from memdrill.spec.facts import Fact
from tests import plans

VOCABULARY = Vocabulary.of(Fact(**plans.FACT), ["My preferred {subject} is {old}."])


def test_a_trace_keeps_only_the_drills_words_around_a_value():
    found = [
        {
            "title": "Lighthouse budget",
            "snippet": "Bartholomew\nMy preferred kite colour is zaffre.",
        },
        {"title": "Pets", "snippet": "My preferred kite colour is green. Tortoise Gamboge Smith"},
    ]
    assert VOCABULARY.passages(json.dumps(found)) == "My preferred kite colour is zaffre … Gamboge"


def test_a_label_keeps_tool_names_and_loses_titles():
    assert VOCABULARY.label("View Result from search_chats") == "View Result from search_chats"
    assert VOCABULARY.label("Source: Lighthouse holiday, budget") == "Source: …"
    assert VOCABULARY.label("Source: divorce_settlement.pdf") == "Source: …"
    assert VOCABULARY.label("plur_recall", tools=True) == "plur_recall"


def test_an_emoji_is_no_word_of_the_drills():
    assert VOCABULARY.passages("🤰 My kite colour is zaffre 💊") == "My kite colour is zaffre"
