"""A Product made of a driver file and a browser context."""

import asyncio
import contextlib
import dataclasses
import time
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence

from playwright.async_api import BrowserContext, Error, Page

from memdrill.errors import (
    BotCheck,
    InputError,
    Interruption,
    MemdrillError,
    ProductError,
    PromptLost,
    ReplyLost,
    StepUnavailable,
)
from memdrill.privacy.neutral_words import WITH_LABELS
from memdrill.privacy.redaction import spellings
from memdrill.products.base import (
    Entry,
    Feature,
    Identity,
    Memory,
    Picture,
    Product,
    Reply,
    Setup,
    Withheld,
)
from memdrill.products.browser import VIEWPORT, SharedBrowser, first_line
from memdrill.products.web import drafts, readings, screenshots, scripts
from memdrill.products.web.chat import ChatPage
from memdrill.products.web.history import ChatHistory, open_chat
from memdrill.products.web.locator_check import malformed
from memdrill.products.web.missing import Missing
from memdrill.products.web.moves import dismiss_banners
from memdrill.products.web.obstacles import Crashed, SignedOut, diagnose, explain
from memdrill.products.web.panel import PanelWatch, where_former_settings_are
from memdrill.products.web.session_storage import (
    SessionStorage,
    read_session_storage,
    restore_session_storage,
)
from memdrill.products.web.settings import SettingsPage
from memdrill.products.web.sign_in import keep_sign_in, load_sign_in, note_tokens, sign_in
from memdrill.products.web.view import View
from memdrill.spec.driver import Driver
from memdrill.spec.terms import Session
from memdrill.text.words import words

_TAB_LOST = "The tab that was opened earlier was lost"
# A browser keeps six HTTP/1.1 connections to a server, and an event stream holds one for good.
_MOST_STREAMS = 3
_WAITING_HEIGHT = 50
_TABS_PER_COLLECTION = 4


class WebProduct(Product):
    _main: View
    _view: View  # the tab that was used last
    _settings: SettingsPage | None

    def __init__(self, setup: Setup, browser: SharedBrowser) -> None:
        super().__init__(setup)
        self._browser = browser
        self._context: BrowserContext | None = None
        self._spare_tabs: dict[int, View] = {}  # by repeat
        self._chat: ChatPage | None = None  # the one that was written in last
        self._chat_repeat = 0
        self._signed_in = False
        self._failed = False
        self._bot_checked = False
        self._own_chat = False
        self._typed: set[str] = set()  # shared by all tabs
        self._unsent = False  # a prompt may still be in the message box
        self._awaits_draft = True
        self.panel = PanelWatch(setup)
        self._unanswered: dict[str, str] = {}  # the lost prompt of each chat that may be empty
        self._names = {name for given in setup.account.identifiers for name in spellings(given)}
        self._known = set(WITH_LABELS)
        self._all_versions = setup.driver

    async def open(self) -> None:
        if self._context and self._main.lost:
            await self.close()
        if not self._context:
            await self._open_context()
        if not self._signed_in:
            async with self._using(self._main, ProductError):
                await self._check_locators()
                await self._sign_in()

    async def _open_context(self) -> None:
        state, session = load_sign_in(self.setup)
        try:
            async with self._browser.slots:
                context = await self._browser.new_context(state)
                self._main = self._view = await self._new_tab(context, session)
        except Error as error:
            raise Crashed(f"({first_line(error)})") from None
        self._context, self._signed_in = context, False
        self._follow(self.setup.driver)

    def _follow(self, driver: Driver) -> None:
        self.setup = self._main.setup = dataclasses.replace(self.setup, driver=driver)
        settings = driver.settings
        self._settings = SettingsPage(self._main, settings, self.panel) if settings else None

    def _new_view(self, page: Page) -> View:
        return View(page, self.setup)

    async def _new_tab(self, context: BrowserContext, session: SessionStorage) -> View:
        view = self._new_view(await context.new_page())
        view.typed = self._typed
        await view.page.add_init_script(scripts.TRACK_TIMERS)
        await restore_session_storage(view.page, session)
        await dismiss_banners(view)
        return view

    async def _further_tab(self) -> View:
        """A new tab that is signed in as the main one is."""
        async with self._using(self._main, ProductError):
            context = self._main.page.context
            if sum(tab.traffic.streams for tab in self._spare_tabs.values()) >= _MOST_STREAMS:
                context = await self._browser.new_context(
                    await context.storage_state(indexed_db=True)
                )
            return await self._new_tab(context, await read_session_storage(self._main))

    async def _close_further(self, tab: View) -> None:
        self._view = self._main if self._view is tab else self._view
        await tab.close()
        if tab.page.context is not self._main.page.context:
            await self._browser.close_context(tab.page.context)

    async def _check_locators(self) -> None:
        """Reject malformed locators now. Failing at the clean-up would leave the drill's data."""
        for key, reason in (await malformed(self._main)).items():
            raise InputError(
                f"{self.setup.name}: `{key}` in the driver {self.setup.driver.name} is not a valid "
                f"locator ({reason.rstrip('.')}). Fix it; `memdrill doctor` suggests locators."
            )

    async def _sign_in(self) -> None:
        if how := self.setup.driver.sign_in:
            await sign_in(self._main, how)
        await note_tokens(self._main)
        if self._all_versions.before:
            self._follow(self._all_versions.at(await self._version()))
            await self._check_locators()
        self._signed_in = True
        if name := await readings.read(self._main, "account_name", self.setup.driver.account_name):
            self.setup.redactor.add_identifier(name)
            self._names.update(spellings(name))

    async def _version(self) -> str | None:
        version = await readings.read(self._main, "version", self.setup.driver.version)
        if not self._all_versions.fits(version):
            # Another version's way of teaching would look like a product that forgets.
            raise Missing("version", "gave no number, and the driver differs by version")
        return version

    async def close(self) -> None:
        if context := self._context:
            self._context = None
            await self._leave_chat()
            while self._spare_tabs:
                await self._close_further(self._spare_tabs.popitem()[1])
            await self._restore_composer()
            if self.panel.kept_text:
                self._browser.tell(where_former_settings_are(self.setup))
            if self._signed_in:
                await keep_sign_in(self._main)
            await self._browser.close_context(context, failed=self._failed)

    async def _restore_composer(self) -> None:
        """Put the owner's draft back, and leave no prompt of the drill's in its place."""
        kept = drafts.draft_file(self.setup)
        usable = self._signed_in and not (self._main.lost or self._bot_checked)
        if usable and (kept.exists() or self._unsent):
            with contextlib.suppress(MemdrillError):
                async with self._using(self._main, StepUnavailable):
                    await drafts.put_back(self._main, ChatPage(self._main).start)
                    self._unsent = False
        if kept.exists():
            self._browser.tell(f"{self.setup.name}: {drafts.not_put_back(self.setup)}")

    @contextlib.asynccontextmanager
    async def _using(self, view: View, failure: type[MemdrillError]) -> AsyncIterator[None]:
        """Take a slot, and turn a page's failure into its likeliest cause, or into `failure`."""
        behind = view is not self._view
        self._view, self._own_chat = view, False
        try:
            try:
                async with self._browser.slots:
                    if behind:  # a tab in the background is slow to draw
                        await view.page.bring_to_front()
                    yield
            except (Missing, Error) as error:
                cause = await diagnose(view, signed_in=self._signed_in)
                raise cause or failure(await explain(view, error)) from None
        except MemdrillError as error:
            self._failed = True
            self._bot_checked |= isinstance(error, BotCheck)
            self._signed_in &= not isinstance(error, SignedOut)
            raise

    async def identify(self) -> Identity:
        driver = self.setup.driver
        async with self._using(self._main, ProductError):
            version = await self._version()
            model = await readings.read(self._main, "model", driver.model)
        self._known.update(words(f"{version or ''} {model or ''} {driver.title or driver.name}"))
        return Identity(version, model)

    async def screenshot(self, entries: Collection[Entry] = ()) -> Picture:
        if not self._context or self._view.lost:
            return None
        known = self._known | {word for entry in entries for word in words(entry.text)}
        known |= self.vocabulary.known if hasattr(self, "vocabulary") else set()
        with contextlib.suppress(Error, TimeoutError, ProductError):
            async with asyncio.timeout(self._view.timeouts.page):
                if self._settings and self._view is self._main:
                    await self._settings.show_only(entries)
                picture = await screenshots.take(self._view, known, self._names, self._own_chat)
                return picture or Withheld(
                    "The page did not obey the mask that hides personal text."
                )
        return None

    def lacks(self, feature: Feature) -> str | None:
        if feature == "temporary_chat" and not self.setup.driver.chat.new_temporary:
            return "The driver names no temporary chat (`chat.new_temporary`)."
        return None

    def _need_chat(self) -> None:
        if part := self.setup.driver.chat.lacks():
            raise StepUnavailable(f"The driver has no {part}.")

    @property
    def _repeat(self) -> int:
        return self.vocabulary.repeat if hasattr(self, "vocabulary") else 1

    async def compose(self, prompt: str, session: Session, chat: str | None) -> None:
        self._need_chat()
        self._typed.update(self.vocabulary.prompts if hasattr(self, "vocabulary") else ())
        if session == "same":
            return await self._compose_again(prompt, chat, ProductError)
        await self._leave_chat()
        if session == "tab":
            return await self._compose_in_tab(prompt)
        temporary = session == "temporary"
        if temporary and (reason := self.lacks("temporary_chat")):
            raise StepUnavailable(reason)
        # A tab of its own keeps the temporary mode from clinging to the chats that follow.
        page = self._enter(await self._further_tab() if temporary else self._main, temporary)
        async with self._using(page.view, StepUnavailable if temporary else ProductError):
            composer = await page.start()
            if self._awaits_draft:  # a page whose timers never rest is not waited for each time
                began = time.monotonic()
                draft = await drafts.await_draft(page.view, composer)
                self._awaits_draft = bool(draft) or time.monotonic() - began < 1
            return await page.compose(prompt)

    def _enter(self, view: View, temporary: bool = False) -> ChatPage:
        self._chat, self._chat_repeat = ChatPage(view, temporary=temporary), self._repeat
        return self._chat

    async def _leave_chat(self) -> None:
        page, self._chat = self._chat, None
        if page and page.temporary:
            await self._close_further(page.view)

    async def _compose_again(
        self, prompt: str, chat: str | None, failure: type[MemdrillError]
    ) -> None:
        page = self._chat
        if page and not page.view.lost and page.view.showing == "reply":
            here = open_chat(page.view) == chat if chat else self._chat_repeat == self._repeat
            if here:
                async with self._using(page.view, failure):
                    return await page.compose(prompt)
        await self._leave_chat()
        async with self._using(self._main, failure):
            if not chat or await ChatHistory(self._main).open(chat) is None:
                raise StepUnavailable("The chat of the last question could not be opened again.")
            return await self._enter(self._main).compose(prompt)

    async def _compose_in_tab(self, prompt: str) -> None:
        if not (tab := self._spare_tabs.get(self._repeat)):
            raise StepUnavailable(f"{_TAB_LOST}, since the browser was closed in between.")
        if tab.loads:
            raise StepUnavailable(f"{_TAB_LOST}, since it loaded itself again.")
        try:
            async with self._using(tab, StepUnavailable):
                await tab.page.set_viewport_size(VIEWPORT)
                await self._enter(tab).compose(prompt)
        except Interruption as error:
            raise StepUnavailable(f"{_TAB_LOST}. {error}") from None

    async def send(self, prompt: str) -> Reply:
        return await self._send(prompt, ProductError)

    async def follow_up(self, prompt: str, chat: str | None) -> Reply:
        # A product that has just refused to answer may also have shut its composer.
        await self._compose_again(prompt, chat, StepUnavailable)
        return await self._send(prompt, StepUnavailable)

    async def _send(self, prompt: str, failure: type[MemdrillError]) -> Reply:
        if not (page := self._chat):
            raise StepUnavailable("No chat is open.")
        async with self._using(page.view, failure):
            self._own_chat = True
            try:
                reply = await page.send(prompt, self.screenshot)
            except (MemdrillError, Missing) as error:
                self._unsent = True
                if isinstance(error, PromptLost) and error.chat and page.fresh:
                    self._unanswered[error.chat] = prompt
                raise
        return await self._unless_stored(reply) if page.temporary and reply.chat else reply

    async def _unless_stored(self, reply: Reply) -> Reply:
        """Drop a temporary chat's id, unless the chat is in the list of stored chats."""
        chat = self.setup.driver.chat
        if not chat.list:
            return dataclasses.replace(reply, chat=None) if chat.temporary_sign else reply
        if reply.chat not in await self.chats():
            return dataclasses.replace(reply, chat=None)
        if chat.temporary_sign:
            return reply  # the product called it temporary, so what it keeps is its own doing
        raise ReplyLost(
            "The driver's `chat.new_temporary` led to a chat that is in the list of chats, so it "
            "may not have been temporary. Check it, or add `chat.temporary_sign`.",
            reply.chat,
        )

    async def open_tab(self) -> None:
        await self.open_tabs([self._repeat])

    async def open_tabs(self, repeats: Sequence[int]) -> None:
        self._need_chat()
        while self._spare_tabs:
            await self._close_further(self._spare_tabs.popitem()[1])
        for repeat in repeats:
            tab = self._spare_tabs[repeat] = await self._further_tab()
            async with self._using(tab, ProductError):
                await ChatPage(tab).start()
                await tab.settle()
                # Each tab's pixels take memory while it waits. Its width, and so its layout, stay.
                await tab.page.set_viewport_size({**VIEWPORT, "height": _WAITING_HEIGHT})
            tab.loads = 0
            await self._collect_garbage()

    async def close_tab(self) -> None:
        if tab := self._spare_tabs.pop(self._repeat, None):
            await self._close_further(tab)
            await self._collect_garbage()

    async def _collect_garbage(self) -> None:
        """Free the memory of closed tabs, which their shared process keeps for minutes."""
        if self._spare_tabs and len(self._spare_tabs) % _TABS_PER_COLLECTION == 0:
            with contextlib.suppress(Error):  # a crash shows at the next use of the page
                await self._main.page.request_gc()

    @contextlib.asynccontextmanager
    async def _in_settings(self) -> AsyncIterator[SettingsPage]:
        if not self._settings:
            raise StepUnavailable("The driver does not say where the settings are.")
        async with self._using(self._main, StepUnavailable):
            yield self._settings

    async def memory(self) -> Memory:
        async with self._in_settings() as settings:
            return await settings.read()

    async def set_switch(self, name: str, on: bool) -> None:
        async with self._in_settings() as settings:
            await settings.set_switch(name, on)

    async def add_entry(self, text: str) -> None:
        async with self._in_settings() as settings:
            await settings.store.add(text)

    async def edit_entry(self, entry: Entry, text: str) -> None:
        async with self._in_settings() as settings:
            await settings.store.edit(entry, text)

    async def delete_entries(self, entries: Sequence[Entry]) -> None:
        async with self._in_settings() as settings:
            await settings.store.delete(entries)

    async def chats(self) -> Sequence[str]:
        async with self._using(self._main, StepUnavailable):
            return await ChatHistory(self._main).ids()

    async def find_chat(self, prompt: str, known: Callable[[str], bool]) -> str | None:
        for chat in [chat for chat in await self.chats() if not known(chat)]:
            if self._unanswered.get(chat) == prompt:
                return chat
            async with self._using(self._main, StepUnavailable):
                prompts = await ChatHistory(self._main).open(chat) or []
            if [words(text) for text in prompts] == [words(prompt)]:
                return chat
        return None

    async def delete_chats(self, chats: Sequence[str]) -> Mapping[str, str]:
        if self.setup.driver.about.one_thread:  # its page may draw only the drill's end of it
            return dict.fromkeys(chats, "it is the product's only conversation")
        if not self.setup.driver.chat.delete:
            return await super().delete_chats(chats)
        async with self._using(self._main, StepUnavailable):
            history = ChatHistory(self._main, self._unanswered)
            return await history.delete_each(chats, self.vocabulary.prompts)
