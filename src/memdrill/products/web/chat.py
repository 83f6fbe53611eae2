"""Sending one prompt, and waiting for its whole reply."""

import asyncio
import contextlib
import re
import time
from collections.abc import Awaitable, Callable

from playwright.async_api import Error, Locator

from memdrill.errors import Interruption, ProductError, PromptLost, ReplyLost
from memdrill.products.base import Picture, Reply, TraceItem
from memdrill.products.web import drafts, scripts
from memdrill.products.web.history import open_chat
from memdrill.products.web.missing import Missing
from memdrill.products.web.moves import Mover, dismiss_in_frames, dismiss_shown
from memdrill.products.web.obstacles import RateLimited, SignedOut, after_alerts, explain, obstacle
from memdrill.products.web.replies import Candidate, Message, ReplyWatch, Snapshot, went_on
from memdrill.products.web.shadow_roots import open_closed_roots
from memdrill.products.web.trace import FOLDED, read_trace, unfold_reasoning
from memdrill.products.web.traffic import body_text
from memdrill.products.web.view import View, navigated
from memdrill.spec.driver import Move
from memdrill.spec.durations import spell
from memdrill.text.words import holds, words

_LATE_DRAW = 2  # seconds
_WAS_BUSY = "window.memdrillBusy?.shown"


class ChatPage:
    """One chat in one tab."""

    def __init__(self, view: View, *, temporary: bool = False) -> None:
        self.view = view
        self.chat = view.setup.driver.chat
        self.temporary = temporary
        self._before: list[str] = []
        self._asked: list[str] = []  # the prompts that the page showed before this one
        self.fresh = False  # it was opened empty, and nothing has been sent in it

    async def start(self) -> Locator:
        """Open an empty chat, see that it is of the right kind, and return its message box."""
        view, chat = self.view, self.chat
        key = "chat.new_temporary" if self.temporary else "chat.new"
        moves = chat.new_temporary if self.temporary else chat.new
        view.showing = None
        if not moves[0].goto and not view.declares(view.page.url):
            await view.goto("/")
        await view.perform(key, moves)
        composer = await view.find("chat.composer", chat.composer)
        if not view.traffic.idle:  # a page may still be fetching the chat that was open last
            await view.settle()

        async def empty() -> bool:
            return not await view.shows(chat.prompt)

        one_thread = view.setup.driver.about.one_thread  # then `new` leads to that conversation
        if not one_thread and not await view.until(empty, 0 if moves[-1].goto else view.waiting):
            raise Missing(key, "led to a chat that is not empty")
        if self.temporary and chat.temporary_sign:
            await view.find("chat.temporary_sign", chat.temporary_sign)
        elif await view.shows(chat.temporary_sign):
            raise Missing(key, "led to a temporary chat")
        self.fresh = not one_thread
        return composer

    async def compose(self, prompt: str) -> None:
        composer = await self.view.find("chat.composer", self.chat.composer)
        if trouble := await obstacle(self.view):
            raise trouble
        await dismiss_in_frames(self.view)

        async def typed() -> bool:
            # Filling presses no key, so a line break cannot send half of the prompt.
            await drafts.fill_composer(self.view, composer, prompt)
            return words("".join((await self.view.texts(self.chat.composer))[:1])) == words(prompt)

        if not await self.view.until(typed, self.view.timeouts.element):
            raise Missing("chat.composer", "did not take the whole prompt")
        self._before = [message.text for message in await self._messages(remember=True)]
        self._asked = await self._prompts()

    async def _prompts(self) -> list[str]:
        return await self.view.texts(self.chat.prompt) if self.chat.prompt else []

    async def send(self, prompt: str, screenshot: Callable[[], Awaitable[Picture]]) -> Reply:
        self.view.showing = None
        await self._submit(prompt)
        timeouts = self.view.timeouts
        patience = min(timeouts.element, timeouts.reply / 2)
        watch = ReplyWatch(self._before, max(timeouts.settle, _LATE_DRAW), patience)
        deadline = time.monotonic() + timeouts.reply
        while True:
            reply = await self._finished(prompt, watch, deadline)
            # The evidence is gathered while the reply proves that it stays as it is.
            settled = time.monotonic() + self.view.timeouts.settle
            picture = await screenshot()  # first, since an open trace can push the reply away
            try:
                text, trace = await self._read_whole(reply)
            except Missing as error:
                raise ReplyLost(await explain(self.view, error), open_chat(self.view)) from error
            await self._check_fresh(prompt)
            await self._check_last_was_whole()
            if await self._stays(watch, reply, settled):
                self.view.showing, self.fresh = "reply", False
                return Reply(text, trace, await self._chat_id(), picture)

    async def _check_fresh(self, prompt: str) -> None:
        """Raise ReplyLost if a chat that looked empty has since loaded earlier messages."""
        prompts = await self._prompts() if self.fresh else []
        others = [text for text in prompts if words(text) and not holds(prompt, text)]
        if len(prompts) > 1 and not all(holds(text, prompt) for text in others):
            raise ReplyLost(
                "The new chat turned out to hold earlier messages. Check the driver's `chat.new`.",
                open_chat(self.view),
            )

    async def _check_last_was_whole(self) -> None:
        """Raise ReplyLost if the previous reply grew after it was read, for lack of an end sign."""
        unmarked = not self.chat.busy and self.chat.finished in ("*", self.chat.text)
        if unmarked and went_on(self._before, await self._messages()):
            raise ReplyLost(
                "The reply before this one went on after it had been read. Add `chat.busy` or "
                "`chat.finished` to the driver, or lengthen `timeouts.settle`.",
                open_chat(self.view),
            )

    async def _submit(self, prompt: str) -> None:
        # A reply in the last one's words needs the busy sign, which may go between two looks.
        if self._before and self.chat.busy:
            await self.view.active_frame.evaluate(scripts.WATCH_BUSY, list(self.chat.busy))
        self.view.traffic.expect(prompt if self.chat.watch_request else None)
        if self.chat.send:
            await Mover(self.view).use("chat.send", Move(click=self.chat.send))
        else:
            await (await self.view.find("chat.composer", self.chat.composer)).press("Enter")

    async def _finished(self, prompt: str, watch: ReplyWatch, deadline: float) -> Candidate:
        taken_at = time.monotonic()  # when the page last showed that it had the prompt
        while time.monotonic() < deadline:
            carrier = self.view.traffic.carrier
            # With no stream to go by, the page is watched throughout, so a brief busy sign is seen.
            if carrier and carrier.streamed and not carrier.closed.is_set():
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(carrier.closed.wait(), 2)
            await dismiss_shown(self.view)
            if reply := await self._look(watch):
                return reply
            if trouble := await self._trouble():
                raise trouble
            if watch.begun or await self._taken(prompt):
                taken_at = time.monotonic()
            elif time.monotonic() - taken_at >= self.view.timeouts.element:
                waited = spell(self.view.timeouts.element)
                lost = f"The prompt did not appear in the page within {waited}, and no reply came."
                raise PromptLost(await after_alerts(self.view, lost), open_chat(self.view))
            if watch.blank:
                await open_closed_roots(self.view)
            await self.view.wait_for_change(quiet=0.03)
        lost = (
            f"{watch.lacking} within {spell(self.view.timeouts.reply)}. Lengthen `timeouts.reply`, "
            "or check the driver's `chat.reply`, `chat.finished` and `chat.busy`."
        )
        raise ReplyLost(await after_alerts(self.view, lost), open_chat(self.view))

    async def _taken(self, prompt: str) -> bool:
        """Whether the page shows the prompt as sent, or is waiting for its server to answer it."""
        view, carrier = self.view, self.view.traffic.carrier

        async def shown() -> bool:
            if self.chat.prompt:
                return await self._prompts() not in ([], self._asked)
            page, box = await view.texts(["body"]), await view.texts(self.chat.composer)
            return holds(" ".join(page), prompt) and not holds(" ".join(box), prompt)

        return bool((carrier and not carrier.closed.is_set()) or await view.until(shown, 0))

    async def _stays(self, watch: ReplyWatch, reply: Candidate, until: float) -> bool:
        while (left := until - time.monotonic()) > 0:
            await self.view.wait_for_change(quiet=0.05, longest=left)
            if time.monotonic() < until and await self._look(watch) != reply:
                return False
        if await dismiss_shown(self.view):
            await self.view.settle()  # leaving the page now could lose what the click began
        again, trouble = await asyncio.gather(self._look(watch), self._trouble())
        if trouble:
            raise trouble
        return again == reply

    async def _look(self, watch: ReplyWatch) -> Candidate | None:
        # The stream is read first: were it read last, it could end after the text was taken.
        carrier = self.view.traffic.carrier
        closed = carrier is None or carrier.closed.is_set()
        try:
            busy, messages = await asyncio.gather(self.view.shows(self.chat.busy), self._messages())
            was_busy = bool(self._before and await self.view.active_frame.evaluate(_WAS_BUSY))
            prompts = await self._prompts() if self._before else []
        except Error as error:
            if navigated(error):
                return None
            raise
        streaming = not closed or carrier is not self.view.traffic.carrier
        streamed = bool(carrier and carrier.streamed and closed)
        answer = await self._answer() if self._before and closed and not streamed else ""
        alone = len(prompts) == 1 and prompts != self._asked and bool(self._asked)
        now = time.monotonic()
        return watch.see(
            Snapshot(messages, busy, streaming, streamed, now, was_busy, answer, alone)
        )

    async def _answer(self) -> str:
        """The body that answered the prompt's request."""
        if not (carrier := self.view.traffic.carrier):
            return ""
        response, carrier.response = carrier.response, None
        if response:
            carrier.body = await body_text(response)
        return carrier.body

    async def _trouble(self) -> ProductError | None:
        carrier = self.view.traffic.carrier
        status = (carrier.status or 0) if carrier else 0
        if status == 401:
            return SignedOut()
        if status == 429:
            return RateLimited()
        if status >= 400:
            return Interruption(f"The product refused the prompt with error {status}.")
        if carrier and carrier.broken:
            return Interruption("The connection broke before the reply had ended.")
        try:
            trouble, failed = await asyncio.gather(
                obstacle(self.view), self.view.shows(self.chat.error)
            )
        except Error as error:
            if navigated(error):
                return None
            raise
        if failed and not trouble:
            notice = "".join((await self.view.texts(self.chat.error or ()))[-1:])
            plain = re.sub(r"\s+", " ", notice)[:200]
            return Interruption(f"The product showed an error: {plain}")
        return trouble

    async def _messages(self, *, remember: bool = False) -> list[Message]:
        found = await self.view.apply(
            self.chat.reply,
            scripts.MESSAGES,
            {
                "text": self.chat.text,
                "finished": self.chat.finished,
                "skip": self.chat.trace
                and ", ".join([self.chat.trace.item, *self.chat.trace.expand]),
                "reasoning": self.chat.reasoning,
                "toggleMark": FOLDED,
                "remember": remember,
            },
        )
        messages = [Message(**message) for message in found]
        return messages if self.chat.newest == "last" else messages[::-1]

    async def _read_whole(self, reply: Candidate) -> tuple[str, list[TraceItem]]:
        """The reply's text with that of its frames, and its trace."""
        replies, texts, items = await self.view.best(self.chat.reply), [reply.text], []
        for position, message in zip(reply.positions, reply.messages, strict=True):
            element = replies.nth(position if self.chat.newest == "last" else -1 - position)
            texts += await self._framed(element) if message.framed else []
            reasoning = message.reasoning
            if message.folded:
                reasoning = await unfold_reasoning(self.view, element)
            items += [TraceItem("Reasoning", reasoning)] if reasoning else []
            if self.chat.trace:
                items += await read_trace(self.view, self.chat.trace, element)
        return "\n".join(texts), items

    async def _framed(self, message: Locator) -> list[str]:
        """The texts of any sandboxed frames inside a reply."""
        texts = []
        for handle in await message.locator("iframe").filter(visible=True).element_handles():
            frame = await handle.content_frame()
            if frame in self.view.frames and not await handle.evaluate("e => !!e.contentDocument"):
                texts += await self.view.apply(["body"], scripts.TEXTS, frame=frame)
        return texts

    async def _chat_id(self) -> str | None:
        async def current() -> str | None:
            return open_chat(self.view)

        if not self.chat.address:
            return None
        if self.temporary:  # it need never get one
            await self.view.settle()
        return await self.view.until(current, 0 if self.temporary else self.view.timeouts.element)
