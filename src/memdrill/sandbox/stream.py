"""Sending a reply to the page a piece at a time, with whatever trouble the site has."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Iterator

from memdrill.sandbox.store import Chat, Message

STALL = 1.5  # seconds for which a trouble holds the reply back
PIECES = 5

Frame = dict[str, object]


async def stream(chat: Chat, reply: Message, trouble: str, seconds: float) -> AsyncIterator[str]:
    for frame in _frames(chat, reply, trouble, seconds):
        if isinstance(frame, dict):
            yield json.dumps(frame) + "\n"
        else:
            await asyncio.sleep(frame)


def _frames(chat: Chat, reply: Message, trouble: str, seconds: float) -> Iterator[Frame | float]:
    yield {"chat": chat.id}
    earlier = [message.text for message in chat.messages[:-1] if message.role == "assistant"]
    decoy = {
        "thinking": "Thinking…",
        "replace": "I am not sure that I know that.",
        "previous-answer": earlier[-1] if earlier else None,
        "early-sign": "",
    }.get(trouble)
    if decoy is not None:
        yield {"text": decoy, "sign": True, "busy": False}
        yield STALL
    if reply.trace:
        yield {"trace": reply.trace}
    words = re.findall(r"\S+\s*", reply.text)
    for piece in range(1, PIECES + 1):
        yield seconds / PIECES
        yield {"text": "".join(words[: len(words) * piece // PIECES])}
        if trouble == "pause" and piece == 2:
            yield {"busy": False}
            yield STALL
    yield {"sign": trouble != "no-sign", "busy": False}
