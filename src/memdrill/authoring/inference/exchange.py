"""Learning a chat's locators from two messages and their replies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from memdrill.authoring.inference import library
from memdrill.authoring.inference.still_view import StillView
from memdrill.products.web.drafts import fill_composer
from memdrill.products.web.moves import Mover
from memdrill.products.web.view import View
from memdrill.spec.driver import Move

_REPLY_REST = 1.5  # seconds without a change that end a reply, if nothing shows it to be under way
_OPEN_PAUSE = 8  # if only its request is still open
_SILENT_PAUSE = 20  # if the page has no sentence yet, and shows no sign of working
_BUSY_PAUSE = 45  # and if it looks busy
_TOKEN = re.compile(r"[\w.~%-]+")


def looks_like_id(token: str) -> bool:
    return bool(re.search(r"\d", token)) and not re.fullmatch(r"v\d|\w+\.html?", token)


def chat_address(empty: str, used: str) -> tuple[str, str] | None:
    """From a chat's address before and after its first message: the pattern, and its id."""
    start = len("{0.scheme}://{0.netloc}".format(urlsplit(used)))
    tokens = list(_TOKEN.finditer(used, start))
    new = [token for token in tokens if token[0] not in _TOKEN.findall(empty, start)]
    # A product may give the chat its id as soon as it is opened.
    ids = [token for token in new or tokens if looks_like_id(token[0])]
    if not (chosen := ids or [token for token in new[1:] if len(token[0]) > 5]):
        return None
    token = chosen[-1]
    rest = re.split(r"[?&#]", used[token.end() :])[0]
    return f"{used[: token.start()]}{{chat}}{rest}", token[0]


@dataclass
class Exchange:
    """One test chat. The page's earlier texts are held in memory only, to tell what is new."""

    view: StillView
    before: list[str]
    empty_url: str
    prompts: list[str] = field(default_factory=list)
    _fresh: int = 0

    @classmethod
    async def begin(cls, view: StillView) -> "Exchange":
        """Call this on the empty chat."""
        texts = [text for frame in view.frames for text in await library.call(frame, "shownTexts")]
        for frame in view.frames:  # what pulses or ticks already is no sign of a reply
            await library.call(frame, "noteResting")
        return cls(view, texts, view.page.url)

    @property
    def _known(self) -> dict[str, list[str]]:
        return {"prompts": self.prompts, "before": self.before}

    async def fresh_text(self) -> int:
        return sum([await library.call(f, "freshText", self._known) for f in self.view.frames])

    async def _reply_ended(self, rest: float) -> bool:
        """Whether a reply has come, or none will, as far as that can be told with no driver."""
        if (unchanged := await self.view.unchanged_for()) < rest:
            return False
        if any([await library.call(frame, "looksBusy") for frame in self.view.frames]):
            return unchanged >= _BUSY_PAUSE
        if await self.fresh_text() > self._fresh:
            return not self.request_open or unchanged >= _OPEN_PAUSE
        unsent = not await library.call(self.view.active_frame, "isSent", self.prompts[-1])
        return unsent or (unchanged >= _SILENT_PAUSE and not self.request_open)

    @property
    def request_open(self) -> bool:
        carrier = self.view.traffic.carrier
        return bool(carrier and not carrier.closed.is_set())

    async def await_reply(self, rest: float = _REPLY_REST) -> None:
        await View.until(self.view, lambda: self._reply_ended(rest), self.view.timeouts.reply)
        await self.note_text()

    async def note_text(self) -> None:
        self._fresh = await self.fresh_text()

    async def send(self, prompt: str, composer: Sequence[str], button: Sequence[str]) -> None:
        """Send a message while watching for signs of progress, and wait for its reply."""
        view = self.view
        box = await view.find("chat.composer", composer)
        frame = await view.frame_of(composer)
        await library.call(frame, "watchProgress", await box.element_handle())
        await fill_composer(view, box, prompt)
        await view.rest(0.2)
        await library.call(frame, "noteResting")
        self.prompts.append(prompt)
        view.traffic.expect(prompt)
        if button:
            await Mover(view).use("chat.send", Move(click=tuple(button)))
        else:
            await box.press("Enter")
        await self.await_reply()

    async def keys(self) -> dict[str, Any]:
        """What the two replies show of the keys under `chat`. A key that is not shown is None."""
        found: dict[str, Any] = {}
        for frame in self.view.frames:
            found = found or await library.call(frame, "chatKeys", self._known)
        keys = {key: found.get(key) for key in ("prompt", "reply", "text", "finished", "busy")}
        newest = "first" if found.get("newest") == "first" else None
        return {**keys, "newest": newest, "watch_request": False if self.request_open else None}

    def address(self) -> tuple[str, str] | None:
        return chat_address(self.empty_url, self.view.page.url)
