"""A product in a browser, with the driver that is being checked or recorded."""

import contextlib
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, cast

from playwright.async_api import Error, Page

from memdrill.authoring import samples
from memdrill.authoring.archive import PageArchive
from memdrill.authoring.diagnosis import Diagnosed, Diagnosis, PartState
from memdrill.authoring.driver_data import with_changes
from memdrill.authoring.page import library
from memdrill.authoring.page.outline import outline
from memdrill.authoring.page.sample_chat import SampleChat
from memdrill.authoring.page.still_view import StillView
from memdrill.authoring.suggestions import suggest
from memdrill.errors import BotCheck, MemdrillError
from memdrill.products.base import Setup
from memdrill.products.browser import SharedBrowser
from memdrill.products.web import screenshots
from memdrill.products.web.missing import Missing
from memdrill.products.web.obstacles import diagnose, explain
from memdrill.products.web.product import WebProduct
from memdrill.products.web.sign_in import note_tokens
from memdrill.spec.driver import Driver, Move
from memdrill.spec.driver_writing import plain_data, relative
from memdrill.text.words import counted

FAILURES = (Missing, MemdrillError, Error)  # what a step on the page may raise
Guess = Callable[[], Awaitable[Any]]


def failed_key(error: Exception) -> str | None:
    """The driver key that an error is about, if it is about one."""
    cause = error if isinstance(error, Missing) else error.__context__
    return cause.key if isinstance(cause, Missing) else None


class Workbench(WebProduct):
    """It adopts its own guess at a key that missed, so that one pass shows every miss."""

    def __init__(
        self,
        setup: Setup,
        browser: SharedBrowser,
        note: Diagnosed,
        archive: PageArchive,
        *,
        change: bool = True,
        patient: bool = False,
    ) -> None:
        """With `change` it may send and save. A `patient` one always waits the full timeout."""
        super().__init__(setup, browser)
        self._note, self.archive, self.change, self._patient = note, archive, change, patient
        self.written = setup.driver  # for the product's version, and with no adopted key
        self.adopted: dict[str, Any] = {}  # by dotted key; None removes one
        self.missed: list[str] = []
        self.passed: list[str] = []
        self.unreached: set[str] = set()  # placeholders behind a part that missed
        self.working: set[str] = set()  # the names of the parts that others can build on
        self.vocabulary = samples.vocabulary()
        self._typed.update(samples.OWN_TEXTS)
        # What has been changed in the account, and is still to be undone:
        self.sample_chats: list[SampleChat] = []
        self.switches_as_found: dict[str, bool] = {}  # by locator
        self.may_have_entry = False
        self.marks = list(samples.VALUES)  # what test entries hold
        self.lost_entries = False  # a deletion took an entry of the owner's

    @property
    def view(self) -> StillView:
        return cast(StillView, self._main)

    @property
    def driver(self) -> Driver:
        return self.setup.driver

    def _new_view(self, page: Page) -> StillView:
        return StillView(page, self.setup, patient=self._patient)

    async def open_browser(self) -> None:
        """Open a tab, without signing in."""
        await self._open_context()
        await self._check_locators()

    async def sign_in_by_driver(self) -> None:
        await self._sign_in()

    async def note_signed_in(self) -> None:
        """Choose the driver for the product's version, however the sign-in was done."""
        await note_tokens(self.view)
        self._signed_in = True
        if self.written.before:
            self.written = self.written.at(await self._version())
        self._follow(self.written)
        self.use(self.adopted)

    def get(self, key: str) -> Any:
        """The driver's value at a key such as `chat.delete[2]`, or None."""
        part: object = self.driver
        for name, number in re.findall(r"([^.\[\]]+)(?:\[(\d+)\])?", key):
            part = part.get(name) if isinstance(part, dict) else getattr(part, name, None)
            part = part[int(number) - 1] if number and isinstance(part, tuple) else part
        return part

    def use(self, keys: Mapping[str, Any]) -> None:
        """Work with these keys from now on."""
        data = with_changes(plain_data(self.driver), keys)
        self._follow(Driver.model_validate(relative(data, self.setup.url)))

    def adopt(self, keys: Mapping[str, Any]) -> None:
        """Work with these keys, and keep them for the driver's file."""
        self.use(keys)
        replaced = tuple(f"{key}." for key in keys)
        earlier = {k: v for k, v in self.adopted.items() if not f"{k}.".startswith(replaced)}
        self.adopted = {**earlier, **keys}

    def note(
        self, key: str, outcome: PartState, detail: str = "", notes: Sequence[str] = ()
    ) -> None:
        clean = self.setup.redactor.clean
        self.missed += [key] if outcome == "miss" else []
        self.passed += [key] if outcome == "ok" else []
        self._note(Diagnosis(key, outcome, clean(detail), [clean(line) for line in notes]))

    def leave(self, task: str) -> None:
        """Tell the user of something to undo by hand."""
        self.note("clean-up", "not tried", task)

    async def ask_page(self, function: str, argument: object = None) -> Any:
        """The first answer that a frame gives to one of the page library's functions."""
        for frame in self.view.frames:
            if found := await library.call(frame, function, argument):
                return found
        return None

    def showing(self, locator: str | Sequence[str] | None) -> Callable[[], Awaitable[bool]]:
        return lambda: self.view.shows([locator] if isinstance(locator, str) else locator)

    async def perform(self, key: str) -> None:
        """Make the driver's moves at this key, which lead to a page and change nothing."""
        view, moves = self.view, self.get(key)
        if not (moves[0].goto or view.declares(view.page.url)):
            await view.goto("/")
        await view.perform(key, moves)
        if any(move.goto for move in moves) and (status := view.status) >= 400:
            await view.goto("/")
            await view.rest()
            raise Missing(key, f"led to a page with error {status}")
        await view.rest(0.3)

    async def attempt(
        self, key: str, step: Callable[[], Awaitable[object]], guess: Guess | None = None
    ) -> bool:
        """Note the key as ok, with the text that `step` returns, or as a miss."""
        earlier = len(self.missed)
        try:
            seen = await step()
        except FAILURES as error:
            return await self.miss(key, error, guess)
        if not any(f"{each}.".startswith(f"{key}.") for each in self.missed[earlier:]):
            self.note(key, "ok", seen if isinstance(seen, str) else "")
        return True

    async def look_for(self, key: str, guess: Guess | None = None) -> bool:
        """Attempt to find the locator at this key. False if the driver has none."""
        selectors = self.get(key)

        async def count() -> str:
            await self.view.find(key, selectors)
            return counted(await (await self.view.best(selectors)).count(), "match", "matches")

        return bool(selectors) and await self.attempt(key, count, guess)

    async def describe(self, error: Exception) -> str:
        """The error with its likely cause. A bot check is raised, since it ends all automation."""
        if isinstance(error, BotCheck):
            raise error
        if isinstance(error, MemdrillError) or not self._context:
            return str(error)
        if isinstance(cause := await diagnose(self.view, signed_in=self._signed_in), BotCheck):
            raise cause
        return f"{cause or ''} {await explain(self.view, error)}".strip()

    async def miss(
        self, key: str, error: Exception, guess: Guess | None = None, hints: Sequence[str] = ()
    ) -> bool:
        """Note a miss with all that may help. Returns whether there is a guess to go on with."""
        key, detail = failed_key(error) or key, await self.describe(error)
        notes, guessed = list(hints), None
        if self._context and not self.view.lost:
            with contextlib.suppress(Error):
                if guess and (guessed := await guess()):
                    notes.append(f"Going on with: {_as_yaml(guessed)}")
                    self.adopt({key: guessed})
                elif failed_key(error):
                    notes += await self.likeliest(key)
                notes.append(f"The page: {await self.keep_page(key)}")
                if self.archive.shared and isinstance(masked := await self.screenshot(), bytes):
                    self.archive.share(key, masked)
        self.note(key, "miss", detail, notes)
        return bool(guessed)

    async def likeliest(self, key: str) -> list[str]:
        """Lines that list the elements that the key may have meant."""
        part = self.get(key)
        found = await suggest(self.view, key, part if isinstance(part, Move) else None)
        return ["The likeliest elements:", *(f"  {each}" for each in found)] if found else []

    async def keep_page(self, key: str) -> str:
        """Save the page's snapshot and screenshot in private. Returns the snapshot's path."""
        view, clean = self.view, self.setup.redactor.clean
        screenshot = await screenshots.take(view, (), self._names, False, labels=True)
        return str(self.archive.keep(key, clean(await outline(view)), screenshot))


def _as_yaml(value: Any) -> str:
    return "'{}'".format(value.replace("'", "''")) if isinstance(value, str) else str(value)
