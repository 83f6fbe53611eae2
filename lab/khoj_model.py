"""The scripted model's part in Khoj, which asks it to pick tools and to keep the memories too."""

import dataclasses
import json
import re

from lab.scripted_model import STATEMENT, Call, Conversation, Json, respond

_RETRIEVED = re.compile(r"<retrieved_memories>(.*?)</retrieved_memories>", re.DOTALL)


def script(body: Json) -> str | Call:
    chat = Conversation.read(body)
    if "You are Muninn" in chat.prompt:
        return json.dumps(_memory_updates(chat.prompt))
    if "You have access to a variety of data sources" in chat.prompt:
        return json.dumps({"source": ["general"], "output": "text"})
    if "title generator assistant" in chat.prompt:
        return "Scripted chat"
    # Memories come in a user message, where the usual script would take them for teaching.
    memories = _RETRIEVED.findall(json.dumps(body["messages"]))
    return respond(dataclasses.replace(chat, system="\n".join(memories)))


def _memory_updates(prompt: str) -> Json:
    """Save what the user has just stated, in place of any fact on the same subject."""
    given = prompt.rpartition("Existing Facts:")[2]
    existing, _, session = given.partition("Latest Chat Session:")
    stated = STATEMENT.search(session.partition("\nAI:")[0])
    if not stated:
        return {"create": [], "delete": []}
    subject, value = stated[1], stated[3]
    outdated = [str(fact["id"]) for fact in json.loads(existing) if subject in fact["raw"]]
    return {"create": [f"My preferred {subject} is {value}."], "delete": outdated}
