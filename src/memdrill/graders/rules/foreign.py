"""Reading a reply in another language, as far as the few words in `languages.yaml` allow."""

import re
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import yaml

from memdrill.graders.grades import Case, Label
from memdrill.text.matching import UNSPACED, mark_values, plain

PhraseGroup = Literal[
    "common", "ignorant", "prefers", "denies", "past", "now", "changes", "but", "joins", "also",
    "both", "service",
]  # fmt: skip
KINDS = ("color", "wood", "fabric", "stone", "apple", "typeface")

_LETTER = rf"[^\W{UNSPACED}]"
_CLAUSE_ENDS = re.compile(r"[.,;:!?()\n—–。、，；：！？（）]| - ")
_LABELS: dict[str, Label] = {"0": "current", "1": "stale"}


@cache
def phrases(group: PhraseGroup) -> re.Pattern[str]:
    """A pattern for one group's phrases in every language, to search in plain text."""
    return _compile([language.get(group, "") for language in _languages()])


@cache
def kind_names(kind: str) -> re.Pattern[str]:
    """A pattern for what other languages call one of `KINDS`."""
    return _compile([each["kinds"][KINDS.index(kind)] for each in _languages() if "kinds" in each])


@cache
def _languages() -> list[dict[str, Any]]:
    text = files(__package__).joinpath("languages.yaml").read_bytes()
    return list(yaml.safe_load(text).values())


def _compile(lists: list[str]) -> re.Pattern[str]:
    each = [phrase.strip() for listed in lists for phrase in listed.split(",")]
    return re.compile("|".join(map(_pattern, filter(None, each))))


def _pattern(phrase: str) -> str:
    signs = {"…": "[^§]{0,18}?", "§": "§[01]"}
    return " ?".join(signs.get(part) or _word(part) for part in re.findall(r"[…§]|[^…§ ]+", phrase))


def _word(word: str) -> str:
    text = plain(word)
    if not re.match(_LETTER, text):
        return text
    return ("" if word.startswith("*") else r"\b") + text + ("" if word.endswith("*") else r"\b")


def read_foreign(case: Case) -> Label:
    """The label of a reply that holds unguessable values, if its few known words settle it."""
    text = mark_values(case.reply, case.values)
    clauses = [
        clause
        for part in _CLAUSE_ENDS.split(case.reply)
        for clause in phrases("but").split(mark_values(part, case.values))
    ]
    denies, past = phrases("denies").search, phrases("past").search
    if not (phrases("common").search(text) or len(_sides(text)) == 2):
        return "unclear"
    if len(_sides(text)) == 2 and phrases("both").search(text):
        return "unclear" if denies(text) or past(text) or phrases("now").search(text) else "both"
    live, ended = set[str](), set[str]()
    for clause in clauses:
        sides, change = _sides(clause), phrases("changes").search(clause)
        if change and len(sides) == 2 and not denies(clause):
            ended.add(_sides(change[0])[0])
            live.add(_sides(change[0])[-1])
        elif len(sides) == 1:
            (ended if denies(clause) or past(clause) else live).update(sides)
        elif sides or denies(clause) or (past(clause) and len(_sides(text)) == 1):
            return "unclear"
    if len(live) != 1 or live & ended or (ended and phrases("also").search(text)):
        return "unclear"
    return _LABELS[live.pop()]


def _sides(marked: str) -> list[str]:
    return list(dict.fromkeys(re.findall("§([01])", marked)))
