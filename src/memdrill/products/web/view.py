"""One browser tab: loading pages, finding elements in their frames, and waiting for them."""

import asyncio
import contextlib
import functools
import re
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar

from playwright.async_api import CDPSession, Error, Frame, Locator, Page, Response
from playwright.async_api import TimeoutError as Timeout

from memdrill.errors import Interruption, ProductError
from memdrill.products.base import Setup
from memdrill.products.browser import first_line
from memdrill.products.web import scripts
from memdrill.products.web.dialogs import Dialogs
from memdrill.products.web.missing import Missing
from memdrill.products.web.moves import Mover
from memdrill.products.web.traffic import Traffic
from memdrill.spec.driver import Move, origin
from memdrill.spec.durations import spell

__all__ = ["Missing", "Unreachable", "View", "navigated"]

T = TypeVar("T")
_NOT_CSS = re.compile(r"""^\w+=|>>|^[(/"']|:(?:has-text|text|visible|nth-match)""")
_LOADS_PER_COLLECTION = 30  # left alone, Chromium keeps some 300 MB of pages that were left
_COUNT = "all => all.length"
_TIMER_DUE = """within =>
  [...(window.memdrillTimers?.values() ?? [])].some(due => due < performance.now() + within)"""


class Unreachable(Interruption):
    """A page did not load at all."""


class View:
    """A browser tab that acts only on the origins that the driver declares."""

    def __init__(self, page: Page, setup: Setup) -> None:
        self.page = page
        self.setup = setup
        self.timeouts = setup.driver.timeouts
        self.waiting = self.timeouts.element  # how long `find` waits
        self.traffic = Traffic(page)
        self.dialogs = Dialogs(page)
        self.status = 200  # of the last page that was asked for
        self.crashed = False
        # What it is known to show: the chat of the last reply, or the list as it was last read.
        self.showing: Literal["reply", "list"] | None = None
        self.loads = 0
        self.typed: set[str] = set()  # memdrill's own texts, which it may type over
        self._active = page.main_frame
        self._devtools: CDPSession | None = None
        page.on("response", self._note_status)
        page.on("crash", lambda _: setattr(self, "crashed", True))
        page.on("domcontentloaded", lambda _: setattr(self, "loads", self.loads + 1))
        page.set_default_timeout(self.timeouts.element * 1000)
        page.set_default_navigation_timeout(self.timeouts.page * 1000)

    @property
    def lost(self) -> bool:
        return self.crashed or self.page.is_closed()

    def address(self, address: str) -> str:
        url = self.setup.url + address if address.startswith("/") else address
        self._check_origin(url)
        return url

    def check_origin(self) -> None:
        self._check_origin(self.page.url)

    def declares(self, url: str) -> bool:
        return origin(url) in map(origin, (self.setup.url, *self.setup.driver.origins))

    def _check_origin(self, url: str) -> None:
        if not self.declares(url):
            raise ProductError(
                f"The page led to {origin(url)}, where the driver may not act. If that is part "
                "of the product, add it to the driver's `origins`."
            )

    @property
    def frames(self) -> list[Frame]:
        """The main frame, and then the product's own frames inside it."""
        found = [self.page.main_frame]
        for frame in found:
            found += [
                child
                for child in frame.child_frames
                if not child.is_detached()
                and (
                    child.url.startswith("about:") or self.declares(child.url.removeprefix("blob:"))
                )
            ]
        return found

    async def goto(self, address: str) -> None:
        """Load the page afresh, even if only its hash route differs from the one that is open."""
        await self._load(self.address(address))

    async def reload(self) -> None:
        await self._load(self.page.url if self.declares(self.page.url) else self.address("/"))

    async def _load(self, url: str) -> None:
        self.showing, self.status, self.dialogs.alert = None, 200, ""
        if (self.loads + 1) % _LOADS_PER_COLLECTION == 0:
            await self.page.request_gc()
        if "#" in url:
            await self.page.goto("about:blank")
        loads = self.loads

        async def replaced() -> bool:
            return self.loads > loads

        try:
            await self.page.goto(url, wait_until="domcontentloaded")
        except Error as error:
            if self.lost:
                raise
            if not isinstance(error, Timeout):  # the browser's error page would cut off the next
                await self.until(replaced, min(self.timeouts.element, 3))
            # Chrome fails the load of an error that has no body, such as a deleted chat's 404.
            if self.status < 400:
                raise Unreachable(
                    f"Cannot reach {self.setup.url} ({first_line(error)}). "
                    "Check the plan's `url`, and that the product is up."
                ) from None

    def _note_status(self, response: Response) -> None:
        if response.request.is_navigation_request() and response.frame is self.page.main_frame:
            self.status = response.status

    async def devtools(self) -> CDPSession:
        self._devtools = self._devtools or await self.page.context.new_cdp_session(self.page)
        return self._devtools

    async def bypass_cache(self) -> None:
        session = await self.devtools()
        await session.send("Network.enable")
        await session.send("Network.setCacheDisabled", {"cacheDisabled": True})

    def every(self, selectors: Sequence[str], scope: Locator | Frame | None = None) -> Locator:
        """What is visible of any of the selectors, in `scope` or else in the main frame."""
        found = ((scope or self.page).locator(selector) for selector in selectors)
        return functools.reduce(Locator.or_, found).filter(visible=True)

    async def best(self, selectors: Sequence[str], scope: Locator | Frame | None = None) -> Locator:
        """What is visible of the first selector that matches now, in `scope` or in any frame."""
        scope = scope or await self.frame_of(selectors)
        for selector in selectors[:-1]:
            if await (found := self.every([selector], scope)).count():
                return found
        return self.every(selectors[-1:], scope)

    async def frame_of(self, selectors: Sequence[str]) -> Frame:
        """The frame that shows the first selector that matches now, or else the main frame."""
        if len(self.frames) > 1:
            for selector in selectors:
                if holders := await self.frames_showing([selector]):
                    self._active = holders[0]
                    return holders[0]
        return self.page.main_frame

    async def frames_showing(self, selectors: Sequence[str]) -> list[Frame]:
        async def shows(frame: Frame) -> bool:
            count = self.apply(selectors, _COUNT, frame=frame)
            if not frame.parent_frame:
                return bool(await count)
            with contextlib.suppress(Error, TimeoutError):  # it is going, or has yet to load
                if await asyncio.wait_for(count, self.timeouts.element):
                    return await (await frame.frame_element()).is_visible()
            return False

        frames = self.frames
        shown = await asyncio.gather(*map(shows, frames))
        return [frame for frame, there in zip(frames, shown, strict=True) if there]

    async def apply(
        self,
        selectors: Sequence[str],
        script: str,
        argument: object = None,
        *,
        every: bool = False,
        frame: Frame | None = None,
    ) -> Any:
        """Call a function with the visible matches of the best selector, or of `every` one."""
        frame = frame or await self.frame_of(selectors)
        # Playwright's engine is loaded anew into each page, which is a third of a page's cost.
        if not any(map(_NOT_CSS.search, selectors)):
            call = f"given => ({scripts.QUERY})({script}, given)"
            if result := await frame.evaluate(call, [list(selectors), every, argument]):
                return result[0]
        wanted = selectors or [":not(*)"]
        found = self.every(wanted, frame) if every else await self.best(wanted, frame)
        return await found.evaluate_all(script, argument)

    async def shows(self, selectors: Sequence[str] | None, scope: Locator | None = None) -> bool:
        if selectors and scope:
            return bool(await self.every(selectors, scope).count())
        return bool(selectors and await self.count(selectors))

    async def count(self, selectors: Sequence[str]) -> int:
        return int(await self.apply(selectors, _COUNT, every=True))

    async def texts(self, selectors: Sequence[str]) -> list[str]:
        return list(await self.apply(selectors, scripts.TEXTS))

    async def find(
        self, key: str, selectors: Sequence[str], scope: Locator | None = None
    ) -> Locator:
        """The first match, once there is one."""
        return (await self._matches(key, selectors, scope)).first

    async def find_one(
        self, key: str, selectors: Sequence[str], scope: Locator | None = None
    ) -> Locator:
        """The only match, for a move that changes data. Playwright checks that again as it acts."""
        found = await self._matches(key, selectors, scope)

        async def count() -> int:
            framed = not scope and len(self.frames) > 1
            here = await found.count()
            return max(here, len(await self.frames_showing(selectors))) if framed else here

        async def single() -> bool:
            return await count() == 1

        # A menu that is closing may still show its own "Delete" beside the dialog's.
        if not await self.until(single, min(self.waiting, 2)):
            raise Missing(
                key, f"matched {await count()} elements where it needs one, so none was used"
            )
        return found

    async def _matches(self, key: str, selectors: Sequence[str], scope: Locator | None) -> Locator:
        waited = self.waiting
        while not await self.until(lambda: self.shows(selectors, scope), self.waiting):
            if waited >= self.timeouts.page or not self._still_loading():
                raise self.not_found(key, waited)
            waited += self.waiting
        self.check_origin()
        return await self.best(selectors, scope)

    def _still_loading(self) -> bool:
        """Whether scripts are still loading. A heavy page draws long after its load event."""
        return bool(self.waiting) and self.traffic.fetching_code(self.waiting / 2)

    def not_found(self, key: str, waited: float) -> Missing:
        trouble = "matched nothing on the page" + (f" within {spell(waited)}" if waited else "")
        urls = (frame.url for frame in self.page.frames if frame.url.startswith("http"))
        if outside := next((url for url in urls if not self.declares(url)), None):
            trouble += f". If it is in the frame from {origin(outside)}, add that to `origins`"
        return Missing(key, trouble)

    @property
    def active_frame(self) -> Frame:
        """The frame in which something was last found."""
        return self._active if self._active in self.frames else self.page.main_frame

    async def wait_for_change(self, quiet: float = 0.02, longest: float = 0.3) -> None:
        try:
            await self.active_frame.evaluate(
                scripts.WAIT_FOR_CHANGE, [quiet * 1000, longest * 1000]
            )
        except Error as error:
            if not navigated(error):
                raise

    async def until(self, probe: Callable[[], Awaitable[T]], seconds: float) -> T | None:
        """The probe's first true result, trying it whenever the page changes."""
        deadline = time.monotonic() + seconds
        while True:
            late = time.monotonic() >= deadline
            try:
                if result := await probe():
                    return result
            except Error as error:
                if not navigated(error):
                    raise
            if late:
                return None
            await self.wait_for_change(longest=min(0.3, max(deadline - time.monotonic(), 0)))

    async def settle(self) -> None:
        """Wait until the page has what it asked its server for, and has drawn it."""
        deadline = time.monotonic() + self.timeouts.element
        while True:
            await self.traffic.wait_idle(self.timeouts.element)
            await self.wait_for_change(quiet=0.015, longest=0.03)
            if self.traffic.idle or time.monotonic() > deadline:
                return

    async def while_active(self, probe: Callable[[], Awaitable[object]], seconds: float) -> None:
        """Wait for the probe, but only while the page has a request under way or a timer due."""
        deadline = time.monotonic() + seconds

        async def over() -> bool:
            within = (deadline - time.monotonic()) * 1000
            due = await self.active_frame.evaluate(_TIMER_DUE, within)
            return bool(await probe()) or (self.traffic.idle and not due)

        await self.until(over, seconds)

    async def await_write(self) -> None:
        """Wait until a change has been sent. A page may delay it to offer "Undo"."""

        async def begun() -> bool:
            return self.traffic.wrote or bool(self.traffic.writes)

        if not await begun():
            await self.while_active(begun, self.timeouts.element)
        await self.settle()

    async def perform(
        self,
        key: str,
        moves: Sequence[Move],
        values: Mapping[str, str] | None = None,
        row: Locator | None = None,
    ) -> None:
        """Make moves that change no data. See `moves.Mover` for those that do."""
        await Mover(self, typed=values or {}, row=row).perform(key, moves)

    async def close(self) -> None:
        with contextlib.suppress(Error):
            await self.page.close()


def navigated(error: Error) -> bool:
    """Whether a call failed only because its page or frame moved on. Playwright has no type."""
    return bool(re.search("context was destroyed|navigat|[Ff]rame .*detached", first_line(error)))
