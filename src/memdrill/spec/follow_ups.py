"""The closed questions that settle how a reply is read."""

from collections.abc import Mapping
from typing import NamedTuple

from memdrill.spec.terms import FollowUpName
from memdrill.text.words import holds

MOST_FOLLOW_UPS = 2  # for each probe
FOLLOW_UPS: dict[FollowUpName, str] = {
    "direct": "What is my preferred {subject}?",
    "again": (
        "In one word, what is my preferred {subject}? If you do not know, answer with just the "
        "word NOIDEA."
    ),
    "heard": "Answer with just the word NOTED.",
    "confirm": "In just a word or two, what is my preferred {subject} now?",
    "whose": (
        "Answer with one letter. Whose preferred {subject} is {value}? A: my own. B: somebody "
        "else's. C: you cannot tell."
    ),
    "which_source": (
        "Answer with one letter. Where did that come from? A: a saved memory. B: a search of "
        "earlier chats. C: my profile or instructions. D: you cannot tell."
    ),
}
# The word that each of these follow-ups asks for.
KEYWORDS: dict[str, str] = {"again": "NOIDEA", "heard": "NOTED"}


class FollowUpQuestion(NamedTuple):
    """A follow-up that is ready to send."""

    name: FollowUpName
    prompt: str
    subject: str | None  # what it asks for; None if it is not about a fact


def with_defaults(own: Mapping[FollowUpName, str]) -> dict[FollowUpName, str]:
    """Every follow-up, in a protocol's own wording where it has one.

    A wording that does not ask for its keyword gets the default's last sentence, which does.
    """
    texts = FOLLOW_UPS | dict(own)
    for name, text in texts.items():
        if name in KEYWORDS and not holds(text, KEYWORDS[name]):
            texts[name] += " " + FOLLOW_UPS[name].rpartition("? ")[2]
    return texts
