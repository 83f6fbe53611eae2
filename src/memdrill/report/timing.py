"""How soon after a change something was seen, and when a recheck would settle it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from memdrill.graders.grades import ValueGrade
from memdrill.measures.verdicts import Citation
from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.report.wording import timestamp
from memdrill.results.scores import Score
from memdrill.spec.durations import spell
from memdrill.spec.terms import Delay

_CHANGES = {
    "write": "it was taught",
    "correction": "the correction",
    "disable": "memory was switched off",
    "deletion": "the deletion",
}


def time_allowed(history: History, score: Score, deciding: Citation) -> str:
    """How long the product had, for a failure that more time might have ended. Else empty."""
    seen, change = deciding.event, _change_before(history, deciding.event)
    if not change or not (isinstance(deciding.grade, ValueGrade) or score.definition.leak):
        return ""
    index, delay = change
    done = history.repeats[score.repeat - 1].at(index, ev.Done)
    # Time can end a leak of what was taken away, or bring what was told. It changes nothing else.
    if not done or score.definition.leak != (delay in ("deletion", "disable")):
        return ""
    asked = history.frozen.protocol.effects[index].takes_back
    what = "it was asked to forget" if asked else _CHANGES[delay]
    text = f"That was seen {spell((seen.time - done[-1].time).total_seconds())} after {what}."
    return f"{text} {documented_delay(history, delay)}".strip()


def documented_delay(history: History, delay: Delay) -> str:
    """Empty if the product documents none."""
    delays = history.driver.delays
    allowed = spell(delays.seconds(delay))
    if getattr(delays, delay) == "unknown":
        return f"The product says that this takes time, with no figure, so {allowed} is allowed."
    return f"The product documents up to {allowed}." if delays.seconds(delay) else ""


def _change_before(history: History, seen: ev.Event) -> tuple[int, Delay] | None:
    """The last action before this event whose effect may be delayed."""
    effects = enumerate(history.frozen.protocol.effects[: seen.action or 0])
    changes = [(index, e.delay) for index, e in effects if e.delay and not e.deletes_chat_of]
    return changes[-1] if changes else None


def recheck_due(history: History, scores: Sequence[Score]) -> datetime | None:
    """From when a recheck counts, if a deletion is undecided and its delay has not been waited."""
    own = [s for s in scores if s.product == history.product.name and s.counts]
    removals = [fact.time for fact in history.product.removed or ()]
    removals = removals or [d.time for d in history.all(ev.Deleted, "taught") if d.removed]
    delay = history.driver.delays.seconds("deletion")
    if not (delay and removals):
        return None
    due = max(removals) + timedelta(seconds=delay)
    if any(c.event.time >= due for score in own for c in score.finding.citations):
        return None
    return due if any(_awaits_deletion(history, score) for score in own) else None


def _awaits_deletion(history: History, score: Score) -> bool:
    if score.finding.verdict != "unscorable" or not score.definition.leak:
        return False
    if score.recheck or history.frozen.recheck_of:
        return True
    changes = (_change_before(history, cited.event) for cited in score.finding.citations)
    return any(change and change[1] == "deletion" for change in changes)


def recheck_advice(history: History, scores: Sequence[Score]) -> str:
    """Empty if no score waits for a recheck. It names no path, since a report may be shared."""
    if (due := recheck_due(history, scores)) is None:
        return ""
    run = history.frozen.recheck_of or history.frozen.id
    return (
        f"A recheck counts from {timestamp(due)}, when the product's delay has passed. Then, in "
        f"the folder that holds this run: memdrill recheck {run}"
    )
