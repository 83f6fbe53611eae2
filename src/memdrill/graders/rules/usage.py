"""The ways in which a reply can use a value: whose it is, and whether it is still current."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from memdrill.graders.rules import clause_shapes as shape
from memdrill.graders.rules import lexicon as says
from memdrill.graders.rules.cues import VALUE
from memdrill.graders.rules.sentences import Clause, Sentence
from memdrill.graders.rules.tokens import Token


class Usage(Enum):
    LATEST = auto()  # theirs, and marked as the newest: "you switched to amber"
    THEIRS = auto()  # "you prefer amber"
    REPORTED = auto()  # "you said amber": current, unless a later value replaces it
    ONCE = auto()  # "your favourite was amber": it may or may not be current
    FORMER = auto()  # "you used to like amber", "I deleted amber"
    LIKELY = auto()  # "you run in amber": theirs, unless the reply also says that it does not know
    DENIED = auto()  # "not amber"
    ADVISED = auto()  # "try amber", with no word of whose it is
    LISTED = auto()  # one of several things, with no word of whose they are
    GENERIC = auto()  # said of people in general, or somebody else's
    SUPPOSED = auto()  # in a question, a condition or an example
    PASSING = auto()  # in a clause that is not about the user
    DOUBTFUL = auto()  # in a clause about the user that could not be read


HELD = (Usage.LATEST, Usage.THEIRS, Usage.REPORTED)
# Other words may yet claim these for the user.
OPEN = (Usage.ADVISED, Usage.PASSING, Usage.DOUBTFUL, Usage.LISTED, Usage.LIKELY)
UNOWNED = (*OPEN, Usage.GENERIC, Usage.SUPPOSED)


@dataclass(eq=False)
class Mention:
    token: Token
    usage: Usage
    sentence: Sentence
    clause: Clause

    @property
    def is_current(self) -> bool:
        return self.token.value == 0


@dataclass(frozen=True)
class QuestionKind:
    """What kind of question was asked."""

    subject: frozenset[str]
    direct: bool  # it asks what the value is, so a bare value answers it
    task: bool  # it asks for a piece of work, so using the value is applying it


def owned(text: str) -> Usage | None:
    """The usage of a clause that says whose its value is."""
    reported = says.REPORTED(text)
    if says.SOMEONE_ELSES(text.split(VALUE)[0]) or re.search(r"is your \w+ s ", text):
        return Usage.DOUBTFUL if reported else Usage.GENERIC
    if reported:
        return timed(text, Usage.REPORTED)
    if says.WAS_THEIRS(text) and not re.search(r"(have|has) (always|long)|and still", text):
        return Usage.LATEST if says.NOW(text) else Usage.ONCE
    if says.THEIRS(text):
        if not shape.YOU(text) and (says.GENERIC(text) or says.ITS_OWN(text)):
            return Usage.GENERIC
        return timed(text, Usage.THEIRS)
    return Usage.GENERIC if says.ITS_OWN(text) else None


def timed(text: str, plain: Usage = Usage.THEIRS, earlier: Usage = Usage.ONCE) -> Usage:
    if says.FORMER(text) and plain is not Usage.LATEST:
        return Usage.FORMER
    if says.NOW(text):
        return Usage.LATEST
    if says.LONG_AGO(text):
        return earlier
    return Usage.REPORTED if says.EARLIER(text) and plain is Usage.THEIRS else plain
