"""Trying the keys under a driver's `settings`, on test entries only."""

import contextlib
import functools
import re
from collections.abc import AsyncIterator

from memdrill.authoring.doctor.examination import Examination
from memdrill.authoring.inference.entry_place import USUAL_EMPTY, find_entry
from memdrill.authoring.inference.samples import SUBJECT, VALUES, is_test_entry, statement
from memdrill.authoring.inference.still_view import PLACEHOLDER, is_placeholder
from memdrill.errors import BotCheck, MemdrillError
from memdrill.products.base import Entry, Memory
from memdrill.products.web import scripts
from memdrill.products.web.missing import Missing
from memdrill.products.web.paging import offers_more
from memdrill.products.web.panel import to_check
from memdrill.spec.driver import Entries, MemoryDocument, Settings
from memdrill.text.words import counted, holds

_ROW, _EMPTY = "settings.entries.row", "settings.entries.empty"
_MORE_KEY = "settings.entries.more"
_MORE = "(rows, names) => memdrillPage.likelyMore(rows, names)"
_LEARNING_READS = 3  # a product may write its entry a few seconds after its reply


class SettingsChecks:
    def __init__(self, product: Examination) -> None:
        self._product = product
        self._switches: dict[str, bool] = {}  # those that were found as written, and their states
        self._reported = 0  # how many side effects of switches have been noted
        self._opens = False
        self._readable = False  # the list or the document

    @property
    def _settings(self) -> Settings:
        assert self._product.driver.settings
        return self._product.driver.settings

    async def look(self) -> None:
        product = self._product
        if not (settings := product.driver.settings):
            return product.note("settings", "absent", "What needs them will be `untested`.")
        try:
            await self._open()
        except BotCheck:
            raise
        except (Missing, MemdrillError) as error:
            await product.miss("settings.open", error)
            return None
        self._opens = await product.look_for(
            "settings.page", settings.page, lambda: product.ask_page("likelyPanel")
        )
        if not self._opens:
            notes = await product.likeliest("settings.open")
            return product.note("settings.open", "miss", "It may have led elsewhere.", notes)
        product.note("settings.open", "ok")
        await product.keep_page("settings")
        await product.look_for("settings.sections", settings.sections)
        for name in settings.switches:
            await self._look_at_switch(name)
        if not settings.switches:
            product.note("settings.switches", "absent", "What needs one will be `untested`.")
        if all(self._switches.values()):
            return await self._look_at_store()
        return product.note("the memories", "not tried", "Memory is off. --change turns it on.")

    async def _open(self) -> None:
        if not any(move.goto for move in self._settings.open):
            await self._product.view.reload()
        await self._product.perform("settings.open", self._settings.open)
        await self._product.view.rest(0.3)

    async def _look_at_switch(self, name: str) -> None:
        product, key = self._product, f"settings.switches.{name}.control"
        control = self._settings.switches[name].control

        async def state() -> str:
            await product.view.find(key, control)
            states = await product.view.apply(control, scripts.SWITCH_STATE)
            if len(known := [each for each in states if each is not None]) != 1:
                raise Missing(key, f"matched {len(known)} elements that are on or off, not one")
            self._switches[name] = known[0]
            return "It is on." if known[0] else "It is off."

        async def guess() -> str | None:
            alone = len(self._settings.switches) == 1 and "." not in name
            return await product.ask_page("likelySwitch") if alone else None

        await product.attempt(key, state, guess)

    async def _look_at_store(self) -> None:
        product, settings = self._product, self._settings
        if not (store := settings.entries or settings.document):
            return product.note("settings.entries", "absent", "What needs them will be `untested`.")
        key = "settings.entries" if settings.entries else "settings.document"
        if store.open:
            if not await product.attempt(
                f"{key}.open", lambda: product.perform(f"{key}.open", store.open)
            ):
                return None
            await product.view.rest(0.3)
            await product.keep_page("memories")
        if isinstance(store, Entries):
            self._readable = await self._look_at_rows(store)
        else:
            self._readable = await self._look_at_document(store)
        if self._readable:
            if isinstance(store, Entries) and not (store.more or store.one_page):
                await self._look_for_more()
            self._readable = await product.attempt(key, self._read)
        return None

    async def _look_for_more(self) -> None:
        """Find the control that shows the next part, if the list offers one."""
        product, entries = self._product, self._settings.entries
        assert entries
        signs = await product.view.apply(entries.row, scripts.PAGING_SIGNS, {"text": entries.text})
        # A page's number leads to that page only.
        names = [n for n in signs["controls"] if offers_more([n]) and not re.search(r"2\W*$", n)]
        if names and (control := await product.view.apply(entries.row, _MORE, names)):
            error = Missing(_MORE_KEY, "is needed: the list offers a further part")
            await product.miss(_MORE_KEY, error, lambda: _given(control))

    async def _look_at_document(self, document: MemoryDocument) -> bool:
        product = self._product
        return await product.view.shows(document.empty) or await product.look_for(
            "settings.document.text", document.text, lambda: product.ask_page("likelyDocument")
        )

    async def _look_at_rows(self, entries: Entries) -> bool:
        product, view = self._product, self._product.view
        signs = [each for each in (*entries.row, *entries.empty) if each != PLACEHOLDER]
        if signs:
            await view.until(lambda: view.shows(signs), view.waiting)
        if await view.shows(entries.row):
            await product.look_for(_ROW, entries.row)
        elif await view.shows(entries.empty):
            product.note(_EMPTY, "ok", "The list is empty.")
            return True
        elif rows := await product.ask_page("likelyRows"):
            await product.miss(
                _ROW, self._unmatched(_ROW, entries.row), lambda: _given(rows["row"])
            )
            if rows.get("text") and not entries.text and not entries.content:
                product.adopt({"settings.entries.text": rows["text"]})
        elif text := await product.ask_page("likelyDocument"):
            hint = (
                f"If memory is one text, give `document: {{text: '{text}', save: [...]}}` instead."
            )
            return await product.miss(_ROW, self._unmatched(_ROW, entries.row), hints=[hint])
        else:
            guess = functools.partial(product.ask_page, "emptySign", {"before": []})
            hint = "If there are entries, mend `row` instead. If they are behind a button, `open`."
            return await product.miss(_EMPTY, self._unmatched(_EMPTY, entries.empty), guess, [hint])
        if is_placeholder(entries.empty):
            await product.miss(
                _EMPTY, self._unmatched(_EMPTY, entries.empty), lambda: _given(USUAL_EMPTY)
            )
        else:
            product.note(_EMPTY, "not tried", "It needs an empty list.")
        return True

    def _unmatched(self, key: str, selectors: tuple[str, ...]) -> Missing:
        if is_placeholder(selectors):
            return Missing(key, f"is still `{PLACEHOLDER}`")
        return self._product.view.not_found(key, self._product.view.waiting)

    async def _entries(self) -> list[Entry]:
        memory = await self._product.memory()
        if memory.entries is None:
            key = "settings.entries" if self._settings.entries else "settings.document"
            raise Missing(
                key, f"could not be read. {memory.missing or 'Is memory on?'}".rstrip(".")
            )
        return list(memory.entries)

    async def _read(self) -> str:
        return f"{counted(len(await self._entries()), 'entry', 'entries')}, read to the end."

    async def move_switches(self) -> None:
        for name, on in self._switches.items():
            key = f"settings.switches.{name}"
            await self._product.attempt(key, functools.partial(self._flip, name, on))

    async def _flip(self, name: str, on: bool) -> str:
        try:
            if (await self._set(name, not on)).switches.get(name) == on:
                raise Missing(f"settings.switches.{name}.then", "may be needed: a reload undid it")
        finally:
            await self._set(name, on)
        return "It was moved, and moved back."

    async def _set(self, name: str, on: bool) -> Memory:
        """Move a switch, load the settings again, and report what else has changed."""
        product = self._product
        async with product.changing():
            await product.set_switch(name, on)
        memory = await product.memory()
        for change in memory.side_effects[self._reported :]:
            product.note("clean-up", "not tried", to_check(name, change))
        self._reported = len(memory.side_effects)
        return memory

    @contextlib.asynccontextmanager
    async def memory_on(self) -> AsyncIterator[None]:
        product = self._product
        off = [name for name, on in self._switches.items() if not on]
        try:
            if off and await product.attempt("turning memory on", lambda: self._turn_on(off)):
                await self._look_at_store()
            yield
        finally:
            for name in off:
                try:
                    await self._set(name, False)
                except MemdrillError:
                    product.note("clean-up", "miss", f"See that “{name}” is off, as it was.")

    async def _turn_on(self, names: list[str]) -> None:
        for name in names:
            await self._set(name, True)
        await self._open()

    @property
    def _can_add(self) -> bool:
        entries, document = self._settings.entries, self._settings.document
        return bool(entries.add if entries else document and document.save)

    @property
    def needs_teaching(self) -> bool:
        """Whether only a chat can make the test entry, and the driver can then remove it."""
        if not self._readable or self._can_add or self._product.driver.teach != "chat":
            return False
        return bool(self._settings.entries and self._settings.entries.delete)

    async def change_entries(self, *, taught: bool) -> None:
        product = self._product
        if not self._readable:
            return None
        entries = self._settings.entries
        key = "settings.entries" if entries else "settings.document"
        if entries and not entries.delete:
            return product.note(f"{key}.delete", "absent", "Runs leave their entries.")
        if self._can_add:
            made = await product.attempt(f"{key}.{'add' if entries else 'save'}", self._add)
        elif not (made := taught and await self._await_taught()):
            detail = "The test chat made no entry." if taught else "It needs a test entry."
            return product.note(f"{key}.delete", "not tried", detail)
        if made and (not entries or entries.edit):
            await product.attempt(f"{key}.edit", self._edit)
        if not await product.attempt(f"{key}.{'delete' if entries else 'save'}", self._remove):
            product.note("clean-up", "not tried", f"Delete the memory on “{SUBJECT}” by hand.")
        return None

    async def _test_entries(self, *values: str) -> list[Entry]:
        """Finds `row` from the test entry, if the page shows one that the driver does not read."""
        product, entries = self._product, self._settings.entries
        found: list[Entry] = []
        with contextlib.suppress(Missing):
            found = await self._entries()
            if any(is_test_entry(entry.text, values) for entry in found):
                return [entry for entry in found if is_test_entry(entry.text, values)]
        place = await find_entry(product.view, values) if entries and not entries.content else None
        if (
            entries
            and place
            and place.rows
            and (place.rows[:1], place.text) != (list(entries.row), entries.text)
        ):
            mixed = any(holds(entry.text, value) for entry in found for value in values)
            if not (mixed and entries.text):
                notes = [f"The test entry gives row: '{place.rows[0]}', text: '{place.text or ''}'"]
                product.note(_ROW, "miss", "It did not give the test entry's own words.", notes)
                keys = {_ROW: place.rows[0], "settings.entries.text": place.text}
                product.adopt(keys)
        return [entry for entry in await self._entries() if is_test_entry(entry.text, values)]

    async def _await_taught(self) -> bool:
        with contextlib.suppress(Missing, MemdrillError):
            for _ in range(_LEARNING_READS):
                if await self._test_entries(*VALUES):
                    return True
            if any(holds(entry.text, VALUES[0]) for entry in await self._entries()):
                detail = f"The entry on “{SUBJECT}” has other words too. Remove that part by hand."
                self._product.note("clean-up", "not tried", detail)
        return False

    async def _add(self) -> str:
        await self._entries()
        async with self._product.changing():
            await self._product.add_entry(statement(VALUES[1]))
        if not await self._test_entries(VALUES[1]):
            key = "entries.add" if self._settings.entries else "document.save"
            raise Missing(f"settings.{key}", "made no entry that the list then showed")
        return "A test entry was added."

    async def _edit(self) -> None:
        entry = (await self._test_entries(*VALUES))[0]
        async with self._product.changing():
            await self._product.edit_entry(entry, statement(VALUES[2]))
        if not await self._test_entries(VALUES[2]):
            key = "entries" if self._settings.entries else "document"
            raise Missing(f"settings.{key}.edit", "did not change the entry")

    async def _remove(self) -> str:
        key = "settings.entries.delete" if self._settings.entries else "settings.document.save"
        before = await self._entries()
        own = [entry for entry in before if is_test_entry(entry.text)]
        if not own:
            raise Missing(key, "had no test entry to be tried on")
        for entry in own:
            async with self._product.changing():
                await self._product.delete_entries([entry])
            after = await self._entries()
            if lost := {e.text for e in before if e not in own} - {e.text for e in after}:
                gone = counted(len(lost), "entry", "entries")
                raise Missing(key, f"removed {gone} of yours. Do not run this driver")
            if len(after) >= len(before):
                raise Missing(key, "did not remove the entry")
            before = after
        return "The test entry was removed, and no other."


async def _given(value: str) -> str:
    return value
