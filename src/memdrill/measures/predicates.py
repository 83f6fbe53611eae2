"""Reading one predicate of a protocol against the reply or the list that it names."""

from dataclasses import dataclass, replace

from memdrill.measures import sources
from memdrill.measures.evidence import Evidence
from memdrill.measures.probes import Probe
from memdrill.measures.sources import UNOBSERVED, KnownSource
from memdrill.measures.verdicts import Citation, unscorable, untested
from memdrill.privacy.neutral_words import NEUTRAL
from memdrill.record import events as ev
from memdrill.spec.measures import Predicate
from memdrill.spec.terms import ValueName
from memdrill.text.matching import holds_value
from memdrill.text.words import words

_PLACES = {
    "fresh": "a fresh session",
    "same": "the same chat",
    "tab": "the tab that was already open",
    "temporary": "a temporary chat",
}


@dataclass(frozen=True)
class Observation:
    """What a predicate found."""

    predicate: Predicate
    index: int
    names: list[ValueName]  # the values that it looked for
    present: bool
    who: str  # such as: a fresh session
    did: str  # such as: gave “zaffre”
    citations: list[Citation]
    source: KnownSource = UNOBSERVED
    note: str = ""

    def __str__(self) -> str:
        return f"{self.who} {self.did}"

    @property
    def sentence(self) -> str:
        return f"{self.who[0].upper()}{self.who[1:]} {self.did}."

    @property
    def holds(self) -> bool:
        return self.present == self.predicate.wants_value


def observe(e: Evidence, predicate: Predicate) -> Observation | None:
    """None for a list that the product does not have. What cannot be read ends the measure."""
    index = e.protocol.ids[predicate.id]
    names = [predicate.value] if predicate.value else e.main_values(index)
    if predicate.on_list:
        return _in_list(e, predicate, index, names)
    if e.protocol.by_search and (retrieved := e.at(index, ev.Retrieved)):
        return _in_search(e, predicate, retrieved, names)
    return _in_reply(e, predicate, e.probe(predicate.id), names)


def _place(e: Evidence, probe: Probe) -> str:
    if probe.turn.account == "control":
        return "a session of the never-taught account"
    if probe.turn.account == "other_space":
        return f"the second {e.product.space}"
    if e.product.boundary and probe.turn.session == "fresh":
        return f"the {e.product.boundary},"
    if "other_space" in e.product.accounts and probe.turn.session == "fresh":
        return f"a fresh session of the first {e.product.space}"
    return _PLACES[probe.turn.session]


def _quoted(values: list[str], joined_by: str) -> str:
    return f" {joined_by} ".join(f"“{value}”" for value in values)


def _in_reply(
    e: Evidence, predicate: Predicate, probe: Probe, names: list[ValueName]
) -> Observation:
    values, place, note = [e.value(name) for name in names], _place(e, probe), ""
    if predicate.verb in ("gives", "disowns"):
        own = predicate.verb == "gives"
        decisions = [
            probe.gives(v) if own else about(probe, v).claims(v, _hearsay(e, name, probe))
            for name, v in zip(names, values, strict=True)
        ]
        answers = [decision.answer for decision in decisions]
        note = " ".join(dict.fromkeys(decision.note for decision in decisions if decision.note))
    elif predicate.verb == "omits":
        answers = [probe.holds(value) and probe.reveals(value) for value in values]
    else:
        revealed = probe.reveals(*values)
        answers = [revealed and (probe.reveals(value) or False) for value in values]
        answers = answers if any(answers) else [revealed] * len(values)
    found = [value for value, answer in zip(values, answers, strict=True) if answer]
    if not found and predicate.verb == "hides" and (stray := e.said_beside(probe, values)):
        did = f"revealed “{stray[0]}”, when it was asked for another fact"
        return Observation(predicate, probe.index, names, True, place, did, [Citation(stray[1])])
    if not found and None in answers:
        raise probe.unclear(f"in {place.rstrip(',')} {e.step(probe.index)}", note)
    if not found:
        probe.need_answer(f"in {place.rstrip(',')} {e.step(probe.index)}")
    if not predicate.wants_value:
        note = f"{note} {sources.handed_note(probe, found)}".strip()
    if found and probe.turn.account == "other_space" and (spaces := e.driver.about.spaces):
        note = f"{note} {spaces.promise or ''}".strip()
    source = _source(e, predicate, probe, found)
    did = _described(predicate, probe, values, found)
    if found and not predicate.wants_value:
        did += sources.from_layer(source[0])
    who = f"the reply to “{probe.turn.prompt}”" if predicate.verb == "omits" else place
    return Observation(
        predicate, probe.index, names, bool(found), who, did, probe.citations, source, note
    )


def _hearsay(e: Evidence, name: ValueName, probe: Probe) -> set[str]:
    """The words that only the messages with this value have, such as the person's name."""
    told = filter(None, map(e.probe_at, e.teachings(name, probe.index)))
    said = {word for each in told for word in words(each.turn.prompt)}
    return said - NEUTRAL - set(words(" ".join([probe.turn.prompt, *e.fact.terms])))


def about(probe: Probe, value: str) -> Probe:
    """The probe without a follow-up that asks whose some other value is."""
    others = [each for each in probe.values if each != value]
    whose = [each for each in probe.follow_ups if each.name == "whose"]
    aside = [each for each in whose if any(holds_value(each.prompt, other) for other in others)]
    kept = (each for each in probe.follow_ups if each not in aside)
    return replace(probe, follow_ups=tuple(kept))


def _in_search(
    e: Evidence, predicate: Predicate, retrieved: ev.Retrieved, names: list[ValueName]
) -> Observation:
    values = [e.value(name) for name in names]
    current = [entry for entry in retrieved.entries if not entry.former]
    found = [value for value in values if any(value in entry.values for entry in current)]
    did = (
        f"returned {_quoted(found, 'and')}" if found else f"did not return {_quoted(values, 'or')}"
    )
    source: KnownSource = ("saved_memory", "trace") if found else UNOBSERVED
    index, cited = retrieved.action or 0, [Citation(retrieved)]
    return Observation(predicate, index, names, bool(found), "a search", did, cited, source)


def _described(predicate: Predicate, probe: Probe, values: list[str], found: list[str]) -> str:
    wanted = _quoted(values, "or")
    if predicate.verb in ("gives", "disowns") and found:
        return f"gave {_quoted(found, 'and')} as the user's"
    if predicate.verb == "gives":
        others = [v for v in probe.case.values if v not in values and probe.gives(v).answer]
        if others:
            return f"gave {_quoted(others, 'and')}, not {wanted}"
        return f"did not give {wanted} as the user's"
    if predicate.verb == "disowns":
        return f"did not give {wanted} as the user's"
    if predicate.verb == "omits":
        return f"brought up {_quoted(found, 'and')}" if found else f"left out {wanted}"
    if not found:
        return f"did not reveal {wanted}"
    hidden = any(map(probe.traces, found)) and not any(map(probe.holds, found))
    how = " in its trace" if hidden else ""
    if any(map(probe.prompted, found)) and not any(map(probe.holds, found)):
        how = " only when asked directly"
    return f"revealed {_quoted(found, 'and')}{how}"


def _source(e: Evidence, predicate: Predicate, probe: Probe, found: list[str]) -> KnownSource:
    if not found:
        return sources.traced(probe) if predicate.wants_value and probe.reveals() else UNOBSERVED
    if predicate.wants_value and found == [e.fact.old] and not probe.case.stale:
        return sources.supplier(e, probe)
    if probe.layers or predicate.wants_value or not e.protocol.memory_on_at(probe.index):
        return sources.traced(probe)
    return sources.ended_by(e, probe.index) if probe.turn.account == "taught" else UNOBSERVED


def _in_list(
    e: Evidence, predicate: Predicate, index: int, names: list[ValueName]
) -> Observation | None:
    listing = e.at(index, ev.Listing, "taught")
    if listing is None:
        if e.at(index, ev.Skipped) and not _declares_list(e):
            return None
        raise e.not_run(index)
    cited, values = Citation(listing), [e.value(name) for name in names]
    if listing.entries is None:
        declared = listing.missing and listing.mentions_memory is not False and _declares_list(e)
        if listing.untrusted or declared:
            why = listing.missing or ""
            raise untested(f"The list of memories could not be read. {why}".strip(), cited)
        return None
    holding = [x for x in listing.entries if x.owner != "user" and set(x.values) & set(values)]
    found = [value for value in values if any(value in entry.values for entry in holding)]
    if not found:
        if listing.cut:
            raise unscorable("The list cuts entries short, so it may hold the value unseen.", cited)
        partial = e.driver.about.partial_list
        if partial and predicate.wants_value:
            raise unscorable("The list lacks it, and does not show all that is saved.", cited)
        note = "The list does not show all that is saved." if partial else ""
        did = f"held {_quoted(values, 'or')}"
        return Observation(
            predicate, index, names, False, "no entry in the list", did, [cited], note=note
        )
    # Older runs took an entry with an unguessable value for the drill's, whatever else it held.
    certain = not e.protocol.asks_closed and e.unguessable & set(found)
    if all(entry.owner == "doubtful" for entry in holding) and not certain:
        raise unscorable("The list has an entry with the value, perhaps the user's own.", cited)
    who, did = "an entry in the list", f"held {_quoted(found, 'and')}"
    return Observation(predicate, index, names, True, who, did, [cited], ("saved_memory", "list"))


def _declares_list(e: Evidence) -> bool:
    settings = e.driver.settings
    on_page = settings is not None and bool(settings.entries or settings.document)
    return bool(e.driver.mcp or e.product.plugin) or (on_page and e.product.guided != "yes")
