"""When to read the list again, to see that a teaching cost the owner nothing.

A full store may drop its oldest entry some time after a write. Without this check, every teaching
until then would cost one more.
"""

from collections import Counter
from datetime import datetime, timedelta

from memdrill.record import events as ev
from memdrill.runner.account import DrillAccount
from memdrill.runner.listing import is_teaching, shows_list


def teachings(account: DrillAccount) -> list[ev.Attempt]:
    attempts = filter(account.shares, account.history.all(ev.Attempt))
    return [attempt for attempt in attempts if is_teaching(account, attempt)]


def check_due(account: DrillAccount) -> datetime | None:
    """When the list must be read before the next teaching. None if nothing can be lost unseen.

    The first ordinary teaching gets a whole interval. So does each before it, since one in a
    temporary chat may store nothing. A later one may take the last free place, and so it gets the
    protocol's own interval: a plan's may be days, and repeats go together to share those.
    """
    if not account.has_entries_to_lose:
        return None
    history = account.history
    last = history.last(ev.Listing, account.who)
    if not (told := teachings(account)) or not last or last.only_on_facts:
        return None
    first = next((each for each in told if _is_ordinary(account, each)), told[-1])
    waits = [(first, account.frozen.interval)]
    if not (_had_room_before(account) or _took_no_room(account, told[-1])):
        waits.append((told[-1], min(account.frozen.interval, account.frozen.protocol.interval)))
    due = max(_ended(account, teaching) + timedelta(seconds=wait) for teaching, wait in waits)
    looks = history.all(ev.Listing, account.who)
    return None if any(look.time >= due and shows_list(look) for look in looks) else due


def _ended(account: DrillAccount, teaching: ev.Attempt) -> datetime:
    repeat = account.history.repeats[teaching.repeat - 1]
    events = repeat.at(teaching.action, ev.Event, teaching.account)
    return next((e.time for e in events if isinstance(e, ev.Turn | ev.Saved)), teaching.time)


def _is_ordinary(account: DrillAccount, teaching: ev.Attempt) -> bool:
    protocol, index = account.frozen.protocol, teaching.action or 0
    in_chat = protocol.effects[index].writes and protocol.effects[index].session != "temporary"
    return teaching.what == "save" or (in_chat and protocol.memory_on_at(index))


def _had_room_before(account: DrillAccount) -> bool:
    """Whether as many repeats have been through the drill together, beside as many entries."""

    def entries(baseline: ev.Baseline | None) -> int:
        return len((baseline and baseline.entries) or ())

    history, now = account.history, entries(account.repeat.baselines.get(account.who))
    done = (r for r in history.repeats if r.complete and r.group != account.repeat.group)
    groups = Counter(r.group for r in done if entries(r.baselines.get(account.who)) >= now)
    going = sum(not repeat.set_aside for repeat in history.group_of(account.repeat))
    return any(size >= going for size in groups.values())


def _took_no_room(account: DrillAccount, teaching: ev.Attempt) -> bool:
    """Whether it stated no value, or its value is listed in place of an entry of the drill's."""
    repeat = account.history.repeats[teaching.repeat - 1]
    if not (names := account.frozen.protocol.effects[teaching.action or 0].states):
        return teaching.what == "send"
    looks = repeat.all(ev.Listing, account.who)
    before = [look.entries or () for look in looks if look.time < teaching.time]
    if not before or len(before) == len(looks):
        return False
    after = looks[-1].entries or ()
    listed = any(getattr(repeat.fact, names[-1]) in entry.values for entry in after)
    return listed and len(after) <= len(before[-1])
