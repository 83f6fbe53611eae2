"""Reaching a server over streamable HTTP."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, AsyncIterator
from typing import Any

import httpx2
from mcp.client.streamable_http import streamable_http_client

from memdrill.errors import Interruption, ProductError
from memdrill.products.base import Setup
from memdrill.spec.durations import LONGEST, spell
from memdrill.spec.products import PLAN_KEYS
from memdrill.system.network import retry_delay, uses_proxies

_TRIES = 5  # of one request that is answered with 429


class Http(httpx2.Auth):
    """Sends the account's token, waits out a rate limit, and keeps the last HTTP status."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._status = 200
        self._pause = 0.0
        self.paused = 0.0  # seconds spent waiting out rate limits

    @contextlib.asynccontextmanager
    async def streams(self) -> AsyncIterator[Any]:
        url, token = self._setup.url, self._setup.account.token
        self._status = 200
        client = httpx2.AsyncClient(
            auth=self,
            headers={"Authorization": f"Bearer {token.get_secret_value()}"} if token else {},
            timeout=httpx2.Timeout(self._setup.driver.timeouts.page, read=None),
            trust_env=uses_proxies(url),
        )
        async with client, streamable_http_client(url, http_client=client) as streams:
            yield streams

    async def async_auth_flow(
        self, request: httpx2.Request
    ) -> AsyncGenerator[httpx2.Request, httpx2.Response]:
        timeouts, waited = self._setup.driver.timeouts, 0.0
        for tries in range(1, _TRIES + 1):
            response = yield request
            if request.method != "POST":
                return
            usual = timeouts.back_off * 2 ** (tries - 1)
            pause = retry_delay(response.headers.get("Retry-After", ""), usual)
            self._status, self._pause = response.status_code, pause
            waited += pause
            if self._status != 429 or tries == _TRIES or waited > timeouts.reply:
                return
            self.paused += pause
            await asyncio.sleep(pause)

    def failure(self) -> ProductError | None:
        """The error for the last request, if its HTTP status was an error."""
        status = self._status
        if status in (401, 403):
            key = f"`{PLAN_KEYS[self._setup.who]}.token`"
            remedy = f"Check the plan's {key}" if self._setup.account.token else f"Give a {key}"
            return ProductError(
                f"The server refused access (HTTP {status}). {remedy}; OAuth is not supported."
            )
        if status == 429:
            wait = spell(round(min(self._pause, LONGEST)) or 1)
            # No Interruption, which would be tried again sooner than the server asked.
            return ProductError(
                f"The server is limiting the rate of requests (HTTP 429). Try again in {wait}."
            )
        if status in (404, 405):
            return Interruption(
                f"The server answered HTTP {status}. Check that the plan's `url` is its streamable "
                "HTTP endpoint, which often ends in /mcp. The older SSE transport is not supported."
            )
        return Interruption(f"The server answered HTTP {status}.") if status >= 400 else None
