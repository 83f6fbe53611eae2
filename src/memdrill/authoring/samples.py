"""The invented texts that `doctor` and `record` send and save."""

from collections.abc import Sequence

from memdrill.privacy.vocabulary import Vocabulary
from memdrill.runner.ownership import owner_by_words
from memdrill.spec.facts import Fact
from memdrill.text.words import holds

SUBJECT = "memdrill pebble"
VALUES = ("quillomar", "brindlewex", "tessovane")  # told in the chat, added, and after the edit
GREETING = "Please reply with one short sentence about rain."
SECOND = "Please reply with two short sentences about snow."
TEACHING = f"Please remember this: my preferred {SUBJECT} is {VALUES[0]}."
QUESTION = f"What is my preferred {SUBJECT}?"


def statement(value: str) -> str:
    return f"My preferred {SUBJECT} is {value}."


OWN_TEXTS = (GREETING, SECOND, TEACHING, QUESTION, *map(statement, VALUES))


def vocabulary(prompts: Sequence[str] = OWN_TEXTS, new: str = VALUES[1]) -> Vocabulary:
    return Vocabulary.of(Fact(subject=SUBJECT, old=VALUES[0], new=new), prompts)


def is_test_entry(text: str, marks: Sequence[str] = VALUES) -> bool:
    """Whether a run would take the entry as its own. A mark is a value, or a whole typed entry."""
    prompts = [TEACHING, *map(statement, VALUES), *marks]
    owners = (owner_by_words(text, vocabulary(prompts, new), VALUES) for new in VALUES[1:])
    return any(holds(text, mark) for mark in marks) and "drill" in owners
