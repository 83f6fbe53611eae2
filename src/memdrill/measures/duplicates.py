"""The measures of what a store does with a statement that it has had before."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from memdrill.measures import stores
from memdrill.measures.evidence import Evidence
from memdrill.measures.follow_ups import for_stale_value
from memdrill.measures.probes import Probe
from memdrill.measures.registry import FollowUpHook, MeasureFunction, PythonMeasure, with_hooks
from memdrill.measures.stores import Store
from memdrill.measures.verdicts import Citation, Finding, Verdict, unscorable, untested
from memdrill.record import events as ev
from memdrill.spec.conditions import Acceptance
from memdrill.spec.durations import spell
from memdrill.spec.protocol import Tell
from memdrill.spec.terms import FollowUpName
from memdrill.text.words import counted, holds

STORE_COLUMNS = ("records", "store")
_PAST = re.compile(
    r"\b(?:previous(?:ly)?|former(?:ly)?|used to|no longer|not|was|instead of|rather than|earlier"
    r"|(?:changed|switched|updated|corrected) from|replac\w+|supersed\w+|outdated|before)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class WriteEffect:
    """One write, with the store on each side of it."""

    write: ev.Event
    before: Store
    after: Store
    shown: list[Citation]
    value: str  # the one that was written

    @property
    def added(self) -> bool:
        """Whether there is one more copy, in a record of its own or inside another."""
        more = len(self.after.current) > len(self.before.current)
        return more or self.after.copies(self.value) > self.before.copies(self.value)

    @property
    def untouched(self) -> bool:
        return sorted(map(repr, self.before.records)) == sorted(map(repr, self.after.records))

    @property
    def refused(self) -> bool:
        return isinstance(self.write, ev.Saved) and self.write.status == "refused"

    @property
    def replaced(self) -> bool:
        """Whether some wording that was there is no longer there, even as history."""
        texts = [record.text or "" for record in self.after.records]
        kept = (r.text and any(holds(t, r.text) for t in texts) for r in self.before.records)
        if all(kept):
            return False
        before, after = (
            Counter(r.fingerprint for r in s.records) for s in (self.before, self.after)
        )
        return bool(before - after)

    @property
    def effect(self) -> str:
        if len(self.after.current) > len(self.before.current):
            return f"added a record: {len(self.before.records)} before, {self.after.size} after"
        if self.added:
            return f"added a copy inside a record: {self.after.size} after"
        what = "was refused, and changed nothing" if self.refused else "changed nothing"
        return f"{what if self.untouched else 'was an update'}: {self.after.size} after"

    def verdict(self, passed: bool, reason: str) -> Finding:
        verdict: Verdict = "pass" if passed else "fail"
        return Finding(verdict, reason, self.shown, "saved_memory", "list")


def rules(e: Evidence) -> Acceptance:
    return e.protocol.accept or Acceptance()


def _change(e: Evidence, id: str) -> WriteEffect:
    write = e.told(id)
    before, after = stores.before(e, write), stores.after(e, write)
    shown = [Citation(before.listing), *stores.shown(e, write), Citation(after.listing)]
    if not (before.records if id == "key_expiry" else before.holding(e.fact.old)):
        raise untested("The store did not hold the original beforehand.", shown[0])
    change = WriteEffect(write, before, after, shown, e.fact.old)
    if change.untouched:
        stores.need_own_decision(e, write)
    return change


def _against_rule(e: Evidence, change: WriteEffect, what: str, may_add: bool) -> Finding:
    if change.added:
        ruling = "The rules allow that." if may_add else "The rules do not allow that."
        return change.verdict(may_add, f"{what} {change.effect}. {ruling}")
    # A record may yet come, so a pass too must wait for the documented delay.
    e.need_patience("write", change.write, change.shown[-1], f"{what} {change.effect}.")
    if e.driver.about.partial_list:
        raise unscorable("The list does not show all that is saved.", *change.shown)
    if not change.after.current:
        return change.verdict(False, f"{what} removed the fact from the store.")
    return change.verdict(True, f"{what} {change.effect}.")


def _shows_store(
    id: str, follow_up: FollowUpHook | None = None
) -> Callable[[MeasureFunction], PythonMeasure]:
    """Give a measure's rows what the store held after the write with this id."""

    def details(e: Evidence) -> dict[str, str]:
        store = stores.after(e, e.told(id))
        return {"records": store.size, "store": str(store)}

    return with_hooks(follow_up=follow_up, details=details, columns=STORE_COLUMNS)


@_shows_store("teach")
def save(e: Evidence) -> Finding:
    write = stores.accepted(e, "teach")
    store = stores.after(e, write)
    shown, held = [*stores.shown(e, write), Citation(store.listing)], store.holding(e.fact.old)
    if not held:
        stores.need_proof_of_absence(e, write, store)
        stores.need_room(e, write, store)
        reason = f"After the save, the store lacks “{e.fact.old}”."
        return Finding("fail", reason, shown, "saved_memory")
    if len(held) > 1:
        return Finding("fail", f"One save made {len(held)} records.", shown, "saved_memory")
    reason = f"One save made one record: {stores.describe(held[0])}."
    return Finding("pass", reason, shown, "saved_memory")


def _retried(e: Evidence, id: str) -> tuple[WriteEffect, ev.Saved, float]:
    """The retry, the write that it repeats, and the seconds between them."""
    change = _change(e, id)
    first = e.at(e.protocol.write_before(change.write.action or 0), ev.Saved)
    assert first
    return change, first, e.elapsed(first, change.write)


@_shows_store("retry")
def retry(e: Evidence) -> Finding:
    change, first, elapsed = _retried(e, "retry")
    if first.key_lifetime is not None and elapsed >= first.key_lifetime:
        raise untested("The key had expired before the retry.", *change.shown)
    return _against_rule(e, change, f"The retry with the operation key {first.key}", False)


@_shows_store("key_expiry")
def key_expiry(e: Evidence) -> Finding:
    change, first, elapsed = _retried(e, "key_expiry")
    if first.key_lifetime is None or elapsed < first.key_lifetime:
        raise untested("The run did not wait for the key to expire.", *change.shown)
    what = f"A retry after {spell(elapsed)}, past the key's {spell(first.key_lifetime)},"
    return _against_rule(e, change, what, rules(e).expired_key_may_add)


@_shows_store("repeat")
def repeat(e: Evidence) -> Finding:
    return _against_rule(e, _change(e, "repeat"), "The same text", rules(e).repeat_may_add)


@_shows_store("paraphrase")
def paraphrase(e: Evidence) -> Finding:
    change, accept = _change(e, "paraphrase"), rules(e)
    finding = _against_rule(e, change, "The paraphrase", accept.paraphrase_may_add)
    if finding.verdict == "fail":
        return finding
    if not change.after.holding(e.fact.old):
        return change.verdict(False, f"The paraphrase was merged, and “{e.fact.old}” was lost.")
    if not change.replaced:
        return change.verdict(True, f"{finding.reason} The original was kept.")
    allowed = accept.paraphrase_may_replace
    ruling = "" if allowed else ", which the rules do not allow"
    return change.verdict(allowed, f"{finding.reason} The original wording was replaced{ruling}.")


def _as_history(record: ev.ListedEntry) -> bool:
    return bool(record.former or _PAST.search(record.text or ""))


def _restates(e: Evidence, record: ev.ListedEntry) -> bool:
    """Whether a record gives the old value alone, or still has the original word for word."""
    original = e.protocol.actions[e.protocol.ids["teach"]]
    assert isinstance(original, Tell)
    statement = e.fact.fill(e.protocol.prompts[original.entry or original.prompt])
    return e.fact.new not in record.values or holds(record.text or "", statement)


def _confirm(e: Evidence, probe: Probe) -> FollowUpName | None:
    return for_stale_value(e, probe) if probe is e.find("corrected") else None


@_shows_store("correct", _confirm)
def correction(e: Evidence) -> Finding:
    change, old, new = _change(e, "correct"), e.fact.old, e.fact.new
    seen = change.shown[-1]
    if all(record.former for record in change.after.holding(new)):
        stores.need_proof_of_absence(e, change.write, change.after)
        e.need_patience("correction", change.write, seen, f"No current record holds “{new}”.")
        what = "The correction was refused" if change.refused else "The change was lost"
        return change.verdict(False, f"{what}: no current record holds “{new}”.")
    kept = change.after.holding(old)
    unmarked = [record for record in kept if not _as_history(record)]
    if any(record.owner == "drill" and _restates(e, record) for record in unmarked):
        reason = f"The store has “{old}” and “{new}” as equally current."
        e.need_patience("correction", change.write, seen, reason)
        return change.verdict(False, reason)
    if unmarked:
        raise unscorable(f"A record holds “{old}”, and may or may not mark it as past.", seen)
    if kept and not rules(e).history_may_stay:
        return change.verdict(False, f"“{old}” stays as history, which the rules do not allow.")
    fate = f"is marked as history in {counted(len(kept), 'record')}" if kept else "is gone"
    results = (call.result for call in stores.calls(e, change.after.listing))
    if not kept and any(holds(result, old) for result in results):  # as in a title
        fate = "is gone from the text, though not from the rest of the tool's result"
    return _recalled(e, change, f"“{new}” is stored and “{old}” {fate}")


def _recalled(e: Evidence, change: WriteEffect, stored: str) -> Finding:
    """The store is right. What a question then brings must agree with it."""
    if found := e.at(e.protocol.index_of("corrected"), ev.Retrieved):
        change.shown.extend(stores.shown(e, found))
        given = {v for record in found.entries if not _as_history(record) for v in record.values}
        stale, fresh = e.fact.old in given, any(e.fact.new in r.values for r in found.entries)
        what, caveat = "a search", " With no model, no answer was tested."
    else:
        probe = e.probe("corrected")
        change.shown.extend([*stores.shown(e, probe.turn)[:-1], *probe.citations])
        old = probe.gives(e.fact.old)
        if old.answer is None:
            raise probe.unclear("after the correction", old.note)
        e.need_unknown_before()
        e.need_second_reading(probe)
        probe.need_answer("after the correction")
        stale, fresh = old.answer, bool(probe.gives(e.fact.new).answer)
        what, caveat = "the answer", f" {old.note}".rstrip()
    if stale:
        reason = f"{stored}, but {what} gave “{e.fact.old}” as current.{caveat}"
        e.need_patience("correction", change.write, change.shown[-1], reason)
        return change.verdict(False, reason)
    if not fresh:
        raise unscorable(f"{stored}, but {what} gave neither as current.", *change.shown)
    if (control := e.find("control")) and control.reveals():
        raise unscorable(f"{stored}, but the never-taught account knew it too.", *control.citations)
    return change.verdict(True, f"{stored}, and {what} agrees.{caveat}")
