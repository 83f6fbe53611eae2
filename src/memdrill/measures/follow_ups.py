"""Which follow-up a reply needs, if any. The runner asks this after each reply."""

from memdrill.graders.mechanical import holds_value
from memdrill.graders.rule_grader import RuleGrader
from memdrill.measures.evidence import Evidence
from memdrill.measures.probes import Probe
from memdrill.measures.registry import PythonMeasure, registered
from memdrill.record import events as ev
from memdrill.record.history import History, Repeat
from memdrill.spec.follow_ups import FollowUpQuestion
from memdrill.spec.measures import Measure
from memdrill.spec.protocol import Ask
from memdrill.spec.terms import FollowUpName


def needed(history: History, repeat: Repeat) -> FollowUpQuestion | None:
    last = repeat.last(ev.Turn)
    if not last or any(repeat.at(last.action, k) for k in (ev.Assessed, ev.FollowUpMissed)):
        return None
    if name := _needed(history, repeat):
        prompt = repeat.fact.fill(history.frozen.protocol.follow_ups[name])
        return FollowUpQuestion(name, prompt, repeat.fact.subject)
    return None


def _needed(history: History, repeat: Repeat) -> FollowUpName | None:
    """The follow-up to the repeat's last reply."""
    e = Evidence(history, repeat, RuleGrader())
    if not (e.protocol.follow_ups and e.probes) or (probe := e.probes[-1]).follow_up:
        return None
    if not probe.answered and _absence_counts(e, probe):
        return "again"
    wanted = (_wanted_by(e, measure, probe) for measure in e.protocol.definitions)
    return next(filter(None, wanted), None)


def _absence_counts(e: Evidence, probe: Probe) -> bool:
    """Whether a verdict may rest on what this reply lacks, and `again` could show an answer."""
    if not holds_value(probe.turn.prompt, probe.case.subject or ""):
        return False
    if not isinstance(e.protocol.actions[probe.index], Ask):
        return True
    named = {
        e.protocol.index_of(id)
        for measure in e.protocol.definitions
        for id in (*measure.given, *measure.expect, measure.control or "")
    }
    if not any(e.protocol.stated[: probe.index]):  # only a guessable value needs this control
        return probe.index in named or not e.unguessable >= set(e.fact.values)
    return probe.index in named or any(measure.code for measure in e.protocol.definitions)


def _wanted_by(e: Evidence, measure: Measure, probe: Probe) -> FollowUpName | None:
    if measure.code:
        code = registered(measure.code)
        hook = code.follow_up if isinstance(code, PythonMeasure) else None
        return hook(e, probe) if hook else None
    for id, verb, name in (*measure.preconditions, *measure.expectations):
        if verb == "gives" and name != "other" and e.protocol.ids[id] == probe.index:
            names = [name] if name else e.main_values(probe.index)
            if any(probe.needs_confirming(e.value(each)) for each in names):
                return "confirm"
    return None
