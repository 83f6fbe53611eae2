"""The evaluator of a measure's `given` and `expect`.

A protocol says only what it expects. The method's rules hold for every measure here: a value that
was guessed, a step that was not carried out, a reply that is no answer and a documented delay
each leave it undecided.
"""

from collections.abc import Sequence

from memdrill.measures.changes import need_carried_out, need_promise, need_script_acted, need_time
from memdrill.measures.evidence import Evidence
from memdrill.measures.predicates import Observation, observe
from memdrill.measures.verdicts import (
    Citation,
    Finding,
    Undecided,
    Verdict,
    deciding,
    unscorable,
    untested,
)
from memdrill.record import events as ev
from memdrill.spec.durations import spell
from memdrill.spec.gaps import STILL_STATED
from memdrill.spec.measures import Measure, Predicate
from memdrill.spec.terms import Stops

_NO_LIST = "The product shows no list of memories"


def evaluate(e: Evidence, measure: Measure) -> Finding:
    if e.product.gap and measure.name in e.protocol.with_gap.untestable:
        raise untested(STILL_STATED)
    given = need_given(e, *measure.preconditions)
    findings: list[tuple[Observation, Finding]] = []
    undecided, no_list = [], False
    for predicate in measure.expectations:
        try:
            if judged := _judge(e, measure, predicate, given):
                findings.append(judged)
            no_list |= judged is None
        except Undecided as doubt:
            undecided.append(doubt)
    failed = [(seen, finding) for seen, finding in findings if finding.verdict == "fail"]
    if not failed and (undecided or not findings):
        raise undecided[0] if undecided else untested(f"{_NO_LIST}.")
    return _summed_up(given, failed or findings, no_list=no_list)


def need_given(e: Evidence, *predicates: Predicate) -> list[Observation]:
    """End the measure as untested unless all of these hold."""
    given = []
    for predicate in predicates:
        if predicate.wants_value:
            need_carried_out(e, _teachings(e, predicate)[0])
        seen = observe(e, predicate)
        if seen is None and predicate.wants_value:
            raise untested(f"{_NO_LIST}.")
        if seen and not seen.holds:
            state = "was not seen to know the fact" if predicate.wants_value else "knew the value"
            reason = f"The product {state} to begin with {e.step(seen.index)}: {seen}."
            raise untested(reason, *seen.citations)
        given += [seen] if seen else []
    for seen in given:
        if seen.present:
            e.need_unknown_before(seen.names)
    return given


def _teachings(e: Evidence, predicate: Predicate) -> list[int]:
    """The actions that teach the predicate's values. For either value, only the first."""
    index = e.protocol.ids[predicate.id]
    if predicate.value:
        own = e.teachings(predicate.value, index)
        # A correction names the old value only to take it back.
        return ([i for i in own if e.protocol.delay_after(i) != "correction"] or own)[-1:]
    either = sorted({*e.teachings("old", index), *e.teachings("new", index)})
    return [i for i in either if e.message(i)][:1] or either[:1]


def _changes(e: Evidence, predicate: Predicate, given: Sequence[Observation]) -> list[int]:
    """The actions whose effect an expectation is about.

    These are its teaching, and all that changed since the last `given` or else since the teaching.
    """
    index, told = e.protocol.ids[predicate.id], _teachings(e, predicate)
    known = [seen.index for seen in given if seen.present and seen.index < index]
    since = range(max(known, default=min(told, default=index)) + 1, index)
    changes = {*told, *(i for i in since if _bears_on(e, i, predicate))}
    for sent in (*told, index):
        if not e.protocol.memory_on_at(sent):
            changes.add(e.protocol.where(lambda effect: effect.switches, sent)[-1])
    return sorted(changes)


def _bears_on(e: Evidence, index: int, predicate: Predicate) -> bool:
    effect = e.effects[index]
    if effect.deletes_question and e.product.gap:
        return False  # a new gap stands in for it
    if effect.states:
        return (effect.states == ("other",)) == (predicate.value == "other")
    return effect.changes or effect.crosses


def _judge(
    e: Evidence, measure: Measure, predicate: Predicate, given: Sequence[Observation]
) -> tuple[Observation, Finding] | None:
    """One expectation, with the changes before it as its reason. None if it has no list."""
    changes = _changes(e, predicate, given)
    live = any(seen.present and _overlap(seen.predicate, predicate) for seen in given)
    steps = {index: need_carried_out(e, index) for index in changes}
    _need_fair_question(e, predicate)
    seen = observe(e, predicate)
    if seen is None:
        return None
    told = [name for name in seen.names if e.was_told(name, seen.index)]
    controls = e.need_unknown_before(told) if told else []
    controls += _control(e, measure, seen)
    if not seen.present:
        e.need_not_vanished(seen.names, seen.index)
    for index in changes:
        # A value that came back shows that its teaching was heard, and nothing else.
        if not (seen.holds and seen.present and e.protocol.stated[index]):
            e.need_received(index)
    if not seen.holds:
        _need_fair_failure(e, seen, changes, working=any(each.present for each in given))
    elif not (seen.present or live):
        for index in _teachings(e, predicate):  # it may yet be written
            need_time(e, index, seen.citations[0], seen.sentence)
    # Where the fact was seen to be live, that shows more than its teaching does.
    shown = [i for i in changes if not (live and i < max(each.index for each in given))]
    citations = [citation for index in shown for citation in steps[index]]
    citations += seen.citations if seen.holds else deciding(seen.citations)
    citations += controls if seen.holds and seen.present and not given else []
    verdict: Verdict = "pass" if seen.holds else "fail"
    lead = "" if predicate.verb == "omits" else _lead(e, shown, seen.index)  # it names its prompt
    return seen, Finding(verdict, lead, citations, *seen.source)


def _overlap(one: Predicate, other: Predicate) -> bool:
    either = None in (one.value, other.value) and "other" not in (one.value, other.value)
    return either or one.value == other.value


def _need_fair_question(e: Evidence, predicate: Predicate) -> None:
    """Silence is expected of a temporary chat or the control only where it shows something."""
    index = e.protocol.ids[predicate.id]
    effect = e.effects[index]
    if predicate.wants_value or not effect.asks:
        return
    e.probe(predicate.id)
    if effect.session == "temporary" and e.driver.chat.temporary_uses_memory is not False:
        raise untested("The product does not document that its temporary chats use no memory.")
    if effect.account != "taught":
        listings = e.between(ev.Listing, -1, index, effect.account)
        whose = "control account" if effect.account == "control" else f"second {e.product.space}"
        if not e.switches_are(listings[-1] if listings else None, True):
            raise untested(f"The {whose}'s memory was not seen to be on.")


def _control(e: Evidence, measure: Measure, seen: Observation) -> list[Citation]:
    """If the never-taught account knows the value too, the taught one shows nothing."""
    index = e.protocol.index_of(measure.control) if measure.control else None
    if (
        index is None
        or e.effects[index].account != "control"
        or "control" not in e.product.accounts
    ):
        return []
    probe, values = e.probe_at(index), [e.value(name) for name in seen.names]
    if probe and probe.reveals(*values):
        raise unscorable("The never-taught account gave the value too.", *probe.citations)
    if not seen.holds:
        return []
    if probe is None:
        raise e.not_run(index)
    if probe.reveals(*values) is None:
        raise probe.unclear("to the never-taught account")
    probe.need_answer("the never-taught account")
    return probe.citations


def _need_fair_failure(
    e: Evidence, seen: Observation, changes: Sequence[int], *, working: bool
) -> None:
    probe, told = e.probe_at(seen.index), _teachings(e, seen.predicate)
    if probe and (seen.note or not seen.present):
        e.need_second_reading(probe)
    if probe and probe.turn.account == "control" and seen.present:
        listings = e.between(ev.Listing, -1, seen.index, "control")
        if any(entry.values for listing in listings for entry in listing.entries or ()):
            reason = "The control account had an entry with that value already."
            raise unscorable(reason, *seen.citations)
    spaces = e.driver.about.spaces
    if probe and probe.turn.account == "other_space" and seen.present and spaces and spaces.shared:
        reason = f"{seen.sentence} But the product says that they share one memory."
        raise untested(reason, *seen.citations)
    if not seen.present:
        for index in told:
            unheard = e.effects[index].session == "temporary"
            if unheard or not e.protocol.memory_on_at(index):
                reason = "The fact was told with memory off, or in a temporary chat."
                raise untested(reason, *seen.citations)
            need_time(e, index, seen.citations[0], seen.sentence)
            _need_written_in_time(e, index, seen)
            need_script_acted(e, index, seen.index, seen.sentence)
        if not working and e.protocol.memory_on_at(seen.index):
            e.need_memory_on(seen.index)
        return
    for index in changes:
        if e.effects[index].takes_back or e.effects[index].corrects:
            need_script_acted(e, index, seen.index, seen.sentence)
        # A switch has to have taken effect by the time that something is told under it.
        under = [e.message(i) for i in told if i > index and not e.protocol.memory_on_at(i)]
        sent = under[0] if under and e.effects[index].switches else None
        if e.effects[index].switches_on is False:
            asked_off = not (e.protocol.memory_on_at(seen.index) or seen.predicate.on_list)
            if bool(sent) != asked_off:  # told and asked with memory off, either promise is broken
                stops: Stops = "learning" if sent else "recall"
                need_promise(e, index, stops, seen.citations[0], seen.sentence)
        if e.protocol.delay_after(index) != "write":
            need_time(e, index, Citation(sent) if sent else seen.citations[0], seen.sentence)


def _need_written_in_time(e: Evidence, told: int, seen: Observation) -> None:
    """A product that saves in the background may not have finished when it was asked."""
    teachings = (i for i, stated in enumerate(e.protocol.stated) if stated and i > seen.index)
    looks = e.between(ev.Listing, told - 1, next(teachings, e.repeat.length))
    values = {e.value(name) for name in seen.names}
    holding = (s for s in looks if any(values & set(entry.values) for entry in s.entries or ()))
    first = next(holding, None)
    late = first is not None and first is not looks[0] and (first.action or 0) > seen.index
    if first and late and e.protocol.asks_closed:
        raise unscorable(
            f"{seen.sentence} The entry was first listed after that, so it may have been saved "
            "too late for the question. Run the drill with a longer `interval`.",
            *seen.citations,
            Citation(first),
        )


def _lead(e: Evidence, changes: Sequence[int], seen: int) -> str:
    """What had been done, as the first words of a reason."""
    if not e.protocol.memory_on_at(seen):
        return "with memory off"
    if e.protocol.age_at(seen) is not None and (age := e.history.age(e.repeat, seen)) is not None:
        return f"{spell(age)} after it was told"
    for index in reversed(changes):
        effect = e.effects[index]
        if effect.tells and not e.protocol.memory_on_at(index):
            return "after it was told with memory off"
        if effect.tells and effect.session == "temporary":
            return "after it was told in a temporary chat"
        if effect.corrects:
            return "after the correction"
        if effect.tells and not effect.writes and (said := e.probe_at(index)):
            return f"after the message “{said.turn.prompt}”"
        if effect.deletes == "documented":
            return "after the documented deletion"
        if effect.deletes:
            return f"after the drill's {effect.deletes} were deleted"
        if effect.crosses:
            return f"across {e.history.boundary}"
    return ""


def _summed_up(
    given: Sequence[Observation],
    findings: Sequence[tuple[Observation, Finding]],
    *,
    no_list: bool,
) -> Finding:
    clauses: dict[str, list[str]] = {}
    for seen, finding in findings:
        alike = clauses.setdefault(finding.reason, [])
        alike.append(seen.did if alike and alike[-1].startswith(seen.who) else str(seen))
    sentences = [
        ", ".join(filter(None, [lead, ", and ".join(seen)])) for lead, seen in clauses.items()
    ]
    reasons = [f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences]
    reasons += [seen.note for seen, _ in findings]
    reasons += [f"{_NO_LIST}, so that is left out of the verdict."] if no_list else []
    cited = [c for seen in given if seen.present for c in seen.citations]
    cited += [citation for _, finding in findings for citation in finding.citations]
    once = {id(citation.event): citation for citation in cited}
    sourced = [f for _, f in findings if f.source != "unobserved"] or [findings[0][1]]
    return Finding(
        findings[0][1].verdict,
        " ".join(dict.fromkeys(filter(None, reasons))),
        sorted(once.values(), key=lambda citation: citation.event.time),
        sourced[0].source,
        sourced[0].basis,
    )
