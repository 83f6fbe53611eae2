"""A workbench with a person at it, who shows the parts that the driver lacks."""

import contextlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from playwright.async_api import Error

from memdrill.authoring.asking.actions import Demonstration, MoveData, routes
from memdrill.authoring.asking.person import PageQuestion, Person
from memdrill.authoring.asking.script import commands_of
from memdrill.authoring.page import library
from memdrill.authoring.page.entry_place import SampleEntry
from memdrill.authoring.page.sample_chat import SampleChat
from memdrill.authoring.page.still_view import is_placeholder
from memdrill.authoring.progress import RecordingProgress
from memdrill.authoring.samples import GREETING, SUBJECT
from memdrill.authoring.workbench import Workbench
from memdrill.products.web.missing import Missing
from memdrill.spec.driver import Move, origin

Preparation = Callable[[], Awaitable[object]]
_NEEDED = ("chat.address", "settings.document")  # kept whenever they lack, whatever was asked


class Recording(Workbench):
    person: Person

    def begin(
        self,
        questions: set[str],
        question_for: Callable[[str], str | None],
        progress: RecordingProgress,
        home: str,
        save: Callable[["Recording"], None],
    ) -> None:
        """Ask only these `questions`, starting from the page `home`. Each change calls `save`."""
        self.questions, self._question_for, self._save = questions, question_for, save
        self.progress, self.home, self.headed = progress, home, self._browser.options.headed
        self.broken = frozenset(progress.unverified)  # the keys that are to be recorded again
        self.shown: dict[str, Demonstration] = {}  # by question
        self._choices: dict[str, list[str]] = {}  # `stops` is asked for each switch
        self.sample_entry = SampleEntry()
        self.signed_out: list[str] | None = None  # the landmarks of the page before the sign-in
        self.layout: dict[str, str] | None = None  # side bars and the like, as they began
        self.switches_as_found = progress.switches_as_found
        self.marks, self.may_have_entry = progress.marks or self.marks, progress.may_have_entry
        self.earlier_chats = [SampleChat(said, url) for url, said in progress.chats.items()]

    def checkpoint(self) -> None:
        """Save all that has been learned, and all that is still to be undone."""
        chats = [chat for chat in (*self.earlier_chats, *self.sample_chats) if not chat.deleted]
        self.progress.chats = {chat.url: chat.prompts for chat in chats}
        self.progress.marks, self.progress.may_have_entry = self.marks, self.may_have_entry
        self._save(self)

    def learn(self, keys: Mapping[str, Any]) -> None:
        """Adopt and save those keys that are being asked for, or that the driver needs."""

        def wanted(key: str) -> bool:
            known = self.get(key)
            lacks = is_placeholder(known) or (not known and key.startswith(_NEEDED))
            return self._question_for(key) in self.questions or bool(lacks and keys[key])

        self.adopt({key: value for key, value in keys.items() if wanted(key)})
        self.checkpoint()

    def say(self, text: str) -> None:
        self.person.status.say(f"  {self.setup.redactor.clean(text)}")

    def announce(self, activity: str) -> None:
        self.person.status.announce(activity)

    async def ask(
        self,
        name: str,
        text: str,
        prepare: Preparation | None = None,
        *,
        always: bool = False,
        **allowed: Any,
    ) -> Demonstration | None:
        """Put a question, after `prepare`. None if it is skipped, or is not one to ask."""
        if not (always or name in self.questions):
            return None
        question = PageQuestion(text, [*self.marks, GREETING, SUBJECT], **allowed)
        if shown := await self.person.show(name, question, prepare):
            self.shown[name] = shown
            self.progress.script[name] = commands_of(shown, question, self.setup.url)
            if name != "sign_in":  # which may pass through a provider's pages
                self._declare_origins(shown)
            await self._drop_false_banners(shown)
            self.checkpoint()
        return shown

    async def choose(self, name: str, text: str, usual: str) -> str:
        answer = await self.person.choose(name, text, usual)
        self._choices.setdefault(name, []).append(answer)
        if name in self.person.answered:
            self.progress.script[name] = self._choices[name]
        return answer

    def _declare_origins(self, shown: Demonstration) -> None:
        """Add the other origins that the person acted on, such as a frame's."""
        urls = (action.url for action in shown.actions if action.url.startswith("http"))
        if new := {origin(url) for url in urls if not self.view.declares(url)}:
            self.adopt({"origins": [*self.driver.origins, *sorted(new)]})

    async def _drop_false_banners(self, shown: Demonstration) -> None:
        """A button that shows again later is no banner's, and must not be clicked on sight."""
        used = {action.locator for action in shown.actions}
        false = [b for b in self.progress.banners if b in used or await self.view.shows([b])]
        if false:
            self.adopt({"dismiss": [b for b in self.driver.dismiss if b not in false] or None})

    async def go(self, address: str = "") -> None:
        """Load a page, or else the first one, as a new browser would show it."""
        await self._reset_layout()
        await self.view.goto(address or self.home)
        await self.view.rest()

    async def perform(self, key: str) -> None:
        if self.get(key)[0].goto:
            await self._reset_layout()
        await self.view.perform(key, self.get(key))
        await self.view.rest()

    async def _reset_layout(self) -> None:
        if self.layout is not None:
            with contextlib.suppress(Error):
                await library.call(self.view.page.main_frame, "resetLayout", self.layout)

    async def learn_route(
        self,
        key: str,
        shown: Demonstration,
        start: Sequence[MoveData],
        arrived: Callable[[], Awaitable[bool]],
    ) -> None:
        """Learn the shortest moves that lead where the person went. If none do, keep theirs."""
        ways = routes(shown, start)
        self.learn({key: ways[-1]})
        self.announce(f"trying the moves of `{key}`")
        for way in ways:
            with contextlib.suppress(Missing, Error), self.view.hurried():
                tried = await self._replay(key, way)
                if await self.view.until(arrived, self.view.waiting):
                    return self.learn({key: tried})
        await self.perform(key)  # once more, with the full timeout
        if not await self.view.until(arrived, self.view.waiting):
            raise Missing(key, "did not lead to the same place again")
        return None

    async def _replay(self, key: str, way: Sequence[MoveData]) -> list[MoveData]:
        """A click that is not needed again, such as one that opened a side bar, is optional."""
        tried: list[MoveData] = []
        for given in way:
            move = {name: value for name, value in given.items() if name != "optional"}
            try:
                await self.view.perform(key, [Move.model_validate(move)])
            except Missing:
                if "click" not in move and "hover" not in move:
                    raise
                tried += self.until_ready() if tried == [{"goto": self.home}] else []
                move = {**move, "optional": True}
            tried.append(move)
        return tried

    def until_ready(self) -> list[MoveData]:
        """The move that waits until the first page can be used."""
        composer = self.driver.chat.composer
        return [{"wait": composer[0] if len(composer) == 1 else [*composer]}] if composer else []
