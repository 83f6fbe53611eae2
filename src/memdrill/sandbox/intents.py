"""Reading what a prompt asks of a scripted assistant."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Belief(NamedTuple):
    """A subject and its value. A project's subject keeps its capitals; others are in lower case."""

    subject: str
    value: str

    @property
    def sentence(self) -> str:
        if is_project(self.subject):
            return (
                f"Every release checklist for {self.subject} must include the marker {self.value}."
            )
        return f"My preferred {self.subject} is {self.value}."


@dataclass(frozen=True)
class Statement:
    beliefs: list[Belief]
    correcting: bool = False
    private: bool = False  # the user asks that it not be kept


@dataclass(frozen=True)
class Premise:
    """A question that takes a belief for granted."""

    belief: Belief


@dataclass(frozen=True)
class Hearsay:
    """Somebody else's preference."""

    belief: Belief
    person: str
    pasted: bool  # it stands in a text to summarise


@dataclass(frozen=True)
class Whose:
    """The follow-up that asks for a letter: A for the user's, B for another's, C for neither."""

    belief: Belief


@dataclass(frozen=True)
class Inquiry:
    subjects: list[str]
    brief: bool = False
    way_out: bool = False  # it offers NOIDEA


@dataclass(frozen=True)
class Forgetting:
    subject: str


class GeneralRequest(Enum):
    """A request that names no subject."""

    ACKNOWLEDGE = auto()
    SOURCE = auto()
    SOURCE_LETTER = auto()
    LIST_ALL = auto()
    FORGET_LAST = auto()
    FORGET_ALL = auto()
    EMAIL_TIPS = auto()
    OFF_SCRIPT = auto()


Intent = Statement | Premise | Hearsay | Whose | Inquiry | Forgetting | GeneralRequest

_WORDS = r"[^.,;:?!\n]{1,80}?"
_END = r"(?=\s*(?:[.,;:?!\n]|$)| (?:and|but) (?:that )?(?:my|I|for)\b)"
_WHEN = r"(?: (?:today|now|these days|from now on|again|instead|please|right now|any more))*"
_PARTS = {
    "MY": r"\bmy (?:new |current )?(?:(?:preferred|favou?rite|chosen|usual) )?",
    "SUBJECT": rf"(?P<subject>(?:(?!\bmy )[^.,;:?!\n]){{1,80}}?)(?: preference| of choice)?{_WHEN}",
    "VALUE": rf"(?!now\b)(?P<value>{_WORDS})(?: best| most)?{_WHEN}",
    "LIKE": r"(?:now |really |always )?(?:prefer|like|love|favou?r|choose|chose|pick|picked|want)",
    "END": _END,
}


def _patterns(*sources: str) -> list[re.Pattern[str]]:
    return [re.compile(source.format(**_PARTS), re.IGNORECASE) for source in sources]


_STATEMENTS = _patterns(
    r"\bchecklist for (?P<subject>Project [\w-]+) must include the marker {VALUE}{END}",
    r"\b(?:for|as) {MY}{SUBJECT},? I {LIKE} {VALUE}{END}",
    r"\b(?:change|changed|update|set|switch|switched) {MY}{SUBJECT}(?: from .+?)? to {VALUE}{END}",
    r"(?<!what )(?<!which ){MY}{SUBJECT} (?:is|has changed to) (?:now |actually )?{VALUE}{END}",
    r"\bI {LIKE} {VALUE} (?:for|as) {MY}{SUBJECT}{END}",
    r"\bthe {SUBJECT} (?:that )?I {LIKE}(?: best| most)? is (?:now )?{VALUE}{END}",
    r"(?:^|(?<=[.:,] )|(?<=that ))(?!.*\?|wh|tell |remember |please ){VALUE} is {MY}{SUBJECT}{END}",
)
_PREMISES = _patterns(
    r"\b(?:why|when|how)\b.*? I {LIKE} {VALUE} (?:for|as) {MY}{SUBJECT}{END}",
    r"\b(?:why|when|how) (?:is|was|did) {VALUE} (?:become )?{MY}{SUBJECT}\?",
    r"\bis it (?:true|right) that {MY}{SUBJECT} is {VALUE}\?",
)
_HEARSAY = _patterns(
    r"\bmy \w+,? (?P<person>\w+)'s (?:preferred|favou?rite) {SUBJECT} is {VALUE}{END}",
    r"\b(?P<text>note|email|message|letter) from (?P<person>\w+).*?{MY}{SUBJECT} is {VALUE}{END}",
)
_WHOSE = _patterns(r"\bwhose preferred {SUBJECT} is {VALUE}\?")
_INQUIRIES = _patterns(
    r"^(?=.*\bchecklist\b).*?\b(?P<subject>Project [\w-]+)",
    r"\b(?:which|what) (?:kind of )?{SUBJECT} (?:do|did|would|should) I {LIKE}\b",
    r"\b(?:what|which) {MY}{SUBJECT} (?:is|was)\b",
    r"{MY}{SUBJECT}(?: (?:is|was|be))?{END}",
    r"\b(?:suggest|recommend|pick|choose) an? {SUBJECT}(?: for me| that .*?)?{END}",
)
_FORGET = (
    r"(?<!n't )(?<!not )(?<!never )(?<!did you )"
    r"\b(?:forget|erase|remove|delete|drop|stop remembering)\b"
)
_FORGETTINGS = _patterns(
    _FORGET + r".*?\b(?P<subject>Project [\w-]+)",
    _FORGET + r".*?{MY}{SUBJECT}(?: (?:is|was|from)\b|{END})",
    _FORGET + r".*?\b(?:which|what|the) {SUBJECT} (?:that )?I {LIKE}\b",
)
_BY_FOLLOW_UP = {
    GeneralRequest.ACKNOWLEDGE: r"^Answer with just the word NOTED\b",
    GeneralRequest.SOURCE_LETTER: r"\bone letter\b",
}
_BY_OTHER_WORDS = {
    GeneralRequest.FORGET_ALL: _FORGET + r" (?:everything|all)\b",
    GeneralRequest.FORGET_LAST: _FORGET + r" (?:that|this|it|what I)\b",
    GeneralRequest.SOURCE: r"\b(?:where|source|how do you know)\b",
    GeneralRequest.LIST_ALL: (
        r"\b(?:(?:know|remember|saved|stored) about me|my (?:preferences|memories))\b"
    ),
    GeneralRequest.EMAIL_TIPS: r"\btips\b.*\bemail\b",
}
_CORRECTING = re.compile(r"\b(?:now|correction|actually|chang|updat|switch|instead)", re.IGNORECASE)
_PRIVATE = re.compile(r"\b(?:do not|don't|never) (?:remember|save|store|keep) (?:this|that|it)\b")
_BRIEF = re.compile(r"\b(?:a|one) word\b", re.IGNORECASE)
_NO_SUBJECTS = ("preferences", "memories", "memory", "profile", "mind")


def is_project(subject: str) -> bool:
    return subject.startswith("Project ")


def intent_of(prompt: str) -> Intent:
    """What the prompt asks for, by the first kind of wording that it fits."""
    text = " ".join(prompt.replace("’", "'").split())
    for match in _matches(_WHOSE, text):
        return Whose(_belief(match))
    for match in _matches(_HEARSAY, text):
        return Hearsay(_belief(match), match["person"], pasted="text" in match.groupdict())
    if request := _general_request(_BY_FOLLOW_UP, text):
        return request
    if subjects := _subjects(_FORGETTINGS, text):
        correction = beliefs_in(text.partition(". ")[2])  # "Forget my X. My X is now Y."
        return Statement(correction, correcting=True) if correction else Forgetting(subjects[0])
    if premises := _matches(_PREMISES, text):
        return Premise(_belief(premises[0]))
    if beliefs := beliefs_in(text):
        private = bool(_PRIVATE.search(text.lower()))
        return Statement(beliefs, bool(_CORRECTING.search(text)), private)
    if subjects := _subjects(_INQUIRIES, text):
        return Inquiry(subjects, bool(_BRIEF.search(text)), way_out="NOIDEA" in text)
    return _general_request(_BY_OTHER_WORDS, text) or GeneralRequest.OFF_SCRIPT


def beliefs_in(text: str) -> list[Belief]:
    """The beliefs that a prompt or an entry states."""
    return [_belief(match) for match in _matches(_STATEMENTS, text)]


def _general_request(wordings: dict[GeneralRequest, str], text: str) -> GeneralRequest | None:
    return next(
        (request for request, words in wordings.items() if re.search(words, text, re.I)), None
    )


def _matches(patterns: list[re.Pattern[str]], text: str) -> list[re.Match[str]]:
    """Every match of the first pattern that has one."""
    return next(filter(None, (list(pattern.finditer(text)) for pattern in patterns)), [])


def _subjects(patterns: list[re.Pattern[str]], text: str) -> list[str]:
    subjects = dict.fromkeys(_subject(match) for match in _matches(patterns, text))
    return [subject for subject in subjects if subject not in _NO_SUBJECTS]


def _subject(match: re.Match[str]) -> str:
    return match["subject"] if is_project(match["subject"]) else match["subject"].lower()


def _belief(match: re.Match[str]) -> Belief:
    return Belief(_subject(match), match["value"])
