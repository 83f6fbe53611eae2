"""A tab that stops waiting once its page has gone still, for when a person is waiting too."""

import contextlib
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import TypeVar

from playwright.async_api import Error, Locator, Page, Request

from memdrill.authoring.driver_data import PLACEHOLDER
from memdrill.authoring.page import library
from memdrill.products.base import Setup
from memdrill.products.web.missing import Missing
from memdrill.products.web.view import View, navigated
from memdrill.spec.durations import spell

T = TypeVar("T")
STILL = 2.0  # seconds with no request and no change, after which nothing more is expected
_LONG_POLL = 8  # seconds after which an open request no longer counts
_CODE = ("script", "stylesheet")


def is_placeholder(selectors: Sequence[str] | str | None) -> bool:
    return selectors in (PLACEHOLDER, (PLACEHOLDER,))


class StillView(View):
    def __init__(self, page: Page, setup: Setup, *, patient: bool = False) -> None:
        """A `patient` view waits as long as a run would."""
        super().__init__(page, setup)
        self._patient = patient
        self._writing = False
        self._gave_up_after: float | None = None
        self._requests: dict[Request, float] = {}
        self._last_request = time.monotonic()
        page.on("request", self._began)
        page.on("requestfinished", self._ended)
        page.on("requestfailed", self._ended)

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        """Use the full timeout to wait for the end of a change."""
        self._writing = True
        try:
            yield
        finally:
            self._writing = False

    @contextlib.contextmanager
    def hurried(self) -> Iterator[None]:
        """Stop waiting once the page is still, since what is looked for may well be absent."""
        patient, self._patient = self._patient, False
        try:
            yield
        finally:
            self._patient = patient

    @property
    def request_open(self) -> bool:
        """Whether the request that sent the last prompt is still open."""
        return bool(self.traffic.carrier and not self.traffic.carrier.closed.is_set())

    async def shown_texts(self) -> list[str]:
        return [text for frame in self.frames for text in await library.call(frame, "shownTexts")]

    def _began(self, request: Request) -> None:
        if request.is_navigation_request() and not request.frame.parent_frame:
            self._requests.clear()  # a page that is left does not report the end of its requests
        if request.resource_type not in ("eventsource", "image", "media", "font"):
            self._requests[request] = time.monotonic()

    def _ended(self, request: Request) -> None:
        if self._requests.pop(request, None):
            self._last_request = time.monotonic()

    async def unchanged_for(self) -> float:
        """Seconds since anything was drawn."""
        try:
            return float(min([await library.call(frame, "stillFor") for frame in self.frames]))
        except Error as error:
            if not navigated(error):
                raise
            return 0

    async def still_for(self) -> float:
        """Seconds since anything was drawn or fetched."""
        now, unchanged = time.monotonic(), await self.unchanged_for()
        for request, began in self._requests.items():
            # A request for data may be a long poll, but one for code is a page still loading.
            if request.resource_type in _CODE or (now - began < _LONG_POLL and unchanged < 4):
                return 0
        return min(unchanged, now - self._last_request)

    async def rest(self, seconds: float = 0.5) -> None:
        """Wait until the page has been still for a moment."""

        async def still() -> bool:
            return await self.still_for() >= seconds

        await super().until(still, self.timeouts.element)

    async def until(self, probe: Callable[[], Awaitable[T]], seconds: float) -> T | None:
        self._gave_up_after = None
        if self._patient or self._writing or seconds <= STILL:
            return await super().until(probe, seconds)
        began = time.monotonic()

        async def found_or_still() -> list[T] | None:
            result, waited = await probe(), time.monotonic() - began
            if not result and min(waited, await self.still_for()) < STILL:
                return None
            self._gave_up_after = None if result else waited
            return [result]

        ended = await super().until(found_or_still, seconds)
        return (ended[0] or None) if ended else None

    async def _matches(self, key: str, selectors: Sequence[str], scope: Locator | None) -> Locator:
        if is_placeholder(selectors):
            raise Missing(key, f"is still `{PLACEHOLDER}`")
        writing, self._writing = self._writing, False
        try:
            return await super()._matches(key, selectors, scope)
        finally:
            self._writing = writing

    def _still_loading(self) -> bool:
        return self._gave_up_after is None and super()._still_loading()

    def not_found(self, key: str, waited: float) -> Missing:
        if self._gave_up_after is None:
            return super().not_found(key, waited)
        after = spell(round(self._gave_up_after))
        return Missing(key, f"matched nothing in {after}, by when the page had stopped changing")
