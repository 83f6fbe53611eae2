"""What the parts of a recording share: the page, the person, and the driver so far."""

import contextlib
import dataclasses
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import Error

from memdrill.authoring.inference import library
from memdrill.authoring.inference.samples import GREETING, SUBJECT, VALUES
from memdrill.authoring.inference.still_view import StillView
from memdrill.authoring.recorder.actions import Demonstration, MoveData, routes
from memdrill.authoring.recorder.parts import question_for
from memdrill.authoring.recorder.person import PageQuestion, Person
from memdrill.products.web.missing import Missing
from memdrill.spec.driver import Move, origin


def selectors(locator: str | Sequence[str] | None) -> list[str]:
    return [locator] if isinstance(locator, str) else list(locator or ())


def _needed(key: str) -> bool:
    return key in ("origins", "chat.address") or key.startswith("settings.document")


@dataclass
class Recording:
    view: StillView
    person: Person
    home: str
    known: dict[str, Any] = field(default_factory=dict)  # the parts that work, by dotted key
    questions: Collection[str] | None = None  # None: all of them
    learned: dict[str, Any] = field(default_factory=dict)  # by dotted key; None removes one
    marks: list[str] = field(default_factory=lambda: list(VALUES))  # what test entries hold
    left: list[str] = field(default_factory=list)  # what the person has to put back by hand
    layout: dict[str, str] | None = None

    def get(self, key: str) -> Any:
        return self.learned[key] if key in self.learned else self.known.get(key)

    def wants(self, *names: str) -> bool:
        return self.questions is None or any(name in self.questions for name in names)

    def answered(self) -> dict[str, Any]:
        """What was learned of the parts that were asked for, and of needed ones that lacked."""
        return {
            key: value
            for key, value in self.learned.items()
            if self.wants(question_for(key) or "")
            or (value and key not in self.known and _needed(key))
        }

    def note(self, text: str) -> None:
        self.person.say(f"  {text}")

    async def ask(
        self,
        name: str,
        text: str,
        prepare: Callable[[], Awaitable[object]] | None = None,
        **allowed: Any,
    ) -> Demonstration | None:
        """Put a question to the person, unless its part is known to work."""
        if not self.wants(name):
            return None
        question = PageQuestion(text, [*self.marks, GREETING, SUBJECT], **allowed)
        shown = await self.person.show(name, question, prepare)
        if shown and name != "sign_in":
            self._allow({action.url for action in shown.actions})
        if shown and self.get("dismiss"):
            # A button that shows again later is no banner's, and must not be clicked on sight.
            banners = [each for each in self.get("dismiss") if not await self.view.shows([each])]
            used = {action.locator for action in shown.actions}
            self.learned["dismiss"] = [each for each in banners if each not in used] or None
        return shown

    def _allow(self, urls: Collection[str]) -> None:
        """Declare the other origins that the person acted on, such as a frame's."""
        new = {
            origin(url) for url in urls if url.startswith("http") and not self.view.declares(url)
        }
        if new:
            self.learned["origins"] = [*self.view.setup.driver.origins, *sorted(new)]
            self.follow(origins=tuple(self.learned["origins"]))

    def follow(self, **parts: Any) -> None:
        """Change these parts of the driver that the page is worked by."""
        setup = self.view.setup
        self.view.setup = dataclasses.replace(setup, driver=setup.driver.model_copy(update=parts))

    async def go_home(self) -> None:
        await self.perform([{"goto": self.home}], afresh=True)

    async def perform(self, moves: Sequence[MoveData], *, afresh: bool = False) -> None:
        """Make moves that change nothing. `afresh` first shuts side bars, as a new browser has."""
        if afresh and self.layout is not None:
            with contextlib.suppress(Error):
                await library.call(self.view.page.main_frame, "resetLayout", self.layout)
        for move in moves:
            if move.get("optional"):
                await self.view.rest()
            await self.view.perform("moves", [Move.model_validate(move)])
        await self.view.rest()

    async def route(
        self,
        shown: Demonstration,
        start: Sequence[MoveData],
        arrived: Callable[[], Awaitable[bool]],
        prepare: Callable[[], Awaitable[object]] | None = None,
    ) -> list[MoveData]:
        """The shortest way to where the person went that works when it is tried."""
        ways = routes(shown, start)
        for way in ways:
            if prepare:
                await prepare()
            with contextlib.suppress(Missing, Error):
                tried = await self._replay(way)
                if await self.view.until(arrived, self.view.waiting):
                    return tried
        self.note("Those moves did not lead to the same place again. They are kept as they were.")
        return ways[-1]

    async def _replay(self, way: Sequence[MoveData]) -> list[MoveData]:
        """A click that is not needed again, such as one that opened a side bar, is optional."""
        tried: list[MoveData] = []
        for given in way:
            move = {key: value for key, value in given.items() if key != "optional"}
            try:
                await self.view.perform("moves", [Move.model_validate(move)])
            except Missing:
                if "click" not in move and "hover" not in move:
                    raise
                ready = self.get("chat.composer") if tried == [{"goto": self.home}] else None
                tried += [{"wait": ready}] if ready else []
                move = {**move, "optional": True}
            tried.append(move)
        return tried

    def showing(self, locator: str | Sequence[str] | None) -> Callable[[], Awaitable[bool]]:
        return lambda: self.view.shows(selectors(locator))
