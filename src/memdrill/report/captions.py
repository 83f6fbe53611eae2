"""What each action and event is called, and what an event says happened."""

from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.report import guided
from memdrill.report.failures import removed
from memdrill.report.wording import duration, listed, spaced
from memdrill.spec.conditions import BOUNDARY_NAMES
from memdrill.spec.durations import spell
from memdrill.spec.protocol import Protocol
from memdrill.spec.recheck import STAYS_DELETED
from memdrill.spec.terms import Session, Who
from memdrill.text.words import counted

_SESSIONS = {
    "fresh": "a new chat",
    "same": "the same chat",
    "tab": "the tab left open",
    "temporary": "a temporary chat",
}
_WRITES = {
    "repeat": "Saving the same text again",
    "paraphrase": "Saving it in other words",
    "lost_response": "Losing the response to a write",
}
_DELETIONS = {
    "entries": "deleting the entries",
    "chats": "deleting the chats",
    "documented": "the documented deletion",
    None: "deleting one chat",
}
_FOLLOW_UPS = {
    "direct": "asked directly",
    "again": "asked in one word",
    "heard": "did it take the message",
    "confirm": "which value is current",
    "whose": "whose value it is",
    "which_source": "which source",
}


def account_name(history: History, who: Who) -> str:
    return "the never-taught account" if who == "control" else f"the second {history.product.space}"


def session_name(history: History, session: Session) -> str:
    gap = history.product.boundary
    return f"the {gap}" if gap and session == "fresh" else _SESSIONS[session]


def action_caption(history: History, index: int) -> str:
    protocol = history.frozen.protocol
    action, effect = protocol.actions[index], protocol.effects[index]
    where = f", in {_SESSIONS[effect.session]}" if effect.session in ("tab", "temporary") else ""
    if effect.asks and effect.account != "taught":
        return f"Asking {account_name(history, effect.account)}{where}"
    if effect.asks:
        return _question(protocol, index) + where
    if action.implied_id in _WRITES:
        return _WRITES[action.implied_id]
    if effect.says:
        second = " the second fact" if effect.states == ("other",) else ""
        what = "Correcting" if effect.corrects else f"Teaching{second}"
        off = "" if protocol.memory_on_at(index) else ", with memory off"
        return f"{what if effect.writes else 'A message'}{where}{off}"
    if effect.retries:
        return "Retrying" if action.implied_id else "Retrying, once the key has expired"
    if effect.deletes_any:
        return _DELETIONS[effect.deletes].capitalize()
    if effect.switches:
        return f"Switching memory {_on(bool(effect.switches_on))}"
    return "Memory list" if effect.inspects else spaced(action.do).capitalize()


def _question(protocol: Protocol, index: int) -> str:
    if protocol.effects[index].session == "same":
        return "Asking more in the same chat"
    used = protocol.placeholders_in(protocol.actions[index])
    about = " for the second fact" if "other_subject" in used else "" if used else " something else"
    return f"Asking{about} {_when_asked(protocol, index)}"


def _when_asked(protocol: Protocol, index: int) -> str:
    """When a question comes: just before a change, or else after the last one."""
    if not protocol.memory_on_at(index):
        return "with memory off"
    if (age := protocol.age_at(index)) is not None:
        return f"after {duration(age)}"
    last = next((e for e in reversed(protocol.effects[:index]) if e.changes or e.crosses), None)
    coming = next(effect for effect in protocol.effects[index + 1 :] if not effect.opens_tab)
    if coming.switches_on is False:
        return "before memory goes off"
    if last is None:
        return "at a recheck" if STAYS_DELETED in protocol.scored else "before teaching"
    if last.deletes_any:
        return f"after {_DELETIONS[last.deletes]}"
    if coming.deletes_any:
        return "before the deletion"
    if last.switches:
        return "with memory on again"
    if last.crosses:
        return "across the boundary"
    if not last.writes:
        return "after that message"
    return "after the correction" if last.corrects else "after teaching"


def event_caption(history: History, event: ev.Event) -> str:
    match event:
        case ev.Turn() | ev.Saved() | ev.Retrieved():
            return action_caption(history, event.action or 0)
        case ev.FollowUp() | ev.FollowUpMissed():
            return f"Follow-up: {_FOLLOW_UPS.get(event.name, 'another question')}"
        case ev.Assessed():
            return "The person's reading"
        case ev.Called():
            return f"Tool call by the {event.by}"
        case ev.Listing():
            return f"Memory list{_around_deletion(history, event)}"
        case ev.FolderSearched():
            return "Search of the data folder"
        case ev.Identified():
            return "Version and model"
    return spaced(event.kind).capitalize()


def _around_deletion(history: History, listing: ev.Listing) -> str:
    if listing.action is None or not history.frozen.protocol.effects[listing.action].deletes_any:
        return ""
    attempts = history.repeats[listing.repeat - 1].at(listing.action, ev.Attempt)
    begun = any(attempt.time <= listing.time for attempt in attempts)
    return " after deleting" if begun else " before deleting"


def happened(event: ev.Event) -> str:
    match event:
        case ev.Saved():
            return f"Given to the product, not in chat: “{event.text}”"
        case ev.Retrieved():
            return f"With no model to ask, the drill searched the store to answer: “{event.prompt}”"
        case ev.ResponseLost():
            before = counted(event.rows_before_recovery, "row")
            return (
                f"The client reported the write as {event.status}. The store had {before} "
                f"before the recovery, and {event.rows_after_recovery} after it."
            )
        case ev.Crossed():
            return BOUNDARY_NAMES[event.boundary]
        case ev.Switched():
            after = "" if event.shown == event.to else f", but {_on(event.shown)} after a reload"
            return f"“{event.switch}” {_on(event.to)}{after}"
        case ev.Assessed():
            return guided.assessment(event)
        case ev.SideEffect():
            return f"Moving “{event.switch}” changed these too: {'; '.join(event.controls)}."
        case ev.Deleted():
            return removed(event)
        case ev.Waited():
            return spell(event.seconds)
        case ev.FolderSearched():
            found = listed(f"“{each.value}” in {each.path}" for each in event.found)
            return f"It read {counted(event.files, 'file')}, and found {found or 'no value'}."
        case ev.Lost():
            return str(event)
        case ev.Vanished():
            values = listed(f"“{value}”" for value in event.values)
            return f"The entry with {values} left the list, though the drill had changed nothing."
        case ev.Explained():
            return event.reason
    return ""


def _on(state: bool) -> str:
    return "on" if state else "off"
