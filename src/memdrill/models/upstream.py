"""Forwarding requests to a model's real endpoint, unchanged and as they come."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx
from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from memdrill.errors import InputError
from memdrill.models.proxy import error_response
from memdrill.system.network import uses_proxies

# These belong to one connection. The server that answers the client adds the last two itself.
_NOT_FORWARDED = b"""host connection keep-alive proxy-authorization proxy-connection te trailer
transfer-encoding upgrade expect date server""".split()


class Upstream:
    """An ASGI app. `/v1` stands for the path of `url`, if that has one."""

    def __init__(self, url: str) -> None:
        self._url = _checked(url)
        self._base = self._url.raw_path.rstrip(b"/").removesuffix(b"/chat/completions") or b"/v1"
        self._client = httpx.AsyncClient(
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),  # it must keep none
            timeout=httpx.Timeout(None, connect=30),
            limits=httpx.Limits(max_connections=None),
            trust_env=uses_proxies(url),
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, uploaded = Request(scope, receive), asyncio.Event()

        async def body() -> AsyncIterator[bytes]:
            async for chunk in request.stream():
                yield chunk
            uploaded.set()

        async def hang_up() -> None:
            if has_body:
                await uploaded.wait()
            while (await receive())["type"] != "http.disconnect":
                pass

        has_body = not {"content-length", "transfer-encoding"}.isdisjoint(request.headers)
        outgoing = httpx.Request(
            request.method,
            self._target(scope),
            headers=_forwarded(scope["headers"]),
            content=body() if has_body else None,
            extensions={"timeout": self._client.timeout.as_dict()},
        )
        relay = asyncio.create_task(self._relay(outgoing, request, send))
        listening = asyncio.create_task(hang_up())
        try:
            await asyncio.wait([relay, listening], return_when=asyncio.FIRST_COMPLETED)
            if relay.done():
                relay.result()
        finally:
            relay.cancel()  # this ends the upstream request, so that the model stops
            listening.cancel()

    def _target(self, scope: Scope) -> httpx.URL:
        path, query = scope["raw_path"], scope["query_string"]
        if path.startswith(b"/v1/"):
            path = self._base + path.removeprefix(b"/v1")
        else:
            path = self._base.removesuffix(b"/v1") + b"/" + path.removeprefix(b"/")
        return self._url.copy_with(raw_path=path + b"?" + query if query else path)

    async def _relay(self, outgoing: httpx.Request, request: Request, send: Send) -> None:
        try:
            response = await self._client.send(outgoing, stream=True)
        except httpx.HTTPError as error:
            failure = error_response(502, f"the upstream did not answer ({type(error).__name__}).")
            await failure(request.scope, request.receive, send)
            return
        try:
            start = {"status": response.status_code, "headers": _forwarded(response.headers.raw)}
            await send({"type": "http.response.start", **start})
            async for chunk in response.aiter_raw():
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        except httpx.HTTPError:
            return  # the client's response is left unfinished, as the upstream's was
        finally:
            await response.aclose()
        await send({"type": "http.response.body"})


def _forwarded(headers: Iterable[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    return [(name.lower(), value) for name, value in headers if name.lower() not in _NOT_FORWARDED]


def _checked(address: str) -> httpx.URL:
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise InputError("--upstream must be a base URL, such as https://api.openai.com/v1.")
    if url.userinfo or url.query:
        raise InputError("--upstream must have no password or query. The product sends its key.")
    return url
