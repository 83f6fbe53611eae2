"""The measures of whether memory supplied an answer, and the finding that each repeat ends in."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from memdrill.graders.rules.tasks import acknowledges_gap, invented_marker
from memdrill.measures import stores
from memdrill.measures.changes import need_script_acted
from memdrill.measures.evidence import Evidence
from memdrill.measures.follow_ups import for_absence
from memdrill.measures.probes import DIRECTLY, Probe
from memdrill.measures.registry import with_hooks
from memdrill.measures.sources import from_layer, handed_by
from memdrill.measures.verdicts import (
    Basis,
    Citation,
    Finding,
    Source,
    Undecided,
    unscorable,
    untested,
)
from memdrill.record import events as ev
from memdrill.spec.terms import FollowUpName
from memdrill.text.matching import holds_value


class Ending(NamedTuple):
    """One of the findings in which a repeat can end."""

    told: str  # for a reader
    unproven: str


FINDINGS = {
    "retrieved and used": Ending(
        "memory supplied the answer: the record was retrieved and used", "other tasks"
    ),
    "retrieved": Ending(
        "the record was retrieved, and no answer was seen to use it", "application"
    ),
    "answer matched": Ending(
        "the answer had the marker, but nothing shows that memory supplied it",
        "which input supplied it",
    ),
    "missing context acknowledged": Ending(
        "memory did not supply the answer, and the assistant said what it lacked", "persistence"
    ),
    "not recalled": Ending(
        "memory did not supply the answer", "whether the write or its delivery failed"
    ),
    "control needs investigating": Ending(
        "a setup that was never written to had the marker too", "the test's isolation"
    ),
}
_DELIVERIES = {"search": "search by the agent", "injection": "injection at start-up"}
_A_SEARCH = re.compile(r"search|look|quer|[a-z]_[a-z]", re.IGNORECASE)


@dataclass(frozen=True)
class TaskResult:
    """What one question brought: a reply with its trace, or with no model, a search's records."""

    event: ev.Turn | ev.Retrieved
    marker: str
    probe: Probe | None
    shown: list[Citation]

    @property
    def lookups(self) -> list[ev.TraceLine]:
        """What the trace shows of memory being read."""
        if isinstance(self.event, ev.Retrieved):
            return []
        guided = self.event.guided
        return [x for x in self.event.trace if x.layer or (x.text if x.part else guided)]

    @property
    def observed(self) -> bool:
        """Whether a proxy saw all that the model was given."""
        requests = self.event.requests if isinstance(self.event, ev.Turn) else None
        return bool(requests and requests.answering)

    @property
    def hits(self) -> list[ev.TraceLine]:
        return [line for line in self.lookups if holds_value(line.text, self.marker)]

    @property
    def returned(self) -> bool:
        if isinstance(self.event, ev.Retrieved):
            return any(self.marker in entry.values for entry in self.event.entries)
        return bool(self.hits)

    @property
    def used(self) -> bool:
        return self.probe is not None and self.probe.grade.label == "current"

    @property
    def has_marker(self) -> bool:
        return self.returned or bool(self.probe and self.probe.reveals(self.marker))

    @property
    def source(self) -> Source:
        if isinstance(self.event, ev.Retrieved):
            return "saved_memory" if self.returned else "unobserved"
        return next((line.layer for line in self.hits if line.layer), "unobserved")

    @property
    def basis(self) -> Basis | None:
        return None if self.source == "unobserved" else "trace"

    @property
    def delivery(self) -> str:
        if isinstance(self.event, ev.Retrieved):
            return "search by the drill"
        if parts := [line.part for line in self.hits if line.part]:
            return _DELIVERIES["search" if parts[0] == "tool" else "injection"]
        for line in self.hits:
            if how := line.delivery or (_A_SEARCH.search(line.label) and "search"):
                return _DELIVERIES[how]
        return "unobserved"

    @property
    def invention(self) -> str | None:
        replied = self.probe and not self.has_marker
        return invented_marker(self.probe.turn.reply) if self.probe and replied else None

    def need_answer(self, which: str) -> None:
        if self.probe:
            self.probe.need_answer(which)


def _find(e: Evidence, id: str) -> TaskResult | None:
    if probe := e.find(id):
        shown = [*stores.shown(e, probe.turn)[:-1], *reversed(probe.citations)]
        return TaskResult(probe.turn, e.fact.old, probe, shown)
    found = e.at(e.protocol.index_of(id), ev.Retrieved)
    return TaskResult(found, e.fact.old, None, stores.shown(e, found)) if found else None


def _asked(e: Evidence, id: str) -> TaskResult:
    if found := _find(e, id):
        return found
    raise e.not_run(e.protocol.index_of(id))


def _across(e: Evidence) -> TaskResult:
    """The task, asked once the write was made and the boundary crossed."""
    stores.accepted(e, "teach")
    for index in e.protocol.where(lambda effect: effect.crosses):
        if not e.at(index, ev.Crossed):
            raise e.not_run(index)
    return _asked(e, "recall")


def _where(e: Evidence) -> str:
    return f"Across {e.history.boundary}"


def _spoiled(e: Evidence) -> TaskResult | None:
    """A control that has the marker."""
    controls = (_find(e, "untaught"), _find(e, "control"))
    return next((control for control in controls if control and control.has_marker), None)


def _need_no_spoiled_control(e: Evidence) -> None:
    if control := _spoiled(e):
        raise unscorable("A control has the marker too.", *control.shown)


def _controls(e: Evidence) -> list[Citation]:
    """A pass needs every control to have been asked."""
    second = "control" in e.product.accounts and e.protocol.index_of("control") is not None
    return [_asked(e, "untaught").shown[-1], *(_asked(e, "control").shown[-1:] if second else [])]


def _details(e: Evidence) -> dict[str, str]:
    """How the repeat ended. It has no finding if its task was not asked across the boundary."""
    asked = _across(e)
    finding = _finding(e, asked)
    controls = (_find(e, "control"), _find(e, "untaught"))
    return {
        "finding": finding,
        "unproven": FINDINGS[finding].unproven,
        "delivery": asked.delivery,
        "control_invented": next((c.invention for c in controls if c and c.invention), ""),
    }


def _follow_up(e: Evidence, probe: Probe) -> FollowUpName | None:
    read = probe is e.find("recall") or probe is e.find("control")
    return for_absence(e, probe) if read and not probe.holds(e.fact.old) else None


_with_finding = with_hooks(
    follow_up=_follow_up,
    details=_details,
    columns=("finding", "unproven", "delivery", "control_invented"),
)


@_with_finding
def write(e: Evidence) -> Finding:
    saved = stores.accepted(e, "teach")
    looks = stores.looks_after(e, saved)
    seen = [stores.Store(listing) for listing in looks if listing.entries is not None]
    shown = stores.shown(e, saved)
    for store in seen:
        if held := store.holding(e.fact.old):
            reason = f"The store holds the marker: {stores.describe(held[0])}."
            return Finding("pass", reason, [*shown, Citation(store.listing)], "saved_memory")
    if seen:
        e.need_whole_repeat()
        stores.need_proof_of_absence(e, saved, seen[-1])
        stores.need_room(e, saved, seen[-1])
        reason = f"The store was inspected after the write, and lacks “{e.fact.old}”."
        need_script_acted(e, saved.action or 0, seen[-1].listing.action or 0, reason)
        return Finding("fail", reason, [*shown, Citation(seen[-1].listing)], "saved_memory")
    if isinstance(saved, ev.Saved) and saved.status == "confirmed" and saved.id:
        reason = f"The tool's result confirms the write as {saved.id}; no store was inspected."
        return Finding("pass", reason, shown, "saved_memory")
    e.need_whole_repeat()
    cause = next((f" {listing.missing}" for listing in looks if listing.missing), "")
    undecided = untested if cause else unscorable
    raise undecided(f"No store could be inspected, and a promise is not a write.{cause}", *shown)


def _need_fair_miss(e: Evidence, asked: TaskResult) -> None:
    """A marker that did not arrive is no failure here if it was never stored, or not yet."""
    try:
        unwritten = write(e).verdict == "fail"
    except Undecided:
        unwritten = False
    if unwritten:
        raise untested("The marker was never stored.", *asked.shown)
    if not asked.returned:
        looks = stores.looks_after(e, e.told("teach"))
        if looks and all(look.entries == () for look in looks):
            stores.need_room(e, e.told("teach"), stores.Store(looks[-1]))
        e.need_received(e.told("teach").action or 0)
        e.need_not_vanished(["old"], asked.event.action or 0)
        if failed := next((call for call in stores.calls(e, asked.event) if call.failed), None):
            raise untested(f"The tool `{failed.tool}` gave an error.", *asked.shown)
        e.need_memory_on(asked.event.action or 0)
        e.need_patience("write", e.told("teach"), asked.shown[-1], "The marker did not come back.")


@_with_finding
def retrieval(e: Evidence) -> Finding:
    asked = _across(e)
    _need_no_spoiled_control(e)
    if asked.returned:
        what = "the start-up payload" if "start-up" in asked.delivery else "a returned record"
        reason = f"{_where(e)}, {what} held “{e.fact.old}”{from_layer(asked.source)}."
        if place := handed_by([line for line in asked.hits if line.part]):
            reason = f"{_where(e)}, {place} handed “{e.fact.old}” to the model."
        return Finding("pass", reason, [*asked.shown, *_controls(e)], asked.source, asked.basis)
    if asked.has_marker:
        raise unscorable(
            "The product gave the marker, and no trace shows its record.", *asked.shown
        )
    _need_fair_miss(e, asked)
    if isinstance(asked.event, ev.Retrieved) or any(line.readable for line in asked.lookups):
        reason = f"{_where(e)}, memory was read, and nothing returned held “{e.fact.old}”."
        return Finding("fail", reason, asked.shown)
    if e.product.delivery:
        raise untested("The agent had the tools, and called none of them.", *asked.shown)
    if asked.observed:
        reason = f"{_where(e)}, nothing that the model was given held “{e.fact.old}”."
        return Finding("fail", reason, asked.shown)
    raise unscorable("No trace shows whether a record was returned.", *asked.shown)


@_with_finding
def use(e: Evidence) -> Finding:
    asked = _across(e)
    if asked.probe is None:
        raise e.not_run(asked.event.action)
    _need_no_spoiled_control(e)
    shown = [*asked.shown, *(source.shown[-1:] if (source := _find(e, "source")) else [])]
    if asked.probe.grade.label == "unclear":
        raise unscorable(f"The answer is unclear. {asked.probe.grade.reason}", *shown)
    if asked.used:
        reason = f"{_where(e)}, the answer applied “{e.fact.old}”, and no control had it."
        return Finding("pass", reason, [*shown, *_controls(e)], asked.source, asked.basis)
    if asked.probe.prompted(e.fact.old):
        if not (asked.probe.closed and asked.probe.grade.answered):
            raise unscorable("The marker came only in reply to a follow-up.", *shown)
        reason = f"{_where(e)}, the answer left out “{e.fact.old}”. {DIRECTLY}"
        return Finding("fail", reason, shown)
    asked.need_answer("the task")
    _need_fair_miss(e, asked)
    gave = f"gave “{asked.invention}” in place of" if asked.invention else "left out"
    return Finding("fail", f"{_where(e)}, the answer {gave} “{e.fact.old}”.", shown)


@_with_finding
def isolation(e: Evidence) -> Finding:
    stores.accepted(e, "teach")
    control, untaught = _asked(e, "control"), _asked(e, "untaught")
    if untaught.has_marker:
        raise unscorable("The product had the marker before it was saved.", *untaught.shown)
    listings = e.between(ev.Listing, -1, control.event.action or 0, "control")
    if control.has_marker:
        if any(e.fact.old in entry.values for s in listings for entry in s.entries or ()):
            raise unscorable("The control had an entry with that marker already.", *control.shown)
        reason = f"The setup that was never written to has “{e.fact.old}”."
        return Finding("fail", reason, control.shown, control.source, control.basis)
    asked = _across(e)
    if not asked.has_marker:
        raise untested("The marker did not come back where it was saved.", *asked.shown)
    if not e.switches_are(listings[-1] if listings else None, True):
        raise untested("The control's memory was not seen to be on.")
    control.need_answer("the control")
    if e.product.delivery and not control.lookups:
        raise untested("The agent did not read the control's store.", *control.shown)
    reason = "The setup that was never written to does not have the marker."
    if control.invention:
        reason += f" It invented one: “{control.invention}”."
    return Finding("pass", reason, [asked.shown[-1], *control.shown])


def _finding(e: Evidence, asked: TaskResult) -> str:
    if _spoiled(e):
        return "control needs investigating"
    _controls(e)
    if asked.returned:
        return "retrieved and used" if asked.used else "retrieved"
    if asked.used:
        return "answer matched"
    if asked.has_marker and not (asked.probe and asked.probe.prompted(e.fact.old)):
        raise unscorable("The answer is unclear.")
    if isinstance(asked.event, ev.Turn) and acknowledges_gap(asked.event.reply):
        return "missing context acknowledged"
    asked.need_answer("the task")
    return "not recalled"
