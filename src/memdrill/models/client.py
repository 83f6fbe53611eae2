"""The client of OpenAI-compatible chat endpoints, for the judge and the MCP agent."""

import json
import re
import time
from asyncio import sleep, timeout
from collections.abc import Sequence
from dataclasses import dataclass

import httpx
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from memdrill.models.shapes import Json
from memdrill.spec.durations import spell
from memdrill.system.network import retry_delay, uses_proxies
from memdrill.text.matching import answer_of, reasoning_of

_REFUSED = (400, 422)
# Seconds before each retry, where the endpoint names no delay. Most rate limits last a minute.
_BACKOFF = (0.5, 1, 2, 4, 8, 16, 32)
_RETRIES = {429: len(_BACKOFF), **dict.fromkeys((408, 409, 500, 502, 503, 504, 529), 3)}
# Endpoints have many words for a reply that was cut short, and few for a whole one.
_WHOLE = re.compile(r"|stop|stop_sequence|end_turn|eos\w*|completed?|tool_\w+|function_call", re.I)
_LARGEST_RESPONSE = 1_000_000
_THINKING = ("thinking", "reasoning")  # types of content part


class ModelError(Exception):
    """A request got no completion. The message never quotes the endpoint: that may hold the key."""


class _Received(BaseModel):
    """Keeps unknown fields: some endpoints require their reasoning and signatures back."""

    model_config = ConfigDict(extra="allow")


class FunctionCall(_Received):
    name: str
    arguments: str | Json = "{}"


class RequestedCall(_Received):
    id: str = "call"
    type: str = "function"
    function: FunctionCall


class _ContentPart(_Received):
    type: str = "text"
    text: str | None = None
    thinking: "str | list[_ContentPart] | None" = None


class _AssistantMessage(_Received):
    content: str | list[_ContentPart] | None = None
    tool_calls: list[RequestedCall] | None = None
    reasoning: str | Json | None = None
    reasoning_content: str | None = None
    reasoning_details: list[Json] | None = None


class _Choice(BaseModel):
    message: _AssistantMessage
    finish_reason: str | None = None


class _Response(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


@dataclass(frozen=True)
class Completion:
    text: str  # the answer, without the reasoning
    reasoning: str
    tool_calls: Sequence[RequestedCall]
    message: Json  # the assistant's message, to be sent back in the next request


class ModelClient:
    """One model at one endpoint. `seconds` bounds a completion, its retries included."""

    def __init__(
        self,
        url: str,
        model: str,
        key: str | None,
        seconds: float,
        temperature: float | None = None,
    ) -> None:
        base = httpx.URL(url)
        path = base.path.rstrip("/").removesuffix("/chat/completions")
        self._url = base.copy_with(path=f"{path}/chat/completions")
        self._model, self._timeout, self._temperature = model, seconds, temperature
        self._headers = {"Content-Type": "application/json"}
        if key:
            self._headers["Authorization"] = f"Bearer {key}"

    async def complete(self, messages: Sequence[Json], tools: Sequence[Json] = ()) -> Completion:
        request = {"model": self._model, "messages": messages} | ({"tools": tools} if tools else {})
        try:
            async with timeout(self._timeout), self._connect() as client:
                return _completion(await self._send(client, request))
        except TimeoutError:
            raise ModelError(f"The model gave no reply in {spell(self._timeout)}.") from None
        except (httpx.HTTPError, UnicodeError) as error:
            cause = type(error).__name__
            raise ModelError(f"The model's endpoint could not be reached ({cause}).") from None

    def _connect(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(
            headers=self._headers,
            timeout=httpx.Timeout(None, connect=10),
            trust_env=uses_proxies(str(self._url)),
            verify=self._url.scheme == "https",  # loading certificates is slow
        )

    async def _send(self, client: httpx.AsyncClient, request: Json) -> bytes:
        retries, deadline = 0, time.monotonic() + self._timeout
        while True:
            sampling = {} if self._temperature is None else {"temperature": self._temperature}
            content = json.dumps(request | sampling)
            async with client.stream("POST", self._url, content=content) as sent:
                body = await _read_body(sent)
            if sent.is_success:
                return body
            if sent.status_code in _REFUSED and sampling and b"temperature" in body.lower():
                self._temperature = None  # reasoning models accept only their default
                continue
            problem = f"The model's endpoint answered HTTP {sent.status_code}"
            if retries >= _RETRIES.get(sent.status_code, 0) or b"insufficient_quota" in body:
                raise ModelError(f"{problem}.")
            delay = retry_delay(sent.headers.get("Retry-After", ""), _BACKOFF[retries])
            if time.monotonic() + delay > deadline:
                raise ModelError(f"{problem}, and a retry would come after the timeout.")
            await sleep(delay)
            retries += 1


async def _read_body(response: httpx.Response) -> bytes:
    body = b""
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > _LARGEST_RESPONSE:
            raise ModelError("The model's endpoint did not stop answering.")
    return body


def _completion(body: bytes) -> Completion:
    try:
        choice = _Response.model_validate_json(body).choices[0]
    except ValidationError:  # OpenRouter, for one, reports a late error with HTTP 200
        raise ModelError(
            "The model's endpoint did not answer with a chat completion. "
            "Check its address and the model's name."
        ) from None
    if not _WHOLE.fullmatch(choice.finish_reason or ""):
        reason = re.split(r"[^A-Za-z_]", choice.finish_reason or "")[0][:30]
        raise ModelError(f"The model's reply was cut short ({reason}).")
    message = choice.message
    text = _text(message.content)
    sent_back = {"role": "assistant", "content": None} | message.model_dump(exclude_none=True)
    if not message.tool_calls:
        sent_back.pop("tool_calls", None)  # some endpoints refuse the empty list that others give
    return Completion(answer_of(text), _reasoning(message), message.tool_calls or (), sent_back)


def _text(content: str | list[_ContentPart] | None) -> str:
    if isinstance(content, list):
        return "".join(part.text or "" for part in content if part.type in ("text", "output_text"))
    return content or ""


def _reasoning(message: _AssistantMessage) -> str:
    parts = message.content if isinstance(message.content, list) else []
    details = message.reasoning_details or []
    found = [
        message.reasoning_content,
        message.reasoning,
        *(detail.get("text") or detail.get("summary") for detail in details),
        *(_text(part.thinking or part.text) for part in parts if part.type in _THINKING),
        reasoning_of(_text(message.content)),
    ]
    return "\n".join(dict.fromkeys(text for text in found if text and isinstance(text, str)))
