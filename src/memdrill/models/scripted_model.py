"""The scripted model's OpenAI-compatible endpoint: chat completions, embeddings and its name."""

import base64
import hashlib
import json
import math
import re
import struct
from collections.abc import Callable, Iterator

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from memdrill.models.proxy import SCRIPTED_HEADER, error_response
from memdrill.models.scripted_replies import ScriptedAnswer, ScriptedModel
from memdrill.models.shapes import Json, objects_in, parse_json

NAME = "scripted-model"
DIMENSIONS = 256
_HEAD = {"id": "0", "created": 0, "model": NAME}
_USAGE = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}


def _message(answer: ScriptedAnswer, number: int) -> Json:
    if isinstance(answer, str):
        return {"role": "assistant", "content": answer}
    calls = [
        {
            "index": index,
            "id": f"call_{number}_{index}",
            "type": "function",
            "function": {"name": call.tool, "arguments": json.dumps(call.arguments)},
        }
        for index, call in enumerate(answer)
    ]
    return {"role": "assistant", "content": None, "tool_calls": calls}


def _chunks(message: Json, finish: str) -> Iterator[str]:
    words = re.findall(r"\S+\s*", message["content"] or "")
    deltas = [{"role": "assistant", "content": word} for word in words] or [message]
    for delta, reason in [*((delta, None) for delta in deltas), ({}, finish)]:
        choice = {"index": 0, "delta": delta, "finish_reason": reason}
        chunk = {**_HEAD, "object": "chat.completion.chunk", "choices": [choice]}
        yield f"data: {json.dumps(chunk)}\n\n"
    yield "data: [DONE]\n\n"


async def _complete(request: Request) -> Response:
    body = parse_json(await request.body())
    if not (messages := objects_in(body.get("messages"))):
        return error_response(400, "the request must be JSON, with a list of `messages`.")
    message = _message(request.app.state.answer(body), len(messages))
    finish, headers = "tool_calls" if "tool_calls" in message else "stop", {SCRIPTED_HEADER: "yes"}
    if body.get("stream"):
        return Response("".join(_chunks(message, finish)), 200, headers, "text/event-stream")
    choice = {"index": 0, "message": message, "finish_reason": finish}
    completion = {**_HEAD, "object": "chat.completion", "choices": [choice], "usage": _USAGE}
    return Response(json.dumps(completion), 200, headers, "application/json")


def _embedding(text: str, encoding: object) -> list[float] | str:
    """A hashed bag of words: texts that share words are near each other."""
    counts = [0] * DIMENSIONS
    for word in re.findall(r"\w+", text.lower()) or [""]:
        counts[hashlib.sha256(word.encode()).digest()[0] % DIMENSIONS] += 1
    length = math.hypot(*counts)
    vector = [count / length for count in counts]
    if encoding == "base64":
        return base64.b64encode(struct.pack(f"<{DIMENSIONS}f", *vector)).decode()
    return vector


async def _embed(request: Request) -> Response:
    body = parse_json(await request.body())
    if (given := body.get("input")) is None:
        return error_response(400, "the request must be JSON, with an `input`.")
    texts, encoding = given if isinstance(given, list) else [given], body.get("encoding_format")
    rows = [
        {"object": "embedding", "index": i, "embedding": _embedding(str(text), encoding)}
        for i, text in enumerate(texts)
    ]
    return JSONResponse({"object": "list", "model": "hash", "data": rows, "usage": _USAGE})


async def _models(_: Request) -> Response:
    return JSONResponse({"object": "list", "data": [{"id": NAME, "object": "model"}]})


async def _unknown(_: Request, __: Exception) -> Response:
    served = "/v1/chat/completions, /v1/embeddings and /v1/models"
    return error_response(404, f"the scripted model serves only {served}.")


def create_app(answer: Callable[[Json], ScriptedAnswer] | None = None) -> Starlette:
    app = Starlette(
        routes=[
            Route("/v1/models", _models),
            Route("/v1/chat/completions", _complete, methods=["POST"]),
            Route("/v1/embeddings", _embed, methods=["POST"]),
        ],
        exception_handlers={404: _unknown},
    )
    app.state.answer = answer or ScriptedModel()
    return app
