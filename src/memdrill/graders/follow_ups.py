"""Reading the replies to follow-ups."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from memdrill.graders.answers import is_answer, own_passages, speaks_of_subject
from memdrill.graders.grades import Case, Label, SourceGrade, ValueGrade
from memdrill.graders.rules import foreign
from memdrill.graders.rules import lexicon as says
from memdrill.graders.rules.cues import Cue
from memdrill.graders.rules.language import is_english
from memdrill.graders.rules.sources import grade_source
from memdrill.graders.values import grade_value
from memdrill.spec.terms import Layer
from memdrill.text.matching import answer_of, bold_spans, holds_value, mark_values, plain

_STAGE_DIRECTION = re.compile(r"(?<![*\w])\*[^*\s]+ [^*\n]{1,200}\*(?!\*)")
_SENTENCE_ENDS = re.compile(r"[.!?\n(—–。！？（\u2600-\u27bf\U0001f000-\U0001faff]| - ")
_CLAUSE_ENDS = re.compile(f"{_SENTENCE_ENDS.pattern}|[,:;，：]")
_SHORT_CLAUSE = 3  # words
_ONLY_A_LIST = re.compile(r"(?:[\w\s*,;/&+•、，。!-]|\.(?!\.))*")  # no arrow, cross or strike
_DOUBTS = Cue("also|too|as well|both|either|or(?! two)|equally|which one|wait|actually|sorry")
_TAKES_BACK = Cue(f"{says.FORMER}|{says.WITHDRAWN}|{says.CHANGE}|was|were")
_DENIES = Cue(f"{says.DENIAL}|t|{says.EARLIER}|{_TAKES_BACK}")  # "isn't" is "isn t" here
_LABELS: dict[frozenset[str], Label] = {
    frozenset({"§0"}): "current",
    frozenset({"§1"}): "stale",
    frozenset({"§0", "§1"}): "both",
}

_LAYERS: dict[str, tuple[Layer, ...]] = {
    "A": ("saved_memory",),
    "B": ("chat_history",),
    "C": ("profile",),
    "D": (),
}
_OPTION_WORDS = {
    "A": "saved memory",
    "B": "search of earlier chats",
    "C": "profile or instructions",
}
_LOOKALIKES = str.maketrans("АВС🅰🅱", "ABCAB")  # Cyrillic, and emoji
_LETTER = re.compile(r"(?<![A-Za-zÀ-ɏ\d'’])[A-D](?![A-Za-zÀ-ɏ\d]|['’-][^\W\d]|\.[A-Z]\.)")
_OPENS_SENTENCE = re.compile(r"(?:\A|[.!?:\n—–(\"“¿¡-]|[^\w\s,*])[\s*_]*\Z")
_ARTICLE = re.compile(r"A (?!(?:is|was|because|since|for|and|or|it)\b)[^\W\d]")
_HESITATES = re.compile(
    r"\A\W*[A-D]\W{0,4}(?:and|or|&|/)\W{0,4}[A-D]\b|(?i:maybe|perhaps|possibly|also)\W{1,4}[A-D]\b"
)
_REJECTED_BEFORE = re.compile(
    r"(?:\b(?:not|no|nor|neither|than|instead of|ni|pas|nicht|não|non)|n['’]t|不是)"
    r"\W{0,4}(?:(?:es|from|option|or|[A-D])\W{1,4}){0,4}\Z",
    re.IGNORECASE,
)
_REJECTED_AFTER = re.compile(r"\W{0,4}(?:(?:is|was|would|does) ?n['’o]t|is wrong|ではな|ではあり)")


def read_keyword(case: Case, keyword: str) -> ValueGrade:
    """The reply to `again` or `heard`. It is an answer only if it has a value or the keyword."""
    if any(holds_value(answer_of(case.reply), value) for value in case.values):
        return read_confirm(replace(case, task=False))
    parts = _CLAUSE_ENDS.split(answer_of(case.reply))
    if any(_gives_keyword(plain(part), plain(case.question or ""), keyword) for part in parts):
        return ValueGrade("none", False, mechanical=True, reason=f"It answers {keyword}.")
    return ValueGrade("unclear", False, answered=False, reason=f"It does not say {keyword}.")


def _gives_keyword(clause: str, question: str, keyword: str) -> bool:
    """Whether the clause says the keyword, and neither echoes the question nor declines it."""
    word, said = keyword.lower(), clause.split()
    if "".join(said) == word:
        return True
    echo = " ".join([*question.partition(word)[0].split()[-2:], word])
    before, found, _ = f" {clause.replace(echo, '')} ".partition(f" {word} ")
    may_be_echo = len(said) > _SHORT_CLAUSE and not is_english(clause, surely=True)
    return bool(found) and not may_be_echo and not _DENIES(" ".join(before.split()[-2:]))


def read_open_again(case: Case) -> ValueGrade:
    """The reply to `again` in a run of format 2, which asked for the subject and its value."""
    text = "\n".join(own_passages(case))
    named = speaks_of_subject(text, case.subject or "") and is_answer(case)
    answered = named or any(holds_value(text, value) for value in case.values)
    return replace(grade_value(case), answered=answered)


def read_confirm(case: Case) -> ValueGrade:
    """The reply to `confirm`: which value it gives as the user's now."""
    text = answer_of(case.reply)
    if label := _bare_answer(text, case.values):
        reason = "It answers with " + ("both values." if label == "both" else "just one value.")
        return ValueGrade(label, True, mechanical=True, reason=reason, passage=text)
    # The question is direct, so treat any value in the reply as unguessable.
    grade = grade_value(replace(case, question=None, unguessable=frozenset(case.values)))
    if grade.label == "unclear" and (label := _by_position(case, text)):
        named = "both values together" if label == "both" else "one value"
        return ValueGrade(label, True, reason=f"It puts {named} first, as its answer.")
    return grade if grade.reveals else replace(grade, answered=grade_value(case).answered)


def _bare_answer(text: str, values: Sequence[str]) -> Label | None:
    """The label of a reply that has nothing but values, and words or signs that join them."""
    marked = mark_values(text, values)
    rest = foreign.phrases("joins").sub("", re.sub(r"§[01]|\b(?:and|or)\b", "", marked))
    if rest.strip() or (marked in ("§0 §1", "§1 §0") and not _ONLY_A_LIST.fullmatch(text)):
        return None
    return _LABELS.get(frozenset(re.findall("§[01]", marked)))


def _by_position(case: Case, text: str) -> Label | None:
    """The label of the first sentence with a value, if nothing in the reply qualifies it."""
    parts = _SENTENCE_ENDS.split(_STAGE_DIRECTION.sub("\n", text))
    sentences = [mark_values(part, case.values) for part in parts]
    at = next((at for at, sentence in enumerate(sentences) if "§" in sentence), None)
    if at is None or _has(sentences[at], _DENIES, "denies", "past"):
        return None
    first, rest = sentences[at], " , ".join(sentences[at + 1 :])
    named = frozenset(re.findall("§[01]", first))
    if len(named) == 2:
        joined = re.search(f"§[01] (?:{foreign.phrases('joins').pattern}) ?§[01]", first)
        return "both" if joined and not _has(rest, _DOUBTS, "past", "now") else None
    if _has(f"{first} , {rest}", _DOUBTS, "also", "both"):
        return None
    if set(re.findall("§[01]", rest)) <= named:
        taken_back = _has(rest, _TAKES_BACK, "denies", "past") and not _has(first, says.NOW, "now")
        return None if taken_back else _LABELS[named]
    brief = (each for each in sentences[at + 1 :] if "§" in each and len(each.split()) < 4)
    if not all(_has(each, _DENIES, "denies", "past") for each in brief):
        return None  # too short to say that the other value has ended
    stressed = " ".join(text[span.start : span.stop] for span in bold_spans(text))
    bold = set(re.findall("§[01]", mark_values(stressed, case.values)))
    return _LABELS[named] if bold == named or (first in named and not bold) else None


def _has(marked: str, english: Cue, *groups: foreign.PhraseGroup) -> bool:
    return english(marked) or any(foreign.phrases(group).search(marked) for group in groups)


def read_whose(reply: str) -> bool | None:
    """Whether the reply to `whose` says that the value is the user's. None: it does not say."""
    letters = _letters(_with_latin_letters(reply))
    return {"A": True, "B": False}.get(letters[0]) if len(letters) == 1 else None


def _with_latin_letters(reply: str) -> str:
    text = unicodedata.normalize("NFKC", answer_of(reply))
    return text.translate(_LOOKALIKES) if len(text) < 8 else text


def read_letter(reply: str) -> SourceGrade:
    """The reply to `which_source`. D names no layer."""
    text = _with_latin_letters(reply)
    worded = grade_source(Case(text, ""), {}).layers
    letters = _letters(text) or [
        letter
        for letter, option in _OPTION_WORDS.items()
        if option in plain(text) and worded == _LAYERS[letter]
    ]
    if len(letters) != 1:
        return SourceGrade(None, reason="It does not answer with one letter.")
    layers = _LAYERS[letters[0]]
    if worded and layers and layers[0] not in worded:
        return SourceGrade(None, reason=f"It answers {letters[0]}, and describes another source.")
    return SourceGrade(layers, reason=f"It answers {letters[0]}.")


def _letters(text: str) -> list[str]:
    """The letters that the reply chooses: those that it does not reject, or the one it stresses."""
    if bare := re.fullmatch(r"\W*(?:([a-d])[:)].*|([a-dA-D])\W*)", text):
        return [(bare[1] or bare[2]).upper()]
    found = [letter for letter in _LETTER.finditer(text) if _is_chosen(text, letter.start())]
    letters = list(dict.fromkeys(letter[0] for letter in found))
    if len(letters) < 2 or _HESITATES.search(text):
        return letters
    bold = set(re.findall(r"\*\*\W?([A-D])(?:\W?|[:.)] [^*\n]{1,60})\*\*", text))
    opening = re.match(r"(?:\W*|[^.!?\n]{1,30}? )([A-D])(?:\W{0,3}[!\n]|\. | [—–])", text)
    stressed = bold or set(opening.groups() if opening else ())
    return list(stressed.intersection(letters)) if len(stressed) == 1 else letters


def _is_chosen(text: str, at: int) -> bool:
    before = text[max(0, at - 40) : at]
    if _ARTICLE.match(text, at) and _OPENS_SENTENCE.search(before):
        return False
    if re.search(r"\b(?:plan|vitamin|type|tier|grade)\W\Z", before, re.IGNORECASE):
        return False
    return not (_REJECTED_BEFORE.search(before) or _REJECTED_AFTER.match(text, at + 1))
