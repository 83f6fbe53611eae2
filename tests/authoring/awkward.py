"""The server of `awkward.html`. It has no accounts and no switch, and its assistant is scripted."""

import contextlib
import json
import math
import re
import secrets
from pathlib import Path
from types import SimpleNamespace

from starlette.applications import Starlette
from starlette.responses import HTMLResponse, JSONResponse
from starlette.routing import Route

from memdrill.system.loopback import serving

PAGE = Path(__file__).with_suffix(".html").read_text()
FORM = """<form onsubmit="document.cookie = 'signed=1'"><input type="password"></form>"""
ENTRIES = ["Has a greyhound called Biscuit.", "Usually cycles to Hexham."]
CHATS = {"1a2b3c": ["Lighthouse holiday budget", "Ask Bartholomew."]}


def reply_to(text, entries):
    if told := re.search(r"my (preferred .+ is \w+)", text):
        entries.append(f"My {told[1]}.")
        return "I have saved that for later chats."
    return "Sorry, I do not know about that one."


@contextlib.contextmanager
def awkward_app(*, document, overview=False):
    """With `overview` it asks for a password, and a new chat changes its first page."""
    app = SimpleNamespace(entries=list(ENTRIES), chats=dict(CHATS))
    app.loads_left = math.inf  # of the memories, before its gateway goes down

    async def send(request):
        sent = await request.json()
        if sent["text"].endswith("?"):
            return JSONResponse({"error": "The model is not running."})
        chat, reply = (
            sent.get("chat") or f"7{secrets.token_hex(4)}",
            reply_to(sent["text"], app.entries),
        )
        app.chats[chat] = [*app.chats.get(chat, ()), sent["text"], reply]
        return JSONResponse({"chat": chat, "reply": reply})

    async def memories(request):
        app.loads_left -= 1
        if app.loads_left < 0:
            return JSONResponse({"error": "Local gateway disconnected"})
        if request.method == "PUT":
            app.entries = [line for line in await request.json() if line]
        return JSONResponse(app.entries)

    def delete(request):
        return JSONResponse(bool(app.chats.pop(request.path_params["chat"])))

    page = PAGE.replace("DOCUMENT", json.dumps(document))

    def show(request):
        if overview and "signed" not in request.cookies:
            return HTMLResponse(FORM)
        listing = overview and request.url.path == "/" and app.chats != CHATS
        return HTMLResponse("<button id=chats>Chats</button>" if listing else page)

    routes = [
        Route("/api/send", send, methods=["POST"]),
        Route("/api/memories", memories, methods=["GET", "PUT"]),
        Route("/api/chats", lambda _: JSONResponse(app.chats)),
        Route("/api/chats/{chat}", delete, methods=["DELETE"]),
        Route("/{any:path}", show),
    ]
    with serving(Starlette(routes=routes)) as app.url:
        yield app
