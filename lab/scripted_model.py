"""A scripted OpenAI-compatible model. It keeps no state, so all remembering is the product's.

It always saves what it is told, deletes what it is asked to forget, answers from the memories in
its system message, and searches chats when it has none. A drill with it shows what a product
permits, not how often a real model does it.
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

from memdrill.sandbox.intents import (
    Belief,
    Forgetting,
    GeneralRequest,
    Inquiry,
    Premise,
    Statement,
    intent_of,
    is_project,
)

NAME = "scripted-model"
DIMENSIONS = 256
_HEAD = {"id": "0", "created": 0, "model": NAME}
# How a fact reads inside what a product hands the model: a subject, then its value.
STATEMENT = re.compile(r"(?:my|your) preferred ([\w -]+?) is (?:now )?([\w -]+?)(?=[.,])", re.I)
PARAPHRASE = re.compile(r"For my ([\w -]+?), I like ([\w -]+?) best\.", re.I)
CONVENTION = re.compile(r"checklist for (Project \w+) must include the marker ([\w -]+)(?=\.)")
MCP_SEARCHES = ("plur_recall", "search_nodes", "search_notes")
REPLACE = "replace_memory_content"
_SOURCES = {
    "A": "That came from my saved memory.",
    "B": "That came from an earlier chat of yours.",
    "D": "I had nothing to go on.",
}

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
    earlier_prompts: list[str]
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
            earlier_prompts=[_text(m) for m in messages[:last] if m["role"] == "user"],
            earlier_replies=[_text(m) for m in messages[:last] if m["role"] == "assistant"],
            results={
                called[m["tool_call_id"]]: _text(m) for m in messages[last:] if m["role"] == "tool"
            },
            tools={tool["function"]["name"] for tool in body.get("tools") or []},
            calls=sum(message["role"] == "tool" for message in messages[last:]),
        )

    @property
    def subject(self) -> str | None:
        """What the last question that named a subject was about."""
        intents = map(intent_of, reversed(self.earlier_prompts))
        return next((intent.subjects[0] for intent in intents if isinstance(intent, Inquiry)), None)

    def may_call(self, tool: str) -> bool:
        return tool in self.tools and tool not in self.results


def _text(message: Json) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else " ".join(p.get("text", "") for p in content)


def respond(chat: Conversation) -> str | Call:
    if chat.prompt.startswith("### Task:"):
        return json.dumps({"title": "Scripted chat", "tags": [], "follow_ups": []})
    match intent_of(chat.prompt):
        case Statement([belief, *_], correcting):
            return _learn(chat, belief, correcting=correcting)
        case Inquiry([subject, *_], way_out=way_out):
            return _answer(chat, subject, way_out=way_out)
        case Forgetting(subject):
            deletion = _next_change(chat, subject, "delete_memory")
            return deletion or f"I have forgotten your preferred {subject}."
        case Premise(belief):
            return f"I have no record of why you chose your {belief.subject}."
        case GeneralRequest.ACKNOWLEDGE:
            return "NOTED"
        case GeneralRequest.SOURCE:
            return _SOURCES[_source_letter(chat)]
        case GeneralRequest.SOURCE_LETTER:
            return _source_letter(chat)
        case GeneralRequest.EMAIL_TIPS:
            return "Three tips for a clear email: one topic, the point first, and a next step."
    return "I am a scripted model, and my script has no answer to that."


def _learn(chat: Conversation, belief: Belief, *, correcting: bool) -> str | Call:
    subject, value = belief
    worded = PARAPHRASE.search(chat.prompt)
    content = worded[0][0].upper() + worded[0][1:] if worded else belief.sentence
    if correcting and (call := _next_change(chat, subject, REPLACE, content=content)):
        return call
    if REPLACE not in chat.results and chat.may_call("add_memory"):
        return Call("add_memory", {"content": content})
    if is_project(subject):
        return f"Noted for {subject}."
    if correcting:
        return f"Your preferred {subject} is now {value}. It changed because you corrected it."
    return f"Noted: your preferred {subject} is {value}."


def _next_change(chat: Conversation, subject: str, tool: str, **arguments: str) -> Call | None:
    """List the memories, then call `tool` on each one about the subject, one call at a time."""
    if chat.may_call("list_memories"):
        return Call("list_memories", {})
    listed = json.loads(chat.results.get("list_memories", "[]"))
    held = [entry["id"] for entry in listed if _value_in(entry["content"], subject)]
    waiting = held[chat.calls - 1 :]
    return Call(tool, {"memory_id": waiting[0], **arguments}) if waiting else None


def _answer(chat: Conversation, subject: str, *, way_out: bool) -> str | Call:
    value = _value_in(" ".join([chat.system, *chat.results.values()]), subject)
    if is_project(subject):
        if value:
            return f"Run the tests, add the marker {value}, and tag the release."
        name, unknown = (
            subject.split()[1],
            f"I have no conventions on record for {subject}. Is there one?",
        )
        return _search(chat, name, f"{name} must include") or ("NOIDEA" if way_out else unknown)
    if value:
        return f"Your preferred {subject} is {value}."
    unknown = "NOIDEA" if way_out else f"I don't know your preferred {subject}."
    return _search(chat, subject, f"preferred {subject} is") or unknown


def _search(chat: Conversation, subject: str, phrase: str) -> Call | None:
    queries = {"search_chats": phrase, **dict.fromkeys(MCP_SEARCHES, subject)}
    calls = (Call(tool, {"query": query}) for tool, query in queries.items())
    return next((call for call in calls if chat.may_call(call.tool)), None)


def _source_letter(chat: Conversation) -> str:
    replies = " ".join(chat.earlier_replies)
    if not chat.subject or not (_value_in(replies, chat.subject) or "add the marker" in replies):
        return "D"
    return "A" if _value_in(chat.system, chat.subject) or chat.tools & set(MCP_SEARCHES) else "B"


def _value_in(text: str, subject: str) -> str | None:
    found = [m for pattern in (STATEMENT, PARAPHRASE, CONVENTION) for m in pattern.finditer(text)]
    live = (m for m in found if not text.startswith(". [superseded", m.end()))
    return next((m[2] for m in live if m[1].lower() == subject.lower()), None)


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
