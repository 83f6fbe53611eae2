"""The drill's chats as a person can find them: by their first message."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime

from memdrill.products.run_view import RunView
from memdrill.record import events as ev
from memdrill.record.history import Repeat
from memdrill.spec.terms import Who

BY_HAND = "by-hand-"  # starts the id of a chat that only a person can find again


@dataclass(frozen=True)
class DrillChat:
    id: str
    begins: str
    time: datetime
    certain: bool  # False: its message may never have been sent


def chat_id(repeat: int, action: int | None) -> str:
    return f"{BY_HAND}{repeat}-{action}"


def beginning(prompt: str) -> str:
    """Enough of a message to know it by. One for many facts has a line for each."""
    return " ".join(prompt.splitlines()[:2])


def chats_to_delete(run: RunView, who: Who, ids: Collection[str]) -> list[DrillChat]:
    """The chats with these ids, and those that a stopped or skipped message may have made."""
    # A deletion of one action's chat leaves every other.
    narrow = run.history.frozen.protocol.where(lambda effect: effect.deletes_chat_of)
    found = []
    for repeat in run.group:
        swept = [e.time for e in repeat.all(ev.CleanedUp) if not e.left] + [
            deleted.time
            for deleted in repeat.all(ev.Deleted, who)
            if deleted.stage == "chats" and deleted.action not in narrow and not deleted.left
        ]
        for known, chats in _by_action(repeat, who):
            stray = not known and not any(time >= chats[-1].time for time in swept)
            if chats[0].id in ids or (stray and run.action not in narrow):
                found.append(chats)
    # Repeats that shared a message each have its attempt.
    shared: dict[datetime, list[DrillChat]] = {}
    for chats in found:
        shared.setdefault(chats[0].time, chats)
    return [chat for chats in shared.values() for chat in chats]


def _by_action(repeat: Repeat, who: Who) -> Iterator[tuple[bool, list[DrillChat]]]:
    """For each action: whether the record names its chat, and one chat for each try."""
    openings = [attempt for attempt in repeat.all(ev.Attempt, who) if attempt.opens_chat]
    for action in dict.fromkeys(attempt.action for attempt in openings):
        tries = [attempt for attempt in openings if attempt.action == action]
        tries += tries[-1:] * len(repeat.at(action, ev.HandedOver))  # automation's, then theirs
        endings: list[ev.Turn | ev.Skipped] = [
            *repeat.at(action, ev.Turn),
            *repeat.at(action, ev.Skipped),
        ]
        known = next((ending.chat for ending in endings if ending.chat), None)
        own_id = known or chat_id(repeat.number, action)
        chats = [
            DrillChat(
                own_id, beginning(attempt.prompt or ""), attempt.time, bool(known) and not number
            )
            for number, attempt in enumerate(tries)
        ]
        yield bool(known), chats
