"""Deciding from a page's requests whether its memory list was really loaded. No browser is needed.

A page that draws "Nothing saved yet" looks the same whether the list is empty, late or lost.
"""

import contextlib
import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from memdrill.products.web.traffic import Load, Socket

_MEMORY = re.compile(r"memor|(?<![a-z])(?:entr(?:y|ies)|facts?|notes?)(?![a-z])|knowledge", re.I)
_ROWS = re.compile("items|data|results|rows|records|edges|nodes|list")
_FURTHER = re.compile("has_?(more|next.*)|next(_?(cursor|page|page_?token|url))?", re.IGNORECASE)
_TOTAL = re.compile("total(_?(count|items))?|count", re.IGNORECASE)


@dataclass(frozen=True)
class LoadDoubt:
    reason: str
    waiting: bool = False  # the answer may still come


def _fields(body: object, key: str = "") -> Iterator[tuple[str, object]]:
    """Each value in nested mappings, with its own key."""
    if isinstance(body, dict):
        for name, value in body.items():
            yield from _fields(value, name)
    else:
        yield key, body


def rows_in(body: object) -> int | None:
    """How many rows a response holds. None if no list in it is clearly the rows."""
    lists = [(key, len(value)) for key, value in _fields(body) if isinstance(value, list)]
    named = [size for key, size in lists if _MEMORY.search(key) or _ROWS.fullmatch(key)]
    return max(named) if named else lists[0][1] if len(lists) == 1 else None


def reports_error(body: object) -> bool:
    return isinstance(body, dict) and bool(
        body.get("error")
        or body.get("errors")
        or False in (body.get("ok"), body.get("success"))
        or "error" in (body.get("type"), body.get("status"))
    )


def promises_more(body: object, read: int) -> bool:
    """Whether an answer says, in one of the usual ways, that it is not the list's last part."""
    return bool(rows_in(body)) and any(
        (value and _FURTHER.fullmatch(key))
        or (isinstance(value, int) and value > read and _TOTAL.fullmatch(key))
        for key, value in _fields(body)
    )


def failure(load: Load) -> LoadDoubt | None:
    """How a request failed, if it did."""
    if load.broken:
        return LoadDoubt("a request of the page's broke off")
    if load.status in (None, 202):
        return LoadDoubt("a request of the page's was not answered", waiting=True)
    if load.status and load.status >= 400:
        return LoadDoubt(f"a request of the page's got error {load.status}")
    if reports_error(load.body):
        return LoadDoubt("a request of the page's was answered with an error")
    return None


@dataclass(frozen=True)
class LoadJudge:
    url: str  # the product's
    request: re.Pattern[str] | None = None  # the path of the list's request, if the driver has it

    def _name(self, url: str) -> str:
        parts = urlsplit(url)
        return f"{parts.path.removeprefix(urlsplit(self.url).path)}?{parts.query}"

    def is_list(self, load: Load) -> bool:
        """Whether this request loads the list. It is a guess unless the driver names one."""
        if self.request:
            return bool(self.request.fullmatch(urlsplit(load.url).path))
        name = self._name(load.url)
        about = name + load.posted if re.search("graphql|rpc", name) else name
        return not load.script and bool(_MEMORY.search(about))

    def named(self, loads: Iterable[Load]) -> list[Load]:
        """The requests that the driver names as the list's."""
        return list(filter(self.is_list, loads)) if self.request else []

    def seen_empty(self, loads: Iterable[Load]) -> bool:
        return any(rows_in(load.body) == 0 for load in self.named(loads))

    def seen_filled(self, loads: Collection[Load]) -> bool:
        rows = [rows_in(load.body) for load in loads if self.is_list(load)]
        return any(rows) and 0 not in rows

    def doubt(self, loads: Collection[Load], *, strict: bool) -> LoadDoubt | None:
        """Why the list may not have loaded. `strict` (no new row shows) counts every request."""
        suspects = (self.named(loads) or loads) if strict else list(filter(self.is_list, loads))
        if strict and any(load.whole_page for load in suspects):
            return LoadDoubt("a request of the page's for data was answered with a web page")
        doubts = filter(None, map(failure, suspects))
        return min(doubts, key=lambda doubt: doubt.waiting, default=None)

    def socket_doubt(self, socket: Socket) -> LoadDoubt | None:
        received = [text for sent, text in socket.messages if not sent]
        for text in received:
            with contextlib.suppress(ValueError):
                if reports_error(json.loads(text)):
                    return LoadDoubt("the page's socket reported an error")
        if socket.closed and not received:
            return LoadDoubt("the page's socket closed with no message")
        last_sent, last = socket.messages[-1] if socket.messages else (True, self._name(socket.url))
        if last_sent and _MEMORY.search(last):
            return LoadDoubt("the page's socket was not answered", waiting=True)
        return None
