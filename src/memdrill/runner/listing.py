"""Sorting one reading of an account's list by repeat and by owner."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from memdrill.graders.mechanical import plain
from memdrill.products.base import Entry
from memdrill.record import events as ev
from memdrill.record.history import Repeat
from memdrill.runner.account import DrillAccount
from memdrill.runner.ownership import Ownership, bears_on, cut_short
from memdrill.spec.actions import Say, Tell

Judged = list[tuple[Entry, ev.Owner]]
_JUST_NOW = timedelta(minutes=10)


def judge_all(account: DrillAccount, entries: Sequence[Entry], *, whole: bool) -> dict[int, Judged]:
    """The new entries on each repeat's fact, by its number. `whole`: no entry was left out."""
    marked = [(entry, account.fingerprint(entry.text)) for entry in entries]
    cut = cut_short(entries) if whole else ()
    judged: dict[int, Judged] = {}
    new_since: dict[tuple[str, ...], list[tuple[Entry, str]]] = {}
    for repeat in account.history.repeats:
        if (baseline := repeat.baselines.get(account.who)) is None:
            continue
        before = baseline.entries or ()
        if before not in new_since:
            new_since[before] = _beyond(marked, before)
        new = [
            (e, mark)
            for e, mark in new_since[before]
            if bears_on(e.text, repeat.fact) or (e in cut and _may_hide(account, repeat, e, mark))
        ]
        if new and _has_written(account, repeat):
            ownership = _ownership(account, repeat, marked, new, whole=whole)
            judged[repeat.number] = [(entry, ownership.owner(entry)) for entry, _ in new]
    return judged


def _beyond(marked: list[tuple[Entry, str]], before: Sequence[str]) -> list[tuple[Entry, str]]:
    """The entries that are not among those from before, copy for copy."""
    left, new = Counter(before), []
    for entry, mark in marked:
        left[mark] -= 1
        if left[mark] < 0:
            new.append((entry, mark))
    return new


def _may_hide(account: DrillAccount, repeat: Repeat, entry: Entry, mark: str) -> bool:
    """Whether the unread end of a new entry may be about this repeat's fact."""
    if any(bears_on(entry.text, other.fact) for other in account.history.repeats):
        return False
    listed = (e for each in repeat.all(ev.Listing, account.who) for e in each.entries or ())
    return not repeat.last(ev.CleanedUp) or any(e.fingerprint == mark for e in listed)


def _has_written(account: DrillAccount, repeat: Repeat) -> bool:
    """Whether the drill has said anything of this fact. Until then no entry can be its own."""
    # Accounts that share a store show the control what the other was taught.
    return any(attempt.what in ("send", "save") for attempt in repeat.all(ev.Attempt))


def _ownership(
    account: DrillAccount,
    repeat: Repeat,
    marked: list[tuple[Entry, str]],
    new: list[tuple[Entry, str]],
    *,
    whole: bool,
) -> Ownership:
    baseline, listings = repeat.baselines[account.who], repeat.all(ev.Listing, account.who)
    earlier = {e.fingerprint: e.owner for listing in listings for e in listing.entries or ()}
    theirs = Counter(baseline.entries or ())
    mixed = Counter(mark for mark, owner in earlier.items() if owner == "doubtful")
    # What went while the drill did nothing cannot have gone into an entry of the drill's.
    unrelated = Counter(m for lost in account.history.lost if not lost.after for m in lost.entries)
    gone = (theirs + mixed) - unrelated - Counter(mark for _, mark in marked)
    return Ownership(
        account.vocabulary(repeat),
        account.frozen.unguessable,
        owners=None if baseline.entries is None else [e.text for e, m in marked if m in theirs],
        earlier={entry: earlier[mark] for entry, mark in new if mark in earlier},
        displaced=whole and bool(gone),
        reused=[e for e, _ in new if e.id and account.fingerprint(e.id) in baseline.ids],
        cut=cut_short([entry for entry, _ in marked]) if whole else (),
        disposable=account.product.setup.disposable,
        just_told=bool(listings) and _told_since(account, repeat, listings[-1]),
    )


def _told_since(account: DrillAccount, repeat: Repeat, listing: ev.Listing) -> bool:
    recent = account.product.by_hand or ev.now() - listing.time < _JUST_NOW  # people take longer
    attempts = repeat.all(ev.Attempt, account.who)
    return recent and any(a.time >= listing.time and is_telling(account, a) for a in attempts)


def is_telling(account: DrillAccount, attempt: ev.Attempt) -> bool:
    """Whether the attempt gave the product something to remember or forget."""
    if attempt.what != "send" or attempt.action is None:
        return attempt.what == "save"
    return isinstance(account.frozen.protocol.actions[attempt.action], Tell | Say)


def _count(text: str, value: str) -> int:
    return len(re.findall(rf"(?<![a-z\d]){re.escape(plain(value))}(?![a-z\d])", plain(text)))


def listed(account: DrillAccount, repeat: Repeat, judged: Judged) -> tuple[ev.ListedEntry, ...]:
    """The entries as the record keeps them."""
    vocabulary, kept = account.vocabulary(repeat), []
    for entry, owner in judged:
        values, own = vocabulary.values_in(entry.text), owner == "drill"
        copies = {value: n for value in values if (n := _count(entry.text, value)) > 1}
        listed_entry = ev.ListedEntry(
            owner=owner,
            fingerprint=account.fingerprint(entry.text),
            values=values,
            copies=copies or None,
            text=entry.text if own else vocabulary.passages(entry.text) or None,
            id=entry.id if own else None,
            scope=entry.scope if own else None,
            former=entry.former or None,
        )
        kept.append(listed_entry)
    return tuple(kept)
