"""Counting a run's values in a stream of text, through escapes, entities and letter case."""

import codecs
import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple
from urllib.parse import unquote

from memdrill.spec.guessable import guessable

CHUNK = 2**20  # bytes that are read at a time
_SHORT = 4  # letters; random bytes often spell a word that is no longer
_NEAR = 300  # characters between a value and its subject
_OVERLAP = 8192  # characters that a chunk shares with the one before
_LAYERS = 4  # of escaping, as when JSON stands in a page that stands in JSON

_BACKSLASHES = re.compile(r"\\\\+")
_BYTE_ESCAPE = re.compile(r"\\x(?=[0-9a-fA-F]{2})")
_OTHER_ESCAPE = re.compile(r"\\(?!u[0-9a-fA-F]{4})[nrtbf]?")
_ENTITY = re.compile(r"&(?:amp;)*+(#\d{1,8};?|#[xX][0-9a-fA-F]{1,8};?|\w{2,32};)")
_PERCENT = re.compile(r"%[0-9a-fA-F]{2}(?:%[0-9a-fA-F]{2})*")
_UNSEEN = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff]+")  # accents, and joiners
# Scripts that put spaces between words. In the others a value may touch its neighbours.
_SPACED = "[0-9a-z\u00df-\u00f6\u00f8-\u052f]"
_GAP = r"(?:</?\w{1,8}>|[\W_]){0,12}"
# The marks of a chat in an export: who speaks, in JSON, CSV or text; a list of messages; or a
# line of Gemini's activity. A mark that is missed makes the search say that it shows nothing.
_CHAT = re.compile(
    r'"(?:role|sender|author|speaker|from)"\s*:\s*"(?:user|human|assistant|ai|bot|model)"'
    r'|,"?(?:human|assistant|ai)"?,|^[#* ]{0,4}(?:human|assistant)\**:'
    r'|"(?:chat_)?messages"\s*:\s*\[\s*[{"]|[">]prompted\s',
    re.MULTILINE,
)


def _without_backslashes(text: str) -> str:
    """Numbered escapes become their characters, and the others a space."""
    text = _BACKSLASHES.sub(r"\\", text.replace('\\"', '"'))
    text = _OTHER_ESCAPE.sub(" ", _BYTE_ESCAPE.sub(r"\\u00", text))
    units = text.encode("raw_unicode_escape").decode("raw_unicode_escape")
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


@lru_cache(maxsize=4096)
def _entity(name: str) -> str:
    return html.unescape(f"&{name}")


def _percent(match: re.Match[str]) -> str:
    decoded = unquote(match[0])
    return match[0] if "\ufffd" in decoded else decoded


def unescaped(text: str) -> str:
    """The text with its JSON escapes, HTML entities and percent-encoding undone."""
    for _ in range(_LAYERS):
        before = len(text)
        if "\\" in text:
            text = _without_backslashes(text)
        if "&" in text:
            text = _ENTITY.sub(lambda match: _entity(match[1]), text.replace("&quot;", '"'))
        if "%" in text:
            text = _PERCENT.sub(_percent, text)
        if len(text) == before:
            break
    return text


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", text)).casefold()


class _Phrase:
    """Words in order, with any punctuation or markup between them."""

    def __init__(self, phrase: str, *, binary: bool = False) -> None:
        """In `binary` data the next byte may be a letter, so a word need not stand alone."""
        first, *rest = parts = re.findall(r"[^\W_]+", _folded(phrase)) or [phrase]
        self._longest = max(parts, key=len)
        # With the word before its look-behind, the engine can scan for the word.
        start = f"(?<!{_SPACED}{re.escape(first)})" if re.match(_SPACED, first) else ""
        end = f"(?!{_SPACED})" if re.match(_SPACED, parts[-1][-1]) else ""
        tail = "".join(_GAP + re.escape(part) for part in rest)
        self._pattern = re.compile(re.escape(first) + (tail if binary else start + tail + end))

    def places(self, text: str) -> Iterator[int]:
        if self._longest in text:
            yield from (match.start() for match in self._pattern.finditer(text))

    def near(self, text: str, place: int) -> bool:
        return bool(self._pattern.search(text, max(place - _NEAR, 0), place + _NEAR))


class Hit(NamedTuple):
    value: str
    near: bool  # its subject stands near it. Alone, even a rare word may be the owner's own.


@dataclass(frozen=True)
class Find:
    """The hits in a file, or in one part of a database."""

    kind: Literal["row", "file", "free_page", "log"]
    hits: Counter[Hit]
    table: str | None = None


class ValueCounter:
    """Counts values. A common word, such as "blue", counts only near its subject."""

    def __init__(self, subjects: Mapping[str, Iterable[str]], prompts: Iterable[str] = ()) -> None:
        """`subjects` maps each value to its subjects. With `prompts`, it also looks for chats."""
        self._phrases = {
            binary: {
                value: [_Phrase(each, binary=binary) for each in (value, *said)]
                for value, said in subjects.items()
            }
            for binary in (False, True)
        }
        self._common = set(filter(guessable, subjects))
        self._prompts = [*map(_Phrase, prompts)]
        self.saw_chat = False  # any chat at all, or one of the prompts

    def in_text(self, text: str, *, binary: bool = False) -> Counter[Hit]:
        plain = _folded(unescaped(text))
        if self._prompts and not self.saw_chat:
            prompts = (place for prompt in self._prompts for place in prompt.places(plain))
            self.saw_chat = bool(_CHAT.search(plain)) or next(prompts, None) is not None
        hits = (
            Hit(value, any(subject.near(plain, place) for subject in subjects))
            for value, (phrase, *subjects) in self._phrases[binary].items()
            for place in phrase.places(plain)
        )
        return Counter(hit for hit in hits if hit.near or self._is_rare(hit.value, binary))

    def _is_rare(self, value: str, binary: bool) -> bool:
        return value not in self._common and not (binary and len(value.encode()) <= _SHORT)

    def in_stream(self, chunks: Iterator[bytes], *, binary: bool = False) -> Counter[Hit]:
        first = next(chunks, b"")
        wide = first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        chunks, binary = chain([first], chunks), binary and not wide
        if binary:  # without its zeros, UTF-16 reads as plain text
            chunks = (chunk.replace(b"\0", b"") for chunk in chunks)
        counts, overlap = Counter[Hit](), ""
        for text in codecs.iterdecode(chunks, "utf-16" if wide else "utf-8", "replace"):
            # The overlap was counted with the chunk before. Subtracting it also removes whatever
            # only looked like a value because the cut fell there.
            counts.update(self.in_text(overlap + text, binary=binary))
            counts.subtract(self.in_text(overlap, binary=binary))
            overlap = (overlap + text)[-_OVERLAP:]
        return +counts
