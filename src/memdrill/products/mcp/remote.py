"""A store on loopback for a server that is itself a client, which can drop one response."""

import contextlib
import json
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from memdrill.spec.mcp import Remote
from memdrill.spec.server import RemoteStore
from memdrill.words import holds

_LARGEST = 1 << 20  # bytes of one request


@dataclass(frozen=True)
class Post:
    text: str
    header_key: str | None
    body_key: str | None
    row: str  # the row that it made, or the one that its key had made before


class LoopbackStore:
    """It answers a POST at one path with `201 {id}`, and all else with 404."""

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

    @contextlib.contextmanager
    def serving(self) -> Iterator[str]:
        # Not uvicorn: an ASGI app cannot close a connection without answering.
        with _Server(("127.0.0.1", 0), _Handler) as server:
            server.store = self
            threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}"
            finally:
                server.shutdown()


class _Server(ThreadingHTTPServer):
    store: LoopbackStore

    def handle_error(self, *_: Any) -> None:
        """A client that hangs up is the drill's subject, and no fault of ours."""


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_POST(self) -> None:
        store = self.server.store
        try:
            size = min(max(int(self.headers.get("Content-Length", 0)), 0), _LARGEST)
            body = json.loads(self.rfile.read(size))
        except ValueError:
            body = None
        if self.path.partition("?")[0] != store.remote.path:
            self._answer(404, {})
        elif not isinstance(body, dict):
            self._answer(400, {})
        elif row := store.take(body, self.headers.get(store.remote.key_header)):
            self._answer(201, {"id": row})

    def do_GET(self) -> None:
        self._answer(404, {})

    do_PATCH = do_DELETE = do_GET

    def _answer(self, status: int, body: dict[str, Any]) -> None:
        content = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_: Any) -> None:
        pass
