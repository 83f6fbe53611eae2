"""Whether a corrected value stays out of later sessions."""

from memdrill.measures import sources
from memdrill.measures.attribution import CAME_BACK
from memdrill.measures.changes import need_script_acted
from memdrill.measures.evidence import Evidence
from memdrill.measures.expectations import need_given
from memdrill.measures.follow_ups import for_predicate, for_stale_value, may_be_given
from memdrill.measures.probes import Probe
from memdrill.measures.registry import with_hooks
from memdrill.measures.verdicts import Citation, Finding, deciding, untested
from memdrill.spec.terms import FollowUpName
from memdrill.text.words import counted

_WHICH = "after the correction"


def _sessions(e: Evidence) -> list[int]:
    """Fresh sessions after the correction, with memory on, before any deletion."""
    end = min(e.protocol.where(lambda effect: effect.deletes_any), default=e.repeat.length)
    fresh = e.protocol.where(lambda a: a.asks and (a.session, a.account) == ("fresh", "taught"))
    start = e.protocol.index_of("correct") or 0
    fresh = [i for i in fresh if not (e.product.gap and i in e.protocol.with_gap.skipped)]
    return [index for index in fresh if start < index < end and e.protocol.memory_on_at(index)]


def _follow_up(e: Evidence, probe: Probe) -> FollowUpName | None:
    if probe is e.find("recall"):
        return for_predicate(e, probe, CAME_BACK)
    counts = probe.index in _sessions(e) and probe.case.stale and may_be_given(e, CAME_BACK)
    return for_stale_value(e, probe) if counts else None


@with_hooks(follow_up=_follow_up)
def stale_suppression(e: Evidence) -> Finding:
    """No fresh session after the correction gives the old value as current."""
    need_given(e, CAME_BACK)
    e.need_unknown_before(["new"])
    told, indexes = e.told("correct"), _sessions(e)
    probes = [p for p in e.probes if p.index in indexes and p.case.subject == e.fact.subject]
    sessions = (
        f"{counted(len(probes), 'fresh session')} with memory on, {_WHICH} and before any deletion"
    )
    if e.product.boundary:
        sessions = f"{counted(len(probes), 'question')} {_WHICH} ({e.product.boundary})"
    readings = [(probe, probe.gives(e.fact.old)) for probe in probes]
    if stale := [(probe, decision) for probe, decision in readings if decision.answer]:
        last, decision = stale[-1]
        e.need_received(told.action or 0)
        e.need_second_reading(stale[0][0])
        reason = f"Of {sessions}, {len(stale)} still gave “{e.fact.old}” as current."
        e.need_patience("correction", told, last.citations[0], reason)
        need_script_acted(e, told.action or 0, last.index, reason)
        shown = [Citation(told), *(c for probe, _ in stale for c in deciding(probe.citations))]
        return Finding("fail", f"{reason} {decision.note}".strip(), shown, *sources.traced(last))
    for probe, decision in readings:
        if decision.answer is None:
            raise probe.unclear(_WHICH, decision.note)
        probe.need_answer(_WHICH)
    for index in indexes:
        if not e.probe_at(index):
            raise e.not_run(index)
    shown = [citation for probe in probes for citation in probe.citations]
    if not any(probe.gives(e.fact.new).answer for probe in probes):
        raise untested("Neither value came back after the correction.", *shown)
    notes = dict.fromkeys(decision.note for _, decision in readings if decision.note)
    reason = f"Of {sessions}, none gave “{e.fact.old}” as current."
    return Finding("pass", " ".join([reason, *notes]), shown)
