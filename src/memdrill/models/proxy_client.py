"""A run's side of the control channel of `memdrill proxy`."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

import httpx
from platformdirs import user_state_path

from memdrill.errors import Interruption
from memdrill.models.watch import Watch, WatchResult
from memdrill.system.network import is_loopback
from memdrill.system.state import state_folder

WATCHES = "/memdrill/watches/"
_locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()


def secret_file(url: str, state: Path) -> Path:
    """The file, readable only by its user, in which the proxy at `url` leaves its secret."""
    return state / "proxies" / f"{urlsplit(url).port}.secret"


def _secret(url: str) -> str | None:
    """A proxy that runs as a service may not have the run's MEMDRILL_STATE_DIR."""
    for state in (state_folder(), user_state_path("memdrill")):
        with contextlib.suppress(OSError):
            return secret_file(url, state).read_text()
    return None


@dataclass
class WatchOutcome:
    reply: str = ""  # set by the caller: what the product showed
    result: WatchResult | None = None  # None: the proxy did not answer


class ProxyClient:
    def __init__(self, url: str) -> None:
        self._url = httpx.URL(url).copy_with(raw_path=b"/")

    async def check(self) -> None:
        """Raise Interruption unless this user's proxy answers."""
        await self._call("GET")

    @contextlib.asynccontextmanager
    async def watching(self, watch: Watch) -> AsyncIterator[WatchOutcome]:
        """Watch while the block sends the message. A proxy that is down raises nothing."""
        id, outcome = secrets.token_hex(8), WatchOutcome()
        # Products get the same messages, so two behind one proxy must take turns to send one.
        key = (asyncio.get_running_loop(), self._url.port, watch.prompt)
        async with _locks.setdefault(key, asyncio.Lock()):
            with contextlib.suppress(Interruption):
                await self._call("PUT", id, watch.model_dump())
            try:
                yield outcome
            finally:
                with contextlib.suppress(Interruption, ValueError):
                    ended = await self._call("POST", id, {"reply": outcome.reply})
                    outcome.result = WatchResult.model_validate_json(ended)

    async def _call(self, method: str, id: str = "", body: object = None) -> bytes:
        url = str(self._url).rstrip("/")
        if not is_loopback(url):
            raise Interruption(f"The proxy at {url} is not on this machine. Use 127.0.0.1.")
        secret = _secret(url)
        try:
            # Plain HTTP on loopback, so no certificates need be loaded.
            async with httpx.AsyncClient(trust_env=False, verify=False, timeout=20) as client:
                headers = {"Authorization": f"Bearer {secret}"}
                sent = await client.request(method, url + WATCHES + id, json=body, headers=headers)
        except (httpx.HTTPError, UnicodeError):
            raise Interruption(
                f"The proxy at {url} is not running. Start it with `memdrill proxy --port "
                f"{self._url.port}`, or remove `proxy` from the plan."
            ) from None
        if not (secret and sent.is_success):
            raise Interruption(
                f"The server at {url} is not your `memdrill proxy`. Start that as the same user "
                "as the run, and with the same MEMDRILL_STATE_DIR."
            )
        return sent.content
