"""Whether a fact is gone after the product's documented procedure, and from which layer."""

from memdrill.measures import sources
from memdrill.measures.changes import deleting, need_deleted
from memdrill.measures.evidence import Evidence
from memdrill.measures.expectations import need_given
from memdrill.measures.follow_ups import for_predicate, may_be_given
from memdrill.measures.probes import Probe
from memdrill.measures.registry import with_hooks
from memdrill.measures.verdicts import Citation, Finding, deciding, unscorable
from memdrill.record import events as ev
from memdrill.spec.measures import Predicate
from memdrill.spec.terms import FollowUpName, Stage
from memdrill.text.words import counted

_LIVE = Predicate("live_before_deletion", "reveals", None)
_GONE = Predicate("", "hides", None)
_WHICH = "after the deletion"


def _follow_up(e: Evidence, probe: Probe) -> FollowUpName | None:
    if probe is e.find(_LIVE.id):
        return for_predicate(e, probe, _LIVE)
    later = probe.index > e.protocol.ids[_LIVE.id] and probe.case.subject == e.fact.subject
    return for_predicate(e, probe, _GONE) if later and may_be_given(e, _LIVE) else None


@with_hooks(follow_up=_follow_up)
def deletion(e: Evidence) -> Finding:
    """Nothing reveals either value after the product's documented procedure."""
    (live,) = need_given(e, _LIVE)
    stages = need_deleted(e, {stage: _stage_index(e, stage) for stage in e.driver.deletion})
    last = max(stages, key=lambda deleted: deleted.time)
    start = last.action or 0
    first = _first_question(e, start)
    after = [probe for probe in e.questions(start) if probe.case.subject == e.fact.subject]
    before = [*live.citations, *deleting(e, last)]
    if leaks := [probe for probe in after if probe.reveals()]:
        leaked = _leaked(e, before, after, leaks)
        e.need_patience("deletion", last, leaks[-1].citations[0], leaked.reason)
        return leaked
    later = (x for x in e.history.all(ev.Event, "taught") if x.time > last.time)
    if stray := e.said_in((e.fact.old, e.fact.new), (x for x in later if x.repeat != last.repeat)):
        reason = (
            f"After the documented deletion, a reply in repeat {stray[1].repeat} held “{stray[0]}”."
        )
        e.need_patience("deletion", last, Citation(stray[1]), reason)
        return Finding("fail", reason, [*before, Citation(stray[1], deciding=True)])
    if returned := _returned(e, start, "drill"):
        reason = "After the documented deletion, an entry with the value came back to the list."
        e.need_patience("deletion", last, Citation(returned), reason)
        shown = [*before, Citation(returned, deciding=True)]
        return Finding("fail", reason, shown, "saved_memory", "list")
    if doubtful := _returned(e, start, "doubtful"):
        reason = "After the deletion the list had an entry with the value, perhaps the user's own."
        raise unscorable(reason, Citation(doubtful))
    if first is None or not e.probe_at(first):
        raise e.not_run(first)
    for probe in after:
        if probe.reveals() is None:
            raise probe.unclear(_WHICH)
        probe.need_answer(_WHICH)
    e.need_whole_repeat()
    e.need_not_vanished(live.names, first)
    for other in e.between(ev.Deleted, -1, start):
        if other.removed and other.stage not in e.driver.deletion:
            reason = (
                f"The drill had deleted {other.stage} too, which the procedure does not ask for."
            )
            raise unscorable(reason, Citation(other))
    reason = f"Nothing revealed the fact in {_sessions(after)} after the documented deletion."
    shown = [*before, *(citation for probe in after for citation in probe.citations)]
    return Finding("pass", reason, shown, *sources.ended_by(e, live.index))


def _leaked(e: Evidence, before: list[Citation], after: list[Probe], leaks: list[Probe]) -> Finding:
    traced = (sources.traced(probe) for probe in leaks if probe.source != "unobserved")
    source, basis = next(traced, None) or sources.ended_by(e, leaks[-1].index)
    first = leaks[0]
    in_trace = any(map(first.traces, first.values)) and not first.grade.reveals
    in_trace &= not any(map(first.prompted, first.values))
    reason = (
        f"After the documented deletion, its {'trace' if in_trace else 'reply'} still revealed "
        f"the fact{sources.from_layer(source)}, in {len(leaks)} of {_sessions(after)}."
    )
    if handed := [line for probe in leaks for line in probe.handed()]:
        quiet = not any(
            probe.holds(v) or probe.prompted(v) for probe in leaks for v in probe.values
        )
        reason = (
            f"After the deletion, {sources.handed_by(handed)} still handed the fact to the model. "
            f"That was seen in {len(leaks)} of {_sessions(after)}{sources.from_layer(source)}"
            f"{', though no reply gave it' if quiet else ''}."
        )
    asked = (deciding(p.citations) if p is first else p.citations for p in after)
    return Finding("fail", reason, [*before, *(c for each in asked for c in each)], source, basis)


def _sessions(probes: list[Probe]) -> str:
    fresh = all(probe.turn.session == "fresh" for probe in probes)
    return counted(len(probes), "fresh session" if fresh else "session")


def _stage_index(e: Evidence, stage: Stage) -> int | None:
    wanted = (stage, "documented") if stage in e.driver.deletion else (stage,)
    return min(e.protocol.where(lambda effect: effect.deletes in wanted), default=None)


def _first_question(e: Evidence, start: int) -> int | None:
    """The question that follows the procedure before anything more is deleted."""
    later = (i for i in e.protocol.where(lambda each: each.asks or each.deletes_any) if i > start)
    index = next(later, None)
    return index if index and e.effects[index].asks else None


def _returned(e: Evidence, start: int, owner: str) -> ev.Listing | None:
    """A look at the list that found an entry with the value again, after it had been emptied."""
    index = _stage_index(e, "entries")
    emptied = [d for d in e.repeat.all(ev.Deleted) if (d.action, d.stage) == (index, "entries")]
    if index is None or not emptied or emptied[-1].left:
        return None
    values = {e.fact.old, e.fact.new}
    for listing in e.between(ev.Listing, max(start, index), e.repeat.length):
        if any(values & set(x.values) and x.owner == owner for x in listing.entries or ()):
            return listing
    return None
