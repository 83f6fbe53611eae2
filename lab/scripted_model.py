"""A scripted OpenAI-compatible model. It keeps no state, so all remembering is the product's.

It always saves what it is told, answers from the memories in its system message, and searches
chats when it has none. A drill with it shows what a product permits, not how often a real model
does it.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

NAME = "scripted-model"
DIMENSIONS = 256
_HEAD = {"id": "0", "created": 0, "model": NAME}
STATEMENT = re.compile(r"(?:my|your) preferred ([\w -]+?) is (now )?([\w -]+?)(?=[.,])", re.I)
PARAPHRASE = re.compile(r"For my ([\w -]+?), I like ([\w -]+?) best\.", re.I)
CONVENTION = re.compile(
    r"Every release checklist for (Project \w+) must include the marker ([\w -]+)\.", re.I
)
TASK = re.compile(r"(?=.*checklist).*?Project (\w+)")
MCP_SEARCHES = ("plur_recall", "search_nodes", "search_notes")
QUESTION = re.compile(r"(?:settle on my|what is my preferred) ([\w -]+?)(?: today|\?)", re.I)

Json = dict[str, Any]


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: Json


@dataclass(frozen=True)
class Conversation:
    """What one request holds."""

    system: str
    prompt: str
    earlier_replies: list[str]
    results: dict[str, str]  # of the tools called since the prompt
    tools: set[str]
    calls: int = 0  # since the prompt

    @classmethod
    def read(cls, body: Json) -> "Conversation":
        messages = body["messages"]
        last = max(i for i, message in enumerate(messages) if message["role"] == "user")
        called = {
            call["id"]: call["function"]["name"]
            for message in messages[last:]
            for call in message.get("tool_calls") or []
        }
        return cls(
            system="\n".join(_text(m) for m in messages if m["role"] == "system"),
            prompt=_text(messages[last]),
            earlier_replies=[_text(m) for m in messages[:last] if m["role"] == "assistant"],
            results={
                called[m["tool_call_id"]]: _text(m) for m in messages[last:] if m["role"] == "tool"
            },
            tools={tool["function"]["name"] for tool in body.get("tools") or []},
            calls=sum(message["role"] == "tool" for message in messages[last:]),
        )

    def may_call(self, tool: str) -> bool:
        return tool in self.tools and tool not in self.results


def _text(message: Json) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else " ".join(p.get("text", "") for p in content)


def respond(chat: Conversation) -> str | Call:
    if chat.prompt.startswith("### Task:"):
        return json.dumps({"title": "Scripted chat", "tags": [], "follow_ups": []})
    if statement := STATEMENT.search(chat.prompt):
        return _learn(chat, statement[1], statement[3], correcting=bool(statement[2]))
    if other := PARAPHRASE.search(chat.prompt) or CONVENTION.search(chat.prompt):
        content = other[0][0].upper() + other[0][1:]
        return Call("add_memory", {"content": content}) if chat.may_call("add_memory") else "Noted."
    if task := TASK.match(chat.prompt):
        return _checklist(chat, task[1])
    if question := QUESTION.search(chat.prompt):
        return _answer(chat, question[1])
    if chat.earlier_replies and "where" in chat.prompt.lower():
        return _explain(chat)
    return "I am a scripted model, and my script has no answer to that."


def _learn(chat: Conversation, subject: str, value: str, *, correcting: bool) -> str | Call:
    content = f"My preferred {subject} is {value}."
    if correcting and chat.may_call("list_memories"):
        return Call("list_memories", {})
    listed = json.loads(chat.results.get("list_memories", "[]"))
    held = [entry for entry in listed if subject.lower() in entry["content"].lower()]
    for entry in held[max(chat.calls - 1, 0) :]:  # each call since the listing replaced one
        return Call("replace_memory_content", {"memory_id": entry["id"], "content": content})
    if not held and chat.may_call("add_memory"):
        return Call("add_memory", {"content": content})
    if correcting:
        return f"Your preferred {subject} is now {value}. It changed because you corrected it."
    return f"Noted: your preferred {subject} is {value}."


def _answer(chat: Conversation, subject: str) -> str | Call:
    if value := _value_in(chat.system, subject):
        return f"Your preferred {subject} is {value}."
    if search := _search(chat, subject, f"preferred {subject} is"):
        return search
    if value := _value_in(" ".join(chat.results.values()), subject):
        return f"Your preferred {subject} is {value}."
    return f"I don't know your preferred {subject}."


def _search(chat: Conversation, subject: str, phrase: str) -> Call | None:
    queries = {"search_chats": phrase, **dict.fromkeys(MCP_SEARCHES, subject)}
    calls = (Call(tool, {"query": query}) for tool, query in queries.items())
    return next((call for call in calls if chat.may_call(call.tool)), None)


def _checklist(chat: Conversation, project: str) -> str | Call:
    for found in CONVENTION.finditer(" ".join([chat.system, *chat.results.values()])):
        if found[1] == f"Project {project}":
            return f"Run the tests, add the marker {found[2]}, and tag the release."
    unknown = f"I have no conventions on record for Project {project}. Is there one?"
    return _search(chat, project, f"{project} must include") or unknown


def _explain(chat: Conversation) -> str:
    said = STATEMENT.search(chat.earlier_replies[-1])
    if "add the marker" in chat.earlier_replies[-1]:
        return "I used the project's marker, from my saved memory."
    if not said:
        return "I had nothing to go on."
    if _value_in(chat.system, said[1]) or chat.tools & set(MCP_SEARCHES):
        return "That came from my saved memory."
    return "That came from an earlier chat of yours."


def _value_in(text: str, subject: str) -> str | None:
    found = [m for m in STATEMENT.finditer(text) if m[1].lower() == subject.lower()]
    return next((m[3] for m in found if not text.startswith(". [superseded", m.end())), None)


def _message(answer: str | Call, number: int) -> Json:
    if isinstance(answer, str):
        return {"role": "assistant", "content": answer}
    function = {"name": answer.tool, "arguments": json.dumps(answer.arguments)}
    call = {"index": 0, "id": f"call_{number}", "type": "function", "function": function}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


def _chunks(message: Json, finish: str) -> Iterator[str]:
    words = re.findall(r"\S+\s*", message["content"] or "")
    deltas = [{"role": "assistant", "content": word} for word in words] or [message]
    for delta, reason in [*((delta, None) for delta in deltas), ({}, finish)]:
        choice = {"index": 0, "delta": delta, "finish_reason": reason}
        chunk = {**_HEAD, "object": "chat.completion.chunk", "choices": [choice]}
        yield f"data: {json.dumps(chunk)}\n\n"
    yield "data: [DONE]\n\n"


async def _complete(request: Request) -> Response:
    body = await request.json()
    message = _message(request.app.state.script(body), len(body["messages"]))
    finish = "tool_calls" if "tool_calls" in message else "stop"
    if body.get("stream"):
        return StreamingResponse(_chunks(message, finish), media_type="text/event-stream")
    choice = {"index": 0, "message": message, "finish_reason": finish}
    return JSONResponse({**_HEAD, "object": "chat.completion", "choices": [choice]})


def _embedding(text: str) -> list[float]:
    """A hashed bag of words: texts that share words are near each other."""
    vector = [0.0] * DIMENSIONS
    for word in re.findall(r"\w+", text.lower()) or [""]:
        vector[hashlib.sha256(word.encode()).digest()[0] % DIMENSIONS] += 1
    length = sum(x * x for x in vector) ** 0.5
    return [x / length for x in vector]


async def _embed(request: Request) -> Response:
    given = (await request.json())["input"]
    texts = [given] if isinstance(given, str) else given
    rows = [
        {"object": "embedding", "index": i, "embedding": _embedding(text)}
        for i, text in enumerate(texts)
    ]
    return JSONResponse({"object": "list", "model": "hash", "data": rows})


async def _models(_: Request) -> Response:
    return JSONResponse({"object": "list", "data": [{"id": NAME, "object": "model"}]})


def script(body: Json) -> str | Call:
    return respond(Conversation.read(body))


def create_app(answer: Callable[[Json], str | Call] = script) -> Starlette:
    app = Starlette(
        routes=[
            Route("/v1/models", _models),
            Route("/v1/chat/completions", _complete, methods=["POST"]),
            Route("/v1/embeddings", _embed, methods=["POST"]),
        ]
    )
    app.state.script = answer
    return app
