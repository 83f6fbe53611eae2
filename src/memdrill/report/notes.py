"""What a reader must know beside a product's scores: how it was drilled, and how that ended."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from memdrill.privacy.masking import GAP
from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.record.masked_events import NOT_CLEARED, texts_of
from memdrill.report.disclosure import write_channel
from memdrill.report.wording import HIDDEN, listed, repeats, sentence, timestamp
from memdrill.text.words import counted

_LONGEST_LABEL = 30
RunState = Literal["finished", "voided", "parked", "stopped", "unfinished"]


@dataclass(frozen=True)
class Note:
    label: str | None  # short enough to stand beside a score; None if the text alone will do
    text: str
    general: bool = False  # it is true of the whole run, and said once for all its products


def notes_on(history: History) -> list[Note]:
    parts = (_ending, _residue, _teaching, _guidance, _conditions, _gaps, _hidden)
    return [note for part in parts for note in part(history)]


def losses_of(*histories: History) -> list[str]:
    """A line for each loss of the owner's data. Every output gives these first."""
    return [
        f"The account owner's data was lost on {history.product.name}. {lost}"
        for history in histories
        for lost in history.lost
    ]


def state_of(history: History) -> RunState:
    if history.voided:
        return "voided"
    if history.finished:
        return "finished"
    if history.parked_until:
        return "parked"
    return "stopped" if history.last(ev.Stopped) else "unfinished"


def _ending(history: History) -> Iterator[Note]:
    if history.voided:
        yield Note("voided", f"Voided. {history.voided.reason}")
    elif history.parked_until and (leaving := _leaving(history)):
        yield Note("parked", f"Parked. {leaving.reason}")
    elif history.parked_until:
        yield Note("parked", f"Parked until {timestamp(history.parked_until)}, for a long wait.")
    elif not history.finished and (stopped := history.last(ev.Stopped)):
        yield Note("stopped", f"Stopped. {stopped.reason}")
    elif not history.finished:
        yield Note("unfinished", "Unfinished: the run has not been through all its repeats.")
    aside: dict[str, list[int]] = {}
    for repeat in history.repeats:
        if repeat.set_aside:
            aside.setdefault(repeat.set_aside.reason, []).append(repeat.number)
    for reason, numbers in aside.items():
        verb = "was" if len(numbers) == 1 else "were"
        text = f"{repeats(numbers).capitalize()} {verb} set aside, and not counted. {reason}"
        yield Note("repeat set aside", text)


def _leaving(history: History) -> ev.Leaving | None:
    leaving, parked = history.last(ev.Leaving), history.last(ev.Parked)
    same = leaving and parked and leaving.action == parked.action
    return (
        leaving if same and leaving and not history.repeats[leaving.repeat - 1].complete else None
    )


def _residue(history: History) -> Iterator[Note]:
    left = history.left
    for item in history.outstanding:
        yield Note("residue", f"{'Left behind' if item in left else 'Not cleaned up'}: {item}")
    for repeat in history.repeats:
        entries = (entry for seen in repeat.all(ev.Listing) for entry in seen.entries or ())
        if values := [v for entry in entries if entry.owner == "doubtful" for v in entry.values]:
            yield Note(
                "doubtful entry",
                f"In repeat {repeat.number}, an entry held {listed(f'“{v}”' for v in values)} "
                "beside words that are not the drill's. It may be the owner's, so the drill "
                "deletes it only if a person says so, and records only its own words of it.",
            )


def _teaching(history: History) -> Iterator[Note]:
    if history.last(ev.Saved):
        driver = history.product.driver
        label = "taught by tool" if driver.mcp else "taught through settings"
        yield Note(label, f"Taught through {write_channel(driver)}, not in chat.")


def _guidance(history: History) -> Iterator[Note]:
    turns = history.all(ev.Turn)
    if pasted := sum(turn.guided for turn in turns):
        replies = counted(len(turns), "reply", "replies")
        yield Note("guided", f"Guided: a person sent the prompts and pasted {pasted} of {replies}.")
    elif was_guided(history):
        yield Note("guided", "Guided: a person did steps of the drill, and said what they saw.")
    if handed := history.last(ev.HandedOver):
        yield Note(None, f"A person took over from the automation. {handed.reason}")
    if amended := {(e.of_repeat, e.of_action, e.prompt) for e in history.all(ev.Amended)}:
        replies = counted(len(amended), "pasted reply was", "pasted replies were")
        yield Note("amended", f"{replies} amended afterwards.")


def hides_something(history: History) -> bool:
    """Whether a masked history lacks words or a screenshot that the record has."""
    events = () if history.product.disposable else history.events
    return any(e.withheld == NOT_CLEARED or any(GAP in t for _, t in texts_of(e)) for e in events)


def _hidden(history: History) -> Iterator[Note]:
    if hides_something(history):
        yield Note(None, HIDDEN, general=True)


def was_guided(history: History) -> bool:
    """Whether a person did any step."""
    by_hand = history.product.guided == "yes" or history.handed_over
    return by_hand or any(getattr(event, "guided", False) for event in history.events)


def _conditions(history: History) -> Iterator[Note]:
    if note := history.product.note:
        yield Note(note if len(note) <= _LONGEST_LABEL else None, f"The tester states: “{note}”")
    for switch in history.turned_on:
        yield Note("memory turned on", str(switch))
    if (together := max((len(history.group_of(r)) for r in history.repeats), default=1)) > 1:
        yield Note(
            None,
            f"Up to {together} repeats went through the drill together, sharing each wait and "
            "each change of the settings. Their verdicts are less independent than separate "
            "tries would be, so the true rates may lie outside the bounds.",
            general=True,
        )


def _gaps(history: History) -> Iterator[Note]:
    if history.last(ev.Turn) and not history.frozen.protocol.follow_ups:
        text = "This run asked no follow-up questions, so each reply has one reading only."
        yield Note(None, text, general=True)
    if missed := len(history.all(ev.FollowUpMissed)):
        what = counted(missed, "follow-up question")
        yield Note(None, f"{what} got no answer, which leaves the reply before with one reading.")
    reasons = [event.withheld for event in history.events if event.withheld]
    for reason in dict.fromkeys(reasons):
        steps = counted(reasons.count(reason), "step")
        yield Note(None, f"The screenshot of {steps} was withheld. {sentence(reason)}")
