"""A product under examination: trying one part of its driver, and saying how that went."""

import contextlib
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from typing import Any, cast

from playwright.async_api import Error, Page

from memdrill.authoring.diagnosis import Diagnosed, Diagnosis, PartState
from memdrill.authoring.doctor.archive import PageArchive
from memdrill.authoring.doctor.suggestions import suggest
from memdrill.authoring.inference import library, samples
from memdrill.authoring.inference.outline import outline
from memdrill.authoring.inference.still_view import PLACEHOLDER, StillView, is_placeholder
from memdrill.errors import BotCheck, MemdrillError
from memdrill.privacy.vocabulary import Vocabulary
from memdrill.products.base import Setup
from memdrill.products.browser import SharedBrowser, first_line
from memdrill.products.web import screenshots
from memdrill.products.web.missing import Missing
from memdrill.products.web.obstacles import diagnose
from memdrill.products.web.product import WebProduct
from memdrill.products.web.sign_in import note_tokens
from memdrill.spec.driver import Driver, Move, origin
from memdrill.spec.driver_writing import plain_data, with_keys
from memdrill.spec.facts import Fact
from memdrill.text.words import counted

_PASSWORD = "input[type=password]"
_NO_PASSWORD = f"body:not(:has({_PASSWORD}:visible))"
Guess = Callable[[], Awaitable[Any]]


class Examination(WebProduct):
    """It goes on with its own guess at a part that missed, so that one pass shows all misses."""

    def __init__(
        self,
        setup: Setup,
        browser: SharedBrowser,
        note: Diagnosed,
        archive: PageArchive,
        *,
        patient: bool = False,
    ) -> None:
        super().__init__(setup, browser)
        self._note, self._archive, self._patient = note, archive, patient
        self.written = setup.driver  # for the product's version, and with no guess in it
        self.suggested: dict[str, Any] = {}  # by dotted key; None removes one
        self.unreached: set[str] = set()  # placeholders behind a part that missed
        self.missed: set[str] = set()
        fact = Fact(subject=samples.SUBJECT, old=samples.VALUES[0], new=samples.VALUES[1])
        prompts = [samples.GREETING, samples.SECOND, samples.TEACHING, *samples.VALUES]
        self.vocabulary = Vocabulary.of(fact, prompts)
        self._typed.update(samples.OWN_TEXTS)

    @property
    def view(self) -> StillView:
        return cast(StillView, self._main)

    @property
    def driver(self) -> Driver:
        return self.setup.driver

    def _new_view(self, page: Page) -> StillView:
        return StillView(page, self.setup, patient=self._patient)

    async def _sign_in(self) -> None:
        """A sign-in that worked is no reason to stop, though `done` misses."""
        how, missing = self.driver.sign_in, None
        if how and is_placeholder(how.done):
            missing = Missing("sign_in.done", f"is still `{PLACEHOLDER}`")
            self._follow(Driver.model_validate(self._with({"sign_in.done": _NO_PASSWORD})))
        try:
            await self._sign_in_by_any_form()
        except Missing as error:
            if not how or error.key != "sign_in.done":
                raise
            if await self.view.shows([_PASSWORD, *(how.signed_out or ())]):
                raise Missing(
                    "sign_in.moves", "left the form showing. Check the password"
                ) from None
            await note_tokens(self.view)
            self._signed_in, missing = True, error
        if self.written.before:
            self.written = self.written.at(await self._version())
        self._follow(self.written)
        self.adopt(self.suggested)
        if missing:
            await self.view.until(lambda: self.ask_page("likelyComposer"), self.view.timeouts.page)
            await self.miss(missing.key, missing, lambda: self.ask_page("signedInSign"))

    async def _sign_in_by_any_form(self) -> None:
        """By the driver's moves, or else by the form that the first page shows."""
        try:
            await super()._sign_in()
        except Missing as error:
            if not (error.key.startswith("sign_in.moves") and (moves := await self._form_moves())):
                raise
            self.note("sign_in.moves", "miss", str(error), ["Going on with the page's own form."])
            self.adopt({"sign_in.moves": moves})
            await super()._sign_in()

    async def _form_moves(self) -> list[dict[str, str]]:
        view = self.view
        await view.goto("/")
        form = await view.until(lambda: self.ask_page("likelySignIn"), view.timeouts.page)
        if not form or origin(view.page.url) != origin(self.setup.url):
            return []
        fills = [{"fill": box, "value": name} for name, box in form.items() if box]
        return [{"goto": "/"}, *fills, {"press": "Enter"}]

    def _with(self, keys: Mapping[str, Any]) -> dict[str, Any]:
        return with_keys(plain_data(self.driver), keys)

    def note(
        self, key: str, outcome: PartState, detail: str = "", notes: Sequence[str] = ()
    ) -> None:
        clean = self.setup.redactor.clean
        self.missed |= {key} if outcome == "miss" else set()
        self._note(Diagnosis(key, outcome, clean(detail), [clean(line) for line in notes]))

    def adopt(self, keys: Mapping[str, Any]) -> None:
        """Suggest these keys, and go on with them."""
        self.suggested |= keys
        self._follow(Driver.model_validate(self._with(keys)))

    async def ask_page(self, function: str, argument: object = None) -> Any:
        """The first answer that a frame gives to one of the library's functions."""
        for frame in self.view.frames:
            if found := await library.call(frame, function, argument):
                return found
        return None

    @contextlib.asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """The end of a change is worth a run's whole time-out."""
        self.view.changing = True
        try:
            yield
        finally:
            self.view.changing = False

    @contextlib.asynccontextmanager
    async def guarding(self, key: str) -> AsyncIterator[None]:
        """Note a failure between two attempts as a miss, so that the other parts are tried."""
        try:
            yield
        except (Missing, Error) as error:
            await self.miss(key, error)

    async def attempt(
        self, key: str, step: Callable[[], Awaitable[object]], guess: Guess | None = None
    ) -> bool:
        """Note the part as ok, with the text that `step` returns, or as a miss."""
        earlier = set(self.missed)
        try:
            seen = await step()
        except BotCheck:
            raise
        except (Missing, MemdrillError, Error) as error:
            return await self.miss(key, error, guess)
        if not any(each == key or each.startswith(f"{key}.") for each in self.missed - earlier):
            self.note(key, "ok", seen if isinstance(seen, str) else "")
        return True

    async def miss(
        self, key: str, error: Exception, guess: Guess | None = None, hints: Sequence[str] = ()
    ) -> bool:
        """Note a miss with all that may help. Returns whether there is a guess to go on with."""
        cause = error if isinstance(error, Missing) else error.__context__
        key = cause.key if isinstance(cause, Missing) else key
        detail = first_line(error) if isinstance(error, Error) else str(error)
        notes, guessed = list(hints), None
        if self._context and not self.view.lost:
            if isinstance(trouble := await diagnose(self.view), BotCheck):
                raise trouble
            with contextlib.suppress(Error):
                if guess and (guessed := await guess()):
                    notes.append(f"Going on with: {_spelt(guessed)}")
                    self.adopt({key: guessed})
                elif isinstance(cause, Missing):
                    notes += await self.likeliest(key)
                notes.append(f"The page: {await self.keep_page(key)}")
                if self._archive.shared and isinstance(masked := await self.screenshot(), bytes):
                    self._archive.share(key, masked)
        self.note(key, "miss", detail, notes)
        return bool(guessed)

    async def likeliest(self, key: str) -> list[str]:
        found = await suggest(self.view, key, *self._part(key))
        return ["The likeliest elements:", *(f"  {each}" for each in found)] if found else []

    async def keep_page(self, key: str) -> str:
        view, clean = self.view, self.setup.redactor.clean
        screenshot = await screenshots.take(view, (), self._names, False, labels=True)
        return str(self._archive.keep(key, clean(await outline(view)), screenshot))

    def _part(self, key: str) -> tuple[Sequence[str], str]:
        """The selectors at a key such as `chat.delete[2]`, and their kind of move."""
        part: object = self.driver
        for name, number in re.findall(r"([^.\[\]]+)(?:\[(\d+)\])?", key):
            part = part.get(name) if isinstance(part, dict) else getattr(part, name, None)
            part = part[int(number) - 1] if number and isinstance(part, tuple) else part
        if isinstance(part, Move):
            kinds = (kind for kind in ("click", "hover", "fill") if getattr(part, kind))
            return part.selectors, next(kinds, "")
        listed = part if isinstance(part, tuple) else [part]
        return [each for each in listed if isinstance(each, str)], ""

    async def look_for(
        self, key: str, selectors: Sequence[str] | None, guess: Guess | None = None
    ) -> bool:
        async def count() -> str:
            await self.view.find(key, selectors or ())
            found = await (await self.view.best(selectors or ())).count()
            return counted(found, "match", "matches")

        return bool(selectors) and await self.attempt(key, count, guess)

    async def perform(self, key: str, moves: Sequence[Move]) -> None:
        """Make moves that lead to a page."""
        if not (moves[0].goto or self.view.declares(self.view.page.url)):
            await self.view.goto("/")
        await self.view.perform(key, moves)
        if any(move.goto for move in moves) and self.view.status >= 400:
            status = self.view.status
            await self.view.goto("/")
            await self.view.rest()
            raise Missing(key, f"led to a page with error {status}")


def _spelt(value: Any) -> str:
    return "'{}'".format(value.replace("'", "''")) if isinstance(value, str) else str(value)
