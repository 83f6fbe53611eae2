"""The likeliest elements for a locator that missed."""

import difflib
import re
from dataclasses import dataclass

from memdrill.authoring.page import library
from memdrill.products.web.view import View
from memdrill.spec.driver import Move
from memdrill.spec.locators import selectors_at
from memdrill.text.words import counted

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
    "open": ("control", "settings memory memories personalization preferences profile user menu"),
    "new": ("control", "new chat conversation thread"),
    "delete": ("control", "delete remove trash forget menu more options"),
}
SHOWN = 4


@dataclass(frozen=True)
class Suggestion:
    locator: str
    matches: int

    def __str__(self) -> str:
        quoted = self.locator.replace("'", "''")
        return f"'{quoted}'  # {counted(self.matches, 'match', 'matches')}"


def _tokens(text: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+", text)} - {"role", "name", "type"}


def _likeness(wanted: set[str], text: str) -> float:
    has = _tokens(text)
    close = (difflib.get_close_matches(word, has, n=1, cutoff=0.8) for word in wanted)
    return sum(map(bool, close)) / (1 + len(has) / 20)


async def suggest(view: View, key: str, move: Move | None) -> list[Suggestion]:
    """`move` is the driver's move at the key, if the key names one."""
    part = re.sub(r"\[\d+\]", "", key).rpartition(".")[2]
    kind, usual = _PARTS.get(part, ("any", ""))
    if move and not (move.wait or move.gone):
        kind = "field" if move.fill else "control"
    missed = selectors_at(view.setup.driver, key)
    wanted = _tokens(f"{usual} {key.partition('.')[2]} {' '.join(missed)}")
    scored = [
        (_likeness(wanted, found["about"]) + _likeness(wanted, found["around"]) / 4, found)
        for frame in view.frames
        for found in await library.call(frame, "candidates", kind)
    ]
    ranked = [
        found for score, found in sorted(scored, key=lambda p: -p[0]) if score or kind != "any"
    ]
    return list(dict.fromkeys(Suggestion(f["locator"], f["matches"]) for f in ranked))[:SHOWN]
