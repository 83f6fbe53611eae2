"""Memory that is kept as one text: reading its lines, and changing only the drill's."""

from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Any

from playwright.async_api import Locator

from memdrill.errors import StepUnavailable
from memdrill.products import documents
from memdrill.products.base import Entry
from memdrill.products.web import scripts
from memdrill.products.web.load_check import LoadCheck
from memdrill.products.web.missing import Missing
from memdrill.products.web.moves import Mover
from memdrill.products.web.screenshots import OWN_ROW
from memdrill.products.web.view import View
from memdrill.spec.driver import MemoryDocument
from memdrill.text.words import words

KEY = "settings.document"


class DocumentEditor:
    def __init__(
        self, view: View, spec: MemoryDocument, reopen: Callable[[], Awaitable[None]]
    ) -> None:
        """`reopen` loads the settings afresh and shows the text."""
        self.view = view
        self.spec = spec
        self.key = KEY
        self.open = spec.open
        self.signs = [*spec.text, *(spec.empty or ())]
        self.check = LoadCheck(view, KEY, spec.request)
        self._reopen = reopen
        self._box = spec.editor or spec.text

    async def content(self) -> list[Entry]:
        return [Entry(line) for line in documents.entries(await self._text(self.spec.text))]

    read = content

    async def _text(self, selectors: Sequence[str]) -> str:
        if not await self._code_editor(selectors, "find"):
            return "\n".join(await self.view.texts(selectors))

        async def copied() -> list[str]:
            await self._select_all(selectors)
            text = await self._code_editor(selectors, "copy")
            return [] if text is None else [text]

        if not (found := await self.view.until(copied, min(self.view.waiting, 3))):
            raise Missing(f"{KEY}.text", "is in a code editor whose whole text could not be read")
        return found[0]

    async def _code_editor(self, selectors: Sequence[str], action: str, text: str = "") -> Any:
        return await self.view.apply(
            selectors, scripts.CODE_EDITOR, {"action": action, "text": text}
        )

    async def _select_all(self, selectors: Sequence[str]) -> None:
        if not await self._code_editor(selectors, "focus"):
            raise Missing(f"{KEY}.text", "is in a code editor that takes no keys")
        await self.view.page.keyboard.press("ControlOrMeta+a")

    async def show(self, entries: Collection[Entry]) -> None:
        """Get ready for a screenshot. A box that also holds other lines is hidden whole."""
        marks = {"own": [entry.text for entry in entries], "mark": OWN_ROW}
        await self.view.apply(self.spec.text, scripts.MARK_LINES, marks)

    async def add(self, text: str) -> None:
        await self._change(None, text)

    async def edit(self, entry: Entry, text: str) -> None:
        await self._change(entry, text)

    async def delete(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            await self._change(entry, None)

    async def _change(self, entry: Entry | None, text: str | None) -> None:
        """Reword the entry's line as `text`. With no entry, add a line; with no text, remove it."""
        if not self.spec.save:
            raise StepUnavailable(f"The driver has no `{KEY}.save`.")
        await self._reopen()  # saving a stale copy would undo what the owner has written since
        shown = await self.read()
        if entry and entry not in shown:
            return
        self.view.showing = None
        mover = Mover(self.view, changing=True)
        await mover.perform(f"{KEY}.edit", self.spec.edit)
        box, before = await self._editor(shown)
        line = self._source_line(before, entry) if entry else None
        if line:
            wanted = documents.rewritten(before, line, text)
        else:
            wanted = documents.appended(before, text or "")
        self.view.traffic.expect()
        if await self._code_editor(self._box, "find"):
            await self._select_all(self._box)
            await self._code_editor(self._box, "paste", wanted or "\n")
            await self.view.settle()
        elif await box.evaluate("e => e.isContentEditable"):
            await self._retype(box, line, text)
        else:
            await box.fill(wanted)
        if documents.body(await self._typed()) != documents.body(wanted):
            raise Missing(
                f"{KEY}.editor", "did not take the change as it was meant, so it was not saved"
            )
        await mover.perform(f"{KEY}.save", self.spec.save)
        await self.view.await_write()

    async def _editor(self, shown: Sequence[Entry]) -> tuple[Locator, str]:
        """The editor and its text. Raises Missing unless that is the whole document."""
        key = f"{KEY}.editor" if self.spec.editor else f"{KEY}.text"
        box = await self.view.find_one(key, self._box)
        await self.view.settle()
        await self.check.check(self.check.loads, strict=False)
        needed = Counter(word for line in shown for word in words(line.text))

        async def whole() -> bool:
            return needed <= Counter(words(await self._typed()))

        if not await self.view.until(whole, self.view.timeouts.element):
            raise Missing(key, "does not hold the whole text, so nothing was changed")
        return box, await self._typed()

    async def _typed(self) -> str:
        return await self._text(self._box)

    def _source_line(self, source: str, entry: Entry) -> str:
        """The entry's line in the editor, which may have the Markdown that the page had drawn."""
        lines = documents.entries(source)
        alike = {line for line in lines if words(line.lstrip("0123456789")) == words(entry.text)}
        if entry.text not in lines and len(alike) != 1:
            raise Missing(f"{KEY}.editor", "does not hold just one line like the entry")
        return entry.text if entry.text in lines else alike.pop()

    async def _retype(self, box: Locator, line: str | None, text: str | None) -> None:
        """Change one line of a rich-text editor. Filling it would lose the others' formatting."""
        if not await box.evaluate(scripts.SELECT_LINE, line):
            raise Missing(f"{KEY}.editor", "does not show the entry as a line of its own")
        keyboard = self.view.page.keyboard
        if not line and (await self._typed()).strip():
            await keyboard.press("Enter")
        if text:
            await keyboard.insert_text(text)
        else:
            await keyboard.press("Backspace")
