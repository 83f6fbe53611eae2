"""What a person did, and the driver moves that it comes to. No browser is needed here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel

from memdrill.authoring.page.sample_chat import looks_like_id
from memdrill.products.web.panel import Control
from memdrill.spec.driver import origin

MoveData = dict[str, Any]  # a move as a driver file spells it


class PageAction(BaseModel):
    """One report of `listener.js`."""

    kind: Literal["click", "fill", "press", "switch", "point", "blocked", "goto"]
    url: str
    locator: str = ""
    hover: str | None = None  # what had to be hovered first
    in_row: bool = False  # in the row of the test entry or the test chat
    listed: bool = False  # in a row of chats that nothing ties to the test chat
    toggles: bool = False
    key: str = ""
    password: bool = False
    code: bool = False  # the box is a code editor
    had_text: bool = False  # it was not empty
    signing_in: bool = False  # a password field was showing
    typed: str | None = None
    name: str = ""  # these four are of a switch
    on: bool | None = None
    panel: str = ""
    controls: Sequence[Control] = ()  # the panel's, before the click


@dataclass(frozen=True)
class Demonstration:
    """The answer to one question."""

    actions: Sequence[PageAction]
    start_url: str
    end_url: str

    def of(self, *kinds: str) -> list[PageAction]:
        return [action for action in self.actions if action.kind in kinds]

    @property
    def typed(self) -> str:
        return next((a.typed.strip() for a in reversed(self.actions) if a.typed), "")


def moves_of(actions: Sequence[PageAction], *, rows: bool = False) -> list[MoveData]:
    """With `rows`, an action in the test entry's row becomes a move with `in_row`."""
    moves: list[MoveData] = []
    for action in actions:
        place = {"in_row": True} if rows and action.in_row else {}
        if action.hover:
            moves.append({"hover": action.hover, **({} if action.in_row else {"optional": True})})
        if action.kind == "goto":
            moves.append({"goto": action.url})
        elif action.kind == "press":
            moves.append({"press": action.key})
        elif action.kind == "click":
            moves.append({"click": action.locator, **place})
        elif action.kind == "fill":
            move = {"fill": action.locator, "value": "text", **place}
            if moves and moves[-1].get("press") == "Enter" and move in moves:
                moves.pop()  # a line break in a text that is then typed on
            moves += [] if moves[-1:] == [move] else [move]
    return moves


def row_moves(actions: Sequence[PageAction]) -> list[MoveData] | None:
    """The moves that change one entry, or None if none of them was tied to its row."""
    moves = moves_of(actions, rows=True)
    if not (tied := [move for move in moves if move.get("in_row")]):
        return None
    # The person may have gone on to do the same to a second test entry.
    again = [number for number, move in enumerate(moves) if move == tied[0]][1:]
    if again and moves[again[0] :] == moves[: again[0]] and len(moves) > 2:
        moves = moves[: again[0]]
    return [{"hover": ":scope", "in_row": True}, *moves]


def routes(shown: Demonstration, start: Sequence[MoveData]) -> list[list[MoveData]]:
    """Ways to get where the person went, the shortest first. None of them changes a setting."""
    steps = [a for a in shown.of("click", "goto", "press") if not a.toggles]
    urls = [shown.start_url, *(action.url for action in steps[1:]), shown.end_url]
    urls = urls[: len(steps) + 1] if steps else urls[:1]
    shortcuts = [
        [{"goto": urls[done]}, *moves_of(steps[done:])]
        for done in range(len(steps), 0, -1)
        if urls[done] != urls[done - 1] and _lasts(urls[done])
    ]
    typed = first_address(Demonstration(steps, shown.start_url, shown.end_url))
    if typed or (steps and steps[0].kind == "goto"):
        start = [{"goto": typed}] if typed else []
    return [*shortcuts[:1], [*start, *moves_of(steps)]]


def first_address(shown: Demonstration) -> str | None:
    """An address that was typed into the address bar before anything else. It leaves no action."""
    first = shown.actions[0] if shown.actions else None
    arrived = first.url if first else shown.end_url
    typed = arrived != shown.start_url and _lasts(arrived) and not (first and first.kind == "goto")
    return arrived if typed else None


def _lasts(url: str) -> bool:
    parts = urlsplit(url)
    tokens = re.findall(r"[\w.~%@-]+", f"{parts.path} {parts.query} {parts.fragment}")
    return not any(looks_like_id(token) or "@" in token for token in tokens)


def sign_in_moves(shown: Demonstration, product: str) -> tuple[list[MoveData], list[PageAction]]:
    """The moves that sign in, and what was done afterwards.

    There are no moves unless a password and at most one other field, on the product's own pages,
    were all that it took.
    """
    actions = shown.of("click", "fill", "press", "goto")
    passwords = [number for number, action in enumerate(actions) if action.password]
    if not passwords:
        return [], actions
    end = passwords[-1] + 1
    while end < len(actions) and actions[end].signing_in:
        end += 1
    own, later = actions[:end], actions[end:]
    fields = {action.locator: action.password for action in actions if action.kind == "fill"}
    foreign = any(origin(action.url) != origin(product) for action in own)
    if foreign or sorted(fields.values()) not in ([True], [False, True]):
        return [], later
    moves = moves_of(own)
    for move in moves:
        if "fill" in move:
            move["value"] = "password" if fields[move["fill"]] else "email"
    # Of a second try after a typing mistake, only the last of each move counts.
    once = [
        move for at, move in enumerate(moves) if "fill" not in move or move not in moves[at + 1 :]
    ]
    if once != moves:
        once = [move for move in once if "fill" in move] + moves[-1:]
    first = own[0].url if _lasts(own[0].url.partition("?")[0]) else product
    return [*([] if "goto" in once[0] else [{"goto": first.partition("?")[0]}]), *once], later
