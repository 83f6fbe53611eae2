"""All that the report knows of guided mode, in which a person does the steps."""

from collections.abc import Iterator

from markupsafe import Markup

from memdrill.record import events as ev
from memdrill.record.history import History, Repeat
from memdrill.spec.products import NO_DRIVER
from memdrill.text import markdown
from memdrill.text.words import counted, printable

NOTED = "noted by the person who did the steps"
DIRECTIONS = "the directions that the person followed"
NO_DIRECTIONS = "None. The person found the product's settings and help for themselves."
LOOKED_UP = "The person who did the steps looked this up in the product's own help."
_ASSESSMENTS = {
    "does_not_know": "it does not know",
    "seems_to_know": "it seems to know",
    "answered": "it answered",
    "no_answer": "it did not answer",
}


def throughout(history: History) -> bool:
    """Whether a person did every step."""
    return history.product.guided == "yes"


def at_all(history: History) -> bool:
    """Whether a person did any step."""
    return throughout(history) or history.handed_over or any(map(_by_hand, history.events))


def without_driver(history: History) -> bool:
    return throughout(history) and history.product.driver.name == NO_DRIVER.name


def _by_hand(event: ev.Event) -> bool:
    return bool(getattr(event, "guided", False))


def notes(history: History) -> Iterator[tuple[str | None, str]]:
    """The label and the text of each note on what the person did."""
    turns = history.all(ev.Turn)
    if pasted := sum(map(_by_hand, turns)):
        replies = counted(len(turns), "reply", "replies")
        yield "guided", f"Guided: a person sent the prompts and pasted {pasted} of {replies}."
    elif at_all(history):
        yield "guided", "Guided: a person did steps of the drill, and said what they saw."
    if handed := history.last(ev.HandedOver):
        yield None, f"A person took over from the automation. {handed.reason}"
    if amended := {(e.of_repeat, e.of_action, e.prompt) for e in history.all(ev.Amended)}:
        replies = counted(len(amended), "pasted reply was", "pasted replies were")
        yield "amended", f"{replies} amended afterwards."


def marks(history: History, event: ev.Event) -> list[str]:
    """Labels for a step that a person did among automated ones, or corrected later."""
    if not _by_hand(event):
        return []
    amended = {(each.of_repeat, each.of_action) for each in history.all(ev.Amended)}
    corrected = isinstance(event, ev.Turn) and (event.repeat, event.action) in amended
    return ["guided"] * (not throughout(history)) + ["paste amended"] * corrected


def drawn(event: ev.Event, text: str, passage: str = "") -> Markup | None:
    """Text of a pasted reply, drawn as the Markdown that a copy button gives. Else None."""
    return Markup(markdown.to_html(printable(text), passage)) if _by_hand(event) else None


def assessment(event: ev.Assessed) -> str:
    return f"The person who pasted the reply says that {_ASSESSMENTS[event.assessment]}."


def was_corrected(repeat: Repeat, event: ev.Event) -> bool:
    """Whether this is an assessment that the person replaced with a later one."""
    return isinstance(event, ev.Assessed) and event is not repeat.at(event.action, ev.Assessed)[-1]


def pictured_events(history: History) -> list[ev.Event]:
    """An event for each screenshot of a guided run, cited or not."""
    if not at_all(history):
        return []
    # A repeat's own events have each amendment applied, so a replaced screenshot is not among them.
    events = [e for e in history.events if not e.repeat]
    events += [e for repeat in history.repeats for e in repeat.events]
    first = {e.screenshot: e for e in reversed(events) if not isinstance(e, ev.Amended)}
    return sorted((e for name, e in first.items() if name), key=lambda e: (e.repeat, e.time))
