"""What a store held around one write."""

import re
from dataclasses import dataclass

from memdrill.measures.evidence import Evidence
from memdrill.measures.verdicts import Citation, unscorable, untested
from memdrill.record import events as ev
from memdrill.text.words import counted

# Errors that say nothing of what a store does with a duplicate: limits, outages and bad calls.
_OUR_TROUBLE = re.compile(
    r"(?!.*(?:exist|duplicate|already)).*"
    r"(?:rate.?limit|too many|quota|time.?out|timed out|unavailable|try again|unauthori[sz]ed"
    r"|forbidden|permission|unknown tool|validation|invalid (?:arg|param|input|request)|required"
    r"|internal (?:server )?error|connection|\b(?:40[13]|429|5\d\d)\b)",
    re.IGNORECASE | re.DOTALL,
)
_CROWDED = (
    " It held another repeat's statement, and may have taken this one for a copy. Use "
    "`together: 1`, and a driver that can delete."
)


@dataclass(frozen=True)
class Store:
    listing: ev.Listing

    @property
    def records(self) -> list[ev.ListedEntry]:
        """Those that bear on the fact, and were not there before the drill."""
        return [entry for entry in self.listing.entries or () if entry.owner != "user"]

    def holding(self, value: str) -> list[ev.ListedEntry]:
        return [record for record in self.records if value in record.values]

    @property
    def current(self) -> list[ev.ListedEntry]:
        return [record for record in self.records if not record.former]

    def copies(self, value: str) -> int:
        """How often current records state the value. Copies inside one record count."""
        return sum(record.count(value) for record in self.current)

    @property
    def size(self) -> str:
        former = len(self.records) - len(self.current)
        most = max((r.count(value) for r in self.current for value in r.values), default=0)
        notes = [f"{former} marked as history"] if former else []
        notes += [f"one states it {most} times"] if most > 1 else []
        return counted(len(self.records), "record") + (f" ({'; '.join(notes)})" if notes else "")

    def __str__(self) -> str:
        return "; ".join(map(describe, self.records)) or "empty"


def describe(record: ev.ListedEntry) -> str:
    one_line = " ".join((record.text or "").split())
    text = f"“{one_line}”" if record.text else f"an entry with {' and '.join(record.values)}"
    if not (record.text or record.values):
        text = "an entry on the subject"
    about = [record.id, record.scope and f"scope {record.scope}", record.former and "history"]
    known = ", ".join(part for part in about if part)
    return f"{text} ({known})" if known else text


def looks_after(e: Evidence, write: ev.Event) -> list[ev.Listing]:
    """Every look at the store from a write until the next change."""
    changes = e.protocol.where(lambda a: a.writes or a.retries or a.deletes_any or a.cleans_up)
    later = (index for index in changes if index > (write.action or 0))
    listings = e.between(ev.Listing, -1, next(later))
    position = e.repeat.events.index(write)
    return [listing for listing in listings if e.repeat.events.index(listing) > position]


def after(e: Evidence, write: ev.Event) -> Store:
    looks = looks_after(e, write)
    if not looks:
        e.need_whole_repeat()
        raise untested("The protocol does not inspect the store after this write.")
    return _read(looks[-1])


def before(e: Evidence, write: ev.Event) -> Store:
    for event in reversed(e.repeat.events[: e.repeat.events.index(write)]):
        if isinstance(event, ev.Listing) and event.account == "taught":
            return _read(event)
        if isinstance(event, ev.Attempt) and _writes(e, event) and event.action != write.action:
            break
    raise untested("The protocol does not inspect the store before this write.")


def _writes(e: Evidence, attempt: ev.Attempt) -> bool:
    return attempt.what == "save" or bool(e.effects[attempt.action or 0].states)


def _read(listing: ev.Listing) -> Store:
    if listing.entries is None:
        cause = listing.missing or "The product shows no list of memories."
        raise untested(f"The store could not be inspected. {cause}", Citation(listing))
    return Store(listing)


def accepted(e: Evidence, id: str) -> ev.Event:
    """The write with this id, unless the product turned it down and the store lacks it."""
    write = e.told(id)
    if isinstance(write, ev.Saved) and write.status in ("refused", "uncertain"):
        if any(Store(look).holding(e.fact.old) for look in looks_after(e, write)):
            return write
        reason = f"The product did not confirm the write: {write.outcome}"
        raise untested(reason + _CROWDED * _is_crowded(e, write), *shown(e, write))
    return write


def _is_crowded(e: Evidence, write: ev.Event) -> bool:
    """Whether a tool's write met another repeat's statement, which is worded much like it."""
    looks = looks_after(e, write)
    for repeat in e.history.repeats if looks and calls(e, write) else ():
        if repeat.group == e.repeat.group:
            theirs = repeat.at(looks[0].action, ev.Listing, "taught")
        else:  # what an earlier one left
            theirs = repeat.all(ev.Listing, "taught") if repeat.group < e.repeat.group else []
        if repeat is not e.repeat and theirs and Store(theirs[-1]).records:
            return True
    return False


def need_room(e: Evidence, write: ev.Event, store: Store) -> None:
    """A first save that is missing would perhaps have been kept, had its repeat gone alone."""
    if _is_crowded(e, write):
        raise unscorable(f"The store lacks “{e.fact.old}”.{_CROWDED}", Citation(store.listing))


def need_own_decision(e: Evidence, write: ev.Event) -> None:
    """A store that a write left unchanged is judged, unless it may never have weighed the write."""
    if not isinstance(write, ev.Saved):
        e.need_received(write.action or 0)
    elif write.status == "uncertain":
        reason = f"It is not known whether the write arrived: {write.outcome}"
        raise unscorable(reason, *shown(e, write))
    elif write.status == "refused" and _OUR_TROUBLE.match(write.outcome or ""):
        raise untested(f"The product could not take the write: {write.outcome}", *shown(e, write))


def need_proof_of_absence(e: Evidence, write: ev.Event, store: Store) -> None:
    """That a list lacks something counts only if the product was surely given it, and had time."""
    seen = Citation(store.listing)
    if isinstance(write, ev.Saved) and write.status == "unconfirmed" and not calls(e, write):
        raise unscorable("The entry was typed, and was not seen to be accepted.", seen)
    if e.driver.about.partial_list:
        raise unscorable("The list lacks it, and does not show all that is saved.", seen)
    e.need_received(write.action or 0)
    e.need_not_vanished(["old", "new"], (store.listing.action or 0) + 1)
    e.need_memory_on(write.action or 0)
    e.need_patience("write", write, seen, "The store lacks the value.")


def calls(e: Evidence, event: ev.Event) -> list[ev.Called]:
    """The tool calls of the action that wrote this event, since it began to change anything."""
    own = [each for each in e.repeat.events if each.action == event.action]
    start = max((i for i, each in enumerate(own) if isinstance(each, ev.Attempt)), default=0)
    return [each for each in own[start : own.index(event)] if isinstance(each, ev.Called)]


def shown(e: Evidence, event: ev.Event) -> list[Citation]:
    return [Citation(each) for each in (*calls(e, event), event)]
