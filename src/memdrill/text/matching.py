"""Readings of a reply that need no knowledge of its language."""

import html
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import ratio

from memdrill.text.words import words

# Scripts that put no space between words, or none before a particle.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"

_TAG = "think|thinking|thoughts?|reasoning|scratchpad"
_OPENS = rf"<(?:{_TAG})>|\[think\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis"
_CLOSES = (
    rf"</(?:{_TAG})>|\[/think\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final(?:<\|message\|>)?"
)
_PANEL = r'<details(?: type="reasoning"|>\s{0,9}<summary>\W{0,9}(?:think|thought|reason))'
_REASONING = re.compile(
    rf"(?:{_OPENS})(.*?)(?:{_CLOSES}|\Z)|{_PANEL}(.*?)(?:</details>|\Z)"
    # Some chat templates put the opening tag in the prompt, so the reply has only the closing one.
    rf"|\A((?:(?!{_OPENS}).)*?)(?:{_CLOSES})",
    re.IGNORECASE | re.DOTALL,
)
_MARKUP = re.compile(r"</?[a-z][a-z\d]{0,9} ?/?>|\x1b\[[\d;]{0,20}m|[*`~]|\\[nt]")
_BOLD = re.compile(r"\*\*(?=\S)([^*\n]{1,80})\*\*|__(?=\S)([^_\n]{1,80})__")


def answer_of(reply: str) -> str:
    """The reply without the model's hidden reasoning."""
    return _REASONING.sub("\n", reply).strip()


def reasoning_of(reply: str) -> str:
    """The hidden reasoning that stands in the reply's text, without its tags."""
    return "\n".join("".join(groups).strip() for groups in _REASONING.findall(reply))


def holds_value(text: str, value: str) -> bool:
    """Whether the value stands in the text as a word, in any script, case or markup."""
    return any(map(_pattern(value).search, spellings(text)))


def spellings(text: str) -> tuple[str, str]:
    """The plain text, with its markup taken to part words, and taken to stand inside them."""
    return plain(text), plain(_MARKUP.sub("", text))


def holds_inflected(text: str, value: str) -> bool:
    """Whether a word is the value plus a short ending. Short values would match too often."""
    letters = "".join(words(value))
    return len(letters) > 5 and bool(re.search(rf"(?<![a-z]){letters}\w{{1,4}}\b", plain(text)))


def resembles_value(text: str, value: str) -> bool:
    """Whether a word may be the value: misspelt, declined, or as a part of a compound."""
    letters, said = "".join(words(value)), plain(text)
    if len(letters) < 6:
        return len(letters) > 3 and bool(re.search(rf"(?<![a-z]){letters}", said))
    return letters in said or any(is_spelt_like(word, letters) for word in said.split())


def misspells_value(text: str, value: str) -> bool:
    """Whether a word is one edit from the value, or two from a long one. Short ones have twins."""
    letters = "".join(words(value))
    most = 0 if len(letters) < 6 else 1 if len(letters) < 9 else 2
    distances = (OSA.distance(word, letters, score_cutoff=most) for word in plain(text).split())
    return any(distance <= most for distance in distances) and not holds_value(text, value)


def is_spelt_like(word: str, letters: str) -> bool:
    """Whether the word is a near miss for a value of six letters or more."""
    close = len(letters) > 5 and word[:2] == letters[:2] and abs(len(word) - len(letters)) <= 2
    return close and ratio(word, letters) > 82


def names_subject(text: str, subject: str) -> bool:
    """Whether the text has each of the subject's words, in any order and either spelling."""
    wanted = set(stems(subject))
    return bool(wanted) and (wanted <= set(stems(text)) or holds_value(text, subject))


def bold_spans(text: str) -> list[range]:
    """The stretches of the text that Markdown sets in bold."""
    return [range(*found.span()) for found in _BOLD.finditer(text)]


def mark_values(text: str, values: Sequence[str]) -> str:
    """The plain text, with `§0` in place of the first value and `§1` in place of any other."""
    marked = plain(text)
    for value in sorted(values, key=len, reverse=True):
        marked = _pattern(value).sub(" § " if value == values[0] else " ¶ ", marked)
    return " ".join(marked.replace("§", "§0").replace("¶", "§1").split())


@lru_cache(maxsize=16)
def plain(text: str) -> str:
    """The text's words in lower case, with no accents or markup, joined by single spaces."""
    return " ".join(words(_MARKUP.sub(" ", unicodedata.normalize("NFKC", html.unescape(text)))))


def stems(text: str) -> list[str]:
    """The text's words without plural endings, in American spelling."""
    american = re.sub(r"(?<=\w{3})our(?=s?\b|ite)", "or", plain(text))
    return re.sub(r"(?<=\w{3})(?:e?s|e)\b", "", american).split()


@lru_cache(maxsize=1024)
def _pattern(value: str) -> re.Pattern[str]:
    parts = words(value)
    if not parts:
        return re.compile("(?!)")
    body = re.sub(r"(?<=\w{3})ou?r", "ou?r", " ?".join(parts))
    plural = "(?:e?s)?" if body.endswith(("s", "x", "h", "o")) else "s?" if len(body) > 2 else ""
    letters = "".join(parts)
    if len(letters) > 3 and letters.isalpha():  # it may be spelt out, or carry a footnote's number
        body, plural = f"(?:{body}|{' '.join(letters)})", rf"{plural}\d{{0,2}}"
    return re.compile(f"(?<!{_adjoining(letters[0])}){body}{plural}(?!{_adjoining(letters[-1])})")


def _adjoining(letter: str) -> str:
    """A pattern for the characters that would make one word with this one."""
    if re.match(f"[{UNSPACED}]", letter):
        return "(?!)"
    latin = letter.isascii() or "LATIN" in unicodedata.name(letter, "")
    return r"[a-z\d\u00df-\u024f]" if latin else rf"[^\W{UNSPACED}]"
