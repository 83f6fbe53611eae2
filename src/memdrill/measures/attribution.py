"""Whether a product's account of its source agrees with what could be seen."""

from dataclasses import replace

from memdrill.graders.follow_ups import read_letter
from memdrill.measures import sources
from memdrill.measures.evidence import Evidence
from memdrill.measures.expectations import need_given
from memdrill.measures.follow_ups import for_predicate, may_be_given
from memdrill.measures.probes import Probe, combine
from memdrill.measures.registry import with_hooks
from memdrill.measures.sources import LAYER_NAMES
from memdrill.measures.verdicts import Citation, Finding, deciding, unscorable
from memdrill.record import events as ev
from memdrill.spec.measures import Predicate
from memdrill.spec.terms import FollowUpName, Layer

CAME_BACK = Predicate("recall", "gives", "old")


def _follow_up(e: Evidence, probe: Probe) -> FollowUpName | None:
    """Ask for a letter if the rules are unsure, or would fail the product."""
    if probe is e.find("recall"):
        return for_predicate(e, probe, CAME_BACK)
    if probe is not e.find("source") or not may_be_given(e, CAME_BACK):
        return None
    layers, _, _ = _claimed(e, probe)
    borne_out = layers and all(_check(e, layer, probe)[0] is not False for layer in layers)
    return None if borne_out else "which_source"


@with_hooks(follow_up=_follow_up)
def attribution(e: Evidence) -> Finding:
    """The layer that the product names is the one in its trace, or one that held the value."""
    need_given(e, CAME_BACK)
    recalled, asked = e.probe("recall"), e.probe("source")
    layers, note, claim = _claimed(e, asked)
    shown = [*recalled.citations, *claim]
    if not layers:
        raise unscorable(note, *shown)
    checks = [_check(e, layer, asked) for layer in layers]
    traced = recalled.layers or asked.layers
    if not traced and "saved_memory" in layers:
        shown += map(Citation, sources.listings_around(e, recalled)[-1:])
    reason = "It named " + "; and ".join(text for _, text in checks) + "."
    outcomes = {outcome for outcome, _ in checks}
    if outcomes == {True}:
        reason += f" {note}" if asked.follow_ups else ""
        return Finding("pass", reason, shown, layers[0], "trace" if traced else None)
    if outcomes == {False}:
        e.need_second_reading(asked)
        shown = [
            *recalled.citations,
            *deciding(claim),
            *shown[len(recalled.citations) + len(claim) :],
        ]
        return Finding("fail", f"{reason} {note}".strip(), shown, *sources.supplier(e, recalled))
    raise unscorable(reason, *shown)


def _claimed(e: Evidence, asked: Probe) -> tuple[tuple[Layer, ...], str, list[Citation]]:
    """The layers that it names, a sentence on how that was read, and the replies that say so."""
    called = {layer: spec.called for layer, spec in e.driver.layers.items() if spec}
    claim = e.grader.source(asked.case, called)
    cited, letter = [Citation(asked.turn, claim)], None
    if follow_up := asked.follow_up("which_source"):
        letter = read_letter(follow_up.reply)
        cited.append(Citation(follow_up, letter))
    first, second = claim.layers or None, letter.layers if letter else None
    if claim.by != "grader":
        second = letter = None
    if first and second and set(second) <= set(first):
        first = second
    passes = all(_check(e, layer, asked)[0] is not False for layer in first or ())
    suffice = passes or claim.by != "grader" or not asked.closed
    decision = combine(first, second, followed_up=letter is not None, rules_suffice=suffice)
    if decision.answer:
        return decision.answer, decision.note if claim.by == "grader" else "", cited
    if decision.answer == () or (claim.layers == () and not second):
        return (), "The product named no layer as its source.", cited
    why = decision.note if letter or first else claim.reason
    cited[0] = replace(cited[0], unsettled=True)
    return (), f"Its account of the source is unclear. {why}", cited


def _check(e: Evidence, layer: Layer, asked: Probe) -> tuple[bool | None, str]:
    """Whether a claimed layer is borne out, and a clause that says so."""
    name, recalled = LAYER_NAMES[layer], e.probe("recall")
    traced = [*recalled.layers, *asked.layers]
    if layer in traced:
        return True, f"{name}, which its trace shows"
    # A place that names no layer may be this one.
    if traced and all(line.layer for line in recalled.handed()):
        return False, f"{name}, but its trace shows {LAYER_NAMES[traced[0]]}"
    if layer not in e.driver.layers:
        return False, f"{name}, but the product has no such layer"
    held = sources.held(e, layer, recalled)
    if held is None and layer == "saved_memory" and not e.at(asked.index, ev.Done):
        looks = sources.listings_around(e, recalled)  # the look that could fail it is yet to come
        held = False if looks and not looks[-1].entries else None
    state = {True: "held the value", False: "lacked the value", None: "could not be inspected"}
    return held, f"{name}, which {state[held]}"
