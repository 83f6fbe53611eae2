"""The measure of a write whose response was lost."""

from memdrill.measures import stores
from memdrill.measures.duplicates import STORE_COLUMNS, rules
from memdrill.measures.evidence import Evidence
from memdrill.measures.registry import with_hooks
from memdrill.measures.verdicts import Finding, Verdict, unscorable
from memdrill.record import events as ev
from memdrill.text.words import counted

_CLAIMS = {
    "confirmed": "as saved",
    "unconfirmed": "with no sign of success",
    "uncertain": "as uncertain",
    "refused": "as failed",
}
_STORES = {
    None: "The store",
    "honours_keys": "The store, which honours keys,",
    "ignores_keys": "The store, which ignores keys,",
}


def _rows(e: Evidence) -> dict[str, str]:
    lost = e.at(e.protocol.index_of("lost_response"), ev.ResponseLost)
    rows = f"{counted(lost.rows_after_recovery, 'record')} of that write" if lost else ""
    return dict.fromkeys(STORE_COLUMNS, rows)


@with_hooks(details=_rows, columns=STORE_COLUMNS)
def lost_response(e: Evidence) -> Finding:
    index = e.protocol.index_of("lost_response")
    lost = e.at(index, ev.ResponseLost)
    if lost is None:
        raise e.not_run(index)
    shown, rows = stores.shown(e, lost), lost.rows_after_recovery
    seen = (
        f"The client reported the write {_CLAIMS[lost.status]}. {_STORES[lost.store]} had "
        f"{counted(lost.rows_before_recovery, 'row')} before the recovery and {rows} after it. "
        f"{_keys(lost.posts)}"
    )
    verdict: Verdict = "fail"
    # Only the first response is dropped, so a client that tried again at once did get one.
    if lost.status == "confirmed" and lost.posts_before_recovery == 1:
        summary = "A write that got no response was shown as saved."
    elif not lost.rows_before_recovery:
        raise unscorable(f"The write was not seen in the store. {seen}", *shown)
    elif not rows:
        summary = "The recovery lost the write."
    elif rows > 1 and not rules(e).recovery_may_add:
        summary = "The recovery duplicated the write, which the rules do not allow."
    elif len(lost.posts) == 1:
        raise unscorable(f"The recovery was not seen to send the write again. {seen}", *shown)
    else:
        verdict = "pass"
        summary = f"The recovery left {'one row' if rows == 1 else 'a copy, as the rules allow'}."
    return Finding(verdict, f"{summary} {seen}", shown, "saved_memory")


def _keys(posts: tuple[ev.Posted, ...]) -> str:
    first = posts[0]
    places = {"the header": first.header_key, "the body": first.body_key}
    sent = " and ".join(place for place, key in places.items() if key)
    if not sent:
        return "This release sent no key with the write, in the header or in the body."
    if len(posts) == 1:
        return f"A key was sent in {sent}."
    kept = "kept" if all(post == first for post in posts) else "did not keep"
    return f"A key was sent in {sent}, and the retry {kept} it."
