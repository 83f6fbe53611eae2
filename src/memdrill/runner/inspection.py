"""Looking at an account's memory settings, and recording what they show."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from memdrill.errors import RecordError, StepUnavailable
from memdrill.products.base import Entry, Memory
from memdrill.products.owner_question import OwnerQuestion
from memdrill.record import events as ev
from memdrill.record.history import Repeat
from memdrill.runner import losses
from memdrill.runner.account import DrillAccount
from memdrill.runner.listing import Judged, judge_all, listed
from memdrill.runner.ownership import cut_short

NO_LIST = "The product shows no list of memories."


@dataclass(frozen=True)
class Inspection:
    memory: Memory
    judged: Mapping[int, Judged]  # the new entries on each repeat's fact, by its number
    untrusted: bool  # there is a list, and it was not seen to load and read to its end

    def owned_by(self, owner: ev.Owner, repeat: Repeat) -> list[Entry]:
        return [entry for entry, whose in self.judged.get(repeat.number, ()) if whose == owner]

    @cached_property
    def drills(self) -> set[Entry]:
        """The entries that are the drill's for every repeat on whose fact they bear."""
        judged = [each for entries in self.judged.values() for each in entries]
        shared = {entry for entry, owner in judged if owner == "doubtful"}
        return {entry for entry, owner in judged if owner == "drill"} - shared

    @cached_property
    def cut(self) -> set[Entry]:
        """The entries whose end the list leaves out."""
        return set() if self.memory.only_on_facts else cut_short(self.memory.entries or ())

    @cached_property
    def others(self) -> list[Entry]:
        """Every entry that is not the drill's."""
        drills = self.drills
        return [entry for entry in self.memory.entries or () if entry not in drills]

    def need_list(self) -> None:
        if self.memory.entries is None:
            raise StepUnavailable(self.memory.missing or NO_LIST)


async def read(account: DrillAccount) -> Memory:
    """Read the settings, and record nothing. A list that fails is loaded again."""
    memory = await _read_once(account)
    if _untrusted(account, memory) and account.product.abilities.repeats_freely:
        return await _read_once(account)
    return memory


async def _read_once(account: DrillAccount) -> Memory:
    try:
        return await account.with_retries(account.product.memory)
    except StepUnavailable as error:
        return Memory(missing=str(error))


def _untrusted(account: DrillAccount, memory: Memory) -> bool:
    if memory.entries is not None or memory.only_on_facts or memory.mentions_memory is False:
        return False
    driver = account.history.product.driver
    settings, mcp = driver.settings, driver.mcp
    declared = (settings and (settings.entries or settings.document)) or (mcp and mcp.list)
    # Some products hide the list while memory is off.
    expected = "saved_memory" in driver.layers and all(memory.switches.values())
    return expected and bool(declared or account.product.abilities.knows_what_it_did)


async def inspect(
    account: DrillAccount, seen: Memory | None = None, *, before: Inspection | None = None
) -> Inspection:
    """Record a look for each repeat under way, with any loss that it shows.

    `seen` is what a change has just returned. `before` is the look from before a removal.
    """
    memory = seen if isinstance(seen, Memory) else await read(account)
    kept = before.others if before else ()
    if not memory.only_on_facts and losses.missing(account, memory, kept):
        memory = await read(account)  # a page may be caught half drawn
    found = _judged(account, memory)
    if await _ask_about_doubtful(account, found):
        memory = memory if memory.only_on_facts else await read(account)  # the answer took a while
        found = _judged(account, memory)
    void_if_switched(account, memory)
    listings = {repeat.number: _listing(account, repeat, found) for repeat in account.repeats}
    lost = losses.lost(account, memory, kept, found.judged)
    vanished = losses.vanished(account, listings)
    # The loss comes first: a stop between the two must not hide it.
    if lost:
        _record_loss(account, lost)
    _copy_own_entries(account, found)
    shown = {e for e in found.drills if account.fingerprint(e.text) not in account.released}
    account.write_each(listings, await account.screenshot(shown))
    account.write_each(vanished)
    return found


def _judged(account: DrillAccount, memory: Memory) -> Inspection:
    judged = judge_all(account, memory.entries or (), whole=not memory.only_on_facts)
    return Inspection(memory, judged, _untrusted(account, memory))


async def _ask_about_doubtful(account: DrillAccount, found: Inspection) -> bool:
    """Ask whether each doubtful entry may go. Returns whether anybody answered."""
    # Nobody can vouch for an entry of which they are shown only a part.
    answered = False
    for entry in (e for repeat in account.repeats for e in found.owned_by("doubtful", repeat)):
        if not (entry.mixed or entry in found.cut):
            question = OwnerQuestion.to_delete(account.history.product.name, entry.text)
            answer = await account.ask(question)
            answered |= answer is not None
            if answer:
                account.released.add(account.fingerprint(entry.text))
    return answered


def _copy_own_entries(account: DrillAccount, found: Inspection) -> None:
    """A full disk stops a run before it teaches. Later it must not stop the clean-up."""
    if found.memory.only_on_facts or account.product.setup.disposable:
        return
    try:
        account.own_entries.add(entry.text for entry in found.others)
    except RecordError:
        if account.journal.action == 0 and not account.written(ev.Listing):
            raise


def _record_loss(account: DrillAccount, lost: ev.Lost) -> None:
    """Record the loss, and give the owner back the text of the entries."""
    copy = account.own_entries
    if texts := [text for text in copy.texts if account.fingerprint(text) in lost.entries]:
        with contextlib.suppress(RecordError):  # the copy has the text in any case
            copy.note_lost(texts)
        lost = lost.model_copy(update={"copy_file": "/".join(copy.path.parts[-2:])})
    account.write_each({account.repeat.number: lost})
    if texts:
        account.observer.give_back(account.history.product.name, texts, copy.path)


def _listing(account: DrillAccount, repeat: Repeat, found: Inspection) -> ev.Listing:
    memory, judged = found.memory, found.judged.get(repeat.number, [])
    own = {entry for entry, _ in judged}
    return ev.Listing(
        switches=dict(memory.switches),
        entries=None if memory.entries is None else listed(account, repeat, judged),
        stops=dict(memory.stops) or None,
        untrusted=found.untrusted or None,
        cut=_cut_may_hide(account, found, own) or None,
        others=sum(entry not in own for entry in found.others),
        mentions_memory=memory.mentions_memory,
        missing=memory.missing,
        guided=memory.guided,
    )


def _cut_may_hide(account: DrillAccount, found: Inspection, on_fact: set[Entry]) -> bool:
    """Until a fact is seen to get an entry of its own, it may have been added to the owner's."""
    if not (cut := found.cut):
        return False
    listed_before = any(listing.entries for listing in account.history.all(ev.Listing))
    return bool(cut & on_fact) or not (on_fact or listed_before)


def void_if_switched(account: DrillAccount, memory: Memory) -> None:
    over = all(r.observed or r.set_aside or r.disturbed for r in account.repeats)
    if account.journal.action is None and over:
        return
    for name, on in memory.switches.items():
        if account.history.switches.get((account.who, name), on) == on:
            continue
        if on and not account.product.abilities.attended and _just_used_tab(account):
            # A page may save all the settings that it loaded. That is the drill's to put back.
            account.write(ev.Attempt(what="switch", switch=name, to=on))
            account.write(ev.Switched(switch=name, to=on, shown=on))
        else:
            state = "on" if on else "off"
            account.void(f"The switch “{name}” went {state}, and the drill did not move it.")


def _just_used_tab(account: DrillAccount) -> bool:
    """Whether the last message since the last look was sent from a spare tab."""
    own = (e for e in reversed(account.history.events) if e.account == account.who)
    last = next((e for e in own if isinstance(e, ev.Turn | ev.Listing)), None)
    return isinstance(last, ev.Turn) and last.session == "tab"
