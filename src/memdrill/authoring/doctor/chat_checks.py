"""Trying the keys under a driver's `chat`, and finding those that miss from test messages."""

import asyncio
from collections.abc import Sequence
from typing import Any

from memdrill.authoring.doctor.examination import Examination
from memdrill.authoring.inference.exchange import Exchange
from memdrill.authoring.inference.samples import GREETING, SECOND, TEACHING
from memdrill.authoring.inference.still_view import PLACEHOLDER, is_placeholder
from memdrill.errors import ReplyLost
from memdrill.products.web import drafts
from memdrill.products.web.chat import ChatPage
from memdrill.products.web.history import ChatHistory, open_chat
from memdrill.products.web.missing import Missing
from memdrill.spec.driver import Chat, Move
from memdrill.spec.driver_writing import driver_text, plain_data, relative
from memdrill.text.words import counted, holds, words

_HOLDING = "(all, css) => all.filter(e => e.matches(css) || e.querySelector(css)).length"
_ORDER = "(replies, prompt) => memdrillPage.orderOf(replies, prompt)"
_MESSAGE_KEYS = ("prompt", "reply", "text", "finished", "busy")
_OVERDUE = 4  # seconds that a run's reading may take after the reply has plainly ended


class ChatChecks:
    def __init__(self, product: Examination) -> None:
        self._product = product
        self._exchange: Exchange | None = None
        self._id: str | None = None
        self._url = ""
        self._trouble: str | None = None  # with reading the first reply as a run does
        self.taught = False

    @property
    def _chat(self) -> Chat:
        return self._product.driver.chat

    async def look(self) -> bool:
        """Open an empty chat, and return whether a message could be sent in it."""
        product, chat = self._product, self._chat
        if part := chat.lacks():
            product.note("chat", "absent", f"The driver has no {part}, so runs are guided.")
            return False
        if not await product.attempt("chat.new", lambda: product.perform("chat.new", chat.new)):
            return False
        if is_placeholder(chat.composer):
            await product.view.until(
                lambda: product.ask_page("likelyComposer"), product.view.timeouts.page
            )
        found = await product.look_for(
            "chat.composer", chat.composer, lambda: product.ask_page("likelyComposer")
        )
        await product.view.settle()
        await product.keep_page("chat")
        if not (found and chat.send) or await product.view.shows(chat.send):
            return (not chat.send or await product.look_for("chat.send", chat.send)) and found
        composer = await product.view.find("chat.composer", self._chat.composer)
        if (await drafts.await_draft(product.view, composer)).strip():
            return await product.look_for("chat.send", chat.send)
        await composer.fill(GREETING)  # some pages show the button only once there is text
        try:
            return await product.look_for("chat.send", chat.send)
        finally:
            await composer.clear()

    async def read_existing(self) -> None:
        """With nothing sent, the messages can be looked for only in a chat of the owner's."""
        product, chat = self._product, self._chat
        if not (chat.address and (chats := await self._listed())):
            product.note("chat.reply", "not tried", "No chat was found to read. Use --change.")
            return
        await product.view.goto(chat.address.replace("{chat}", chats[0]))
        await product.view.settle()
        await product.look_for("chat.prompt", chat.prompt)
        if await product.look_for("chat.reply", chat.reply):
            for key in ("text", "finished"):
                if css := getattr(chat, key):
                    await product.attempt(f"chat.{key}", lambda: self._inside(key, css))  # noqa: B023

    async def _inside(self, key: str, css: str) -> str:
        if found := await self._product.view.apply(self._chat.reply, _HOLDING, css):
            return counted(found, "match", "matches")
        raise Missing(f"chat.{key}", "matched nothing in a reply")

    async def _listed(self, expected: str | None = None) -> Sequence[str]:
        product, found = self._product, list[str]()

        async def read() -> str:
            found.extend(await product.chats())
            if expected and expected not in found:
                await product.view.perform("chat.list.open", listing.open if listing else ())
                raise Missing("chat.list.link", "did not match the test chat's link")
            return counted(len(found), "chat")

        if listing := self._chat.list:
            await product.attempt("chat.list", read)
        return found

    async def converse(self, *, teach: bool) -> None:
        """Send one message, and a second if the keys have to be found or an entry is wanted."""
        product = self._product
        sent = await product.attempt("sending", self._send_first)
        self._url = product.view.page.url
        self._id = open_chat(product.view) if self._exchange else None
        if not (sent and self._exchange):
            return
        faults = await self._faults(self._exchange)
        if not await product.view.shows(self._chat.composer):
            error = Missing("chat.composer", "matches nothing once a chat has begun")
            await product.miss(error.key, error, self._both_composers)
        if teach or faults:
            await self._exchange.send(
                TEACHING if teach else SECOND, self._chat.composer, self._chat.send or ()
            )
            self.taught = teach
        await product.keep_page("test-chat")
        self._url = product.view.page.url
        if faults:
            await self._infer(self._exchange, faults)
        else:
            for key in (*filter(lambda key: getattr(self._chat, key), _MESSAGE_KEYS[:4]), "newest"):
                product.note(f"chat.{key}", "ok", self._chat.newest if key == "newest" else "")
        await self._check_address(self._exchange)

    async def _both_composers(self) -> list[str] | None:
        found = await self._product.ask_page("likelyComposer")
        return [*self._chat.composer, found] if found else None

    async def _send_first(self) -> str:
        product, chat = self._product, self._chat
        await product.view.rest(0.3)
        # With no `prompt` to show it, the first page could be a chat of the owner's.
        unsure = is_placeholder(chat.prompt) and all(move.goto for move in chat.new)
        if unsure and (button := await product.ask_page("likelyNewChat")):
            await product.view.perform("chat.new", [Move(click=(button,))])
            await product.view.rest()
            product.adopt(
                {"chat.new": [*plain_data(product.driver)["chat"]["new"], {"click": button}]}
            )
        composer = await product.view.find("chat.composer", chat.composer)

        async def empty() -> bool:
            return not await product.view.shows(chat.prompt)

        if not await product.view.until(empty, product.view.waiting):
            raise Missing("chat.new", "led to a chat that is not empty")
        await drafts.await_draft(product.view, composer)
        self._exchange, seen = (exchange := await Exchange.begin(product.view)), ""
        if any(is_placeholder(getattr(chat, key)) for key in _MESSAGE_KEYS):
            await exchange.send(GREETING, chat.composer, chat.send or ())
        else:
            seen = await self._send_as_a_run(exchange)
        if holds(" ".join(await product.view.texts(chat.composer)), GREETING):
            self._exchange = None
            try:
                how = "did not send the message" if chat.send else "is needed: Enter sent nothing"
                raise Missing("chat.send", how)
            finally:
                await composer.clear()
        return seen

    async def _send_as_a_run(self, exchange: Exchange) -> str:
        """A wrong locator would cost a reply's whole time-out, so the page is watched as well."""
        product = self._product
        page = ChatPage(product.view)
        await page.compose(GREETING)
        exchange.prompts.append(GREETING)
        sending = asyncio.create_task(page.send(GREETING, _no_picture))
        watching = asyncio.create_task(
            exchange.await_reply(_OVERDUE + product.view.timeouts.settle)
        )
        try:
            await asyncio.wait([sending, watching], return_when=asyncio.FIRST_COMPLETED)
        finally:
            ended = sending.done()
            for task in (sending, watching):
                task.cancel()
            await asyncio.wait([sending, watching])
        seen = ""
        if not ended:
            self._trouble = "The reply had ended, and a run would still be waiting for it."
        elif isinstance(error := sending.exception(), ReplyLost):
            self._trouble = str(error)
        else:
            characters = counted(len(sending.result().text), "character")
            seen = f"A whole reply of {characters} was read."
        await exchange.note_text()
        return seen

    async def _faults(self, exchange: Exchange) -> dict[str, str]:
        """What is wrong with each key, as far as one message and its reply show."""
        view, chat = self._product.view, self._chat
        faults = {
            key: f"is still `{PLACEHOLDER}`"
            for key in _MESSAGE_KEYS
            if is_placeholder(getattr(chat, key))
        }
        prompts = await view.texts(chat.prompt or ())
        # A chat is deleted only if its prompts read exactly as the drill's.
        exact = list(map(words, prompts)) == [words(GREETING)]
        near = len(prompts) == 1 and holds(prompts[0], GREETING) and not chat.delete
        if chat.prompt and not (exact or near):
            faults.setdefault("prompt", "did not match just the test message's own words")
        replies = await view.texts(chat.reply)
        await view.unchanged_for()  # which puts the library into each frame
        order = await view.apply(chat.reply, _ORDER, GREETING)
        if not replies or order == "same":
            how = "matched the user's message too" if replies else "matched no reply"
            faults.setdefault("reply", how)
        else:
            for key in ("text", "finished"):
                if (css := getattr(chat, key)) and not await view.apply(chat.reply, _HOLDING, css):
                    faults.setdefault(key, "matched nothing in the reply")
            if order == "first" and chat.newest == "last":
                faults["newest"] = "does not fit the order of the messages"
        if await view.shows(chat.busy):
            faults.setdefault("busy", "still showed after the reply")
        if self._trouble and not faults:
            key = "watch_request" if exchange.request_open and chat.watch_request else "finished"
            faults[key] = f"may be at fault. {self._trouble.rstrip('.')}"
        return faults

    async def _infer(self, exchange: Exchange, faults: dict[str, str]) -> None:
        product = self._product
        found, own = await exchange.keys(), plain_data(product.driver)["chat"]
        wanted = {*faults, *(("text", "finished", "newest") if "reply" in faults else ())}
        if "finished" in wanted and not (self._chat.busy and found["finished"] is None):
            wanted |= {"watch_request"} if self._chat.busy else {"busy", "watch_request"}
        keys: dict[str, Any] = {}
        if found["prompt"] and found["reply"]:
            keys = {k: found[k] for k in found if k in wanted and found[k] != own.get(k)}
            signs = {**own, **keys}
            if not (signs.get("finished") or signs.get("busy")):
                keys["finished"] = found["text"] or "*"
                product.adopt({"timeouts.settle": "3s"})
        for key in (key for key in found if key in faults or key in keys):
            error = Missing(f"chat.{key}", faults.get(key, "does not fit the messages"))
            if key not in keys:
                await product.miss(error.key, error)
            elif key in faults:
                product.note(error.key, "miss", str(error), [_from_messages(key, keys[key])])
            else:
                product.note(error.key, "absent", _from_messages(key, keys[key]))
        if keys and "newest" not in keys:
            product.note("chat.newest", "ok", found["newest"] or "last")
        product.adopt({f"chat.{key}": value for key, value in keys.items()})

    async def _check_address(self, exchange: Exchange) -> None:
        product, chat = self._product, self._chat
        if chat.temporary:
            return None
        self._id = open_chat(product.view)
        if self._id:
            return product.note("chat.address", "ok")
        found = exchange.address()
        pattern = found and relative({"address": found[0]}, product.setup.url)["address"]
        notes = [_from_messages("address", pattern)] if pattern else []
        if chat.address:
            product.note("chat.address", "miss", "It does not fit the test chat's address.", notes)
        else:
            product.note("chat.address", "absent", "Runs cannot delete their chats.", notes)
        if found and chat.prompt:
            product.adopt({"chat.address": pattern})
            self._id = found[1]
        return None

    async def look_at_temporary(self) -> None:
        if self._chat.new_temporary:
            page = ChatPage(self._product.view, temporary=True)
            await self._product.attempt("chat.new_temporary", page.start)

    async def clean_up(self) -> None:
        product, chat = self._product, self._chat
        if not self._exchange or chat.temporary:
            return
        if self._id:
            await self._listed(self._id)
        if not chat.delete:
            needed = ", and cannot test `deletion`" if "chats" in product.driver.deletion else ""
            product.note("chat.delete", "absent", f"Runs leave their chats{needed}.")
        elif self._id and await product.attempt("chat.delete", self._delete):
            return
        which = self._url if self._id else f"it begins “{GREETING}”"
        product.note("clean-up", "not tried", f"Delete the test chat by hand: {which}")

    async def _delete(self) -> None:
        history = ChatHistory(self._product.view)
        async with self._product.changing():
            reason = await history.delete(self._id or "", [GREETING, SECOND, TEACHING])
        if reason:
            raise Missing("chat.delete", f"did not work: {reason}")


async def _no_picture() -> None:
    return None


def _from_messages(key: str, value: Any) -> str:
    if value is None:
        return f"The test messages show no need for `{key}`."
    return f"The test messages give {driver_text({key: value}, '', {}).strip()}"
