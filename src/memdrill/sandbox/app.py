"""The practice app's pages and requests."""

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
from starlette.routing import Route

from memdrill.sandbox.assistant import Assistant
from memdrill.sandbox.store import Account, Chat, Entry, Message, Site
from memdrill.sandbox.stream import stream
from memdrill.sandbox.variants import TROUBLES, VARIANTS

VERSION = "1.0"
_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("pages")),
    autoescape=True,
    auto_reload=False,
)
Handler = Callable[[Request, Site, Account], Awaitable[Response]]


def _page(name: str, status: int = 200, **context: Any) -> Response:
    return HTMLResponse(_PAGES.get_template(name).render(version=VERSION, **context), status)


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
                self._route("POST", "/api/entries", self._save_entry),
                self._route("POST", "/api/entries/{entry}", self._save_entry),
                self._route("DELETE", "/api/entries", self._delete_entries),
                self._route("DELETE", "/api/entries/{entry}", self._delete_entries),
                self._route("DELETE", "/api/chats/{chat}", self._delete_chat),
            ]
        )

    def site(self, path: str) -> Site:
        site = self.sites.get(path) or Site(path, self.seed)
        if site.variant not in VARIANTS or site.trouble not in ("", *TROUBLES):
            raise HTTPException(404, "There is no such variant. The first page lists them.")
        return self.sites.setdefault(path, site)

    def _route(self, method: str, path: str, handler: Handler) -> Route:
        async def signed_in(request: Request) -> Response:
            site = self.site(request.path_params["site"])
            account = site.sessions.get(request.cookies.get("session", ""))
            if account is None:
                to_sign_in = RedirectResponse(f"/{site.path}/sign-in", 303)
                return to_sign_in if method == "GET" else Response(status_code=401)
            if site.trouble == "bot-check" and len(account.prompts) >= 2:
                return _page("challenge.html", 403)
            return await handler(request, site, account)

        return Route("/{site}" + path, signed_in, methods=[method])

    async def _index(self, _: Request) -> Response:
        return _page("index.html", variants=VARIANTS, troubles=TROUBLES)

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

    async def _chat(self, request: Request, site: Site, account: Account) -> Response:
        chat = account.chats.get(request.path_params.get("chat", ""))
        if chat is None and "chat" in request.path_params:
            return RedirectResponse(f"/{site.path}/", 303)
        messages = [vars(message) for message in chat.messages] if chat else []
        return _page("chat.html", site=site, account=account, chat=chat, messages=messages)

    async def _settings(self, _: Request, site: Site, account: Account) -> Response:
        return _page("settings.html", site=site, account=account)

    async def _send(self, request: Request, site: Site, account: Account) -> Response:
        body = await _fields(request, "prompt", "chat")
        prompt = body["prompt"]
        account.prompts.append(prompt)
        if site.trouble == "rate-limit" and len(account.prompts) == 4:
            return Response(status_code=429)
        if site.trouble == "sign-out" and len(account.prompts) == 2:
            site.sessions.pop(request.cookies["session"])
        chat = account.chats.get(body["chat"]) or Chat(" ".join(prompt.split()[:5]))
        account.chats[chat.id] = chat
        memory_on = {"fake-switch": True, "stale-tab": bool(body.get("memory"))}.get(
            site.variant, account.memory_on
        )
        reply = Assistant(site.variant, account, chat, memory_on).answer(prompt)
        chat.messages += [Message("user", prompt), reply]
        frames = stream(chat, reply, site.trouble, self.reply_seconds)
        return StreamingResponse(frames, media_type="application/x-ndjson")

    async def _switch(self, request: Request, _: Site, account: Account) -> Response:
        account.memory_on = bool((await _fields(request)).get("on"))
        return JSONResponse({})

    async def _save_entry(self, request: Request, _: Site, account: Account) -> Response:
        text = (await _fields(request, "text"))["text"]
        if "entry" not in request.path_params:
            account.stored.append(Entry(text))
        for entry in account.entries:
            if entry.id == request.path_params.get("entry"):
                entry.text = text
        return JSONResponse({})

    async def _delete_entries(self, request: Request, _: Site, account: Account) -> Response:
        for entry in account.entries:
            entry.deleted = request.path_params.get("entry", entry.id) == entry.id
        return JSONResponse({})

    async def _delete_chat(self, request: Request, _: Site, account: Account) -> Response:
        account.chats.pop(request.path_params["chat"], None)
        return JSONResponse({})
