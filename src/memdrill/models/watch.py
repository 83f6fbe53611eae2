"""Finding the requests that answered a drill's message, and where its values stood in them.

Titles, suggestions and background jobs quote the message too. So a request counts only if the
model's response to it is the reply that the product showed.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel

from memdrill.models.shapes import ModelMessage, messages_in, parse_json, reply_in
from memdrill.record.events import RequestPart
from memdrill.text.matching import answer_of, holds_value, names_subject, plain
from memdrill.text.words import words

_LEAST_LIKENESS = 0.5  # a page may add a heading to a reply, or drop its markup
_TOOL_NAME = re.compile(r"[\w.:-]{1,128}")
_ESCAPE = r"\\[nrt]"


class Watch(BaseModel):
    """What a run asks the proxy to look for, while one message is answered."""

    prompt: str
    values: list[str]
    subjects: dict[str, str] = {}  # by guessable value, which counts only beside its subject
    earlier: list[str] = []  # the chat's own earlier messages


class Passage(BaseModel, frozen=True):
    """One part of a request, reduced to the watched values in it."""

    part: RequestPart
    tool: str = ""
    values: tuple[str, ...] = ()


class WatchResult(BaseModel):
    passages: list[Passage]
    answering: int  # requests
    others: int  # requests that held the message and did not answer it
    scripted: bool


@dataclass
class WatchedRequest:
    """A request that holds the watched message. Its text is not kept."""

    conversation: int  # a hash that the rounds of one tool loop share
    verbatim: bool  # the message is not wrapped in other text
    passages: tuple[Passage, ...]
    response: bytearray = field(default_factory=bytearray)
    scripted: bool = False


def read_request(watch: Watch, body: bytes) -> WatchedRequest | None:
    """None for a request that does not hold the watched message."""
    messages, prompt = messages_in(parse_json(body)), _phrase(watch.prompt)
    sent = [(at, m.text) for at, m in enumerate(messages) if m.role in ("system", "user")]
    holding = [at for at, text in sent if prompt in _phrase(text)]
    if not holding:
        return None
    position = holding[-1]
    try:
        passages = tuple(dict.fromkeys(_passages(watch, messages, position)))
    finally:
        plain.cache_clear()  # it would keep the text
    conversation = hash(tuple(text for _, text in sent))
    return WatchedRequest(conversation, _phrase(messages[position].text) == prompt, passages)


def _phrase(text: str) -> str:
    # A tool's result is often JSON, in which a line break is spelt with a letter.
    return f" {' '.join(words(re.sub(_ESCAPE, ' ', text)))} "


def _passages(watch: Watch, messages: Sequence[ModelMessage], position: int) -> Iterator[Passage]:
    own = [watch.prompt, *watch.earlier]
    said = {value for value in watch.values if any(holds_value(text, value) for text in own)}
    for at, message in enumerate(messages):
        # In a new chat, a reply or a result that comes before the message was put there.
        own_turn = bool(watch.earlier) if at < position else message.role == "assistant"
        if own_turn and message.role in ("assistant", "tool"):
            continue
        values = _values_in(watch, message.text, own)
        if message.role == "tool":
            name = message.tool if _TOOL_NAME.fullmatch(message.tool) else ""
            yield Passage(part="tool", tool=name, values=values)
        elif message.role == "system":
            yield Passage(part="system", values=values)
        elif values := tuple(value for value in values if value not in said):
            yield Passage(part="message", values=values)


def _values_in(watch: Watch, text: str, own: Sequence[str]) -> tuple[str, ...]:
    """The watched values in the text, outside any copy of the chat's own messages."""
    rest = _phrase(text)
    for message in sorted(map(_phrase, own), key=len, reverse=True):
        rest = re.sub(f"{re.escape(message[:-1])}(?= )", "", rest)

    def counts(value: str) -> bool:
        subject, lines = watch.subjects.get(value), re.split(r"\n|\\n", text)
        return not subject or any(
            holds_value(x, value) and names_subject(x, subject) for x in lines
        )

    return tuple(value for value in watch.values if holds_value(rest, value) and counts(value))


def conclude(requests: Sequence[WatchedRequest], reply: str) -> WatchResult:
    answering = _answering(requests, reply)
    return WatchResult(
        passages=list(dict.fromkeys(p for request in answering for p in request.passages)),
        answering=len(answering),
        others=len(requests) - len(answering),
        scripted=any(request.scripted for request in answering or requests),
    )


def _answering(requests: Sequence[WatchedRequest], reply: str) -> list[WatchedRequest]:
    """The rounds of the conversation that gave the reply. Empty if that is not certain."""
    conversations = defaultdict(list)
    for request in requests:
        conversations[request.conversation].append(request)
    ranked = [((_likeness(c, reply), c[0].verbatim), c) for c in conversations.values()]
    best = max((rank for rank, _ in ranked), default=(0, False))
    tied = [rounds for rank, rounds in ranked if rank == best]
    found = {frozenset(p for r in rounds for p in r.passages if p.values) for rounds in tied}
    return tied[0] if best[0] >= _LEAST_LIKENESS and len(found) == 1 else []


def _likeness(rounds: Sequence[WatchedRequest], reply: str) -> float:
    """From 0 to 1. A product may show the text of every round, or only of the last."""
    shown = set(words(answer_of(reply)))
    said = [set(words(answer_of(reply_in(bytes(request.response))))) for request in rounds]
    return max(
        2 * len(shown & each) / (len(shown) + len(each) or 1)
        for each in (*said, set().union(*said))
    )
