"""Noticing that entries have gone from a list: the owner's, or the drill's own."""

from collections import Counter
from collections.abc import Mapping, Sequence

from memdrill.products.base import Entry, Memory
from memdrill.record import events as ev
from memdrill.record.history import Repeat
from memdrill.runner import room
from memdrill.runner.account import DrillAccount
from memdrill.runner.listing import Judged, is_teaching, shows_list


def missing(account: DrillAccount, memory: Memory, kept: Sequence[Entry] = ()) -> list[str]:
    """Fingerprints of the owner's entries that have newly gone. `kept` were there just before."""
    if memory.only_on_facts or memory.entries is None or account.product.setup.disposable:
        return []
    expected = Counter(account.fingerprint(entry.text) for entry in kept)
    baseline = account.repeat.baselines.get(account.who)
    # A clean-up long afterwards knows nothing of what the owner has done since.
    if baseline and shows_list(memory) and not account.repeat.last(ev.CleanedUp):
        since = (e for e in account.history.lost if e.time >= baseline.time)
        known = Counter(mark for e in since if account.shares(e) for mark in e.entries)
        expected |= Counter(baseline.entries or ()) - known
    present = Counter(account.fingerprint(entry.text) for entry in memory.entries)
    return [mark for mark in (expected - present).elements() if mark not in account.released]


def lost(
    account: DrillAccount, memory: Memory, kept: Sequence[Entry], judged: Mapping[int, Judged]
) -> ev.Lost | None:
    gone = missing(account, memory, kept)
    if not (gone or memory.lost):
        return None
    attempts = _since_last_list(account)
    told = any(is_teaching(account, attempt) for attempt in attempts)
    after: ev.LossCause | None = None
    if (kept and not told) or any(attempt.what == "delete" for attempt in attempts):
        after = "removal"
    elif (
        told
        or account.effect.asks
        or _written_late(account, judged)
        or _may_be_making_room(account)
    ):
        after = "teaching"
    return ev.Lost(after=after, entries=tuple(gone))


def _may_be_making_room(account: DrillAccount) -> bool:
    """A loss is put down to the owner only once, and only after the teaching was checked."""
    again = any(map(account.shares, account.history.lost))
    return bool(room.check_due(account) or (again and room.teachings(account)))


def _since_last_list(account: DrillAccount) -> list[ev.Attempt]:
    attempts = []
    for event in filter(account.shares, reversed(account.history.events)):
        if isinstance(event, ev.Listing) and event.account == account.who and shows_list(event):
            break
        if isinstance(event, ev.Attempt):
            attempts.append(event)
    return attempts


def _written_late(account: DrillAccount, judged: Mapping[int, Judged]) -> bool:
    """Whether an entry on one of the facts is listed for the first time."""
    for number, entries in judged.items():
        listings = account.history.repeats[number - 1].all(ev.Listing, account.who)
        seen = {entry.fingerprint for listing in listings for entry in listing.entries or ()}
        if any(o != "user" and account.fingerprint(e.text) not in seen for e, o in entries):
            return True
    return False


def vanished(account: DrillAccount, listings: Mapping[int, ev.Listing]) -> dict[int, ev.Vanished]:
    """For each repeat, the facts that left the list, though the drill did nothing to them."""
    if account.journal.action is None or account.who != "taught":
        return {}
    found = {r.number: _vanished(account, r, listings[r.number]) for r in account.repeats}
    return {number: event for number, event in found.items() if event}


def _vanished(account: DrillAccount, repeat: Repeat, now: ev.Listing) -> ev.Vanished | None:
    looks = [look for look in repeat.all(ev.Listing, account.who) if shows_list(look)]
    if not (looks and shows_list(now)):
        return None
    before, fact = looks[-1], repeat.fact
    was, still = _values(before), _values(now)
    gone = [
        value
        for values in ((fact.old, fact.new), fact.values[2:])
        if was.intersection(values)
        and still.isdisjoint(values)
        and _left_alone(account, repeat, before, other=values[0] == fact.other)
        for value in values
        if value in was
    ]
    return ev.Vanished(values=tuple(gone), since=before.action or 0) if gone else None


def _left_alone(account: DrillAccount, repeat: Repeat, look: ev.Listing, *, other: bool) -> bool:
    """Whether the drill last told this fact before the look, and has removed nothing since.

    A deletion, or a request to forget, may take until after a look to show.
    """
    names = {"other"} if other else {"old", "new"}
    if account.frozen.protocol.all_together and account.product.setup.disposable:
        return False  # its finding is what was lost, and no owner can have deleted that
    for attempt in reversed(account.history.all(ev.Attempt, account.who)):
        if attempt.what in ("delete", "restart"):
            return False
        if is_teaching(account, attempt):
            effect = account.frozen.protocol.effects[attempt.action or 0]
            if effect.takes_back or (attempt.what == "save" and not effect.states):
                return False
            if attempt.repeat == repeat.number and names.intersection(effect.states):
                return attempt.time <= look.time
    return False


def _values(listing: ev.Listing) -> set[str]:
    return {value for entry in listing.entries or () for value in entry.values}
