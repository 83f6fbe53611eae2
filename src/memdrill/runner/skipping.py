"""Finding the actions that would only serve one that the product could not do."""

from memdrill.record import events as ev
from memdrill.record.history import Repeat
from memdrill.spec.gaps import STILL_STATED
from memdrill.spec.protocol import Protocol


def reason_to_skip(protocol: Protocol, repeat: Repeat, *, gap: bool = False) -> ev.Skipped | None:
    """Why the repeat's next action is left out, if it is."""
    index = repeat.next_action
    if gap and index in protocol.with_gap.skipped:
        return ev.Skipped(reason=STILL_STATED)
    rules = (_with_no_switch, _while_not_off, _with_no_tab, _after_no_change, _of_what_was_not_told)
    return next(filter(None, (rule(protocol, repeat, index) for rule in rules)), None)


def _skipped(repeat: Repeat, index: int) -> ev.Skipped | None:
    """The skip that an action passes on to those that serve it. A lost reply passes on none."""
    for skipped in repeat.at(index, ev.Skipped):
        if not skipped.sent:
            serves = index if skipped.serves is None else skipped.serves
            return ev.Skipped(reason=skipped.reason, serves=serves)
    return None


def _switched_off_at(protocol: Protocol, index: int) -> int | None:
    """The action that has memory off at `index`, if one does."""
    switches = protocol.where(lambda effect: effect.switches, index)
    return None if protocol.memory_on_at(index) else switches[-1]


def _with_no_switch(protocol: Protocol, repeat: Repeat, index: int) -> ev.Skipped | None:
    """With no switch there is none to move, and no tab to open for a question while it is off."""
    effect, listings = protocol.effects[index], repeat.all(ev.Listing, "taught")
    if not (effect.switches or effect.opens_tab) or any(seen.switches for seen in listings):
        return None
    reason = (listings and listings[-1].missing) or "The driver names no memory switch."
    if effect.switches:
        return ev.Skipped(reason=reason, serves=_switched_off_at(protocol, index))
    in_tab = protocol.where(lambda each: each.session == "tab")
    uses = [_switched_off_at(protocol, later) for later in in_tab if later > index]
    return ev.Skipped(reason=reason, serves=uses[0]) if uses and None not in uses else None


def _while_not_off(protocol: Protocol, repeat: Repeat, index: int) -> ev.Skipped | None:
    switch, effect = _switched_off_at(protocol, index), protocol.effects[index]
    if switch is None or effect.switches or effect.cleans_up:
        return None
    if any(switched.shown for switched in repeat.at(switch, ev.Switched)):
        return ev.Skipped(reason="The settings did not show memory off.", serves=switch)
    return _skipped(repeat, switch)


def _with_no_tab(protocol: Protocol, repeat: Repeat, index: int) -> ev.Skipped | None:
    if protocol.effects[index].session != "tab":
        return None
    return _skipped(repeat, protocol.where(lambda effect: effect.opens_tab, index)[-1])


def _after_no_change(protocol: Protocol, repeat: Repeat, index: int) -> ev.Skipped | None:
    """A wait serves the changes since the last one; a question, the deletion before it."""
    effect, changes = protocol.effects[index], protocol.where(lambda each: each.changes, index)
    if not changes or not (skipped := _skipped(repeat, changes[-1])):
        return None
    if effect.waits and protocol.age_at(index) is None:
        waits = protocol.where(lambda each: each.waits, index)
        since = max((i for i in waits if not _skipped(repeat, i)), default=-1)
        awaited = [i for i in changes if i > since]
        return skipped if awaited and all(_skipped(repeat, i) for i in awaited) else None
    removes = protocol.effects[changes[-1]].removes
    if not removes or protocol.step_number(changes[-1]) != protocol.step_number(index):
        return None
    on_fact = effect.asks and "subject" in protocol.placeholders_in(protocol.actions[index])
    needed = _is_given(protocol, index)
    return skipped if (on_fact or effect.inspects) and not needed else None


def _of_what_was_not_told(protocol: Protocol, repeat: Repeat, index: int) -> ev.Skipped | None:
    """A question that only checks for values serves nothing if none of them could be told."""
    measures = protocol.definitions
    if not protocol.effects[index].asks or any(measure.code for measure in measures):
        return None
    expectations = (each for measure in measures for each in measure.expectations)
    names = [name for id, _, name in expectations if protocol.index_of(id) == index]
    sought = {each for name in names for each in ([name] if name else ["old", "new"])}
    skips = [_skipped(repeat, i) for i in range(index) if sought & set(protocol.stated[i])]
    return skips[-1] if skips and all(skips) and not _is_given(protocol, index) else None


def _is_given(protocol: Protocol, index: int) -> bool:
    """Whether a measure needs this action as a precondition or as its control."""
    ids = (id for m in protocol.definitions for id in (*m.given, m.control or ""))
    return index in map(protocol.index_of, ids)
