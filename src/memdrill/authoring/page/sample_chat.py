"""A test chat, and the locators that its two messages and their replies give."""

import re
import time
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from memdrill.authoring.page import library
from memdrill.authoring.page.still_view import STILL, StillView
from memdrill.products.web.drafts import fill_composer
from memdrill.products.web.history import chat_id
from memdrill.products.web.moves import Mover
from memdrill.products.web.view import View
from memdrill.spec.driver import Move

_REPLY_REST = 1.5  # seconds without a change that end a reply, if nothing shows it to be under way
_OPEN_PAUSE = 8  # if only its request is still open
_SILENT_PAUSE = 20  # if the page has no sentence yet, and shows no sign of working
_BUSY_PAUSE = 45  # and if it looks busy
_TOKEN = re.compile(r"[\w.~%-]+")
# Such as `web:`, which every chat's id begins with.
_NAMESPACE = re.compile(r"(?:[a-z_-]+%3A)+(?=.)")


def looks_like_id(token: str) -> bool:
    return bool(re.search(r"\d", token)) and not re.fullmatch(r"v\d|\w+\.html?", token)


def chat_address(empty: str, used: str) -> str | None:
    """The pattern of a chat's address, from what it was before and after the first message."""
    start = len("{0.scheme}://{0.netloc}".format(urlsplit(used)))
    tokens = list(_TOKEN.finditer(used, start))
    new = [token for token in tokens if token[0] not in _TOKEN.findall(empty, start)]
    # A product may give the chat its id as soon as it is opened.
    ids = [token for token in new or tokens if looks_like_id(token[0])]
    if not (chosen := ids or [token for token in new[1:] if len(token[0]) > 5]):
        return None
    token = chosen[-1]
    rest = re.split(r"[?&#]", used[token.end() :])[0]
    namespace = _NAMESPACE.match(used, token.start(), token.end())
    return f"{used[: namespace.end() if namespace else token.start()]}{{chat}}{rest}"


@dataclass
class SampleChat:
    """The page's earlier texts are held in memory only, to tell what is new."""

    prompts: list[str]
    url: str
    empty_url: str = ""  # before the first message
    before: list[str] = field(default_factory=list)
    deleted: bool = False
    deletion_tried: bool = False
    _before_last: list[str] | None = None  # the texts before a later message

    @classmethod
    async def begin(cls, view: StillView) -> "SampleChat":
        """Call this on the empty chat."""
        texts = await view.shown_texts()
        for frame in view.frames:  # what pulses or ticks already is no sign of a reply
            await library.call(frame, "noteResting")
        return cls([], view.page.url, view.page.url, texts)

    @property
    def _known(self) -> dict[str, list[str]]:
        return {"prompts": self.prompts, "before": self.before}

    async def _has_reply(self, view: View) -> bool:
        known = {"prompts": self.prompts, "before": self._before_last or self.before}
        return any([await library.call(frame, "hasFreshText", known) for frame in view.frames])

    async def _reply_ended(self, view: StillView, rest: float, sent_at: float) -> bool:
        """Whether a reply has come, or none will, as far as that can be told with no driver."""
        # Typing draws nothing, so the page may have been still since long before the message.
        if (unchanged := min(await view.unchanged_for(), time.monotonic() - sent_at)) < rest:
            return False
        if any([await library.call(frame, "looksBusy") for frame in view.frames]):
            return unchanged >= _BUSY_PAUSE
        if await self._has_reply(view):
            return not view.request_open or unchanged >= _OPEN_PAUSE
        unsent = not await library.call(view.active_frame, "isSent", self.prompts[-1])
        return unsent or (unchanged >= _SILENT_PAUSE and not view.request_open)

    async def await_reply(self, view: StillView, rest: float = _REPLY_REST) -> None:
        now = time.monotonic()
        await View.until(view, lambda: self._reply_ended(view, rest, now), view.timeouts.reply)
        self.note_address(view)

    def note_address(self, view: View) -> None:
        urls = (frame.url for frame in view.frames if chat_id(view, frame.url))
        self.url = next(urls, view.page.url)

    async def send(self, view: StillView, prompt: str) -> None:
        """Send a message while watching for signs of progress, and wait for its reply."""
        chat = view.setup.driver.chat
        box = await view.find("chat.composer", chat.composer)
        frame = await view.frame_of(chat.composer)
        await library.call(frame, "watchProgress", await box.element_handle())
        await fill_composer(view, box, prompt)
        await view.rest(0.2)
        await library.call(frame, "noteResting")
        self._before_last = await view.shown_texts()
        self.prompts.append(prompt)
        view.traffic.expect(prompt)
        if chat.send:
            await Mover(view).use("chat.send", Move(click=chat.send))
        else:
            await box.press("Enter")
        await self.await_reply(view)

    async def keys(self, view: StillView) -> dict[str, Any]:
        """What the two replies show of the keys under `chat`. A key that is not shown is None."""
        if not await self._shows_both(view):
            for frame in view.frames:
                await library.call(frame, "showBothReplies", self._known)
            await View.until(view, lambda: self._shows_both(view), STILL)
        found = await self._keys_in_sight(view)
        keys = {key: found.get(key) for key in ("prompt", "reply", "text", "finished", "busy")}
        newest = "first" if found.get("newest") == "first" else None
        return {**keys, "newest": newest, "watch_request": False if view.request_open else None}

    async def _keys_in_sight(self, view: View) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for frame in view.frames:
            found = found or await library.call(frame, "chatKeys", self._known)
        return found

    async def _shows_both(self, view: View) -> bool:
        return bool((await self._keys_in_sight(view)).get("reply"))

    def address(self) -> str | None:
        """The chat's address, with `{chat}` for its id."""
        return chat_address(self.empty_url, self.url)
