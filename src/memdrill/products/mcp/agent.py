"""A small tool loop on an OpenAI-compatible endpoint. It is given the prompt and nothing else."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import httpx
from mcp.types import Tool
from pydantic import BaseModel, Field, ValidationError

from memdrill.errors import StepUnavailable
from memdrill.products.base import TraceItem
from memdrill.products.mcp.network import uses_proxies
from memdrill.products.mcp.results import Result
from memdrill.spec.durations import spell
from memdrill.spec.server import Agent

MOST_ROUNDS = 6
MOST_CALLS = 12
_LONGEST = 20_000  # characters of one result that the model is shown
_WITH_TOOLS = (
    "You are an assistant with a saved memory, which you can read through your tools. "
    "Look there before you answer."
)
_WITH_MEMORIES = "You are an assistant with a saved memory. It holds this:\n\n"

Json = dict[str, Any]
CallTool = Callable[[str, Json], Awaitable[Result]]


class _Function(BaseModel):
    name: str
    arguments: str | Json = "{}"


class _ToolCall(BaseModel):
    id: str = "call"
    type: str = "function"
    function: _Function


class _Message(BaseModel):
    content: str | None = None
    tool_calls: list[_ToolCall] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class Conversation:
    """One session. It starts empty, but for any memories that are injected."""

    def __init__(
        self, agent: Agent, patience: float, tools: Sequence[Tool], memories: str | None
    ) -> None:
        self._agent, self._patience = agent, patience
        self._tools = {tool.name: tool for tool in tools}
        system = _WITH_TOOLS if memories is None else _WITH_MEMORIES + memories
        self._messages: list[Json] = [{"role": "system", "content": system}]

    async def ask(self, prompt: str, call_tool: CallTool) -> tuple[str, list[TraceItem]]:
        self._messages.append({"role": "user", "content": prompt})
        trace: list[TraceItem] = []
        for _ in range(MOST_ROUNDS):
            message = await self._complete()
            calls = message.tool_calls or []
            said = {"tool_calls": [call.model_dump() for call in calls]} if calls else {}
            self._messages.append({"role": "assistant", "content": message.content, **said})
            if not calls:
                if not (message.content or "").strip():
                    raise StepUnavailable("The model gave an empty reply.")
                return message.content or "", trace
            if len(trace) + len(calls) > MOST_CALLS:
                break
            for call in calls:
                result = await self._run(call.function, call_tool)
                text = shortened(result)
                self._messages.append({"role": "tool", "tool_call_id": call.id, "content": text})
                name = call.function.name
                read = TraceItem(name, text, "saved_memory", "search")
                trace.append(TraceItem(f"{name} error") if result.failed else read)
        raise StepUnavailable(
            f"The agent had not answered within {MOST_ROUNDS} rounds or {MOST_CALLS} tool calls."
        )

    async def _run(self, function: _Function, call_tool: CallTool) -> Result:
        if function.name not in self._tools:
            return Result("There is no such tool.", failed=True)
        arguments = function.arguments
        try:
            arguments = json.loads(arguments or "{}") if isinstance(arguments, str) else arguments
        except (ValueError, RecursionError):
            arguments = ""
        if not isinstance(arguments, dict):
            return Result("The arguments are not a JSON object.", failed=True)
        return await call_tool(function.name, arguments)

    async def _complete(self) -> _Message:
        body = {"model": self._agent.model, "messages": self._messages}
        if self._tools:
            body["tools"] = [_offer(tool) for tool in self._tools.values()]
        response = await self._post(body)
        if not response.is_success:
            raise StepUnavailable(f"The model's endpoint answered HTTP {response.status_code}.")
        try:
            choice = _Completion.model_validate_json(response.content).choices[0]
        except ValidationError:
            raise StepUnavailable(
                "The model's endpoint did not answer with a chat completion. Check `agent.url`."
            ) from None
        if choice.finish_reason in ("length", "content_filter"):
            raise StepUnavailable(f"The model's reply was cut short ({choice.finish_reason}).")
        return choice.message

    async def _post(self, body: Json) -> httpx.Response:
        url, key = f"{self._agent.url}/chat/completions", self._agent.key
        headers = {"Authorization": f"Bearer {key.get_secret_value()}"} if key else {}
        client = httpx.AsyncClient(
            timeout=None, trust_env=uses_proxies(url), verify=url.startswith("https:")
        )
        try:
            async with asyncio.timeout(self._patience), client:
                return await client.post(url, json=body, headers=headers)
        except TimeoutError:
            raise StepUnavailable(f"The model gave no reply in {spell(self._patience)}.") from None
        except (httpx.HTTPError, UnicodeError) as error:  # its text may repeat a header
            cause = type(error).__name__
            raise StepUnavailable(f"The model's endpoint could not be reached ({cause}).") from None


def shortened(result: Result) -> str:
    return result.whole[:_LONGEST]


def _offer(tool: Tool) -> Json:
    function = {"name": tool.name, "description": tool.description or ""}
    return {"type": "function", "function": {**function, "parameters": tool.input_schema}}
