"""Starting and ending the guide, and making the products that use it."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from memdrill.products.base import Product, Setup
from memdrill.products.guide_address import GuideAddress
from memdrill.products.guided import pastes, run_screens
from memdrill.products.guided.app import GuideApp
from memdrill.products.guided.clearing import clearing
from memdrill.products.guided.corrections import correction
from memdrill.products.guided.handover import AssistedProduct
from memdrill.products.guided.product import GuidedProduct, ProductTraits
from memdrill.products.guided.screen_queue import ScreenQueue, being_stopped
from memdrill.products.run_view import RunView
from memdrill.system.loopback import serving

_AWAY = 90  # seconds with no request from the page
_LINGER = 600  # seconds for which the last screen waits, after which the run ends by itself


class Guide:
    """The page that leads a person through one run. It is served once a product needs it."""

    def __init__(
        self,
        address: GuideAddress,
        tell: Callable[[str], None],
        write_report: Callable[[], Path | None],
    ) -> None:
        self._tell = tell
        self._write_report = write_report
        self._shared = address
        self._queue = ScreenQueue(self._call_person)
        self._traits: dict[str, ProductTraits] = {}
        self._automated: dict[str, list[Product]] = {}
        self._server = contextlib.ExitStack()
        self._app: GuideApp | None = None
        self._address = ""
        self._told = 0.0

    def lead(self, setup: Setup, run: RunView) -> GuidedProduct:
        """A product whose every step is the person's."""
        setup.redactor.add_secret(self._shared.token)  # the address may be pasted by mistake
        if setup.name not in self._traits:
            self._traits[setup.name] = ProductTraits.of(run)
            self._queue.runs.append(run)
            self._queue.later_drills = self._shared.drills_after(run.history.frozen.id)
            self._queue.answered += [
                partial(correction, run, r.repeat, r.action or 0, r.prompt)
                for r in pastes.pasted(run.history)
            ]
        return GuidedProduct(setup, run, self._queue, self._traits[setup.name])

    def stand_by(self, automated: Product, run: RunView) -> Product:
        """A product that gives the person each step that `automated` cannot do."""
        accounts = self._automated.setdefault(automated.setup.name, [])
        accounts.append(automated)
        return AssistedProduct(automated, self.lead(automated.setup, run), run, accounts)

    def _call_person(self) -> None:
        if self._app is None:
            loop = asyncio.get_running_loop()
            self._app = GuideApp(self._queue, self._shared.token, loop, self._write_report)
            origin = self._server.enter_context(serving(self._app, self._shared.port))
            self._shared.port = urlsplit(origin).port or 0
            self._address = f"{origin}/{self._shared.token}/"
        elif time.monotonic() < max(self._told, self._app.visited or 0) + _AWAY:
            return
        self._told = time.monotonic()
        self._tell(f"Your turn. Open this page in a browser on this computer: {self._address}")

    async def close(self) -> None:
        try:
            visited = self._app and self._app.visited
            present = visited and time.monotonic() < visited + _AWAY
            if present and not (being_stopped() or self._queue.stopped):
                await self._show_last_screen()
        finally:
            self._queue.ended = not being_stopped()
            self._queue.announce_change()
            # Requests that are under way need this loop, so it must not block.
            await asyncio.to_thread(self._server.close)

    async def _show_last_screen(self) -> None:
        report = await asyncio.to_thread(self._write_report)
        runs = self._queue.runs
        folders = [record.folder for record in self._shared.drills.values()] or [runs[0].folder]
        screen = run_screens.finish(runs, folders, self._queue.next_drill, report=bool(report))
        if not all(run.history.product.disposable for run in runs):
            self._queue.aside = partial(clearing, runs)
        self._tell(f"Press “{screen.button}” on the guide's page: {self._address}")
        self._told = self._queue.touched = time.monotonic()
        finished = asyncio.ensure_future(self._queue.ask(screen))
        try:
            while not finished.done() and (left := self._seconds_to_linger()) > 0:
                await asyncio.wait([finished], timeout=left)
        finally:
            finished.cancel()

    def _seconds_to_linger(self) -> float:
        return self._queue.touched + _LINGER - time.monotonic()
