"""Reading and changing the memory settings."""

import re
from collections.abc import Collection, Sequence

from playwright.async_api import Error, Locator

from memdrill.errors import StepUnavailable
from memdrill.products.base import Entry, Memory
from memdrill.products.web import scripts
from memdrill.products.web.screenshots import OWN_ROW
from memdrill.products.web.trouble import obstacle
from memdrill.products.web.view import Missing, View
from memdrill.spec.driver import Content, Entries, Settings

_TARGET = "data-memdrill-target"
_MENTION = re.compile(
    r"memor(?:y|ies)|personali[sz]|remember|(?:past|previous) chats|history", re.I
)
_STATE = """all => all.slice(0, 1).map((e) => {
  const said = e.getAttribute("aria-checked") ?? e.getAttribute("aria-pressed");
  return said === "true" ? true : said === "false" ? false : e.checked ?? null;
})"""


class SettingsPage:
    def __init__(self, view: View, settings: Settings) -> None:
        self.view = view
        self.settings = settings
        self._missed: set[str] = set()  # not waited for a second time
        self._reached = False
        self._unreachable: Missing | None = None

    async def _open(self) -> None:
        if self._unreachable:
            raise self._unreachable
        try:
            await self.view.perform("settings.open", self.settings.open)
            await self.view.find("settings.page", self.settings.page)
        except Missing as error:
            if not self._reached and not await obstacle(self.view):
                self._unreachable = error
            raise
        self._reached = True
        await self.view.settle()

    def _patience(self, key: str) -> float:
        return 0 if key in self._missed else self.view.timeouts.element

    async def read(self) -> Memory:
        await self._open()
        switches, missing = {}, []
        for name in self.settings.switches:
            key = f"settings.switches.{name}"
            state = await self.view.until(lambda: self._state(name), self._patience(key))  # noqa: B023
            if state:
                switches[name] = state[0]
            else:
                missing.append(key)
        entries = None
        if spec := self.settings.entries:
            # Some products hide the list while memory is off.
            expected = all(switches.values())
            try:
                entries = await self._list(spec, patient=expected and not missing)
            except Missing as error:
                missing.append(error.key)
            if entries is None and expected:
                missing.append("settings.entries")
        if missing and (trouble := await obstacle(self.view)):
            raise trouble
        self._missed.update(missing)
        mentions = True if switches or entries is not None else await self._mentions_memory()
        return Memory(switches, entries, mentions, str(Missing(missing[0])) if missing else None)

    async def _state(self, name: str) -> list[bool]:
        states = await self.view.apply(self.settings.switches[name].control, _STATE)
        return [state for state in states if state is not None]

    async def _list(self, spec: Entries, *, patient: bool) -> list[Entry] | None:
        patience = self._patience("settings.entries") if patient else 0
        if spec.open:
            first = spec.open[0].click or spec.open[0].hover
            if first and not await self.view.until(lambda: self.view.shows(first), patience):
                return None
            try:
                await self.view.perform("settings.entries.open", spec.open)
            except Missing:
                return None
            await self.view.settle()
        if not await self.view.until(lambda: self.view.shows([*spec.row, *spec.empty]), patience):
            return None
        rows = await self._rows(spec)
        if not (rows and spec.content):
            return rows
        if len({row.id for row in rows} - {None}) < len(rows):
            return None  # they could not be found again to be edited or deleted
        return [Entry(await self._content(spec, spec.content, row), row.id) for row in rows]

    async def _content(self, spec: Entries, content: Content, row: Entry) -> str:
        key = "settings.entries.content"
        await self.view.perform(f"{key}.open", content.open, row=await self._row(spec, row))
        await self.view.find(f"{key}.locator", content.locator)
        await self.view.settle()
        text = "\n".join(await self.view.texts(content.locator)).strip()
        await self.view.perform(f"{key}.close", content.close)
        if not await self.view.until(lambda: self._hidden(content), self.view.timeouts.element):
            raise Missing(f"{key}.close", "left the text showing")  # it would pass for the next
        return text.encode(errors="replace").decode()

    async def _hidden(self, content: Content) -> bool:
        return not await self.view.shows(content.locator)

    async def _rows(
        self, spec: Entries, wanted: Collection[Entry] = (), mark: str | None = None
    ) -> list[Entry] | None:
        how = {"text": spec.text, "id": spec.id, "byId": bool(spec.content), "mark": mark}
        rows = await self.view.apply(
            spec.row, scripts.ROWS, {**how, "wanted": list(map(vars, wanted))}
        )
        return None if any(row["text"] is None for row in rows) else [Entry(**row) for row in rows]

    async def _mentions_memory(self) -> bool | None:
        """False only after reading every section, in a language whose words are known here."""
        if await self._page_mentions():
            return True
        language = await self.view.page.evaluate("document.documentElement.lang")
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
        except Error:
            return None
        return False if count else None

    async def _page_mentions(self) -> bool:
        page = await self.view.find("settings.page", self.settings.page)
        return bool(_MENTION.search(await page.aria_snapshot()))

    async def show_only(self, entries: Collection[Entry]) -> None:
        if self.settings.entries:
            await self._rows(self.settings.entries, entries, OWN_ROW)

    async def set_switch(self, name: str, on: bool) -> None:
        """If this returns, the product took the change: what a reload then shows is its doing."""
        key, toggle = f"settings.switches.{name}", self.settings.switches[name]
        if (self.settings.entries and self.settings.entries.open) or not await self._state(name):
            await self._open()
        control = await self.view.find(key, toggle.control)
        if await self._state(name) == [on]:
            return
        self.view.traffic.expect()
        await control.click()
        await self.view.perform(f"{key}.then", toggle.then)

        async def moved() -> bool:
            return await self._state(name) == [on] and bool(self.view.traffic.writes)

        accepted = await self.view.until(moved, self.view.timeouts.element)
        await self.view.settle()
        if not accepted or max(self.view.traffic.writes) >= 400:
            await self._open()
            if await self._state(name) != [on]:
                raise Missing(key, "was clicked, and the product was not seen to take the change")

    async def _spec(self, part: str) -> Entries:
        spec = self.settings.entries
        if not spec or not getattr(spec, part):
            raise StepUnavailable(f"The driver has no `settings.entries.{part}`.")
        showing = await self.view.shows([*spec.row, *spec.empty])
        if not showing and (await self.read()).entries is None:
            raise Missing("settings.entries")
        return spec

    async def _row(self, spec: Entries, entry: Entry) -> Locator:
        await self._rows(spec, [entry], _TARGET)
        return self.view.page.locator(f"[{_TARGET}]").first

    async def add(self, text: str) -> None:
        spec = await self._spec("add")
        await self.view.perform("settings.entries.add", spec.add, {"text": text})
        await self.view.settle()

    async def edit(self, entry: Entry, text: str) -> None:
        spec = await self._spec("edit")
        row = await self._row(spec, entry)
        await self.view.perform("settings.entries.edit", spec.edit, {"text": text}, row)
        await self.view.settle()

    async def delete(self, entries: Sequence[Entry]) -> None:
        known = self.settings.entries
        if known and known.delete_all and not known.delete and self.view.setup.disposable:
            spec = await self._spec("delete_all")
            await self.view.perform("settings.entries.delete_all", spec.delete_all)
            await self.view.settle()
            return
        for entry in entries:
            spec = await self._spec("delete")
            if await (row := await self._row(spec, entry)).count():
                await self.view.perform("settings.entries.delete", spec.delete, row=row)
                await self.view.settle()
