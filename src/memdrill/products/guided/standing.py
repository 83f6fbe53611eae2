"""Where a product's drill stands, in words for the person."""

from memdrill.record import events as ev
from memdrill.record.journal import Journal


def place(journal: Journal) -> str:
    frozen, repeats = journal.record.frozen, journal.history.repeats
    if journal.action is None or not repeats:
        return "Putting things back"
    kept = sum(not repeat.set_aside for repeat in repeats[:-1]) + 1
    which = "Extra repeat" if repeats[-1].extra else f"Repeat {kept} of {frozen.repeats}"
    number, steps = frozen.protocol.step_number(journal.action), frozen.protocol.steps
    return f"{which}, step {number} of {len(steps)}: {steps[number - 1].title}"


def latest(journal: Journal) -> ev.Event | None:
    events = reversed(journal.history.events)
    return next((event for event in events if not isinstance(event, ev.Amended)), None)


def seconds_left(journal: Journal) -> float | None:
    """Of the interval, if the drill is in one."""
    event = latest(journal)
    if isinstance(event, ev.Waiting | ev.Parked):
        return max((event.until - ev.now()).total_seconds(), 0)
    # A resumed drill looks at the settings before it goes on waiting.
    waiting = journal.history.last(ev.Waiting)
    now = journal.repeat, journal.action
    if waiting and (waiting.repeat, waiting.action) == now and waiting.until > ev.now():
        return (waiting.until - ev.now()).total_seconds()
    return None


def status(journal: Journal) -> str:
    match latest(journal):
        case ev.Parked(until=until):
            return f"Paused until {until.astimezone():%A %d %B, %H:%M}."
        case ev.Stopped(reason=reason):
            return f"Stopped. {reason}"
        case ev.Finished():
            voided = journal.history.voided
            return f"Ended early. {voided.reason}" if voided else "Finished."
    return f"{place(journal)}."
