"""A product worked by a person, whom a page on loopback leads through the protocol."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable

from memdrill.loopback import serving
from memdrill.products.base import Product, Setup
from memdrill.products.guided import occasions, pastes
from memdrill.products.guided.app import GuideApp
from memdrill.products.guided.desk import Desk, being_stopped
from memdrill.products.guided.handover import Handover, StandBy
from memdrill.products.guided.product import GuidedProduct
from memdrill.record.journal import Journal

_AWAY = 90  # seconds with no request; a tab in the background may ask only once a minute
_LINGER = 600  # seconds for which the last card waits, after which the run ends by itself


class Guide:
    """One for a whole run. It serves nothing until a product needs it."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._token = secrets.token_urlsafe(18)
        self._desk = Desk(self._call)
        self._handovers: dict[str, Handover] = {}
        self._server = contextlib.ExitStack()
        self._app: GuideApp | None = None
        self._address = ""
        self._told = 0.0
        self._pasted_before = 0

    def lead(self, setup: Setup, journal: Journal) -> Product:
        """A product whose every step is the person's."""
        return self._person(setup, journal)

    def stand_by(self, automated: Product, journal: Journal) -> Product:
        """Hands the person each step that `automated` lacks, and all after a bot check."""
        handover = self._handovers.setdefault(automated.setup.name, Handover(journal))
        return StandBy(automated, self._person(automated.setup, journal), handover)

    def _person(self, setup: Setup, journal: Journal) -> GuidedProduct:
        setup.redactor.add_secret(self._token)  # the address may be pasted by mistake
        if not any(known is journal for known in self._desk.journals):
            self._desk.journals.append(journal)
            self._pasted_before += len(pastes.listed([journal]))
        return GuidedProduct(setup, journal, self._desk)

    def _call(self) -> None:
        if self._app is None:
            self._app = GuideApp(self._desk, self._token, asyncio.get_running_loop())
            self._address = f"{self._server.enter_context(serving(self._app))}/{self._token}/"
        elif time.monotonic() < max(self._told, self._app.visited or 0) + _AWAY:
            return
        self._told = time.monotonic()
        self._tell(f"Your turn. Open this page in a browser on this computer: {self._address}")

    async def close(self) -> None:
        try:
            pasted = len(pastes.listed(self._desk.journals)) > self._pasted_before
            if self._app and pasted and not being_stopped():
                await self._last_look()
        finally:
            self._desk.ended = not being_stopped()
            # Requests that are under way need this loop, so it must not block.
            await asyncio.to_thread(self._server.close)

    async def _last_look(self) -> None:
        """A chance to correct the last reply, before the run is scored."""
        self._tell(f"Press “Finish” on the guide's page to get the scores: {self._address}")
        self._told = self._desk.touched = time.monotonic()
        finished = asyncio.ensure_future(self._desk.ask(occasions.farewell(self._desk.journals)))
        try:
            while not finished.done() and (left := self._patience()) > 0:
                await asyncio.wait([finished], timeout=left)
        finally:
            finished.cancel()

    def _patience(self) -> float:
        return self._desk.touched + _LINGER - time.monotonic()
