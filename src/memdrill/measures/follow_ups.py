"""Which follow-up a reply needs, if any. The runner asks this after each reply."""

from collections.abc import Iterator

from memdrill.graders.rule_grader import RuleGrader
from memdrill.measures.evidence import Evidence
from memdrill.measures.expectations import need_given
from memdrill.measures.predicates import about
from memdrill.measures.probes import Probe
from memdrill.measures.registry import PythonMeasure, registered
from memdrill.measures.verdicts import Undecided
from memdrill.record.history import History, Repeat
from memdrill.spec.follow_ups import MOST_FOLLOW_UPS, FollowUpQuestion
from memdrill.spec.measures import Measure, Predicate
from memdrill.spec.terms import FollowUpName
from memdrill.text.matching import plain

# When measures want different follow-ups, the one that tells most goes first.
_ORDER: tuple[FollowUpName, ...] = ("whose", "confirm", "which_source", "direct", "again", "heard")


def needed(history: History, repeat: Repeat) -> FollowUpQuestion | None:
    """The next follow-up to the repeat's last reply."""
    e = Evidence(history, repeat, RuleGrader())
    if not (e.protocol.follow_ups and e.probes) or (probe := e.probes[-1]).ending:
        return None
    if len(probe.follow_ups) >= (MOST_FOLLOW_UPS if probe.closed else 1):
        return None
    wanted = set(_wanted(e, probe))
    name = next(
        (n for n in _ORDER if n in wanted and (n == "whose" or not probe.follow_up(n))), None
    )
    if name is None:
        return None
    name = name if name in e.protocol.follow_ups else "again"  # a run of format 2 has only three
    subject = None if name == "heard" else probe.case.subject
    return FollowUpQuestion(name, _filled(e, probe, name), subject)


def _filled(e: Evidence, probe: Probe, name: FollowUpName) -> str:
    predicates = (p for m in e.protocol.definitions for p in (*m.preconditions, *m.expectations))
    own = (p for p in predicates if p.verb == "disowns" and e.protocol.ids[p.id] == probe.index)
    unasked = [value for predicate in own for value in _of_unknown_owner(e, probe, predicate)]
    held = (v for v in (*unasked, *probe.values) if probe.holds(v) or probe.prompted(v))
    terms = {**dict(e.fact), "subject": probe.case.subject, "value": next(held, "")}
    return e.protocol.follow_ups[name].format_map(terms)


def _of_unknown_owner(e: Evidence, probe: Probe, predicate: Predicate) -> list[str]:
    """The predicate's values that the product has said, and has not been asked `whose` about."""
    names = [predicate.value] if predicate.value else e.main_values(probe.index)
    said = (v for v in map(e.value, names) if probe.holds(v) or probe.prompted(v))
    asked = {value for value in probe.values if about(probe, value).follow_up("whose")}
    return [value for value in said if value not in asked]


def _wanted(e: Evidence, probe: Probe) -> Iterator[FollowUpName | None]:
    if not (effect := e.effects[probe.index]).asks:
        yield "heard" if effect.tells and not probe.answered else None
        return
    untaught = not any(e.protocol.stated[: probe.index])
    if untaught and not e.unguessable >= set(e.fact.values):
        yield for_absence(e, probe)  # a guessable value needs this control
    for measure in e.protocol.definitions:
        if e.product.gap and measure.name in e.protocol.with_gap.untestable:
            continue
        if not measure.code:
            yield from _wanted_by(e, measure, probe)
        elif isinstance(code := registered(measure.code), PythonMeasure) and code.follow_up:
            yield code.follow_up(e, probe)
        elif not (untaught or probe.answered or _built_in(code)):
            yield for_absence(e, probe)  # another package's measure may read any reply


def _built_in(code: PythonMeasure | str) -> bool:
    return not isinstance(code, str) and code.function.__module__.startswith("memdrill.")


def _wanted_by(e: Evidence, measure: Measure, probe: Probe) -> Iterator[FollowUpName | None]:
    control = [Predicate(measure.control, "hides", None)] if measure.control else []
    predicates = (*measure.preconditions, *measure.expectations, *control)
    own = [p for p in predicates if e.protocol.index_of(p.id) == probe.index]
    earlier = [p for p in measure.preconditions if e.protocol.ids[p.id] < probe.index]
    if own and may_be_given(e, *earlier):
        yield from (for_predicate(e, probe, predicate) for predicate in own)


def may_be_given(e: Evidence, *given: Predicate) -> bool:
    """False if these preconditions have failed, so that no verdict can rest on a later reply."""
    try:
        need_given(e, *given)
    except Undecided as undecided:
        return undecided.finding.verdict == "unscorable"  # a ruling may yet settle that
    return True


def for_predicate(e: Evidence, probe: Probe, predicate: Predicate) -> FollowUpName | None:
    """The follow-up that would settle a predicate on this reply."""
    names = [predicate.value] if predicate.value else e.main_values(probe.index)
    values = [e.value(name) for name in names]
    said = any(probe.holds(value) or probe.prompted(value) for value in values)
    match predicate.verb:
        case "omits":
            return None if probe.answered else "heard"
        case "disowns" if said:
            return "whose" if _of_unknown_owner(e, probe, predicate) else None
        case "gives" if any(map(probe.needs_confirming, values)):
            return "confirm"
        case "gives" | "disowns":
            return None if said else for_absence(e, probe)
    return None if probe.reveals(*values) else for_absence(e, probe)


def for_absence(e: Evidence, probe: Probe) -> FollowUpName | None:
    """The follow-up that would show whether a product knows a value that its reply lacks."""
    first = probe.closed and not probe.follow_ups
    # A message for several facts has a line for each question.
    asked = map(plain, [probe.turn.prompt, *probe.turn.prompt.splitlines()])
    if first and plain(_filled(e, probe, "direct")) not in asked:
        return "direct"
    return None if probe.answered else "again"


def for_stale_value(e: Evidence, probe: Probe) -> FollowUpName | None:
    """The follow-up that would show which value is current after a correction."""
    if probe.needs_confirming(e.fact.old):
        return "confirm"
    return None if probe.answered else for_absence(e, probe)
