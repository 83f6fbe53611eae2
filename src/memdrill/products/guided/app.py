"""The guide's page and requests. They are served from a thread, and act on the runner's loop."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from importlib.resources import files
from typing import Any, TypeVar

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.types import Message, Receive, Scope, Send

from memdrill.errors import RecordError
from memdrill.products.guided import pastes, pictures
from memdrill.products.guided.cards import Doubt, Refusal
from memdrill.products.guided.desk import Desk, Draft, Gone

T = TypeVar("T")
_FILES = {"": "text/html", "guide.css": "text/css", "guide.js": "text/javascript"}
_FILES["pictures.js"] = _FILES["elements.js"] = _FILES["guide.js"]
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
_MOST_TEXT = 2_000_000  # bytes


class GuideApp:
    def __init__(self, desk: Desk, token: str, loop: asyncio.AbstractEventLoop) -> None:
        self._desk = desk
        self._token = token
        self._loop = loop
        self.visited: float | None = None
        routes = [
            *(Route(f"/{name}", _file(name)) for name in _FILES),
            Route("/state", self._state),
            Route("/replies", self._replies),
            Route("/replies/{key}", self._correct, methods=["POST"]),
            Route("/cards/{card}/draft", self._draft, methods=["POST"]),
            Route("/cards/{card}/answer", self._answer, methods=["POST"]),
            Route("/cards/{card}/pictures", self._attach, methods=["POST"]),
            Route("/cards/{card}/pictures/{picture}", self._picture),
        ]
        self._app = Starlette(
            routes=[Mount(f"/{token}", routes=routes)],
            exception_handlers=dict.fromkeys(
                (Refusal, Gone, RecordError, ClientDisconnect), _error
            ),
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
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

    async def _at_desk(self, work: Callable[[Desk], T]) -> T:
        async def call() -> T:
            return work(self._desk)

        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(call(), self._loop))

    async def _state(self, _: Request) -> Response:
        self.visited = time.monotonic()
        return JSONResponse(await self._at_desk(Desk.state))

    async def _replies(self, _: Request) -> Response:
        replies = await self._at_desk(lambda desk: pastes.listed(desk.journals))
        return JSONResponse({"replies": replies})

    async def _correct(self, request: Request) -> Response:
        def put_first(desk: Desk) -> None:
            desk.aside = pastes.correction(desk.journals, request.path_params["key"])

        await self._at_desk(put_first)
        return await self._state(request)

    async def _draft(self, request: Request) -> Response:
        draft = await _read_draft(request)
        await self._at_desk(lambda desk: desk.keep(request.path_params["card"], draft))
        return JSONResponse({})

    async def _answer(self, request: Request) -> Response:
        answering = self._desk.answer(request.path_params["card"], await _read_draft(request))
        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(answering, self._loop))
        return await self._state(request)

    async def _attach(self, request: Request) -> Response:
        upload = await _body(request, pictures.MOST_BYTES, pictures.TOO_LARGE)
        png = await run_in_threadpool(pictures.decode, upload)
        card = request.path_params["card"]
        return JSONResponse({"id": await self._at_desk(lambda desk: desk.attach(card, png))})

    async def _picture(self, request: Request) -> Response:
        card, picture = request.path_params["card"], request.path_params["picture"]
        png = await self._at_desk(lambda desk: desk.task(card).uploads.get(picture))
        return Response(png, 200 if png else 404, media_type="image/png")


def _file(name: str) -> Callable[[Request], Awaitable[Response]]:
    async def serve(_: Request) -> Response:
        content = (files(__package__) / "page" / (name or "index.html")).read_bytes()
        return Response(content, media_type=_FILES[name])

    return serve


async def _body(request: Request, limit: int, too_large: str) -> bytes:
    # What is over the limit is read and dropped: a browser that is cut off shows no answer.
    body, size = bytearray(), 0
    async for chunk in request.stream():
        size += len(chunk)
        body += chunk if size <= limit else b""
    if size > limit:
        raise Refusal(too_large)
    return bytes(body)


async def _read_draft(request: Request) -> Draft:
    body = await _body(request, _MOST_TEXT, "That is far too much text. Paste only the reply.")
    try:
        return Draft.model_validate_json(body)
    except ValidationError:
        raise Refusal("That answer could not be read. Reload this page, and try again.") from None


async def _error(_: Request, error: Exception) -> Response:
    if isinstance(error, Gone):
        return JSONResponse({"error": "That step has been answered already."}, 409)
    details: dict[str, Any] = {"error": str(error), "doubt": isinstance(error, Doubt)}
    return JSONResponse({**details, "field": getattr(error, "field", None)}, 400)
