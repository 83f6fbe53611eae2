"""Calling a server's tools, and logging each call with its result."""

import contextlib
import shutil
from collections.abc import AsyncIterator, Collection, Mapping
from dataclasses import replace
from typing import Any, Literal

from mcp.types import Tool

from memdrill.errors import ProductError, StepUnavailable
from memdrill.products.base import Entry, Setup, ToolCall
from memdrill.products.mcp.arguments import Fillings, filled, schema_error
from memdrill.products.mcp.connection import Connection, SessionExpired
from memdrill.products.mcp.http import Http
from memdrill.products.mcp.records import records
from memdrill.products.mcp.results import ToolResult, as_text
from memdrill.products.mcp.stdio import Stdio
from memdrill.spec.mcp import NAMESPACE, Call, Mcp, Namespace
from memdrill.spec.model import suggestion

NOT_EMPTY = (
    "The server's store is not empty, so it may be someone's own. Point the server at {store}; or "
    "if it holds only what the server puts in a new store, add `disposable: yes`."
)
_LONGEST = 20_000  # characters of one result that are kept


def transport_for(setup: Setup, env: Mapping[str, str]) -> Http | Stdio:
    server = setup.credentials.server
    return Stdio(setup, server, env, setup.store) if server else Http(setup)


class Tools:
    def __init__(
        self,
        setup: Setup,
        transport: Http | Stdio,
        namespace: Namespace | None = None,
        needed: Collection[str] = (),
    ) -> None:
        self._setup, self._transport, self._needed = setup, transport, needed
        self._connection: Connection | None = None
        self.namespace = namespace
        self.version: str | None = None  # as the handshake gives it
        self.calls: list[ToolCall] = []
        self.last = ToolResult()

    async def connect(self) -> Connection:
        """Return the open connection, or reconnect if it has ended."""
        if self._connection is None or not self._connection.alive:
            self._connection = Connection(self._transport, self._setup.driver.timeouts.page)
            self.version = await self._connection.start()
            offered = self._connection.tools
            for name in self._needed:
                if name not in offered:
                    await self.close()
                    hint = suggestion(name, sorted(offered)) if offered else "It has none."
                    raise ProductError(f"The server has no tool `{name}`. {hint}")
        return self._connection

    async def close(self) -> None:
        if self._connection:
            await self._connection.close()

    async def described(self, name: str) -> Tool:
        return (await self.connect()).tools[name]

    async def call(self, call: Call, values: Fillings, *, unanswered: bool = False) -> ToolResult:
        """Make a driver's call. With `unanswered`, its response is dropped."""
        schema = (await self.described(call.tool)).input_schema
        if "namespace" in call.placeholders:
            values = {**values, "namespace": await self._own_namespace()}
        arguments = filled(call.arguments, values, schema)
        result = await self._logged_call("drill", call.tool, arguments, unanswered)
        if result.failed and not unanswered and (error := schema_error(arguments, schema)):
            # A mistake in the driver must not be scored as a refusal by the server.
            raise StepUnavailable(f"The driver's arguments do not fit `{call.tool}`: {error}.")
        return result

    async def _own_namespace(self) -> str:
        """The drill's namespace, which is made if the store lacks it."""
        assert self.namespace
        if not (found := await self._find_namespace(self.namespace)):
            made = await self.call(self.namespace.create, {})
            if not (found := await self._find_namespace(self.namespace)):
                raise StepUnavailable(
                    f"No namespace `{NAMESPACE}` is listed after `{self.namespace.create.tool}`, "
                    f"which gave: {made.excerpt}"
                )
        return found.id or found.text

    async def _find_namespace(self, namespace: Namespace) -> Entry | None:
        """Find the drill's namespace. The list is not logged: it may name personal projects."""
        result = await self.call(namespace.list, {})
        self.calls.pop()
        try:
            listed = records(namespace.list, result)
        except StepUnavailable:
            raise StepUnavailable("`mcp.namespace.list` does not read its tool's result.") from None
        if not self._setup.disposable and any(each.text != NAMESPACE for each in listed):
            raise ProductError(NOT_EMPTY)
        return next((each for each in listed if each.text == NAMESPACE), None)

    async def call_for_agent(self, tool: str, arguments: dict[str, Any]) -> ToolResult:
        return await self._logged_call("agent", tool, arguments, False)

    async def _logged_call(
        self, by: Literal["drill", "agent"], tool: str, arguments: dict[str, Any], unanswered: bool
    ) -> ToolResult:
        def log(result: ToolResult) -> ToolResult:
            whole = self._setup.redactor.clean(result.whole)
            cut = whole if len(whole) <= _LONGEST else f"{whole[:_LONGEST]} …"
            self.calls.append(ToolCall(by, tool, as_text(arguments), cut, result.failed))
            self.last = result
            return result

        try:
            return log(await self._send(tool, arguments, unanswered))
        except ProductError as error:
            log(ToolResult(str(error), failed=True))
            raise

    async def _send(self, tool: str, arguments: dict[str, Any], unanswered: bool) -> ToolResult:
        async def once() -> ToolResult:
            connection = await self.connect()
            send = connection.call_unanswered if unanswered else connection.call
            return await send(tool, arguments)

        try:
            return await once()
        except SessionExpired:  # the call was not acted on, so even a write is safe to send again
            return await once()


def second_store(setup: Setup) -> Setup:
    return replace(setup, store=setup.store.with_name(f"{setup.store.name}-second"))


@contextlib.asynccontextmanager
async def throwaway(setup: Setup, mcp: Mcp | None = None) -> AsyncIterator[Tools]:
    """Yield the server's tools. On stdio, delete its folder afterwards."""
    env, namespace = (mcp.env, mcp.namespace) if mcp else ({}, None)
    tools = Tools(setup, transport_for(setup, env), namespace)
    try:
        yield tools
    finally:
        await tools.close()
        if setup.credentials.server:
            shutil.rmtree(setup.store, ignore_errors=True)
