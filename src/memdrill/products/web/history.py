"""Listing, reopening and deleting chats."""

import json
import re
from collections.abc import Collection, Sequence
from urllib.parse import urlsplit

from playwright.async_api import Error, Locator

from memdrill.errors import StepUnavailable
from memdrill.products.web.dialogs import Consent
from memdrill.products.web.missing import Missing
from memdrill.products.web.moves import Mover
from memdrill.products.web.obstacles import PageFailed, diagnose, explain, obstacle
from memdrill.products.web.view import Unreachable, View
from memdrill.spec.driver import ChatList
from memdrill.text.words import words

_LINKS = "all => all.map(a => [a.href, a.getAttribute('href')])"
_PATIENT_FAILURES = 3


def chat_id(view: View, url: str) -> str | None:
    chat = view.setup.driver.chat
    if not (address := chat.address):
        return None
    before, after = view.address(address).split("{chat}")
    # The host is left out, since a browser may spell it otherwise than the plan does.
    tail = before.removeprefix("{0.scheme}://{0.netloc}".format(urlsplit(before)))
    found = re.match(rf"\w+://[^/]+{re.escape(tail)}([\w.~%:=@+-]+){re.escape(after)}", url)
    # A product may show an empty chat at /c/new, and a stored one at /c/{chat}.
    empty = {urlsplit(move.goto).path for move in (*chat.new, *chat.new_temporary) if move.goto}
    return found[1] if found and address.replace("{chat}", found[1]) not in empty else None


def open_chat(view: View) -> str | None:
    """The id of the chat that the tab shows, by its address or that of a frame in it."""
    return next(filter(None, (chat_id(view, frame.url) for frame in view.frames)), None)


class ChatHistory:
    def __init__(self, view: View, unanswered: Collection[str] = ()) -> None:
        """`unanswered` are new chats whose first prompt was lost. They may be empty."""
        self.view = view
        self._unanswered = unanswered
        self.chat = view.setup.driver.chat

    async def ids(self) -> list[str]:
        if self.chat.temporary:
            return []
        if not (listing := self.chat.list):
            raise StepUnavailable("The driver does not say how to list chats.")
        links = await self._open_list(listing)
        await self.view.perform("chat.list.close", listing.close)
        return list(links)

    async def _open_list(self, listing: ChatList) -> dict[str, str]:
        """Each listed chat's id, with its link as the page spells it."""
        await self.view.perform("chat.list.open", listing.open)
        await self._ready()
        links = await self.view.apply(listing.link, _LINKS, every=True)
        return {chat: href for url, href in links if url and (chat := chat_id(self.view, url))}

    async def open(self, chat: str) -> list[str] | None:
        """Go to a chat and return its prompts, or None if the product no longer has it."""
        if not (self.chat.address and self.chat.prompt):
            raise StepUnavailable("The driver does not say how to reopen a chat.")
        await self.view.goto(self.chat.address.replace("{chat}", chat))

        async def decided() -> bool:
            failed = self.view.status >= 400
            signs = (*(self.chat.prompt or ()), *(self.chat.not_found or ()))
            return failed or not self._at(chat) or await self.view.shows(signs)

        found = await self.view.until(decided, self.view.waiting)
        await self._ready()
        if not self._at(chat) or await self._says_not_found():
            return None
        if not found and chat in self._unanswered and not await self.view.shows(self.chat.reply):
            return []
        if not (found and (prompts := await self.view.texts(self.chat.prompt))):
            raise self.view.not_found("chat.prompt", self.view.waiting)
        return prompts

    def _at(self, chat: str) -> bool:
        return self.view.status not in (404, 410) and open_chat(self.view) == chat

    async def _says_not_found(self) -> bool:
        shows = self.view.shows
        return await shows(self.chat.not_found) and not await shows(self.chat.prompt)

    async def _ready(self) -> None:
        """Wait for the page. Raises if it is signed out or blocked, as it then lists nothing."""
        await self.view.settle()
        if trouble := await obstacle(self.view):
            raise trouble

    async def delete_each(
        self, chats: Sequence[str], own_prompts: Collection[str]
    ) -> dict[str, str]:
        """Delete the chats, and return why each remaining one stayed. Raises if all would fail."""
        left, failures, patience = {}, 0, self.view.waiting
        try:
            for chat in chats:
                try:
                    reason, failures = await self.delete(chat, own_prompts), 0
                except Unreachable:
                    await self.view.goto("/")  # raises if the whole product is down
                    reason = "its page did not load"
                except (Missing, Error, PageFailed) as error:
                    cause = await diagnose(self.view)
                    if cause and not isinstance(cause, PageFailed):
                        raise cause from None
                    said = await explain(self.view, error)
                    reason, failures = said[0].lower() + said[1:].rstrip("."), failures + 1
                if reason:
                    left[chat] = reason
                # A broken driver would otherwise cost a whole timeout for each of many chats.
                self.view.waiting = patience if failures < _PATIENT_FAILURES else min(patience, 2)
        finally:
            self.view.waiting = patience
        return left

    async def delete(self, chat: str, own_prompts: Collection[str]) -> str | None:
        """Returns why the chat was left, or None once it is gone."""
        prompts = await self.open(chat)
        if prompts is None:
            return None
        own = [words(prompt) for prompt in own_prompts]
        if any(words(prompt) not in own for prompt in prompts):
            return "someone has written in it since"
        if (listing := self.chat.list) and any(move.in_row for move in self.chat.delete):
            if not (href := (await self._open_list(listing)).get(chat)):
                return "it is not in the list of chats"
            went = await self._delete_shown(chat, await self._row(listing, href))
            await self.view.perform("chat.list.close", listing.close)
        else:
            went = await self._delete_shown(chat, None)
        if went or await self.open(chat) is None:
            return None
        return "it was still there after the driver's `chat.delete`"

    async def _row(self, listing: ChatList, href: str) -> Locator:
        """The chat's row. It is found by its link at each move, since the list may be reordered."""
        frame = await self.view.frame_of(listing.link)
        link = frame.locator(f"[href={json.dumps(href, ensure_ascii=False)}]")
        row = self.view.every([listing.row or ""], frame).filter(has=link).last
        if await self.view.every(listing.link, frame).and_(row.locator("*")).count() != 1:
            raise Missing("chat.list.row", "does not hold just the one chat's link")
        return row

    async def _delete_shown(self, chat: str, row: Locator | None) -> bool:
        """Delete the chat of this row, or else the open one. True if it was deleted."""
        view = self.view

        async def decided() -> bool:
            return await gone() or any(status >= 400 for status in view.traffic.writes)

        async def gone() -> bool:
            return not (await row.count() if row else await view.shows(self.chat.prompt))

        view.traffic.expect()
        with view.dialogs.agreeing(Consent()):
            mover = Mover(view, row=row, named={"chat": chat}, changing=True)
            await mover.perform("chat.delete", self.chat.delete)
            left_page = await view.until(decided, view.waiting)
        if not (view.traffic.writes or (left_page and self.chat.not_found)):
            await view.await_write()
        await view.traffic.wait_idle(view.timeouts.element)
        return bool(left_page and view.traffic.writes and max(view.traffic.writes) < 400)
