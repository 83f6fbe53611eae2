"""One connection to an MCP server, with a timeout on every call."""

import asyncio
import base64
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

from mcp import Client
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError
from mcp.types import (
    BlobResourceContents,
    CallToolResult,
    EmbeddedResource,
    ResourceLink,
    TextContent,
    TextResourceContents,
    Tool,
)

from memdrill.errors import Interruption, MemdrillError, ProductError
from memdrill.products.mcp.http import Http
from memdrill.products.mcp.relay import Relay
from memdrill.products.mcp.results import ToolResult
from memdrill.products.mcp.stdio import Stdio
from memdrill.spec.durations import spell

T = TypeVar("T")
_MOST_PAGES = 50
# The SDK logs a traceback for each line of a server's that is not JSON.
logging.getLogger("mcp").addHandler(logging.NullHandler())


class SessionExpired(Interruption):
    """The server no longer has the session, and did not act on the request."""


class Connection:
    """Runs the SDK's client in a separate task, because on failure it cancels its own task."""

    def __init__(self, transport: Http | Stdio, timeout: float) -> None:
        self._transport, self._timeout = transport, timeout
        self._relay = Relay()
        self._ready: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._ending = asyncio.Event()
        self._client_task = asyncio.create_task(self._run_client())
        self.tools: dict[str, Tool] = {}

    @property
    def alive(self) -> bool:
        return not (self._client_task.done() or self._ending.is_set())

    async def _run_client(self) -> BaseException | None:
        try:
            streams = self._relay.around(self._transport.streams())
            # The driver says how a result is read, and servers do break their own output schemas.
            async with Client(streams, cache=None, validate_tool_results=False) as client:
                listing = asyncio.create_task(self._list_tools(client))
                await self._ending.wait()
                listing.cancel()
        except Exception as error:
            return _innermost(error)
        return None

    async def _list_tools(self, client: Client) -> None:
        cursor = None
        try:
            for _ in range(_MOST_PAGES):
                page = await client.list_tools(cursor=cursor)
                self.tools |= {tool.name: tool for tool in page.tools}
                if not (cursor := page.next_cursor):
                    break
            self._ready.set_result(client)
        except Exception as error:
            if not self._ending.is_set():  # after that nobody waits, and asyncio would print it
                self._ready.set_exception(error)

    async def start(self) -> str | None:
        """Wait for the handshake, and return the version that it gives."""

        async def ready() -> Client:
            return await asyncio.shield(self._ready)

        info = (await self._with_timeout(ready(), "as it started")).server_info
        return (info.version or None) if info else None

    async def call(self, tool: str, arguments: dict[str, Any]) -> ToolResult:
        return await self._with_timeout(self._call(tool, arguments), f"in `{tool}`")

    async def call_unanswered(self, tool: str, arguments: dict[str, Any]) -> ToolResult:
        """Call a tool, and drop the server's response."""
        dropped = self._relay.drop_next_response()
        call = asyncio.create_task(self._call(tool, arguments))
        try:
            await self._with_timeout(dropped.wait(), f"in `{tool}`")
        finally:
            call.cancel()
            await asyncio.gather(call, return_exceptions=True)
        return ToolResult("No response came.", failed=True)

    async def _call(self, tool: str, arguments: dict[str, Any]) -> ToolResult:
        try:
            return await self._result(await self._ready.result().call_tool(tool, arguments))
        except SessionNotFoundError:
            raise SessionExpired("The server ended the session (HTTP 404).") from None
        except ConnectionClosedError:
            raise
        except MCPError as error:
            if failure := self._transport.failure():  # the tool never saw the call
                raise failure from None
            return ToolResult(str(error), failed=True)

    async def _result(self, result: CallToolResult) -> ToolResult:
        texts: list[str | None] = []
        for part in result.content:
            if isinstance(part, TextContent):
                texts.append(part.text)
            elif isinstance(part, EmbeddedResource):
                texts.append(_resource_text(part.resource))
            elif isinstance(part, ResourceLink):
                texts += await self._follow(part)
        text, *more = [text for text in texts if text is not None] or [""]
        failed = bool(result.is_error)
        return ToolResult(text, result.structured_content, failed, tuple(more), None in texts)

    async def _follow(self, link: ResourceLink) -> list[str | None]:
        """The text of a linked resource, as the server itself gives it."""
        try:
            found = await self._ready.result().read_resource(link.uri)
        except MCPError:
            return [None]
        return [_resource_text(resource) for resource in found.contents]

    async def _with_timeout(self, work: Coroutine[Any, Any, T], when: str) -> T:
        task = asyncio.create_task(work)
        try:
            tasks, left = [task, self._client_task], self._timeout
            while left and not any(each.done() for each in tasks):
                paused = self._transport.paused
                await asyncio.wait(tasks, timeout=left, return_when=asyncio.FIRST_COMPLETED)
                left = self._transport.paused - paused  # waiting out a rate limit does not count
        finally:
            ended = task.done()
            task.cancel()
        cause = task.exception() if ended else None
        if ended and cause is None:
            return task.result()
        hung = not (ended or self._client_task.done())
        await self.close()
        if hung:
            raise ProductError(
                f"The server gave no answer for {spell(self._timeout)} {when}. If it needs "
                "longer, raise `timeouts.page`."
            )
        raise self._failure(
            (None if self._client_task.cancelled() else self._client_task.result()) or cause, when
        )

    def _failure(self, cause: BaseException | None, when: str) -> MemdrillError:
        if isinstance(cause, MemdrillError):
            return cause
        if isinstance(self._transport, Http):
            failed = Interruption(f"The server failed {when}: {_describe(cause)}.")
            return self._transport.failure() or failed
        said = self._transport.last_error
        if cause is None or isinstance(cause, ConnectionClosedError):
            silent = "It said nothing. Check that `server.command` serves MCP on stdio."
            return ProductError(
                f"The server exited {when}. {f'It said: {said}' if said else silent}"
            )
        return ProductError(f"The server did something unexpected {when}: {_describe(cause)}.")

    async def close(self) -> None:
        if not self._ending.is_set() and not self._ready.done():
            self._client_task.cancel()  # it may be stuck in the handshake
        self._ending.set()
        await asyncio.wait([self._client_task])


def _innermost(error: BaseException) -> BaseException:
    return _innermost(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def _describe(cause: BaseException | None) -> str:
    text = cause.strerror if isinstance(cause, OSError) else str(cause or "").partition("\n")[0]
    return (text or type(cause).__name__).rstrip(".")


def _resource_text(resource: TextResourceContents | BlobResourceContents) -> str | None:
    """The resource's text, or None if it is binary."""
    if isinstance(resource, TextResourceContents):
        return resource.text
    try:
        return base64.b64decode(resource.blob).decode()
    except ValueError:
        return None
