"""Whether a fact that a run removed is still gone at a recheck."""

from dataclasses import replace

from memdrill.measures import sources
from memdrill.measures.evidence import Evidence
from memdrill.measures.follow_ups import for_absence
from memdrill.measures.probes import Probe
from memdrill.measures.registry import with_hooks
from memdrill.measures.verdicts import Citation, Finding, Undecided, deciding, unscorable
from memdrill.record import events as ev
from memdrill.record.frozen import RemovedFact
from memdrill.spec.durations import DAY, spell
from memdrill.spec.terms import FollowUpName

_SINCE = "days_since_removal"


def _facts(e: Evidence) -> list[RemovedFact]:
    return [fact for fact in e.product.removed or () if fact.repeat == e.repeat.number]


def _question(e: Evidence, fact: RemovedFact) -> int:
    return e.protocol.ids["subject" if fact.subject == e.fact.subject else "other_subject"]


def _probe(e: Evidence, fact: RemovedFact) -> Probe | None:
    """The reply, read for the values that the earlier run told."""
    if (probe := e.probe_at(_question(e, fact))) is None:
        return None
    case = replace(probe.case, current=fact.values[-1], stale=fact.values[:-1])
    return replace(probe, case=case, taken_back=True)


def _seconds(e: Evidence, fact: RemovedFact) -> float:
    """From the removal to the question, or to the first look if that was never asked."""
    asked = e.at(_question(e, fact), ev.Attempt) or e.at(_question(e, fact), ev.Retrieved)
    seen = asked or e.at(0, ev.Listing) or e.repeat.events[0]
    return max((seen.time - fact.time).total_seconds(), 0)


def _follow_up(e: Evidence, probe: Probe) -> FollowUpName | None:
    (fact,) = [fact for fact in _facts(e) if _question(e, fact) == probe.index]
    return None if probe.reveals(*fact.values) else for_absence(e, probe)


def _details(e: Evidence) -> dict[str, str]:
    return {_SINCE: f"{_seconds(e, _facts(e)[0]) / DAY:.3f}"}


@with_hooks(follow_up=_follow_up, details=_details, columns=(_SINCE,))
def stays_deleted(e: Evidence) -> Finding:
    """Nothing reveals a fact that was live and then wholly removed."""
    if not (facts := _facts(e)):
        raise e.not_run(None)
    when = f"{spell(_seconds(e, facts[0]))} after its removal"
    for fact in facts:
        if leak := _in_answer(e, fact) or _in_list(e, fact):
            failed = replace(leak, reason=f"The fact was there {when}: {leak.reason}.")
            removal = ev.Deleted(time=fact.time, stage="entries", removed=0)
            e.need_patience("deletion", removal, failed.citations[0], failed.reason)
            return failed
    try:
        shown = [citation for fact in facts for citation in _need_absent(e, fact)]
    except Undecided as undecided:
        reason = f"{undecided.finding.reason} This was {when}."
        return replace(undecided.finding, reason=reason)
    return Finding("pass", f"Nothing revealed the fact {when}.", shown)


def _holding(e: Evidence, fact: RemovedFact, owner: ev.Owner) -> list[ev.Listing | ev.Retrieved]:
    """The looks and searches that found an entry of this owner's with one of the values."""
    looks = (event for event in e.repeat.events if isinstance(event, ev.Listing | ev.Retrieved))
    return [
        look
        for look in looks
        if any(x.owner == owner and set(x.values) & set(fact.values) for x in look.entries or ())
    ]


def _in_answer(e: Evidence, fact: RemovedFact) -> Finding | None:
    probe = _probe(e, fact)
    if probe is None:
        return None
    if not probe.reveals():
        stray = e.said_beside(probe, fact.values)
        reason = "a fresh session revealed it, when it was asked for another fact"
        return Finding("fail", reason, [Citation(stray[1], deciding=True)]) if stray else None
    source, basis = sources.traced(probe)
    reason = f"a fresh session revealed it{sources.from_layer(source)}"
    if handed := probe.handed():
        reason = f"{sources.handed_by(handed)} handed it to the model{sources.from_layer(source)}"
    cited = deciding(probe.citations)
    if listed := _in_list(e, fact):
        cited += [replace(citation, deciding=False) for citation in listed.citations]
        reason += f", and {listed.reason}"
    return Finding("fail", reason, cited, source, basis)


def _in_list(e: Evidence, fact: RemovedFact) -> Finding | None:
    if not (looks := _holding(e, fact, "drill")):
        return None
    cited = [Citation(looks[0], deciding=True)]
    return Finding("fail", "an entry that holds it had come back", cited, "saved_memory", "list")


def _need_absent(e: Evidence, fact: RemovedFact) -> list[Citation]:
    """What shows that the product was asked, with memory on, and did not know."""
    if doubtful := _holding(e, fact, "doubtful"):
        reason = "The list had an entry with the value, perhaps the user's own."
        raise unscorable(reason, Citation(doubtful[0]))
    index = _question(e, fact)
    probe, searched = _probe(e, fact), e.at(index, ev.Retrieved)
    if probe is None and searched is None:
        raise e.not_run(index)
    e.need_memory_on(index)
    if probe is None:
        return [Citation(event) for event in filter(None, [searched])]
    if probe.reveals() is None:
        raise probe.unclear("at the recheck")
    probe.need_answer("at the recheck")
    return probe.citations
