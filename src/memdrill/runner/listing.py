"""Sorting one reading of an account's list by repeat and by owner."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from memdrill.products.base import Entry, Memory
from memdrill.record import events as ev
from memdrill.record.history import Repeat
from memdrill.runner.account import DrillAccount
from memdrill.runner.ownership import cut_short, owner_by_words
from memdrill.text.matching import plain

Judged = list[tuple[Entry, ev.Owner]]


def shows_list(seen: Memory | ev.Listing) -> bool:
    """An empty list says nothing while memory is off, since some products then hide its rows."""
    rows = bool(seen.entries) or (isinstance(seen, ev.Listing) and bool(seen.others))
    return seen.entries is not None and (rows or all(seen.switches.values()))


def judge_all(account: DrillAccount, entries: Sequence[Entry], *, whole: bool) -> dict[int, Judged]:
    """The new entries on each repeat's fact, by its number. `whole`: no entry was left out."""
    marked = [(entry, account.fingerprint(entry.text)) for entry in entries]
    cut = cut_short(entries) if whole else ()
    present = {mark for _, mark in marked} if whole else None
    judged: dict[int, Judged] = {}
    new_since: dict[tuple[str, ...], dict[int, list[tuple[Entry, str]]]] = {}
    for repeat in account.history.repeats:
        if (baseline := repeat.baselines.get(account.who)) is None:
            continue
        before = baseline.entries or ()
        if before not in new_since:
            new_since[before] = _by_repeat(account, _beyond(marked, before), cut)
        new = new_since[before].get(repeat.number)
        if new and _has_written(account, repeat):
            judged[repeat.number] = [
                (entry, _owner(account, repeat, entry, present, cut=entry in cut))
                for entry, _ in new
            ]
    return judged


def _beyond(marked: list[tuple[Entry, str]], before: Sequence[str]) -> list[tuple[Entry, str]]:
    """The entries that are not among those from before, copy for copy."""
    left, new = Counter(before), []
    for entry, mark in marked:
        left[mark] -= 1
        if left[mark] < 0:
            new.append((entry, mark))
    return new


def _by_repeat(
    account: DrillAccount, marked: list[tuple[Entry, str]], cut: Collection[Entry]
) -> dict[int, list[tuple[Entry, str]]]:
    """The entries that bear on each repeat's fact, or whose unread end may."""
    found = defaultdict(list)
    for entry, mark in marked:
        numbers = account.named_in(entry.text)
        if entry in cut and not numbers:
            numbers = [r.number for r in account.history.repeats if _may_hide(account, r, mark)]
        for number in numbers:
            found[number].append((entry, mark))
    return found


def _may_hide(account: DrillAccount, repeat: Repeat, mark: str) -> bool:
    """Whether the unread end of a new entry may be about this repeat's fact."""
    listed = (e for each in repeat.all(ev.Listing, account.who) for e in each.entries or ())
    return not repeat.last(ev.CleanedUp) or any(e.fingerprint == mark for e in listed)


def _has_written(account: DrillAccount, repeat: Repeat) -> bool:
    """Whether the drill has said anything of this fact. Until then no entry can be its own."""
    # Accounts that share a store show the control what the other was taught.
    sent = any(attempt.what in ("send", "save") for attempt in repeat.all(ev.Attempt))
    return sent or bool(account.frozen.recheck_of)


def _owner(
    account: DrillAccount,
    repeat: Repeat,
    entry: Entry,
    present: Collection[str] | None,
    *,
    cut: bool,
) -> ev.Owner:
    """Whose a new entry on the fact is. `present` has the whole list's fingerprints, if known.

    An earlier look that called it the drill's settles nothing: it may be an earlier release's.
    """
    mark, baseline = account.fingerprint(entry.text), repeat.baselines[account.who]
    if entry.mixed:
        return "doubtful"
    if mark in account.released:
        return "drill"
    listings = repeat.all(ev.Listing, account.who)
    earlier = {e.owner for seen in listings for e in seen.entries or () if e.fingerprint == mark}
    # An identifier may be a place in the list, so it shows a change only beside a missing entry.
    replaced = present is not None and any(each not in present for each in baseline.entries or ())
    changed = replaced and entry.id and account.fingerprint(entry.id) in baseline.ids
    if "doubtful" in earlier or (changed and not earlier):
        return "doubtful"
    if account.product.setup.disposable:
        return "drill"
    owner = owner_by_words(entry.text, account.vocabulary(repeat), account.frozen.unguessable)
    return "doubtful" if cut or (baseline.entries is None and owner == "drill") else owner


def is_teaching(account: DrillAccount, attempt: ev.Attempt) -> bool:
    """Whether the attempt may have made the product write to its memory."""
    if attempt.what != "send" or attempt.action is None:
        return attempt.what == "save"
    return account.frozen.protocol.effects[attempt.action].says


def _count(text: str, value: str) -> int:
    return len(re.findall(rf"(?<![a-z\d]){re.escape(plain(value))}(?![a-z\d])", plain(text)))


def listed(account: DrillAccount, repeat: Repeat, judged: Judged) -> tuple[ev.ListedEntry, ...]:
    """The entries as the record keeps them."""
    vocabulary, kept = account.vocabulary(repeat), []
    for entry, owner in judged:
        values, mark = vocabulary.values_in(entry.text), account.fingerprint(entry.text)
        released = owner == "drill" and mark in account.released
        own = owner == "drill" and not released
        copies = {value: n for value in values if (n := _count(entry.text, value)) > 1}
        listed_entry = ev.ListedEntry(
            owner=owner,
            fingerprint=mark,
            values=values,
            copies=copies or None,
            text=entry.text if own else vocabulary.passages(entry.text) or None,
            id=entry.id if own else None,
            scope=entry.scope if own else None,
            former=entry.former or None,
            released=released or None,
        )
        kept.append(listed_entry)
    return tuple(kept)
