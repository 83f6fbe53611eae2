"""`memdrill proxy`: serves a model's endpoint, and watches it for the runs of the same user."""

import asyncio
import contextlib
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from memdrill.models.proxy_client import WATCHES, secret_file
from memdrill.models.watch import Watch, WatchedRequest, conclude, read_request
from memdrill.record.files import PRIVATE_FILE, PRIVATE_FOLDER, replace_file, writing
from memdrill.system.loopback import serving
from memdrill.system.state import state_folder

SCRIPTED_HEADER = "x-memdrill-scripted"
_LARGEST_REQUEST = 64 * 2**20  # a larger one is passed on unread
_LARGEST_RESPONSE = 8 * 2**20
_MOST_REQUESTS = 100  # for one message
_WATCH_SECONDS = 6 * 3600  # a run that is killed never ends its watch
# Names that a web site cannot point at this machine: an address, or a local name.
_LOCAL_HOST = re.compile(r"(?:[\d.]+|\[.*\]|[\w-]+|.*\.(?:internal|localhost))(?::\d+)?")


def error_response(status: int, message: str) -> Response:
    return JSONResponse({"error": {"message": f"memdrill proxy: {message}"}}, status)


@dataclass
class _OpenWatch:
    watch: Watch
    expiry: asyncio.TimerHandle
    requests: list[WatchedRequest] = field(default_factory=list)


class Proxy:
    """An ASGI app around `model`. Only a client that has `secret` can start or read a watch."""

    def __init__(self, model: ASGIApp) -> None:
        self.secret = secrets.token_urlsafe(32)
        self._model = model
        self._watches: dict[str, _OpenWatch] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
            return
        request = Request(scope, receive)
        with contextlib.suppress(ClientDisconnect):
            if not _LOCAL_HOST.fullmatch(request.headers.get("host", "")):
                await error_response(403, "use its loopback address.")(scope, receive, send)
            elif scope["path"].startswith(WATCHES):
                await (await self._control(request))(scope, receive, send)
            elif self._watches and _may_be_a_chat(request):
                await self._watched(request, send)
            else:
                await self._model(scope, receive, send)

    async def _control(self, request: Request) -> Response:
        given = request.headers.get("authorization", "").encode()
        if not secrets.compare_digest(given, f"Bearer {self.secret}".encode()):
            return error_response(403, "only a run of the same user may do this.")
        id = request.scope["path"].removeprefix(WATCHES)
        if request.method == "PUT":
            watch = Watch.model_validate_json(await request.body())
            loop = asyncio.get_running_loop()
            expiry = loop.call_later(_WATCH_SECONDS, self._watches.pop, id, None)
            self._watches[id] = _OpenWatch(watch, expiry)
        elif request.method == "POST":
            if not (ended := self._watches.pop(id, None)):
                return error_response(404, "there is no such watch.")
            ended.expiry.cancel()
            result = conclude(ended.requests, (await request.json())["reply"])
            return JSONResponse(result.model_dump())
        return JSONResponse({})

    async def _watched(self, request: Request, send: Send) -> None:
        body, found = await request.body(), []
        for each in list(self._watches.values()):
            read = await asyncio.to_thread(read_request, each.watch, body)
            if read and len(each.requests) < _MOST_REQUESTS:
                each.requests.append(read)
                found.append(read)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await request.receive()

        async def copy(message: Message) -> None:
            for read in found:
                read.scripted |= SCRIPTED_HEADER.encode() in dict(message.get("headers", ()))
                if len(read.response) < _LARGEST_RESPONSE:
                    read.response += message.get("body", b"")
            await send(message)

        headers = request.scope["headers"]
        if found:  # its response must be readable
            headers = [pair for pair in headers if pair[0] != b"accept-encoding"]
            headers.append((b"accept-encoding", b"identity"))
        await self._model({**request.scope, "headers": headers}, replay, copy)


def _may_be_a_chat(request: Request) -> bool:
    small = int(request.headers.get("content-length", 0)) <= _LARGEST_REQUEST
    return request.method == "POST" and small and "embed" not in request.scope["path"]


@contextlib.contextmanager
def proxying(model: ASGIApp, port: int = 0) -> Iterator[str]:
    """Serve `model` behind a proxy on loopback, and yield its address."""
    proxy = Proxy(model)
    with serving(proxy, port) as url:
        path = secret_file(url, state_folder())
        with writing(path):
            path.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        replace_file(path, proxy.secret, PRIVATE_FILE)
        try:
            yield url
        finally:
            path.unlink(missing_ok=True)
