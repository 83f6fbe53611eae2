"""Masking one product's events, and the sentences that memdrill makes from them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from memdrill.privacy.masking import Mask
from memdrill.privacy.own_wording import Phrases, memdrill_phrases, strings_in
from memdrill.record import events as ev
from memdrill.record.clearances import Clearances
from memdrill.record.history import History
from memdrill.record.picture import is_masked
from memdrill.record.reading import read_screenshot
from memdrill.text.words import words

NOT_CLEARED = "It has not been cleared for sharing."
# Fields in which memdrill's own wording stands around what a product said.
_MESSAGES = {"reason", "withheld", "missing", "left", "controls", "outcome", "id", "scope"}
_NAMES = {"version", "model", "version_source", "tool"}  # of the product, not of its owner
_COUNT = re.compile(r"\d{1,3}[dhms]?")  # or a part of a length of time, as in 1h 30m


@dataclass(frozen=True)
class _Marker:
    """As the context of a dump, it is given each `Redacted` text."""

    clean: Callable[[str], str]


def _with_texts(part: ev.Part, change: Callable[[str, str], str]) -> dict[str, Any]:
    """The part's data. Each text that a product or a person had a hand in goes through `change`."""

    def merge(name: str, whole: Any, blank: Any) -> Any:
        if whole == blank:
            return whole
        if isinstance(whole, dict):
            if whole.get("part"):  # a proxy's trace line has only a tool's name and our values
                return whole
            return {key: merge(key, value, blank[key]) for key, value in whole.items()}
        if isinstance(whole, tuple):
            return tuple(merge(name, *pair) for pair in zip(whole, blank, strict=True))
        return whole if name in _NAMES else change(name, whole)

    return dict(merge("", part.model_dump(), part.model_dump(context=_Marker(lambda _: ""))))


def texts_of(event: ev.Event) -> list[tuple[str, str]]:
    """Each text in the event that may hold the owner's words, after the name of its field."""
    found: list[tuple[str, str]] = []

    def note(name: str, text: str) -> str:
        found.append((name, text))
        return text

    _with_texts(event, note)
    return found


class EventMask:
    """`harmless` are further texts that a sentence may quote."""

    def __init__(self, history: History, folder: Path, harmless: Iterable[str] = ()) -> None:
        self._history, self._folder, self._harmless = history, folder, harmless
        facts = history.frozen.facts[: len(history.repeats) or 1]
        self._mask = Mask.of(facts, history.frozen.protocol.templates)
        self._shown: dict[tuple[bool, str], str] = {}
        self.clearances = Clearances(folder)

    def event(self, event: ev.Event) -> ev.Event:
        changed = False

        def masked(name: str, text: str) -> str:
            nonlocal changed
            shown = self.field(name, text)
            changed |= shown != text
            return shown

        data = _with_texts(event, masked)
        if event.screenshot and not self.shows_picture(event.screenshot):
            return event.model_validate(data | {"screenshot": None, "withheld": NOT_CLEARED})
        return event.model_validate(data) if changed else event

    def field(self, name: str, text: str) -> str:
        return text if text in self.clearances else self.hide(text, message=name in _MESSAGES)

    def hide(self, text: str, *, message: bool) -> str:
        """A `message` keeps memdrill's own wording too."""
        if (message, text) not in self._shown:
            shown = self._message(text) if message else self._mask.clean(text)
            self._shown[message, text] = shown
        return self._shown[message, text]

    def _message(self, text: str) -> str:
        """What it quotes is a product's text or the run's, so memdrill's wording is not in it."""
        parts = enumerate(re.split("(“[^”]*”)", text))
        return "".join(self._mask.hide(p, self._of_run if n % 2 else self._own) for n, p in parts)

    def comment(self, text: str) -> str:
        """What a person wrote for the report, without any hidden word that they repeated."""
        hidden = {
            word
            for name, said in self._texts
            for word in set(words(said)) - set(words(self.field(name, said)))
        } - self._mask.known
        return self._mask.hide(text, lambda tokens, at: tokens[at] not in hidden)

    def shows_picture(self, name: str) -> bool:
        if is_masked(name):
            return True
        return bool(self.clearances) and (read_screenshot(self._folder, name) or b"") in (
            self.clearances
        )

    def _own(self, tokens: Sequence[str], at: int) -> bool:
        beside = (*tokens[max(at - 1, 0) : at], *tokens[at + 1 : at + 2])
        count = _COUNT.fullmatch(tokens[at]) and not any(word.isdigit() for word in beside)
        return bool(count) or self._of_run(tokens, at) or memdrill_phrases().cover(tokens, at)

    def _of_run(self, tokens: Sequence[str], at: int) -> bool:
        return tokens[at] in self._mask.known or self._run_phrases.cover(tokens, at)

    @cached_property
    def _texts(self) -> list[tuple[str, str]]:
        return [pair for event in self._history.events for pair in texts_of(event)]

    @cached_property
    def _run_phrases(self) -> Phrases:
        return Phrases([*self._run_texts(), *self._harmless])

    def _run_texts(self) -> Iterator[str]:
        """The plan's and the driver's strings, the drill's own in each event, and cleared ones."""
        history = self._history
        for spec in (history.product, history.frozen.protocol):
            yield from strings_in(spec.model_dump(mode="json"))
        for event in history.events:
            yield from strings_in(_with_texts(event, self._if_harmless))

    def _if_harmless(self, name: str, text: str) -> str:
        if name == "id":  # a store may name an entry after what it says
            return " ".join(word for word in words(text) if not word.isalpha())
        return text if text in self.clearances else ""
