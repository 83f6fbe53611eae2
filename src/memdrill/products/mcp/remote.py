"""A remote store on loopback for an MCP server to write to. It can drop one response."""

import json
import threading
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from memdrill.products.mcp.results import decoded
from memdrill.spec.mcp import Remote
from memdrill.spec.server import RemoteStore
from memdrill.system.loopback import serving
from memdrill.text.words import holds


@dataclass(frozen=True)
class Post:
    text: str
    header_key: str | None
    body_key: str | None
    row: str  # the row that it made, or the one that its key had made before


class LoopbackStore:
    """Answers a POST at one path with `201 {id}`, and all else with 404."""

    def __init__(self, remote: Remote, mode: RemoteStore) -> None:
        self.remote, self.mode = remote, mode
        self._posts: list[Post] = []
        self._lose: str | None = None
        self._lock = threading.Lock()

    def lose_response_to(self, text: str) -> None:
        self._lose = text

    def posts(self, text: str) -> list[Post]:
        with self._lock:
            return [post for post in self._posts if holds(post.text, text)]

    def has(self, row: str | None) -> bool:
        with self._lock:
            return any(post.row == row for post in self._posts)

    def take(self, body: dict[str, Any], header_key: str | None) -> str | None:
        """Keep a write and return its row, or None if its response is to be dropped."""
        given = body.get(self.remote.key_field)
        body_key = str(given) if given else None
        text = json.dumps(body, ensure_ascii=False)
        key = (header_key or body_key) if self.mode == "honours_keys" else None
        with self._lock:
            same = (p.row for p in self._posts if key and key == (p.header_key or p.body_key))
            row = next(same, f"row-{len(self._posts) + 1}")
            self._posts.append(Post(text, header_key or None, body_key, row))
            if self._lose and holds(text, self._lose):
                self._lose = None
                return None
        return row

    def serving(self) -> AbstractContextManager[str]:
        """Serve the store on loopback, and yield its address."""
        route = Route("/{path:path}", self._answer, methods=["GET", "POST", "PATCH", "DELETE"])
        return serving(Starlette(routes=[route]))

    async def _answer(self, request: Request) -> Response:
        if (request.method, request.url.path) != ("POST", self.remote.path):
            return JSONResponse({}, 404)
        body = decoded((await request.body()).decode(errors="replace"))
        if not isinstance(body, dict):
            return JSONResponse({}, 400)
        row = self.take(body, request.headers.get(self.remote.key_header))
        if row is None:
            await _hang_up(request)
        return JSONResponse({"id": row}, 201)


async def _hang_up(request: Request) -> None:
    """Close the connection with no answer. ASGI cannot say that, so uvicorn is told directly."""
    receive: Any = request.receive
    receive.__self__.transport.close()
    await receive()  # the disconnect, after which uvicorn sends nothing
