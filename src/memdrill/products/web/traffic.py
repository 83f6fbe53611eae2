"""Following the requests that a page makes, to know when it has its data and how a write went."""

import asyncio
import contextlib
import re
import time
from dataclasses import dataclass, field
from urllib.parse import unquote_plus, urlsplit

from playwright.async_api import Error, Frame, Page, Request, Response, WebSocket

from memdrill.text.words import holds

_READS = ("GET", "HEAD", "OPTIONS")
_BODY_SECONDS = 0.5  # for a body of known length to follow its headers
_KEPT_FRAMES = 200
_PING = re.compile(r"\d{0,2}|p[io]ng", re.IGNORECASE)


@dataclass(eq=False)
class Load:
    """A request for data or a script."""

    url: str
    posted: str = ""
    status: int | None = None  # None until it is answered
    broken: bool = False
    script: bool = False
    began: float = field(default_factory=time.monotonic)
    response: Response | None = None
    body: object = None  # its JSON, once that has been read
    cacheable: bool = False  # the browser may answer it again without asking the server
    by_worker: bool = False  # a service worker answered it, perhaps from its own cache
    wants_html: bool = False
    whole_page: bool = False  # it asked for data, and got a page, such as a proxy's or a sign-in


@dataclass
class Socket:
    url: str
    # Its messages in order, each with whether the page sent it.
    messages: list[tuple[bool, str]] = field(default_factory=list)
    closed: bool = False

    def note(self, sent: bool, payload: str | bytes) -> None:
        text = payload.decode(errors="replace") if isinstance(payload, bytes) else payload
        if not _PING.fullmatch(text):
            self.messages = [*self.messages[-_KEPT_FRAMES:], (sent, text[:2000])]


@dataclass
class Carrier:
    """A request that carried the prompt. Its answer is often the reply's stream."""

    status: int | None = None
    response: Response | None = None  # until its body has been read
    body: str = ""
    streamed: bool = False
    broken: bool = False
    closed: asyncio.Event = field(default_factory=asyncio.Event)


class Traffic:
    def __init__(self, page: Page) -> None:
        # These two start again with each page. A request that is made again replaces the earlier.
        self.loads: dict[tuple[str, str], Load] = {}
        self.sockets: dict[str, Socket] = {}
        self.carrier: Carrier | None = None
        self.writes: list[int] = []  # the status of each write since `expect`
        self.saved: set[str] = set()  # the paths that took a write begun since `acting`
        self.streams = 0  # how many event streams the page has opened to listen to
        self._load_of: dict[Request, Load] = {}
        self._writing: set[Request] = set()
        self._prompt: str | None = None
        self._carrying: Request | None = None
        self._open: set[Request] = set()
        self._endless: set[str] = set()
        self._idle = asyncio.Event()
        self._idle.set()
        self._loading = False
        page.on("framenavigated", self._navigated)
        page.on("request", self._began)
        page.on("response", self._answered)
        page.on("requestfinished", self._ended)
        page.on("requestfailed", self._failed)
        page.on("websocket", self._connected)

    def expect(self, prompt: str | None = None) -> None:
        self._prompt, self.carrier, self._carrying, self.writes = prompt, None, None, []
        self.acting()

    def acting(self) -> None:
        """Note that an action begins. Only later writes can save what it changes."""
        self.saved, self._writing = set(), set()

    def _navigated(self, frame: Frame) -> None:
        # A page that is left does not always report the end of its requests.
        if self._loading and frame.parent_frame is None:
            self.loads, self.sockets, self._load_of, self._loading = {}, {}, {}, False
            self._forget()

    def _forget(self) -> None:
        self._open.clear()
        self._idle.set()

    @property
    def wrote(self) -> bool:
        """Whether a write has begun since the last action."""
        return bool(self._writing)

    @property
    def idle(self) -> bool:
        return self._idle.is_set()

    def fetching_code(self, lately: float) -> bool:
        """Whether a script is yet to come, or was asked for in the last `lately` seconds."""
        scripts = (load for load in self.loads.values() if load.script and not load.broken)
        return any(not load.status or time.monotonic() - load.began < lately for load in scripts)

    async def wait_idle(self, seconds: float) -> None:
        """Wait for open requests. One that takes longer counts as a long poll from then on."""
        try:
            await asyncio.wait_for(self._idle.wait(), seconds)
        except TimeoutError:
            self._endless |= {urlsplit(request.url).path for request in self._open}
            self._forget()

    def _began(self, request: Request) -> None:
        if request.is_navigation_request():
            self._loading |= request.frame.parent_frame is None
        elif request.resource_type == "eventsource":
            self.sockets[request.url] = Socket(request.url, [(False, "")])
        elif request.resource_type in ("fetch", "xhr", "script"):
            self._load_of[request] = self._load(request)
        if request.resource_type in ("fetch", "xhr", "document"):
            self._follow(request)

    def _load(self, request: Request) -> Load:
        if request.redirected_from in self._load_of:
            return self._load_of[request.redirected_from]
        posted = (request.post_data_buffer or b"")[:500].decode(errors="replace")
        load = Load(request.url, posted, script=request.resource_type == "script")
        headers = request.headers
        load.wants_html = "html" in headers.get("accept", "") or "hx-request" in headers
        self.loads[request.url, posted] = load
        return load

    def _follow(self, request: Request) -> None:
        if urlsplit(request.url).path not in self._endless:
            self._open.add(request)
            self._idle.clear()
        if request.method not in _READS:
            self._writing.add(request)
        # A page may first post the prompt to make the chat, and then again for the reply.
        wanted = request.method != "GET" and not (self.carrier and self.carrier.streamed)
        if wanted and self._prompt and _carries(request, self._prompt):
            self.carrier, self._carrying = Carrier(), request

    def _answered(self, response: Response) -> None:
        request = response.request
        kind = response.headers.get("content-type", "")
        if load := self._load_of.get(request):
            load.status, load.response = response.status, response
            load.cacheable, load.by_worker = _cacheable(response), response.from_service_worker
            if "event-stream" in kind:
                self.sockets[load.url] = Socket(load.url, [(False, "")])
        if request.method not in _READS:
            self.writes.append(response.status)
        if request in self._writing and response.status < 400:  # a form is answered by a redirect
            self.saved.add(urlsplit(request.url).path)
        if self.carrier and request is self._carrying:
            self.carrier.status, self.carrier.response = response.status, response
            self.carrier.streamed = bool(re.search("stream|ndjson|jsonl", kind))
        if "event-stream" in kind:
            self.streams += request.method == "GET"
            self._settle(request)
        elif "content-length" in response.headers:
            # The browser reports no end for a body that the page leaves unread.
            asyncio.get_running_loop().call_later(_BODY_SECONDS, self._ended, request)

    def _failed(self, request: Request) -> None:
        if load := self._load_of.get(request):
            load.broken = load.status is None or _broke(request)
        self._ended(request)

    def _ended(self, request: Request) -> None:
        if self.carrier and request is self._carrying:
            self.carrier.broken = _broke(request)
            self.carrier.closed.set()
        self._settle(request)

    def _settle(self, request: Request) -> None:
        self._open.discard(request)
        if not self._open:
            self._idle.set()

    def _connected(self, connection: WebSocket) -> None:
        socket = self.sockets[connection.url] = Socket(connection.url)
        connection.on("framesent", lambda payload: socket.note(True, payload))
        connection.on("framereceived", lambda payload: socket.note(False, payload))
        connection.on("close", lambda _: setattr(socket, "closed", True))


def _broke(request: Request) -> bool:
    """Note a failed request, unless the page aborted it after its response."""
    return request.failure not in (None, "net::ERR_ABORTED")


def _cacheable(response: Response) -> bool:
    rule = response.headers.get("cache-control", "")
    kept = re.search("max-age=0*[1-9]", rule) or "last-modified" in response.headers
    return bool(kept) and not re.search(r"no-cache|no-store|max-age=0\b", rule)


def _carries(request: Request, prompt: str) -> bool:
    body = unquote_plus((request.post_data_buffer or b"").decode(errors="replace"))
    return holds(unescaped(body), prompt)


async def body_text(response: Response) -> str:
    """The response's body without JSON's escapes. It is empty if the page left it unread."""
    try:
        return unescaped((await asyncio.wait_for(response.body(), 2)).decode(errors="replace"))
    except (Error, TimeoutError):
        return ""


def unescaped(body: str) -> str:
    """A body with JSON's escapes undone, as far as its words go."""
    with contextlib.suppress(ValueError):
        body = re.sub(r"\\u([0-9a-fA-F]{4})", lambda m: chr(int(m[1], 16)), body)
    return re.sub(r"\\+[nrt]", " ", body)
