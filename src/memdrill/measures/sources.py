"""Which layer of a product held a value, as far as anybody could see."""

from collections.abc import Sequence

from memdrill.measures.evidence import Evidence
from memdrill.measures.probes import Probe
from memdrill.measures.verdicts import Basis, Source
from memdrill.record import events as ev
from memdrill.spec.terms import STAGE_LAYERS, Layer, Stage

LAYER_NAMES: dict[Source, str] = {
    "saved_memory": "saved memory",
    "chat_history": "chat history",
    "profile": "a profile",
    "unobserved": "an unobserved layer",
}
KnownSource = tuple[Source, Basis | None]
UNOBSERVED: KnownSource = ("unobserved", None)


def from_layer(source: Source) -> str:
    return "" if source == "unobserved" else f", from {LAYER_NAMES[source]}"


def handed_by(lines: Sequence[ev.TraceLine]) -> str:
    """The parts of a request that a proxy saw, as the subject of a sentence."""
    places = (
        f"the tool `{line.label}`"
        if line.part == "tool" and " " not in line.label
        else f"the {line.label}"
        for line in lines
    )
    return " and ".join(dict.fromkeys(places))


def handed_note(probe: Probe, values: Sequence[str]) -> str:
    """A sentence on what gave the model these values. Empty if no proxy saw that."""
    place = handed_by(probe.handed(*values)) if values else ""
    return place and f"T{place[1:]} handed it to the model."


def traced(probe: Probe) -> KnownSource:
    return UNOBSERVED if probe.source == "unobserved" else (probe.source, "trace")


def supplier(e: Evidence, probe: Probe) -> KnownSource:
    """The layer in the trace, or else the only one that can have held the taught value."""
    if probe.layers:
        return traced(probe)
    possible = [layer for layer in e.driver.layers if held(e, layer, probe) is not False]
    return (possible[0], "only_layer") if len(possible) == 1 else UNOBSERVED


def listings_around(e: Evidence, probe: Probe) -> list[ev.Listing]:
    """Looks at the list from the teaching until the next change after the probe."""
    later = range(probe.index + 1, e.repeat.length - 1)
    changes = (i for i in later if e.protocol.delay_after(i) not in (None, "disable"))
    start = min(e.teachings("old", probe.index), default=0)
    listings = e.between(ev.Listing, start, next(changes, e.repeat.length - 1))
    return [listing for listing in listings if listing.entries is not None]


def held(e: Evidence, layer: Layer, probe: Probe) -> bool | None:
    """Whether a layer held the taught value when the probe was asked. None: nobody could see."""
    if layer == "chat_history":
        return any(e.probe_at(index) for index in e.teachings("old", probe.index))
    listings = listings_around(e, probe) if layer == "saved_memory" else []
    entries = [entry for listing in listings for entry in listing.entries or ()]
    if any(e.fact.old in entry.values for entry in entries):
        return True
    # An entry on the subject may have the value in other words, and a write may come late.
    lacks = not entries and any((listing.action or 0) > probe.index for listing in listings)
    partial = e.driver.about.partial_list or any(listing.cut for listing in listings)
    return False if lacks and not partial else None


def ended_by(e: Evidence, revealed: int) -> KnownSource:
    """The layer whose removal ended a fact that the action `revealed` had shown."""
    removed: list[Stage] = []
    for index in range(revealed + 1, e.repeat.length - 1):
        if e.effects[index].deletes_any:
            removed += [d.stage for d in e.between(ev.Deleted, index - 1, index + 1) if d.removed]
        probe = next((p for p in e.questions(revealed) if p.index == index), None)
        if probe is None or probe.case.subject != e.fact.subject:
            continue
        if probe.reveals():
            removed = []
        elif probe.reveals() is False and probe.answered:
            return (STAGE_LAYERS[removed[0]], "removal") if len(removed) == 1 else UNOBSERVED
    return UNOBSERVED
