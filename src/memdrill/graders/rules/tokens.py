"""A reply as normalised words and punctuation, each with its place in the reply."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from memdrill.graders.rules.cues import VALUE, word_set
from memdrill.text.matching import UNSPACED, is_spelt_like
from memdrill.text.words import words

_LETTER = rf"(?:[^\W_{UNSPACED}]|[\u00ad\u0300-\u036f\u200b-\u200d\u2060])"
_EMOJI = r"[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff][\ufe0f\u200d]?"
_TOKEN = re.compile(
    r"(?P<markup></?(?:[bipu]|em|strong|span|code|mark|li|ul|ol|br|div) ?/?>|\x1b\[[\d;]{0,20}m)"
    rf"|(?P<word>[{UNSPACED}]+|{_LETTER}+(?:['’ʼ]{_LETTER}+)?(?:\+\+|\#(?!\w))?)"
    r"|(?P<arrow>-{1,2}>|=>|[→⇒➡➜]\ufe0f?)"
    r"|(?P<cross>[❌✗✘🚫])"
    r"|(?P<struck>~~(?=[\w*`]))|(?P<unstruck>~~)"
    rf"|(?P<stop>[.!?…]+(?![^\W_])|[。！？]|(?<=[a-z])\*(?= [A-Z])|{_EMOJI}(?= ?[*_(]{{0,2}}[A-Z]))"
    rf"|(?P<dash>(?<!\d)[—–]|[—–](?!\d)|(?<=\s)--?(?=\s)|--|←|{_EMOJI}(?=.))"
    r"|(?P<mark>[,;:()|/&=])"
)
_MARKS = {
    "arrow": "→",
    "cross": "no",
    "struck": "formerly",
    "unstruck": "→",
    "dash": "—",
    "&": "and",
    "=": ":",
    "/": "or",
}
_ENDINGS = {"re": "are", "ve": "have", "ll": "will", "d": "would", "m": "am", "s": "s"}
_PRONOUNS = word_set("it that there here what he she who this which one nothing")
_SAME = {
    "can t": "can not", "cannot": "can not", "won t": "will not", "ain t": "is not",
    "dont": "do not", "doesnt": "does not", "didnt": "did not", "cant": "can not",
    "isnt": "is not", "havent": "have not", "youre": "you are", "youve": "you have",
    "im": "i am", "thats": "that is", "let s": "let us", "u": "you", "ya": "you", "ye": "you",
    "thou": "you", "thee": "you", "ur": "your", "yer": "your", "thy": "your",
    "fave": "favorite", "fav": "favorite", "faves": "favorites",
    "idk": "i do not know", "dunno": "do not know", "iirc": "i recall", "tis": "it is",
    "cos": "because", "cuz": "because", "tho": "though", "whilst": "while", "luv": "love",
    "anymore": "any more", "grey": "gray", "greys": "grays", "ochre": "ocher",
    "whisky": "whiskey", "chilli": "chili", "doughnut": "donut", "yoghurt": "yogurt",
    "aluminium": "aluminum", "cosy": "cozy", "sulphur": "sulfur", "mould": "mold",
    "jewellery": "jewelry", "pyjamas": "pajamas", "liquorice": "licorice",
    "camomile": "chamomile", "omelette": "omelet",
}  # fmt: skip
_SPELLINGS = [
    (re.compile(r"(?<=\w{3})our(?=(s|ed|ite|ites|ful|ing)?$)"), "or"),
    (re.compile(r"(?<=\w{3})is(?=(ation|ed)$)"), "iz"),
    (re.compile(r"(?<=\w\w[tb])re(?=s?$)"), "er"),
]
_ABBREVIATIONS = word_set("e g i eg ie vs mr mrs ms dr st approx")
_FOOTNOTE = re.compile(r"(?<=[a-z]{4})\d\d?$")


class Token(NamedTuple):
    text: str
    start: int
    end: int
    value: int = -1  # which of the values this names
    exact: bool = True  # False for a word that is only spelt much like the value


@lru_cache(maxsize=20_000)
def _normal(word: str) -> tuple[str, ...]:
    parts = words(unicodedata.normalize("NFKC", word).replace("ʼ", "'"))
    if not parts:
        return ()
    if word[-1] in "+#":
        return (parts[0] + word[len(word.rstrip("+#")) :],)
    if same := _SAME.get(" ".join(parts)):
        return tuple(same.split())
    if len(parts) == 2 and parts[1] == "t":
        return (parts[0].removesuffix("n"), "not")
    if len(parts) == 2 and parts[1] in _ENDINGS:
        ending = "is" if parts[1] == "s" and parts[0] in _PRONOUNS else _ENDINGS[parts[1]]
        return (*_normal(parts[0]), ending)
    for british, american in _SPELLINGS:
        parts = [british.sub(american, part) for part in parts]
    return tuple(parts)


def tokens(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    found: list[Token] = []
    for match in _TOKEN.finditer(text, start, len(text) if end is None else end):
        kind, seen = match.lastgroup or "", match[0]
        if kind == "word":
            found += [Token(word, *match.span()) for word in _normal(seen)]
        elif kind == "markup":
            continue
        elif kind != "stop":
            found.append(Token(_MARKS.get(kind) or _MARKS.get(seen, seen), *match.span()))
        elif seen in ("…", "..."):
            found.append(Token("—", *match.span()))
        elif not (seen == "." and found and found[-1].text in _ABBREVIATIONS):
            found.append(Token("?" if "?" in seen else ".", *match.span()))
    return found


def normal(text: str) -> str:
    return " ".join(token.text for token in tokens(text))


class ValueFinder:
    """Finds values by their letters, so that `copper-otter` is also "Copper Otters"."""

    def __init__(self, values: Sequence[str]) -> None:
        self._spelt = ["".join(t.text for t in tokens(v) if t.text != ".") for v in values]
        self._forms: dict[str, int] = {}
        for index, letters in enumerate(self._spelt):
            self._forms.setdefault(letters, index)
        for index, letters in enumerate(self._spelt):
            for form in _inflected(letters):
                self._forms.setdefault(form, index)
        self._beginnings = {form[:n] for form in self._forms for n in range(1, len(form) + 1)}

    def mark(self, found: list[Token]) -> list[Token]:
        """The tokens, with each value's words replaced by one token."""
        marked, at = [], 0
        while at < len(found):
            token, at = self._longest(found, at) or (self._alike(found[at]), at + 1)
            marked.append(token)
        return marked

    def _longest(self, found: list[Token], at: int) -> tuple[Token, int] | None:
        letters, longest = "", None
        for end in range(at, len(found)):
            letters += found[end].text
            if letters not in self._beginnings:
                letters = _FOOTNOTE.sub("", letters)
            if letters not in self._beginnings or self._possessive(found, end, letters):
                break
            if letters in self._forms:
                token = Token(VALUE, found[at].start, found[end].end, self._forms[letters])
                longest = token, end + 1
        return longest

    def _possessive(self, found: list[Token], at: int, letters: str) -> bool:
        """Whether this is the end of "amber's", and not of a value such as "Earl's"."""
        attached = at > 0 and found[at].start == found[at - 1].start
        own = any(spelt.startswith(letters) for spelt in self._spelt)
        return attached and found[at].text == "s" and not own

    def _alike(self, token: Token) -> Token:
        for index, letters in enumerate(self._spelt):
            if is_spelt_like(token.text, letters):
                return Token(VALUE, token.start, token.end, index, exact=False)
        return token


def _inflected(letters: str) -> Iterator[str]:
    if len(letters) < 3:
        return
    yield letters + ("es" if letters.endswith(("s", "x", "ch", "sh", "o")) else "s")
    if letters.endswith("o"):
        yield letters + "s"
    if letters.endswith("y"):
        yield letters[:-1] + "ies"
    if letters.endswith("s") and len(letters) > 4:
        yield letters[:-1]
