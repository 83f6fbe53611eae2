"""How soon after a change a failure was seen, where more time might have mended it."""

from dataclasses import dataclass

from memdrill.graders.grades import ValueGrade
from memdrill.measures.verdicts import Citation
from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.results.scores import Score
from memdrill.spec.durations import spell
from memdrill.spec.protocol import Delete, Say

_CHANGES = {
    "write": "it was taught",
    "correction": "the correction",
    "disable": "memory was switched off",
    "deletion": "the deletion",
}


@dataclass(frozen=True)
class TimeAllowed:
    text: str
    open_ended: bool  # the product may take time, and does not say how much


def time_allowed(history: History, score: Score, deciding: Citation) -> TimeAllowed | None:
    protocol, seen = history.frozen.protocol, deciding.event
    changes = [
        (index, delay)
        for index, action in enumerate(protocol.actions[: seen.action or 0])
        if (delay := protocol.delay_after(index)) and not (isinstance(action, Delete) and action.of)
    ]
    if not changes or not (isinstance(deciding.grade, ValueGrade) or score.definition.leak):
        return None
    index, delay = changes[-1]
    done = history.repeats[score.repeat - 1].at(index, ev.Done)
    # Time can end a leak of what was taken away, or bring what was told. It mends nothing else.
    if not done or score.definition.leak != (delay in ("deletion", "disable")):
        return None
    asked = delay == "deletion" and isinstance(protocol.actions[index], Say)
    change = "it was asked to forget" if asked else _CHANGES[delay]
    text = f"That was seen {spell((seen.time - done[-1].time).total_seconds())} after {change}."
    if documented := history.driver.delays.seconds(delay):
        return TimeAllowed(f"{text} The product documents up to {spell(documented)}.", False)
    if history.driver.about.delays:
        unknown = "No figure is known for how long the product needs, so a longer wait might pass."
        return TimeAllowed(f"{text} {unknown}", True)
    return TimeAllowed(text, False)
