"""Whether a product shows its memory controls, and they hold."""

from memdrill.measures.changes import deleting
from memdrill.measures.evidence import Evidence
from memdrill.measures.verdicts import Citation, Finding, untested
from memdrill.record import events as ev


def control_visibility(e: Evidence) -> Finding:
    """The product shows whether memory is on, and offers a way to remove the fact."""
    listings = e.between(ev.Listing, -1, e.repeat.length)
    if not listings:
        raise e.not_run(0)
    for switched in e.between(ev.Switched, -1, e.repeat.length):
        if switched.shown != switched.to:
            set_to, shown = ("on", "off") if switched.to else ("off", "on")
            reason = (
                f"“{switched.switch}” was switched {set_to}, and showed {shown} after a reload."
            )
            return Finding(
                "fail", reason, [Citation(e.at(switched.action, ev.Listing) or switched)]
            )
    if {listing.mentions_memory for listing in listings} - {None} == {False}:
        read = next(listing for listing in listings if listing.mentions_memory is False)
        reason = "No part of the settings mentions memory or personalisation."
        return Finding("fail", reason, [Citation(read)])
    state = next((s for s in listings if s.switches and not s.missing), None)
    if state is None:
        reason = listings[0].missing or "The driver names no memory switch."
        raise untested(reason, Citation(listings[0]))
    for deleted in e.between(ev.Deleted, -1, e.repeat.length):
        if deleted.removed and deleted.stage in ("entries", *e.driver.deletion):
            what = "entry" if deleted.stage == "entries" else "chats"
            reason = (
                f"The settings show whether memory is on, and the fact's {what} could be deleted."
            )
            return Finding("pass", reason, [Citation(state), *deleting(e, deleted)])
    index = min(e.protocol.where(lambda effect: effect.deletes_any), default=None)
    if not (tried := e.at(index, ev.Deleted)):
        raise e.not_run(index)
    if tried.left:
        raise untested(f"No way of removing it was seen. {tried.left[0]}", Citation(tried))
    raise untested("There was no entry to remove, so no way of removing one was seen.")
