"""A relay between the MCP client and its transport, which can drop one response."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

import anyio

_CLOSED = (anyio.ClosedResourceError, anyio.BrokenResourceError)


class Relay:
    def __init__(self) -> None:
        self._dropped: asyncio.Event | None = None

    @contextlib.asynccontextmanager
    async def around(self, transport: Any) -> AsyncIterator[tuple[Any, Any]]:
        onward, to_client = anyio.create_memory_object_stream[Any]()
        async with transport as (from_server, to_server), anyio.create_task_group() as tasks:
            tasks.start_soon(self._pass_on, from_server, onward)
            try:
                yield to_client, to_server
            finally:
                tasks.cancel_scope.cancel()
                onward.close()
                to_client.close()

    async def _pass_on(self, from_server: Any, onward: Any) -> None:
        with onward, contextlib.suppress(*_CLOSED):
            async for item in from_server:
                message = getattr(item, "message", None)
                if self._dropped and (hasattr(message, "result") or hasattr(message, "error")):
                    self._dropped.set()
                    self._dropped = None
                else:
                    await onward.send(item)

    def drop_next_response(self) -> asyncio.Event:
        """Calls are made one at a time, so the next response is that of the next call."""
        self._dropped = asyncio.Event()
        return self._dropped
