"""Listing, reopening and deleting chats."""

import json
import re
from collections.abc import Collection
from urllib.parse import urlsplit

from playwright.async_api import Locator

from memdrill.errors import StepUnavailable
from memdrill.products.web.trouble import obstacle
from memdrill.products.web.view import Missing, View
from memdrill.spec.driver import ChatList
from memdrill.words import words

_LINKS = "all => all.map(a => [a.href, a.getAttribute('href')])"


def chat_id(view: View, url: str) -> str | None:
    address = view.setup.driver.chat.address
    if not address:
        return None
    before, after = view.address(address).split("{chat}")
    # The host is left out, since a browser may spell it otherwise than the plan does.
    tail = before.removeprefix("{0.scheme}://{0.netloc}".format(urlsplit(before)))
    found = re.match(rf"\w+://[^/]+{re.escape(tail)}([\w.~%-]+){re.escape(after)}", url)
    return found[1] if found else None


class ChatHistory:
    def __init__(self, view: View) -> None:
        self.view = view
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
            return not self._at(chat) or await self.view.shows(self.chat.prompt)

        found = await self.view.until(decided, self.view.timeouts.element)
        await self._ready()
        if not found:
            raise Missing("chat.prompt")
        return await self.view.texts(self.chat.prompt) if self._at(chat) else None

    def _at(self, chat: str) -> bool:
        return self.view.status not in (404, 410) and chat_id(self.view, self.view.page.url) == chat

    async def _ready(self) -> None:
        """An empty list or a missing chat means nothing on a page that is signed out."""
        await self.view.settle()
        if trouble := await obstacle(self.view):
            raise trouble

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
            went = await self._went(await self._row(listing, href))
            await self.view.perform("chat.list.close", listing.close)
        else:
            went = await self._went(None)
        if went or await self.open(chat) is None:
            return None
        return "it was still there after the driver's `chat.delete`"

    async def _row(self, listing: ChatList, href: str) -> Locator:
        """Found by its link at each move, since the list may be drawn again in another order."""
        page = self.view.page
        link = page.locator(f"[href={json.dumps(href, ensure_ascii=False)}]")
        row = self.view.every([listing.row or ""]).filter(has=link).last
        if await self.view.every(listing.link).and_(row.locator("*")).count() != 1:
            raise Missing("chat.list.row", "does not hold just the one chat's link")
        return row

    async def _went(self, row: Locator | None) -> bool:
        """Delete the chat of this row, or else the open one. True if the product took that."""
        self.view.traffic.expect()
        await self.view.perform("chat.delete", self.chat.delete, row=row)

        async def gone() -> bool:
            return not (await row.count() if row else await self.view.shows(self.chat.prompt))

        left_page = await self.view.until(gone, self.view.timeouts.element)
        await self.view.settle()
        writes = self.view.traffic.writes
        return bool(left_page and writes and max(writes) < 400)
