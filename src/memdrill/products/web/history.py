"""Listing, reopening and deleting chats."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

from memdrill.errors import StepUnavailable
from memdrill.products.web.trouble import obstacle
from memdrill.products.web.view import Missing, View
from memdrill.words import words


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
        if not (listing := self.chat.list):
            raise StepUnavailable("The driver does not say how to list chats.")
        await self.view.perform("chat.list.open", listing.open)
        await self._ready()
        links = await self.view.apply(listing.link, "all => all.map(a => a.href)", every=True)
        await self.view.perform("chat.list.close", listing.close)
        return [chat for link in links if link and (chat := chat_id(self.view, link))]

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
        self.view.traffic.expect()
        await self.view.perform("chat.delete", self.chat.delete)

        async def gone() -> bool:
            return not await self.view.shows(self.chat.prompt)

        left_page = await self.view.until(gone, self.view.timeouts.element)
        await self.view.settle()
        writes = self.view.traffic.writes
        if (left_page and writes and max(writes) < 400) or await self.open(chat) is None:
            return None
        return "it was still there after the driver's `chat.delete`"
