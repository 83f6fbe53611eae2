"""Carrying out the commands of a person or a script that has no browser window."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import Locator

from memdrill.authoring.page import library
from memdrill.authoring.page.outline import outline
from memdrill.errors import InputError
from memdrill.products import documents
from memdrill.products.web import scripts
from memdrill.products.web.drafts import fill_composer
from memdrill.products.web.view import View
from memdrill.spec.locators import filled, placeholders_in
from memdrill.text.words import holds

HELP = """With no browser window, type these. L is a Playwright selector, or a ref such as e12:
  look                       print the page, with refs and a locator for each control
  click L, hover L, wait L   `point L` is Alt+click
  write L                    type what the question asks for into this box
  fill L = TEXT, type TEXT, press KEY, goto /PATH"""


@dataclass(frozen=True)
class Commands:
    view: View
    say: Callable[[str], None]
    text: str = ""  # what `write` types
    replaces: str = ""  # a word of the line that `write` changes or removes
    named: dict[str, str] = field(default_factory=dict)  # {text} and {chat} in a locator
    sends: bool = False  # the box that is written in is the message box

    async def run(self, line: str) -> None:
        command, _, rest = (part.strip() for part in line.partition(" "))
        keyboard = self.view.page.keyboard
        if command == "look":
            self.say(await outline(self.view))
        elif command == "goto" and re.match("/|https?://", rest):
            await self.view.goto(rest)
        elif command == "press" and rest:
            await keyboard.press(rest)
        elif command == "type" and rest:
            await keyboard.insert_text(rest)
        elif command == "fill" and " = " in rest:
            selector, _, text = rest.partition(" = ")
            box = await self._one(selector)
            await (fill_composer(self.view, box, text) if self.sends else box.fill(text))
        elif command == "write" and rest and self.sends:
            await fill_composer(self.view, await self._one(rest), self.text)
        elif command == "write" and rest:
            await self._write(await self._one(rest))
        elif command == "wait" and rest:
            await self._wait(self._selectors(rest))
        elif command == "hover" and rest:
            await (await self._one(rest)).hover()
        elif command in ("click", "point") and rest:
            await (await self._one(rest)).click(modifiers=["Alt"] if command == "point" else [])
        else:
            raise InputError(HELP)

    def _selectors(self, selector: str) -> list[str]:
        if unknown := placeholders_in(selector) - self.named.keys():
            raise InputError(f"This question has no {{{min(unknown)}}}.")
        return [filled(selector, self.named)]

    async def _one(self, selector: str) -> Locator:
        if re.fullmatch(r"(f\d+)?e\d+", selector):  # from the last `look`
            return self.view.page.get_by_ref(selector)
        if selector.startswith("{row}"):
            selector = selector.replace("{row}", "[memdrill-row]", 1)
            for frame in self.view.frames:
                await library.call(frame, "markRow")
        return await self.view.find_one("locator", self._selectors(selector))

    async def _wait(self, selectors: Sequence[str]) -> None:
        seconds = self.view.timeouts.reply
        if not await View.until(self.view, lambda: self.view.shows(selectors), seconds):
            raise View.not_found(self.view, "locator", seconds)

    async def _write(self, box: Locator) -> None:
        """Add, change or remove the test's line. The box may be a document of the owner's."""
        if not (self.text or self.replaces):
            raise InputError("This question has nothing to write. Use `fill L = TEXT`.")
        code = await self._in_code_editor(box, "find")
        before = await (self._in_code_editor(box, "copy") if code else _text_of(box))
        if before is None:
            raise InputError("The whole text of that editor could not be read.")
        old = next((each for each in documents.entries(before) if holds(each, self.replaces)), None)
        if not (old or self.text):
            raise InputError(f"No line of that box holds “{self.replaces}”.")
        if before.strip() and not (old or code) and await box.evaluate("e => e.matches('input')"):
            raise InputError("That box holds other text. Save or clear it first.")
        wanted = documents.appended(before, self.text) if before.strip() else self.text
        wanted = documents.rewritten(before, old, self.text or None) if old else wanted
        if code:
            await self._in_code_editor(box, "paste", wanted or "\n")
        elif not await box.evaluate("e => e.isContentEditable"):
            await box.fill(wanted)
        elif not before.strip():
            await box.fill(self.text)
        elif await box.evaluate(scripts.SELECT_LINE, old):
            keyboard = self.view.page.keyboard
            if not old:
                await keyboard.press("Enter")
            await (keyboard.insert_text(self.text) if self.text else keyboard.press("Backspace"))
        else:
            raise InputError("That box does not show the test entry as a line of its own.")

    async def _in_code_editor(self, box: Locator, action: str, text: str = "") -> Any:
        if action != "find":
            await box.evaluate_all(scripts.CODE_EDITOR, {"action": "focus"})
            await self.view.page.keyboard.press("ControlOrMeta+a")
            await self.view.wait_for_change(quiet=0.05)
        return await box.evaluate_all(scripts.CODE_EDITOR, {"action": action, "text": text})


async def _text_of(box: Locator) -> str:
    return str((await box.evaluate_all(scripts.TEXTS))[0])
