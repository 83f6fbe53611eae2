"""The memory settings: opening them, reading them and moving their switches."""

import asyncio
import contextlib
import functools
import re
from collections.abc import Collection

from playwright.async_api import Error

from memdrill.errors import StepUnavailable
from memdrill.products.base import Entry, Memory
from memdrill.products.web import scripts
from memdrill.products.web.document import DocumentEditor
from memdrill.products.web.entry_list import EntryList
from memdrill.products.web.load_check import NotLoaded
from memdrill.products.web.missing import Missing
from memdrill.products.web.moves import Mover
from memdrill.products.web.obstacles import explain, obstacle
from memdrill.products.web.panel import Control, PanelWatch
from memdrill.products.web.view import View
from memdrill.spec.driver import Move, Settings

_MENTION = re.compile(
    r"memor(?:y|ies)|personali[sz]|remember|(?:past|previous) chats|history", re.I
)
_MARK_KNOWN = """all => all.forEach(e =>
  (window.memdrillKnown ??= new WeakSet()).add(e).add(e.control ?? e))"""
_CONTROLS = f"all => all.slice(0, 1).flatMap(panel => ({scripts.CONTROLS})(panel))"
_RELOAD_PAUSES = (0, 0.1, 0.3)  # as shares of `timeouts.back_off`
_LATE_STATE = 2  # seconds for a page's timers to give a switch its stored state


class SettingsPage:
    def __init__(self, view: View, settings: Settings, panel: PanelWatch) -> None:
        self.view = view
        self.settings = settings
        self._panel = panel
        self._store: EntryList | DocumentEditor | None = None
        if settings.entries:
            self._store = EntryList(view, settings.entries, self._reopen_store)
        elif settings.document:
            self._store = DocumentEditor(view, settings.document, self._reopen_store)
        self._missed: set[str] = set()  # never yet found, so not waited for a second time
        self._found: set[str] = set()
        self._expected: dict[str, bool] = {}  # each switch, as it was last read or set
        self._late = False  # the page has been seen to draw a switch before it knew its state
        self._unreachable: Missing | None = None

    @property
    def store(self) -> EntryList | DocumentEditor:
        if not self._store:
            raise StepUnavailable("The driver has no `settings.entries`.")
        return self._store

    async def _open(self) -> None:
        """Load the settings afresh."""
        if self._unreachable:
            raise self._unreachable
        if self._store:
            await self._store.check.evict()
        try:
            if not any(move.goto for move in self.settings.open):
                await self.view.reload()
            await self.view.perform("settings.open", self.settings.open)
            await self.view.find("settings.page", self.settings.page)
        except Missing as error:
            if "settings.page" not in self._found and not await obstacle(self.view):
                self._unreachable = error
            raise
        self._found.add("settings.page")
        await self.view.settle()

    def _timeout(self, key: str) -> float:
        return 0 if key in self._missed - self._found else self.view.waiting

    async def read(self) -> Memory:
        """Read the settings, and load them again while the list is not seen to load."""
        for share in _RELOAD_PAUSES:
            memory, faults = await self._read()
            if not any(isinstance(fault, NotLoaded) for fault in faults):
                return memory
            await asyncio.sleep(share * self.view.timeouts.back_off)
        return (await self._read())[0]

    async def _read(self) -> tuple[Memory, list[Missing]]:
        await self._open()
        switches, faults, entries = {}, [], None
        for name in self.settings.switches:
            try:
                switches[name] = await self._read_switch(name)
            except Missing as fault:
                faults.append(fault)
        if self._panel.due and not await obstacle(self.view):
            self._panel.after(switches, await self._controls())
        if store := self._store:
            expected = all(switches.values())  # some products hide the list while memory is off
            timeout = self._timeout(store.key) if expected and not faults else 0
            try:
                if await self._show_store(timeout):
                    entries = await store.read()
                elif expected:
                    self._missed.add(store.key)
                    await store.check.check(store.check.loads, strict=True)
                    faults.append(self.view.not_found(store.key, timeout))
            except Missing as fault:
                faults.append(fault)
        if faults and (trouble := await obstacle(self.view)):
            raise trouble
        seen = switches or entries is not None or (store and store.key in self._found)
        mentions = True if seen else await self._mentions_memory()
        missing = await explain(self.view, faults[0]) if faults else None
        changes = tuple(self._panel.changes)
        return Memory(switches, entries, mentions, missing, side_effects=changes), faults

    async def _controls(self) -> list[Control]:
        """The panel's controls, but for the switches and the memories, which are read anyway."""
        settings = self.settings
        known = [toggle.control for toggle in settings.switches.values()]
        known += [settings.entries.row] if settings.entries else []
        known += [settings.document.text] if settings.document else []
        for selectors in known:
            await self.view.apply(selectors, _MARK_KNOWN)
        return [Control(**found) for found in await self.view.apply(settings.page, _CONTROLS)]

    async def _read_switch(self, name: str) -> bool:
        key = f"settings.switches.{name}"
        timeout = self._timeout(key)
        states = await self.view.until(functools.partial(self._states, name), timeout)
        if not states:
            self._missed.add(key)
            raise self.view.not_found(key, timeout)
        if len(states) > 1:
            raise Missing(key, f"matched {len(states)} switches where it needs one")
        self._found.add(key)
        state = states[0]
        if self._late or self._expected.get(name) != state:
            state = await self._stored_state(name, state)
        self._expected[name] = state
        return state

    async def _stored_state(self, name: str, shown: bool) -> bool:
        """The switch's stored state. A page may draw the default first, and correct it later."""

        async def flipped() -> bool:
            return await self._states(name) == [not shown]

        await self.view.while_active(flipped, _LATE_STATE)
        await self.view.settle()
        if not await flipped():
            return shown
        self._late = True
        return not shown

    async def _states(self, name: str) -> list[bool]:
        states = await self.view.apply(self.settings.switches[name].control, scripts.SWITCH_STATE)
        return [state for state in states if state is not None]

    async def _show_store(self, timeout: float) -> bool:
        """Go on from the open settings to the list or the text, and see that it has loaded."""
        view, store = self.view, self.store

        async def showing() -> bool:
            await store.check.check(store.check.loads, strict=False, finished_only=True)
            return await view.shows(store.signs)

        if store.open:
            first = store.open[0].click or store.open[0].hover
            if first and not await view.until(lambda: view.shows(first), timeout):
                return False
            try:
                await view.perform(f"{store.key}.open", store.open)
            except Missing:
                return False
            await view.settle()
        if not (await view.shows(store.signs) or (timeout and await view.until(showing, timeout))):
            return False
        self._found.add(store.key)
        await store.check.confirm(store.content)
        view.showing = "list"
        return await view.shows(store.signs)

    async def _reopen_store(self) -> None:
        for share in _RELOAD_PAUSES:
            with contextlib.suppress(NotLoaded):
                return await self._open_store()
            await asyncio.sleep(share * self.view.timeouts.back_off)
        return await self._open_store()

    async def _open_store(self) -> None:
        await self._open()
        if not await self._show_store(timeout := self._timeout(self.store.key)):
            raise self.view.not_found(self.store.key, timeout)

    async def _mentions_memory(self) -> bool | None:
        """False only after reading every section, in a language whose words are known here."""
        if await self._page_mentions():
            return True
        frame = await self.view.frame_of(self.settings.page)
        language = await frame.evaluate("document.documentElement.lang")
        if not self.settings.sections or not language.startswith("en"):
            return None
        sections = await self.view.best(self.settings.sections)
        count = await sections.count()
        try:
            for index in range(count):
                await sections.nth(index).click()
                await self.view.settle()
                if await self._page_mentions():
                    return True
                if await self._has_unread_parts():
                    return None
        except Error:
            return None
        return False if count else None

    async def _page_mentions(self) -> bool:
        page = await self.view.find("settings.page", self.settings.page)
        return bool(_MENTION.search(await page.aria_snapshot()))

    async def _has_unread_parts(self) -> bool:
        """Whether a frame or a failed request may hide a mention of memory."""
        page = await self.view.find("settings.page", self.settings.page)
        failed = any((load.status or 0) >= 500 for load in self.view.traffic.loads.values())
        return failed or await self.view.shows(["iframe"], page)

    async def show_only(self, entries: Collection[Entry]) -> None:
        """Get ready for a screenshot in which these entries can be read."""
        if self._store and self.view.showing == "list":
            with contextlib.suppress(Missing):
                await self._store.show(entries)

    async def set_switch(self, name: str, on: bool) -> None:
        """If this returns, the product took the change: what a reload then shows is its doing."""
        key, toggle = f"settings.switches.{name}", self.settings.switches[name]
        if self.view.showing != "list" or (self._store and self._store.open):
            await self._open()
        if await self._read_switch(name) == on:
            return
        self._panel.before(name, not on, await self._controls())
        self.view.showing, self._expected[name] = None, on
        self.view.traffic.expect()
        mover = Mover(self.view, changing=True)
        await mover.use(key, Move(click=toggle.control))
        await mover.perform(f"{key}.then", toggle.then)

        async def moved() -> bool:
            return await self._states(name) == [on] and bool(self.view.traffic.writes)

        accepted = await self.view.until(moved, self._write_timeout)
        await self.view.settle()
        if not accepted or max(self.view.traffic.writes) >= 400:
            asked = self.view.dialogs.declined
            await self._open()
            if await self._read_switch(name) != on:
                why = ": it asked a question, which memdrill does not answer" if asked else ""
                raise Missing(
                    key, f"was clicked, and the product was not seen to take the change{why}"
                )

    @property
    def _write_timeout(self) -> float:
        """How long to wait for a write. It is short if the change may go over a socket."""
        by_socket = self.view.traffic.sockets and not self.view.traffic.wrote
        return min(self.view.timeouts.element, 3) if by_socket else self.view.timeouts.element
