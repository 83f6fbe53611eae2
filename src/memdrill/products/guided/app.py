"""The guide's page and requests. They are served from a thread, and act on the runner's loop."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable, Coroutine
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.types import Message, Receive, Scope, Send

from memdrill.errors import RecordError
from memdrill.products.guided import pictures
from memdrill.products.guided.page_state import page_state, screen_state
from memdrill.products.guided.screen_queue import AlreadyAnswered, Draft, ScreenQueue, Submission
from memdrill.products.guided.screens import InvalidAnswer, Slip

T = TypeVar("T")
D = TypeVar("D", bound=Draft)
_PAGE = files(__package__) / "page"
_MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",  # an uncovered screenshot must not reach the browser's disk
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# The report brings its own policy. This gives it an origin from which the guide cannot be reached.
_REPORT_POLICY = "sandbox allow-scripts allow-popups allow-modals; frame-ancestors 'none'"
_MOST_TEXT = 2_000_000  # bytes
_LONGEST_POLL = 1  # seconds


class GuideApp:
    def __init__(
        self,
        queue: ScreenQueue,
        token: str,
        loop: asyncio.AbstractEventLoop,
        write_report: Callable[[], Path | None],
    ) -> None:
        self._queue = queue
        self._token = token
        self._loop = loop
        self._write_report = write_report
        self.visited: float | None = None
        routes = [
            Route("/", _file("index.html")),
            *(Route(f"/{file.name}", _file(file.name)) for file in _PAGE.iterdir()),
            Route("/state", self._state),
            Route("/report", self._report),
            Route("/earlier/{number:int}", self._earlier),
            Route("/editing/{on:int}", self._editing, methods=["POST"]),
            Route("/screens/{screen}/discard", self._discard, methods=["POST"]),
            Route("/screens/{screen}/draft", self._draft, methods=["POST"]),
            Route("/screens/{screen}/answer", self._answer, methods=["POST"]),
            Route("/screens/{screen}/pictures", self._attach, methods=["POST"]),
            Route("/screens/{screen}/pictures/{picture}", self._picture),
        ]
        errors = InvalidAnswer, AlreadyAnswered, RecordError, ClientDisconnect
        self._app = Starlette(
            routes=[Mount(f"/{token}", routes=routes)],
            exception_handlers=dict.fromkeys(errors, _error),
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] != "http":
            return
        refusal = PlainTextResponse("Open the address that memdrill printed, whole.", 403)
        await (self._app if self._own(scope) else refusal)(scope, receive, with_headers)

    def _own(self, scope: Scope) -> bool:
        headers, host = Headers(scope=scope), "{}:{}".format(*scope["server"])
        token = scope["path"].removeprefix("/").partition("/")[0]
        origin = headers.get("origin")
        return (
            secrets.compare_digest(token.encode(errors="replace"), self._token.encode())
            and headers.get("host") == host
            and (origin == f"http://{host}" or (origin is None and scope["method"] == "GET"))
        )

    async def _on_loop(self, work: Coroutine[Any, Any, T]) -> T:
        self.visited = time.monotonic()
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))

    async def _with_queue(self, work: Callable[[ScreenQueue], T]) -> T:
        async def call() -> T:
            return work(self._queue)

        return await self._on_loop(call())

    async def _state(self, request: Request) -> Response:
        """With `after`, the version that the page has, this waits a moment for a newer one."""
        if request.query_params.get("after") == str(version := self._queue.version):
            await self._on_loop(self._queue.wait_for_change(version, _LONGEST_POLL))
        return JSONResponse(await self._with_queue(page_state))

    async def _report(self, _: Request) -> Response:
        """The report, made anew so that it has every correction. Only the last screen has it."""
        current = await self._with_queue(ScreenQueue.current)
        over = current is not None and current.run is None
        path = await run_in_threadpool(self._write_report) if over else None
        if not path:
            return PlainTextResponse("The report is made when the drill is done.", 404)
        return FileResponse(path, headers={"Content-Security-Policy": _REPORT_POLICY})

    async def _earlier(self, request: Request) -> Response:
        number = request.path_params["number"]
        screen = await self._with_queue(lambda q: screen_state(q.earlier(number), earlier=True))
        return JSONResponse({"screen": screen})

    async def _editing(self, request: Request) -> Response:
        await self._with_queue(lambda queue: queue.set_editing(bool(request.path_params["on"])))
        return JSONResponse({})

    async def _discard(self, request: Request) -> Response:
        await self._with_queue(lambda queue: queue.discard(request.path_params["screen"]))
        return await self._state(request)

    async def _draft(self, request: Request) -> Response:
        change = await _read(request, Draft)
        await self._with_queue(lambda queue: queue.keep(request.path_params["screen"], change))
        return JSONResponse({})

    async def _answer(self, request: Request) -> Response:
        given = await _read(request, Submission)
        await self._on_loop(self._queue.answer(request.path_params["screen"], given))
        return await self._state(request)

    async def _attach(self, request: Request) -> Response:
        upload = await _body(request, pictures.MOST_BYTES, pictures.TOO_LARGE)
        png, screen = (
            await run_in_threadpool(pictures.decode, upload),
            request.path_params["screen"],
        )
        return JSONResponse({"id": await self._with_queue(lambda queue: queue.attach(screen, png))})

    async def _picture(self, request: Request) -> Response:
        screen, picture = request.path_params["screen"], request.path_params["picture"]
        png = await self._with_queue(lambda queue: queue.picture(screen, picture))
        return Response(png, 200 if png else 404, media_type="image/png")


def _file(name: str) -> Callable[[Request], Awaitable[Response]]:
    async def serve(_: Request) -> Response:
        media_type = _MEDIA_TYPES.get(name.rpartition(".")[2])
        return Response((_PAGE / name).read_bytes(), media_type=media_type)

    return serve


async def _body(request: Request, limit: int, too_large: str) -> bytes:
    # What is over the limit is read and dropped: a browser that is cut off shows no answer.
    body, size = bytearray(), 0
    async for chunk in request.stream():
        size += len(chunk)
        body += chunk if size <= limit else b""
    if size > limit:
        raise InvalidAnswer(too_large)
    return bytes(body)


async def _read(request: Request, model: type[D]) -> D:
    body = await _body(request, _MOST_TEXT, "That is far too much text. Paste only the reply.")
    try:
        return model.model_validate_json(body)
    except ValidationError:
        raise InvalidAnswer("That could not be read. Reload this page, and try again.") from None


async def _error(_: Request, error: Exception) -> Response:
    if isinstance(error, AlreadyAnswered):
        return JSONResponse({"error": "That step has been answered already."}, 409)
    details = vars(error) if isinstance(error, InvalidAnswer) else {}
    return JSONResponse({"error": str(error), "doubt": isinstance(error, Slip), **details}, 400)
