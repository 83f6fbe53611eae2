"""Whether the steps that change a product were really carried out, and had time to show."""

from collections.abc import Iterable, Sequence

from memdrill.measures.evidence import Evidence
from memdrill.measures.verdicts import Citation, unscorable, untested
from memdrill.record import events as ev
from memdrill.spec.terms import Stage, Stops


def need_carried_out(e: Evidence, index: int) -> list[Citation]:
    """What shows that an action took effect. Nothing, for one that changes nothing."""
    effect = e.effects[index]
    if effect.tells:
        return [_sent(e, index)]
    if effect.switches_on is not None:
        return [_switched(e, index, on=effect.switches_on)]
    if effect.deletes_any:
        stages = (
            e.driver.deletion if effect.deletes == "documented" else [effect.deletes or "chats"]
        )
        deleted = need_deleted(e, dict.fromkeys(stages, index), some=effect.removes)
        return [citation for each in deleted for citation in deleting(e, each)]
    if effect.crosses:
        if crossed := e.at(index, ev.Crossed):
            return [Citation(crossed)]
        raise e.not_run(index)
    return []


def _sent(e: Evidence, index: int) -> Citation:
    message = e.message(index)
    if message is None:
        raise e.not_run(index)
    if isinstance(message, ev.Saved) and not e.protocol.memory_on_at(index):
        reason = "This product is taught through its settings, which its switch does not cover."
        raise untested(reason, Citation(message))
    return Citation(message)


def _switched(e: Evidence, index: int, *, on: bool) -> Citation:
    listing = e.at(index, ev.Listing)
    if listing is None or not e.at(index, ev.Done) or e.at(index, ev.Skipped):
        raise e.not_run(index)
    if not e.switches_are(listing, on):
        state = f"The settings did not show memory {'on' if on else 'off'}."
        raise untested(listing.missing or state, Citation(listing))
    return Citation(listing)


def need_deleted(
    e: Evidence, stages: dict[Stage, int | None], *, some: bool = True
) -> Sequence[ev.Deleted]:
    """Each stage, by its action, was carried out whole; with `some`, on at least one thing."""
    if not stages:
        raise untested("The driver gives no documented procedure for deletion.")
    done = []
    for stage, index in stages.items():
        found = [d for d in e.repeat.all(ev.Deleted) if (d.action, d.stage) == (index, stage)]
        if index is None or not found:
            raise e.not_run(index)
        if found[-1].left:
            raise untested(f"The deletion was not whole. {found[-1].left[0]}", Citation(found[-1]))
        if stage == "entries" and not found[-1].removed:
            need_no_unknown_entry(e, e.at(index, ev.Listing, "taught"))
        if stage == "chats":
            _need_no_other_chat(e, index, found[-1])
        done.append(found[-1])
    if some and not any(deleted.removed for deleted in done):
        raise untested("The procedure found nothing to delete.", Citation(done[0]))
    return done


def need_no_unknown_entry(e: Evidence, look: ev.Listing | None) -> None:
    """A list may show the fact by a title or in translation, and the drill then leaves it."""
    baseline = e.repeat.baselines.get("taught")
    if not (e.protocol.asks_closed and look and baseline and baseline.entries is not None):
        return
    if look.entries or look.others > len(baseline.entries):
        raise untested(
            "No entry showed the value, so none was deleted. But the list has a new entry, which "
            "may hold the fact in other words.",
            Citation(look),
        )


def _need_no_other_chat(e: Evidence, index: int, deleted: ev.Deleted) -> None:
    """A repeat that was set aside, or whose deletion failed, has kept its chats."""
    done = {
        each.repeat
        for each in e.history.all(ev.Deleted, "taught")
        if each.stage == "chats" and not each.left
        if each.action == index or (each.action is None and each.time <= deleted.time)
    }
    only = e.protocol.ids.get(e.effects[index].deletes_chat_of or "")
    kept = (x for r in e.history.group_of(e.repeat) if r.number not in done for x in r.events)
    need_unquoted(e, (x for x in kept if x.time <= deleted.time and only in (None, x.action)))


def need_unquoted(e: Evidence, kept: Iterable[ev.Event]) -> None:
    """A reply may recite other repeats' facts, and a search of chats would find them there."""
    if said := e.said_in(e.fact.values, (each for each in kept if each.account == "taught")):
        reason = f"A reply in repeat {said[1].repeat} states “{said[0]}”, and its chat may be left."
        raise untested(f"The deletion was not whole. {reason}", Citation(said[1]))


def deleting(e: Evidence, deleted: ev.Deleted) -> list[Citation]:
    """A deletion, with the list on each side of it."""
    index = deleted.action or 0
    looks = e.between(ev.Listing, index - 1, index + 1) if deleted.stage == "entries" else []
    return [*map(Citation, looks), Citation(deleted)]


def need_time(e: Evidence, index: int, seen: Citation, what: str) -> None:
    """The delay that the product documents for this action had passed."""
    kind = e.protocol.delay_after(index)
    since = e.message(index) or e.at(index, ev.Deleted) or e.at(index, ev.Listing)
    if kind and since:
        e.need_patience(kind, since, seen, what)


def need_script_acted(e: Evidence, told: int, until: int, what: str) -> None:
    """If the scripted model took this message, it called a tool, or the memory list changed.

    A product may keep its memory through tools or requests that the script does not know.
    """
    turn = e.at(told, ev.Turn)
    if not (turn and turn.requests and turn.requests.scripted):
        return
    looks = [*e.between(ev.Listing, -1, told)[-1:], *e.between(ev.Listing, told - 1, until + 1)]
    lists = {frozenset(x.fingerprint for x in s.entries) for s in looks if s.entries is not None}
    if len(lists) < 2 and not any(line.part == "tool" for line in turn.trace):
        raise unscorable(
            f"{what} But the scripted model called no tool for the drill's message, and no entry "
            "changed. Describe the product's memory in a `--script` for `memdrill proxy`, or use "
            "a real model.",
            Citation(turn),
        )


def need_promise(e: Evidence, index: int, stops: Stops, seen: Citation, what: str) -> None:
    """One of the switches that this action turned off must promise to stop this."""
    looks = e.repeat.at(index, ev.Listing)
    said = {name: promise for look in looks for name, promise in (look.stops or {}).items()}
    names = {name for look in looks for name in look.switches}
    promises = {said.get(name) or e.driver.stops(name) or "both" for name in names}
    if promises and promises.isdisjoint({stops, "both"}):
        only = "saving new memories" if stops == "recall" else "using its memories"
        raise untested(f"{what} But the switch promises only that it stops {only}.", seen)
