"""A server's tools, with every call and result written to the record."""

from collections.abc import Callable, Collection
from typing import Any, Literal

from mcp.types import Tool

from memdrill.errors import ProductError
from memdrill.products.base import Setup
from memdrill.products.mcp.arguments import Values, filled
from memdrill.products.mcp.connection import Connection
from memdrill.products.mcp.results import Result, as_text
from memdrill.products.mcp.transports import Http, Stdio
from memdrill.record import events as ev
from memdrill.record.journal import Journal
from memdrill.spec.mcp import Call
from memdrill.spec.model import suggestion

_LONGEST = 20_000  # characters of one result in the record


class Tools:
    def __init__(
        self, setup: Setup, journal: Journal, transport: Http | Stdio, needed: Collection[str]
    ) -> None:
        self._setup, self._journal = setup, journal
        self._transport, self._needed = transport, needed
        self._connection: Connection | None = None
        self.version: str | None = None

    async def connect(self) -> Connection:
        """A connection that failed has stopped the drill; a new one serves its clean-up."""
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

    async def call(
        self,
        call: Call,
        values: Values,
        *,
        unanswered: bool = False,
        vet: Callable[[Result], None] = lambda _: None,
    ) -> Result:
        """`vet` raises ProductError for a result that must not be recorded."""
        connection = await self.connect()
        arguments = filled(call.arguments, values, connection.tools[call.tool].input_schema)
        try:
            send = connection.call_unanswered if unanswered else connection.call
            vet(result := await send(call.tool, arguments))
        except ProductError as error:
            self._note("drill", call.tool, arguments, Result(str(error), failed=True))
            raise
        return self._note("drill", call.tool, arguments, result)

    async def call_for_agent(self, tool: str, arguments: dict[str, Any]) -> Result:
        try:
            result = await (await self.connect()).call(tool, arguments)
        except ProductError as error:
            self._note("agent", tool, arguments, Result(str(error), failed=True))
            raise
        return self._note("agent", tool, arguments, result)

    def _note(
        self, by: Literal["drill", "agent"], tool: str, arguments: Any, result: Result
    ) -> Result:
        whole = self._setup.redactor.clean(result.whole)
        called = ev.Called(
            account=self._setup.who,
            by=by,
            tool=tool,
            arguments=as_text(arguments),
            result=whole if len(whole) <= _LONGEST else f"{whole[:_LONGEST]} …",
            failed=result.failed,
        )
        self._journal.write(called)
        return result
