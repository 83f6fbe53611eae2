"""Making a driver's moves on a page."""

import asyncio
import contextlib
import re
from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from playwright.async_api import Error, Locator
from playwright.async_api import TimeoutError as Timeout

from memdrill.products.web import scripts
from memdrill.products.web.dialogs import offers_to_wipe
from memdrill.products.web.drafts import fill_entry
from memdrill.products.web.missing import Missing, unusable
from memdrill.spec.driver import Move
from memdrill.spec.durations import spell
from memdrill.spec.locators import filled, placeholders_in

if TYPE_CHECKING:
    from memdrill.products.web.view import View

_LATE_DIALOG = 1.5  # seconds for a click to open a dialog that has a button like one already there
_BLOCKED = 0.5  # seconds after which a click that has not been made may be blocked
_HOVERED = "all => all.some(e => e.matches(':hover'))"
_NAME = "e => e.ariaLabel || e.innerText || e.value || e.title || ''"


def path_pattern(path: str, named: Mapping[str, str]) -> re.Pattern[str]:
    """`*` and `{name}` each stand for one part of the path, unless `named` has that id or chat."""
    parts = re.split(r"(\*|\{\w+\})", path.rstrip("/"))
    for index, part in enumerate(parts):
        known = named.get(part.strip("{}")) if index % 2 else part
        parts[index] = "[^/]+" if known is None else re.escape(known)
    return re.compile("".join(parts) + "/?")


@dataclass(frozen=True)
class Mover:
    view: "View"
    typed: Mapping[str, str] = field(default_factory=dict)  # what `fill` may type
    row: Locator | None = None
    named: Mapping[str, str] = field(default_factory=dict)  # the row's {text}, {id} or {chat}
    # The moves change data, so each acts on exactly one element or not at all.
    changing: bool = False
    wiping: bool = False  # they may use a "Delete all" button

    async def perform(self, key: str, moves: Sequence[Move]) -> None:
        for number, (move, after) in enumerate(zip_longest(moves, moves[1:]), 1):
            button = after.click if move.click and after and not after.aimed else None
            early = None
            if self.changing and button:  # the page may be moving on, which `until` allows for
                early = await self.view.until(partial(self.view.count, button), 0)
            await self.use(f"{key}[{number}]", move, follows=number > 1)
            if button and early:
                await self._await_new_match(button, early)

    async def _await_new_match(self, selectors: Sequence[str], early: int) -> None:
        """Wait for a dialog's button to appear beside a similar one that was there already."""

        async def changed() -> bool:
            return await self.view.count(selectors) != early

        await self.view.until(changed, _LATE_DIALOG)

    async def use(self, key: str, move: Move, *, follows: bool = False) -> None:
        """Make one move. It `follows` another that may have opened a menu or a dialog."""
        try:
            await self._move(key, move, follows=follows)
        except Timeout as error:
            raise Missing(key, unusable(error, self.view.timeouts.element)) from None

    async def _move(self, key: str, move: Move, *, follows: bool) -> None:
        view, scope = self.view, self.row if move.in_row else None
        selectors = self._selectors(key, move)
        if move.goto:
            await view.goto(move.goto)
        elif move.press:
            view.check_origin()
            self._acting()
            await view.page.keyboard.press(move.press)
        elif move.saved:
            await self._await_save(key, move.saved)
        elif move.gone:
            await self._await_gone(key, selectors, scope)
        else:
            # What the last move opens must be there before its matches are counted.
            if move.optional or (self.changing and follows):
                await view.settle()
            if not move.optional or await view.shows(selectors, scope):
                await self._on_element(key, move, selectors, scope, follows=follows)

    def _selectors(self, key: str, move: Move) -> list[str]:
        for selector in move.selectors:
            if unknown := placeholders_in(selector) - {k for k, v in self.named.items() if v}:
                raise Missing(key, f"names {{{min(unknown)}}}, which it cannot have here")
        return [filled(selector, self.named) for selector in move.selectors]

    async def _on_element(
        self, key: str, move: Move, selectors: list[str], scope: Locator | None, *, follows: bool
    ) -> None:
        if move.value and move.value not in self.typed:
            raise Missing(key, f"asks for the {move.value}, which it cannot have here")
        single = self.changing and not (move.wait or (move.hover and scope))
        target = await (self.view.find_one if single else self.view.find)(key, selectors, scope)
        await dismiss_in_frames(self.view)
        if move.hover:
            await self._uncovering(target, target.hover())
        elif move.click:
            guarded = self.changing and not (self.wiping or move.aimed)
            if guarded and follows and offers_to_wipe(await target.evaluate(_NAME)):
                raise Missing(key, "matched a button that deletes everything, so it was not used")
            self._acting()
            await self._uncovering(target, target.click())
        elif move.value == "text":
            self._acting()
            await fill_entry(self.view, key, target, self.typed["text"], self.named.get("text", ""))
        elif move.value:
            self._acting()
            await target.fill(self.typed[move.value])

    async def _uncovering(self, target: Locator, action: Awaitable[None]) -> None:
        """Do the action. Move the pointer off a covering toast, which stays while hovered."""
        acting = asyncio.ensure_future(action)
        try:
            while not (await asyncio.wait([acting], timeout=_BLOCKED))[0]:
                with contextlib.suppress(Error):  # the click has led to another page
                    if await target.evaluate_all(scripts.COVERED):
                        await self._move_pointer_off()
            acting.result()
        finally:
            acting.cancel()

    async def _move_pointer_off(self) -> None:
        await self.view.page.mouse.move(-1, -1)

    def _acting(self) -> None:
        self.view.traffic.acting()
        self.view.dialogs.acting()

    async def _await_gone(self, key: str, selectors: list[str], scope: Locator | None) -> None:
        async def gone() -> bool:
            if await self.view.apply(selectors, _HOVERED):
                await self._move_pointer_off()
            return not await self.view.shows(selectors, scope)

        if not await self.view.until(gone, self.view.waiting):
            raise Missing(key, f"was still there after {spell(self.view.waiting)}")

    async def _await_save(self, key: str, address: str) -> None:
        ids = {name: value for name, value in self.named.items() if value and name != "text"}
        pattern = path_pattern(urlsplit(self.view.address(address)).path, ids)

        async def saved() -> bool:
            paths = self.view.traffic.saved
            return any(map(pattern.fullmatch, [*paths, *map(unquote, paths)]))

        if not await self.view.until(saved, seconds := self.view.timeouts.element):
            raise Missing(key, f"did not see the product save the change within {spell(seconds)}")


async def dismiss_banners(view: "View") -> None:
    """From now on, click the driver's `dismiss` buttons whenever one stands in a move's way."""

    async def click(banner: Locator) -> None:
        try:
            await banner.click()
        except Error:  # it went by itself; raising here would fail an unrelated call
            return

    if selectors := view.setup.driver.dismiss:
        await view.page.add_locator_handler(view.every(selectors).first, click, no_wait_after=True)


async def dismiss_shown(view: "View") -> bool:
    """Click a `dismiss` button that shows while no move is being made. Returns whether one did."""
    with contextlib.suppress(Error):  # it went by itself, or with its page
        if await view.shows(view.setup.driver.dismiss):
            await view.page.locator(":root").wait_for(state="attached")  # this runs the handler
            await dismiss_in_frames(view)
            return True
    return False


async def dismiss_in_frames(view: "View") -> None:
    """Click a `dismiss` button inside a frame. Playwright's handlers watch only the main one."""
    if len(view.frames) > 1 and await view.shows(view.setup.driver.dismiss):
        await (await view.best(view.setup.driver.dismiss)).first.click()
