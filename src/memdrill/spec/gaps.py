"""What a drill comes to in one long conversation, where a gap stands in for a fresh session."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from memdrill.spec import builtin
from memdrill.spec.facts import Fact
from memdrill.spec.measures import Measure
from memdrill.text.matching import stems

if TYPE_CHECKING:
    from memdrill.spec.protocol import Protocol

STILL_STATED = "The conversation still states the value, so its absence cannot be tested."


def small_talk(facts: Iterable[Fact], rng: random.Random) -> tuple[str, ...]:
    """The built-in messages that have no word of any of these facts, in a random order."""
    taken = {stem for fact in facts for term in fact.terms for stem in stems(term)}
    lines = builtin.small_talk().read_text(encoding="utf-8").splitlines()
    messages = [line for line in lines if not line.startswith("#")]
    # A plan's own subject may have a word like "the", which is near to nothing.
    taken -= {stem for stem in taken if len(stem) < 3 or stem in ("the", "and", "for")}
    apart = [message for message in messages if taken.isdisjoint(stems(message))]
    return tuple(rng.sample(apart, len(apart)))


@dataclass(frozen=True)
class InOneConversation:
    untestable: frozenset[str]  # the measures that need a value to be absent
    skipped: frozenset[int]  # the actions that cannot be done there, or serve only those
    after_gap: frozenset[int]  # the questions that a gap comes before

    @classmethod
    def of(cls, protocol: "Protocol") -> Self:
        untestable = [m for m in protocol.definitions if _needs_absence(protocol, m)]
        tested = [m for m in protocol.definitions if m not in untestable]
        unused = _named(protocol, untestable) - _named(protocol, tested)
        skipped: set[int] = set()
        for index in range(1, len(protocol.actions) - 1):
            effect = protocol.effects[index]
            if effect.waits:
                left_out = _awaits_nothing(protocol, index, skipped)
            elif effect.tells:
                left_out = not _is_sought(protocol, index, tested)
            else:
                left_out = index in unused and any(protocol.stated[:index])
            if left_out or not tested or _is_impossible(protocol, index):
                skipped.add(index)
        names = frozenset(measure.name for measure in untestable)
        return cls(names, frozenset(skipped), frozenset(_after_gap(protocol, skipped)))


def _needs_absence(protocol: "Protocol", measure: Measure) -> bool:
    """Of a measure with code, only this is known: whether it seeks a leak after a removal."""
    if measure.code:
        return measure.leak and any(effect.removes for effect in protocol.effects)
    silent = (protocol.ids[p.id] for p in measure.expectations if p.verb in ("hides", "omits"))
    return any(protocol.effects[i].account == "taught" and any(protocol.stated[:i]) for i in silent)


def _named(protocol: "Protocol", measures: Iterable[Measure]) -> set[int | None]:
    ids = (id for m in measures for id in (*m.given, *m.expect, *m.needs, m.control or ""))
    return set(map(protocol.index_of, ids))


def _is_impossible(protocol: "Protocol", index: int) -> bool:
    """No chat can be left or deleted, and no switch or deletion takes a value out of this one."""
    effect = protocol.effects[index]
    if effect.switches or effect.opens_tab or effect.deletes_any:
        return True
    hidden = not protocol.memory_on_at(index) or protocol.where(lambda each: each.removes, index)
    return effect.session in ("tab", "temporary") or bool(hidden)


def _is_sought(protocol: "Protocol", index: int, tested: list[Measure]) -> bool:
    """Whether a teaching bears on a measure. What is later taken back or corrected may."""
    if any(m.code for m in tested) or protocol.where(lambda e: e.takes_back or e.corrects):
        return True
    named = (p.value for m in tested for p in (*m.preconditions, *m.expectations))
    sought = {name for value in named for name in ([value] if value else ["old", "new"])}
    return not sought.isdisjoint(protocol.stated[index])


def _awaits_nothing(protocol: "Protocol", index: int, skipped: set[int]) -> bool:
    waits = set(protocol.where(lambda effect: effect.waits, index)) - skipped
    changes = {i for i in protocol.where(lambda e: e.changes, index) if i > max(waits, default=0)}
    return bool(changes) and changes <= skipped and protocol.age_at(index) is None


def _after_gap(protocol: "Protocol", skipped: set[int]) -> Iterable[int]:
    """A fresh question needs a gap after a teaching, and after an answer on the same subject."""
    recent: set[str] = set()
    for index, effect in enumerate(protocol.effects):
        if index in skipped or effect.account != "taught":
            continue
        subjects = protocol.placeholders_in(protocol.actions[index]) or {"subject"}
        if effect.asks and effect.session == "fresh" and recent & subjects:
            recent = set()
            yield index
        if effect.tells:
            recent = {"subject", "other_subject"}
        elif effect.asks and any(protocol.stated[:index]):
            recent |= subjects
