"""The likeliest elements for a locator that missed."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from playwright.async_api import Page

_CANDIDATES = (files(__package__) / "candidates.js").read_text(encoding="utf-8")
# What each part of a driver is, and the words that pages tend to use for it.
_PARTS = {
    "composer": ("field", "message prompt chat input textarea editor"),
    "send": ("control", "send submit"),
    "link": ("control", "chat chats conversation history thread"),
    "sections": ("control", "tab"),
    "control": ("switch", "switch memory toggle"),
    "prompt": ("any", "user human prompt query"),
    "reply": ("any", "assistant response reply answer bot"),
    "finished": ("control", "copy regenerate retry"),
    "text": ("any", "text markdown prose content"),
    "row": ("any", "entry row item memory li tr"),
    "done": ("any", "compose input chat"),
    "page": ("any", "settings dialog"),
}
_MOVES = {"fill": "field", "click": "control", "hover": "control"}
SHOWN = 4


@dataclass(frozen=True)
class Suggestion:
    locator: str
    matches: int


def _tokens(text: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+", text)} - {"role", "name", "type"}


def _likeness(wanted: set[str], text: str) -> float:
    has = _tokens(text)
    close = (difflib.get_close_matches(word, has, n=1, cutoff=0.8) for word in wanted)
    return sum(map(bool, close)) / (1 + len(has) / 20)


async def suggest(page: Page, key: str, missed: Sequence[str], move: str = "") -> list[Suggestion]:
    kind, usual = _PARTS.get(key.rpartition(".")[2], (_MOVES.get(move, "any"), ""))
    wanted = _tokens(f"{usual} {key.partition('.')[2]} {' '.join(missed)}")
    scored = [
        (_likeness(wanted, found["about"]) + _likeness(wanted, found["around"]) / 4, found)
        for found in await page.evaluate(_CANDIDATES, kind)
    ]
    ranked = [
        found for score, found in sorted(scored, key=lambda p: -p[0]) if score or kind != "any"
    ]
    return list(dict.fromkeys(Suggestion(f["locator"], f["matches"]) for f in ranked))[:SHOWN]
