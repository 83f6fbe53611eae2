"""Waiting until a page has really loaded the memory that it shows."""

import asyncio
import contextlib
import re
import time
from collections.abc import Awaitable, Callable, Collection
from urllib.parse import urlsplit

from playwright.async_api import Error, Response

from memdrill.products.web.load_doubts import LoadDoubt, LoadJudge, promises_more
from memdrill.products.web.missing import Missing
from memdrill.products.web.moves import path_pattern
from memdrill.products.web.traffic import Load
from memdrill.products.web.view import View

_LOADING = ["[aria-busy=true]", "[role=progressbar]:not([aria-valuenow])"]
_FAILURE = re.compile(r"error|fail|could ?n.?o?t|unable|went wrong|try again", re.IGNORECASE)
_LATE = 3  # seconds for a list to come over a socket, or to be drawn once it has come
_TIMERS = 6  # seconds for a page's timers to ask for the list
_EVICT = """async urls => {
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const url of urls) await cache.delete(url, { ignoreSearch: true, ignoreVary: true });
  }
}"""


class NotLoaded(Missing):
    """What the page shows cannot be trusted. Loading it again may help."""


class LoadCheck:
    def __init__(self, view: View, key: str, request: str | None) -> None:
        self._view = view
        self._key = key
        pattern = path_pattern(urlsplit(view.address(request)).path, {}) if request else None
        self._judge = LoadJudge(view.setup.url, pattern)
        self._first = view.setup.who == "taught" and not view.setup.disposable
        self._spins_forever = False
        self._ticks_forever = False
        self._uncached = False
        self._by_worker: set[str] = set()  # the addresses at which a service worker gave the list
        self._requested = False  # whether an earlier load of the page asked for the list

    @property
    def loads(self) -> list[Load]:
        return list(self._view.traffic.loads.values())

    def since(self, earlier: Collection[Load]) -> list[Load]:
        return [load for load in self.loads if load not in earlier]

    async def confirm(self, content: Callable[[], Awaitable[object]]) -> None:
        """Return once `content` can be believed, even if it is empty. Raises NotLoaded."""
        await self.await_spinners()
        if await content():
            await self._await_request()
        else:
            await self._await_content(content)
        if shown := await content():
            await self._await_rest(content, shown)
        await self.check(self.loads, strict=not shown)
        await self._check_cache()
        if not (shown or self._judge.seen_empty(self.loads)):
            self._raise(await self._doubt_of_empty())
        self._first, self._requested = False, any(map(self._judge.is_list, self.loads))

    async def _await_request(self) -> None:
        """Wait for the list's request. Until then, the page may show cached rows."""

        async def requested() -> bool:
            return any(map(self._judge.is_list, self.loads))

        if self._requested and not await requested():
            await self._view.while_active(requested, _TIMERS)
            await self._view.settle()

    async def evict(self) -> None:
        """Drop a service worker's copy of the list, so that the next load asks the server."""
        if self._by_worker:
            with contextlib.suppress(Error):
                await self._view.active_frame.evaluate(_EVICT, sorted(self._by_worker))

    async def _check_cache(self) -> None:
        """Bypass any cache that served the list, since it would hide newer entries."""
        if not self._uncached and any(x.cacheable for x in filter(self._judge.is_list, self.loads)):
            self._uncached = True
            await self._view.bypass_cache()
        served = (x for x in self.loads if x.by_worker and not x.script)
        paths = {x.url.partition("?")[0] for x in served if self._judge.is_list(x)}
        if paths - self._by_worker:
            self._by_worker |= paths
            raise NotLoaded(self._key, "came from a service worker, which may have kept an old one")

    async def _doubt_of_empty(self) -> LoadDoubt | None:
        view = self._view
        if view.status >= 500 or view.status == 429:
            return LoadDoubt(f"the page came with error {view.status}")
        # Later on, a product's answer may still hold the rows that it has marked as deleted.
        if self._first and self._judge.seen_filled(self.loads):
            return LoadDoubt("the page was sent entries, and shows none")
        if any(map(_FAILURE.search, await view.texts(["[role=alert]"]))):
            return LoadDoubt("the page shows an error")
        sockets = view.traffic.sockets.values()
        return next(filter(None, map(self._judge.socket_doubt, sockets)), None)

    async def check(
        self, loads: Collection[Load], *, strict: bool, finished_only: bool = False
    ) -> None:
        """Raise NotLoaded if one of these requests casts doubt on the list."""
        loads = [load for load in loads if load.status or load.broken or not finished_only]
        if self._judge.named(self.loads):  # it may have been made before these
            loads = self._judge.named(loads)
        await self._read_bodies(loads, strict=strict)
        self._raise(self._judge.doubt(loads, strict=strict))

    async def more_promised(self, read: int) -> bool:
        """Whether the list's latest answer says that it has a further part."""
        loads = list(filter(self._judge.is_list, self.loads))[-1:]
        await self._read_bodies(loads, strict=False)
        return any(promises_more(load.body, read) for load in loads)

    def _raise(self, doubt: LoadDoubt | None) -> None:
        if doubt:
            hint = f". If that is no matter, name the list's own request in `{self._key}.request`"
            trouble = f"was not seen to load: {doubt.reason}"
            raise NotLoaded(self._key, trouble + ("" if self._judge.request else hint))

    async def await_spinners(self) -> None:
        async def still() -> bool:
            return not await self._view.shows(_LOADING)

        if not self._spins_forever:
            self._spins_forever = not await self._view.until(still, self._view.timeouts.element)

    async def _await_content(self, content: Callable[[], Awaitable[object]]) -> None:
        """Give an empty list the time that it may need to fill."""
        view, judge = self._view, self._judge

        async def decided() -> bool:
            await self._read_bodies(self.loads, strict=True)
            return bool(await content()) or judge.seen_empty(self.loads)

        async def answered() -> bool:
            sockets = view.traffic.sockets.values()
            doubts = [judge.doubt(self.loads, strict=True), *map(judge.socket_doubt, sockets)]
            return await decided() or not any(doubt and doubt.waiting for doubt in doubts)

        await view.until(decided, view.timeouts.settle)
        if not self._ticks_forever:
            began = time.monotonic()
            await view.while_active(decided, _TIMERS)
            self._ticks_forever = time.monotonic() - began > _TIMERS - 1 and not await decided()
        if judge.seen_filled(self.loads):
            await view.until(decided, _LATE)
        if sockets := view.traffic.sockets.values():
            silent = self._first and not all(socket.messages or socket.closed for socket in sockets)
            await view.until(decided, view.timeouts.element if silent else _LATE)
        await view.until(answered, view.timeouts.page)
        await view.settle()

    async def _await_rest(self, content: Callable[[], Awaitable[object]], shown: object) -> None:
        """Wait until the rows stop changing, since a socket may send them one by one."""

        async def changed() -> bool:
            return await content() != shown

        if self._view.traffic.sockets and not any(map(self._judge.is_list, self.loads)):
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._view.timeouts.page):
                    while await self._view.until(changed, max(self._view.timeouts.settle, 0.5)):
                        shown = await content()

    async def _read_bodies(self, loads: Collection[Load], *, strict: bool) -> None:
        data = self._judge.named(loads) or [load for load in loads if not load.script]
        for load in data if strict else filter(self._judge.is_list, loads):
            response, load.response = load.response, None
            if response:
                # The browser keeps no body that a page left unread.
                with contextlib.suppress(Error, TimeoutError):
                    await asyncio.wait_for(self._read_body(load, response), 2)

    async def _read_body(self, load: Load, response: Response) -> None:
        kind, listed = response.headers.get("content-type", ""), self._judge.is_list(load)
        if re.search(r"[/+]json\b", kind):
            try:
                load.body = await response.json()
            except ValueError:
                load.broken = response.status == 200 and listed
        elif "html" in kind and listed and not load.wants_html:
            load.whole_page = bool(re.match(rb"(?i)\s*<(!doctype|html)", await response.body()))
