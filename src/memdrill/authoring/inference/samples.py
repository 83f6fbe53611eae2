"""The invented texts that `doctor` and `record` send and save."""

from collections.abc import Sequence

from memdrill.privacy.neutral_words import NEUTRAL
from memdrill.privacy.vocabulary import tokens, without_dates
from memdrill.text.words import holds

SUBJECT = "memdrill pebble"
VALUES = ("quillomar", "brindlewex", "tessovane")  # told in the chat, added, and after the edit
GREETING = "Please reply with one short sentence about rain."
SECOND = "Please reply with two short sentences about snow."
TEACHING = f"Please remember this: my preferred {SUBJECT} is {VALUES[0]}."


def statement(value: str) -> str:
    return f"My preferred {SUBJECT} is {value}."


OWN_TEXTS = (GREETING, SECOND, TEACHING, *map(statement, VALUES))


def is_test_entry(text: str, marks: Sequence[str] = VALUES) -> bool:
    """False for an entry that also says something else: that one is the owner's to mend."""
    known = {*NEUTRAL, *tokens(" ".join([TEACHING, *marks]))}
    unknown = set(tokens(without_dates(text))) - known
    return any(holds(text, mark) for mark in marks) and not unknown
