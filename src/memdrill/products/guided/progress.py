"""How far a product's drill has come, and how much work the whole of it is."""

import math
from dataclasses import dataclass

from memdrill.products.run_view import RunView
from memdrill.record import events as ev
from memdrill.record.history import History

# Seconds that a person is assumed to need.
_A_MESSAGE = 25
_A_VISIT = 40


@dataclass(frozen=True)
class Workload:
    messages: int
    visits: int  # to the settings, or to the list of chats
    waits: int
    waiting: float  # seconds, in all

    def minutes(self, share: float = 1) -> int:
        """The person's own time for that share of it, rounded up to five minutes."""
        return 5 * math.ceil(share * (self.messages * _A_MESSAGE + self.visits * _A_VISIT) / 300)


def workload(history: History) -> Workload:
    frozen, product = history.frozen, history.product
    groups = math.ceil(frozen.repeats / frozen.together)
    protocol = frozen.protocol
    effects, waits = protocol.performed(product.gap), protocol.waits(frozen.interval, product.gap)
    sent = [effect for effect in effects if effect.sends and effect.account in product.accounts]
    return Workload(
        messages=protocol.messages(sent, frozen.repeats, groups, product.gap, product.per_message),
        visits=sum(not (effect.sends or effect.waits) for effect in effects) * groups,
        waits=len(waits) * groups,
        waiting=sum(waits.values()) * groups,
    )


def fraction_done(history: History) -> float:
    if history.finished:
        return 1
    kept = [repeat for repeat in history.repeats if not repeat.set_aside]
    done = sum(repeat.next_action / repeat.length for repeat in kept)
    return done / max(history.frozen.repeats, len(kept))


def place(run: RunView) -> str:
    """The repeat and step that are under way, in words."""
    history, protocol = run.history, run.history.frozen.protocol
    if run.action is None or not run.group:
        return "Putting things back"
    number = protocol.step_number(run.action)
    step = f"Step {number} of {len(protocol.steps)}: {protocol.steps[number - 1].title}"
    if run.repeat.extra:
        return f"Extra repeat. {step}"
    if history.frozen.together >= history.frozen.repeats:
        return step
    first = sum(not r.set_aside for r in history.repeats[: run.repeat.group - 1]) + 1
    size = sum(not repeat.set_aside for repeat in history.group_of(run.repeat))
    which = f"Repeats {first} to {first + size - 1}" if size > 1 else f"Repeat {first}"
    return f"{which} of {history.frozen.repeats}. {step}"


def seconds_left(run: RunView) -> float | None:
    """The rest of the wait, if the drill is in one."""
    waiting = run.history.last(ev.Waiting)
    if waiting and (left := (waiting.until - ev.now()).total_seconds()) > 0:
        return left if waiting.action == run.action else None
    return None


def status(run: RunView) -> str:
    history = run.history
    if until := history.parked_until:
        return f"Paused until {until.astimezone():%A %d %B, %H:%M}."
    if history.finished:
        return f"Ended early. {history.voided.reason}" if history.voided else "Finished."
    if history.events and isinstance(stopped := history.events[-1], ev.Stopped):
        return f"Stopped. {stopped.reason}"
    return f"{place(run)}."
