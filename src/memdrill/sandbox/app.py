"""The practice app's pages and requests."""

import asyncio
import contextlib
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import jinja2
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import (
    HTMLResponse,
    JSONResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from memdrill.sandbox.site import Site
from memdrill.sandbox.store import StoredChat, StoredEntry, User
from memdrill.sandbox.stream import as_html, stream
from memdrill.sandbox.variants import TROUBLES, VARIANTS

VERSION = "1.0"
SOCKET_DELAY = 0.4  # seconds for which a list sent over a WebSocket looks empty
_PART_SIZES = {"paged": 5, "scrolled": 15}
_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("pages")),
    autoescape=True,
    auto_reload=False,
)
_Endpoint = Callable[[Request, Site, User], Awaitable[Response]]


def _page(name: str, status: int = 200, **context: Any) -> Response:
    nonce = secrets.token_hex(8)
    troubles = context["site"].troubles if "site" in context else []
    html = _PAGES.get_template(name).render(
        version=VERSION, nonce=nonce, troubles=troubles, **context
    )
    policy = f"default-src 'self'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'"
    headers = {"Content-Security-Policy": policy} if "strict-csp" in troubles else None
    return HTMLResponse(html, status, headers)


def _view(request: Request, site: Site, account: User, name: str, **context: Any) -> Response:
    """A signed-in page, or the shell that loads it where the site has one."""
    if {"framed", "hash-routes"} & set(site.troubles) and "view" not in request.query_params:
        return _page("shell.html", site=site)
    return _page(name, site=site, account=account, **context)


def _list_part(site: Site, account: User, start: int) -> dict[str, Any]:
    """The entries that the list shows from `start` on, and where its next part starts."""
    entries = account.entries
    end = start + next(filter(None, map(_PART_SIZES.get, site.troubles)), len(entries))
    return {"entries": entries[start:end], "more": end if end < len(entries) else None}


def _rows(site: Site, account: User, start: int) -> str:
    part = _list_part(site, account, start)
    return _PAGES.get_template("entries.html").render(troubles=site.troubles, **part)


async def _fields(request: Request, *names: str) -> dict[str, Any]:
    try:
        body = await request.json()
    except ValueError:
        body = None
    if not isinstance(body, dict) or not all(isinstance(body.get(name), str) for name in names):
        raise HTTPException(400)
    return body


class Sandbox:
    def __init__(self, seed: int = 0, reply_seconds: float = 0.2) -> None:
        self.seed = seed
        self.reply_seconds = reply_seconds
        self.sites: dict[str, Site] = {}
        self.app = Starlette(
            routes=[
                Route("/", self._index),
                Route("/{site}/sign-in", self._sign_in, methods=["GET", "POST"]),
                self._route("GET", "/", self._chat),
                self._route("GET", "/c/{chat}", self._chat),
                self._route("GET", "/settings", self._settings),
                self._route("POST", "/api/send", self._send),
                self._route("POST", "/api/memory", self._switch),
                self._route("GET", "/api/list/{start:int}", self._list),
                WebSocketRoute("/{site}/api/list", self._list_by_socket),
                self._route("POST", "/api/document", self._save_document),
                self._route("POST", "/api/entries", self._save_entry),
                self._route("POST", "/api/entries/{entry}", self._save_entry),
                self._route("DELETE", "/api/entries", self._delete_entries),
                self._route("DELETE", "/api/entries/{entry}", self._delete_entries),
                self._route("DELETE", "/api/chats/{chat}", self._delete_chat),
            ]
        )

    def site(self, path: str) -> Site:
        home = self.site(path.partition("@")[0]) if "@" in path else None
        site = self.sites.get(path) or Site(path, self.seed, home=home)
        if site.variant not in VARIANTS or set(site.troubles) - TROUBLES.keys():
            raise HTTPException(404, "There is no such variant. The first page lists them.")
        return self.sites.setdefault(path, site)

    def _route(self, method: str, path: str, handler: _Endpoint) -> Route:
        async def signed_in(request: Request) -> Response:
            site = self.site(request.path_params["site"])
            account = site.sessions.get(request.cookies.get("session", ""))
            if account is None:
                to_sign_in = RedirectResponse(f"/{site.path}/sign-in", 303)
                return to_sign_in if method == "GET" else Response(status_code=401)
            if "bot-check" in site.troubles and len(account.prompts) >= 2:
                return _page("challenge.html", 403)
            return await handler(request, site, account)

        return Route("/{site}" + path, signed_in, methods=[method])

    async def _index(self, _: Request) -> Response:
        return _page("index.html", variants=VARIANTS, all_troubles=TROUBLES)

    async def _sign_in(self, request: Request) -> Response:
        site = self.site(request.path_params["site"])
        if request.method != "POST":
            return _page("sign_in.html", site=site)
        body = await _fields(request, "email", "password")
        if not (account := site.account(body["email"], body["password"])):
            return Response(status_code=401)
        token = secrets.token_hex(16)
        site.sessions[token] = account
        response = JSONResponse({})
        response.set_cookie("session", token, path=f"/{site.path}/", httponly=True)
        return response

    async def _chat(self, request: Request, site: Site, account: User) -> Response:
        chat = account.chats.get(request.path_params.get("chat", ""))
        if chat is None and "chat" in request.path_params:
            return RedirectResponse(f"/{site.path}/", 303)
        messages = [
            {**vars(message), "further": [], "html": as_html(message.text)}
            for message in (chat.messages if chat else [])
        ]
        temporary = "temporary" in request.query_params
        return _view(
            request, site, account, "chat.html", chat=chat, messages=messages, temporary=temporary
        )

    async def _settings(self, request: Request, site: Site, account: User) -> Response:
        return _view(request, site, account, "settings.html", **_list_part(site, account, 0))

    async def _send(self, request: Request, site: Site, account: User) -> Response:
        body = await _fields(request, "prompt", "chat")
        prompt = body["prompt"]
        if "rate-limit" in site.troubles and len(account.prompts) == 3:
            account.prompts.append(prompt)
            return Response(status_code=429)
        if "sign-out" in site.troubles and len(account.prompts) == 1:
            site.sessions.pop(request.cookies["session"])
        new = StoredChat(" ".join(prompt.split()[:5]), temporary=bool(body.get("temporary")))
        chat = (account.chats | account.temporary_chats).get(body["chat"], new)
        site.send(account, chat, prompt, tab_memory=bool(body.get("memory")))
        frames = stream(chat, site.troubles, self.reply_seconds)
        return StreamingResponse(frames, media_type="application/x-ndjson")

    async def _switch(self, request: Request, _: Site, account: User) -> Response:
        account.memory_on = bool((await _fields(request)).get("on"))
        return JSONResponse({})

    async def _list(self, request: Request, site: Site, account: User) -> Response:
        account.list_requests += 1
        first_fails = "list-error" in site.troubles and account.list_requests == 1
        if first_fails or "list-down" in site.troubles:
            return Response(status_code=500)
        return HTMLResponse(_rows(site, account, request.path_params["start"]))

    async def _list_by_socket(self, socket: WebSocket) -> None:
        site = self.sites.get(socket.path_params["site"])
        if site and (account := site.sessions.get(socket.cookies.get("session", ""))):
            await socket.accept()
            await asyncio.sleep(SOCKET_DELAY)
            with contextlib.suppress(WebSocketDisconnect):
                await socket.send_text(_rows(site, account, 0))
                await socket.receive_text()
        else:
            await socket.close()

    async def _save_entry(self, request: Request, _: Site, account: User) -> Response:
        text = (await _fields(request, "text"))["text"]
        if "entry" not in request.path_params:
            account.stored.append(StoredEntry(text))
        for entry in account.entries:
            if entry.id == request.path_params.get("entry"):
                entry.text = text
        return JSONResponse({})

    async def _save_document(self, request: Request, site: Site, account: User) -> Response:
        site.save_document(account, (await _fields(request, "text"))["text"])
        return JSONResponse({})

    async def _delete_entries(self, request: Request, site: Site, account: User) -> Response:
        for entry in account.entries:
            if request.path_params.get("entry") in (None, entry.id):
                site.delete_entry(account, entry.id)
        return JSONResponse({})

    async def _delete_chat(self, request: Request, _: Site, account: User) -> Response:
        account.chats.pop(request.path_params["chat"], None)
        return JSONResponse({})
