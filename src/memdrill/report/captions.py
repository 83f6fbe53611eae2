"""What an action or an event is called. An action is named by its place among the others."""

from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.report.wording import spaced
from memdrill.spec.model import placeholders
from memdrill.spec.protocol import (
    Ask,
    Cross,
    Delete,
    Inspect,
    LoseResponse,
    OpenTab,
    Protocol,
    Retry,
    Save,
    Say,
    Switch,
    Tell,
)
from memdrill.spec.recheck import STAYS_DELETED

_SAVES = {"repeat": "Saving the same text again", "paraphrase": "Saving it in other words"}
_DELETIONS = {
    "entries": "deleting the entries",
    "chats": "deleting the chats",
    "documented": "the documented deletion",
}
_FOLLOW_UPS = {
    "direct": "asked directly",
    "again": "asked in one word",
    "heard": "did it take the message",
    "confirm": "which value is current",
    "whose": "whose value it is",
    "which_source": "which source",
}
_SESSIONS = {"tab": ", in the tab left open", "temporary": ", in a temporary chat"}


def action_caption(protocol: Protocol, index: int) -> str:
    action = protocol.actions[index]
    where = _SESSIONS.get(getattr(action, "session", ""), "")
    off = "" if protocol.memory_on_at(index) else ", with memory off"
    match action:
        case Ask():
            return _question(protocol, index, action) + where
        case Save() if action.case in _SAVES:
            return _SAVES[action.case]
        case Tell() if _corrects(action):
            return f"Correcting{where}{off}"
        case Tell():
            second = " the second fact" if protocol.stated[index] == ("other",) else ""
            return f"Teaching{second}{where}{off}"
        case Say():
            return f"A message{where}{off}"
        case Retry():
            return "Retrying, once the key has expired" if action.after_expiry else "Retrying"
        case Delete():
            return "Deleting one chat" if action.of else _DELETIONS[action.stage].capitalize()
        case Switch():
            return f"Switching memory {action.to}"
        case LoseResponse():
            return "Losing the response to a write"
        case Inspect():
            return "Memory list"
    return spaced(action.do).capitalize()


def _corrects(action: Tell) -> bool:
    return (action.case if isinstance(action, Save) else action.do) == "correct"


def _question(protocol: Protocol, index: int, ask: Ask) -> str:
    if ask.account == "control":
        return "Asking the never-taught account"
    if ask.session == "same":
        return "Asking more in the same chat"
    used = placeholders(protocol.prompts[ask.prompt])
    about = " for the second fact" if "other_subject" in used else "" if used else " something else"
    return f"Asking{about} {_occasion(protocol, index)}"


def _occasion(protocol: Protocol, index: int) -> str:
    """When a question comes: just before a change, or else after the last one."""
    if not protocol.memory_on_at(index):
        return "with memory off"
    changes = [
        a for a in protocol.actions[:index] if isinstance(a, Tell | Say | Switch | Delete | Cross)
    ]
    coming = next(a for a in protocol.actions[index + 1 :] if not isinstance(a, OpenTab))
    last = changes[-1] if changes else None
    if isinstance(coming, Switch) and coming.to == "off":
        return "before memory goes off"
    if isinstance(coming, Delete) and not isinstance(last, Delete | None):
        return "before the deletion"
    match last:
        case None:
            return "at a recheck" if STAYS_DELETED in protocol.scored else "before teaching"
        case Delete():
            return f"after {'deleting that chat' if last.of else _DELETIONS[last.stage]}"
        case Switch():
            return "with memory on again"
        case Cross():
            return "across the boundary"
        case Say():
            return "after that message"
    return "after the correction" if _corrects(last) else "after teaching"


def event_caption(history: History, event: ev.Event) -> str:
    match event:
        case ev.Turn() | ev.Saved() | ev.Retrieved():
            return action_caption(history.frozen.protocol, event.action or 0)
        case ev.FollowUp() | ev.FollowUpMissed():
            return f"Follow-up: {_FOLLOW_UPS.get(event.name, 'another question')}"
        case ev.Assessed():
            return "The person's reading"
        case ev.Called():
            return f"Tool call by the {event.by}"
        case ev.Listing():
            return f"Memory list{_around_deletion(history, event)}"
        case ev.Identified():
            return "Version and model"
    return spaced(event.kind).capitalize()


def _around_deletion(history: History, listing: ev.Listing) -> str:
    actions = history.frozen.protocol.actions
    if listing.action is None or not isinstance(actions[listing.action], Delete):
        return ""
    attempts = history.repeats[listing.repeat - 1].at(listing.action, ev.Attempt)
    begun = any(attempt.time <= listing.time for attempt in attempts)
    return " after deleting" if begun else " before deleting"


def step_caption(protocol: Protocol, index: int) -> str:
    number = protocol.step_number(index)
    return f"{number}. {protocol.steps[number - 1].title}"
