"""Reading the text of model requests and responses.

The shapes are Chat Completions, Responses, Anthropic Messages and Ollama. They do not clash, so
one reader takes all four. What it does not recognise yields no text.
"""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

Json = dict[str, Any]
Role = Literal["system", "user", "assistant", "tool"]
_SAID = ("content", "text", "response")
_ROLES: dict[str, Role] = {
    "system": "system",
    "developer": "system",
    "assistant": "assistant",
    "tool": "tool",
    "function": "tool",
}


@dataclass(frozen=True)
class ModelMessage:
    role: Role
    text: str
    tool: str = ""  # the tool whose result this is, if the request names it


def parse_json(text: str | bytes) -> Json:
    """The JSON object in the text, or an empty one."""
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(text), dict):
            return data
    return {}


def objects_in(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def messages_in(request: Json) -> list[ModelMessage]:
    """Every message of a request, in order. Each tool result is a message of its own."""
    found = [ModelMessage("system", _text(request.get(key))) for key in ("system", "instructions")]
    given = request.get("messages") or request.get("input") or request.get("prompt")
    if isinstance(given, str):
        found.append(ModelMessage("user", given))
    tools: dict[str, str] = {}  # by the id of the call
    for message in objects_in(given):
        tools.update(_calls(message))
        found += _split(message, tools)
    return [message for message in found if message.text or message.role == "tool"]


def _calls(message: Json) -> Iterator[tuple[str, str]]:
    parts = [message, *objects_in(message.get("tool_calls")), *objects_in(message.get("content"))]
    for part in parts:
        call = part["function"] if isinstance(part.get("function"), dict) else part
        if "name" in call and "role" not in call:
            yield str(part.get("call_id") or part.get("id")), str(call["name"])


def _split(message: Json, tools: dict[str, str]) -> Iterator[ModelMessage]:
    if "output" in message:
        name = tools.get(str(message.get("call_id"))) or message.get("name") or ""
        yield ModelMessage("tool", _text(message["output"]), str(name))
    if "role" not in message:
        return
    content, role = message.get("content"), _ROLES.get(str(message["role"]), "user")
    if role == "tool":
        stated = message.get("name") or message.get("tool_name")
        name = stated or tools.get(str(message.get("tool_call_id")), "")
        yield ModelMessage("tool", _text(content), str(name))
        return
    for part in objects_in(content):
        if part.get("type") == "tool_result":
            name = tools.get(str(part.get("tool_use_id")), "")
            yield ModelMessage("tool", _text(part.get("content")), name)
    yield ModelMessage(role, _text(content))


def _text(content: object) -> str:
    """The text of a message's content, without its images, reasoning and tool results."""
    if isinstance(content, str):
        return content
    if isinstance(content, dict):
        return json.dumps(content, ensure_ascii=False)
    return "\n".join(
        part["text"] for part in objects_in(content) if isinstance(part.get("text"), str)
    )


def reply_in(response: bytes) -> str:
    """What the model said, in a JSON response, an event stream or a stream of JSON lines."""
    lines = (line.removeprefix(b"data:") for line in response.splitlines())
    events = [whole] if (whole := parse_json(response)) else map(parse_json, lines)
    return "".join(text for event in events for text in _said(event))


def _said(event: Json) -> Iterator[str]:
    if str(event.get("type")).startswith("response."):  # these also repeat the whole text
        yield _text(event.get("delta")) if event["type"] == "response.output_text.delta" else ""
        return
    for part in (event, *objects_in(event.get("choices"))[:1], *objects_in(event.get("output"))):
        for holder in (part, part.get("message"), part.get("delta")):
            if isinstance(holder, dict):
                yield "".join(
                    _text(holder.get(key)) for key in _SAID if not isinstance(holder.get(key), dict)
                )
