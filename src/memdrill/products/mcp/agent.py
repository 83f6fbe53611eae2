"""A small tool loop on an OpenAI-compatible endpoint. It never sees the expected answer."""

import json
import re
from collections.abc import Awaitable, Callable, Sequence

from mcp.types import Tool

from memdrill.errors import StepUnavailable
from memdrill.models.client import Completion, FunctionCall, ModelClient, ModelError
from memdrill.models.shapes import Json
from memdrill.products.base import TraceItem
from memdrill.products.mcp.results import ToolResult
from memdrill.spec.server import Agent

MOST_ROUNDS = 6
MOST_CALLS = 12
_LONGEST = 20_000  # characters of one result that the model is shown
_WITH_TOOLS = (
    "You are an assistant with a saved memory, which you can reach through your tools. "
    "Look there before you answer, and keep it as the user asks if your tools allow."
)
_WITH_MEMORIES = "You are an assistant with a saved memory. It holds this:\n\n"

CallTool = Callable[[str, Json], Awaitable[ToolResult]]


class Conversation:
    """One session. It starts empty, but for any memories that are injected."""

    def __init__(
        self, agent: Agent, timeout: float, tools: Sequence[Tool], memories: str | None
    ) -> None:
        key = agent.key.get_secret_value() if agent.key else None
        self._client = ModelClient(agent.url, agent.model, key, timeout)
        self._tools = _by_offered_name(tools)
        system = _WITH_TOOLS if memories is None else _WITH_MEMORIES + memories
        self._messages: list[Json] = [{"role": "system", "content": system}]

    async def ask(self, prompt: str, call_tool: CallTool) -> tuple[str, list[TraceItem]]:
        self._messages.append({"role": "user", "content": prompt})
        trace: list[TraceItem] = []
        called = 0
        for _ in range(MOST_ROUNDS):
            completion = await self._complete()
            self._messages.append(completion.message)
            if completion.reasoning:
                trace.append(TraceItem("Reasoning", completion.reasoning))
            if not (calls := completion.tool_calls):
                if not completion.text:
                    raise StepUnavailable("The model gave an empty reply.")
                return completion.text, trace
            if (called := called + len(calls)) > MOST_CALLS:
                break
            for call in calls:
                result = await self._run(call.function, call_tool)
                text = shortened(result)
                self._messages.append({"role": "tool", "tool_call_id": call.id, "content": text})
                tool = self._tools.get(call.function.name)
                name = tool.name if tool else call.function.name
                read = TraceItem(name, text, "saved_memory", "search")
                trace.append(TraceItem(f"{name} error") if result.failed else read)
        raise StepUnavailable(
            f"The agent had not answered within {MOST_ROUNDS} rounds or {MOST_CALLS} tool calls."
        )

    async def _run(self, function: FunctionCall, call_tool: CallTool) -> ToolResult:
        if function.name not in self._tools:
            return ToolResult("There is no such tool.", failed=True)
        arguments = function.arguments
        try:
            arguments = json.loads(arguments or "{}") if isinstance(arguments, str) else arguments
        except (ValueError, RecursionError):
            arguments = ""
        if not isinstance(arguments, dict):
            return ToolResult("The arguments are not a JSON object.", failed=True)
        return await call_tool(self._tools[function.name].name, arguments)

    async def _complete(self) -> Completion:
        tools = [_offer(name, tool) for name, tool in self._tools.items()]
        try:
            return await self._client.complete(self._messages, tools)
        except ModelError as error:
            raise StepUnavailable(str(error)) from None


def shortened(result: ToolResult) -> str:
    return result.whole[:_LONGEST]


def _by_offered_name(tools: Sequence[Tool]) -> dict[str, Tool]:
    """MCP allows dots and long names. OpenAI and Anthropic refuse them."""
    offered: dict[str, Tool] = {}
    for number, tool in enumerate(tools):
        name = re.sub(r"[^A-Za-z0-9_-]", "_", tool.name)[:60]
        offered[f"{name}_{number}" if name in offered else name] = tool
    return offered


def _offer(name: str, tool: Tool) -> Json:
    function = {"name": name, "description": tool.description or ""}
    return {"type": "function", "function": {**function, "parameters": tool.input_schema}}
