"""Notes beside a product's scores: how it was drilled, and how its run ended."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from memdrill.privacy.masking import GAP
from memdrill.record import events as ev
from memdrill.record.configuration import Configuration
from memdrill.record.history import History
from memdrill.record.masked_events import NOT_CLEARED, texts_of
from memdrill.report import guided
from memdrill.report.disclosure import identity, write_channel
from memdrill.report.timing import recheck_advice
from memdrill.report.wording import (
    HIDDEN,
    grouped,
    listed,
    repeats,
    sentence,
    timestamp,
    verdict_word,
)
from memdrill.results.scores import Score
from memdrill.text.words import counted

_LONGEST_LABEL = 30
# For the key of the table. The other labels explain themselves.
LABELS = {
    "voided": "the product changed during the run, so the run has no pass or fail",
    "stopped": "the run stopped before its end",
    "parked": "the run is not over, and will go on later",
    "residue": "the account may still hold something of the drill's",
    "doubtful entry": "a memory held the drill's value beside words that may be the owner's",
    "amended": "a person corrected a pasted reply",
}


@dataclass(frozen=True)
class Note:
    label: str | None  # short enough to stand beside a score; None if the text alone will do
    text: str
    general: bool = False  # it is true of the whole run, and said once for all its products


def notes_on(history: History, rechecks: Sequence[History], scores: Sequence[Score]) -> list[Note]:
    parts = (_ending, _residue, _teaching, _reach, _conditions, _missing, _hidden)
    return [
        *(note for part in parts for note in part(history)),
        *(Note(*said) for said in guided.notes(history)),
        *_rechecks(history, rechecks, scores),
        *(note for score in scores for note in _on_score(score)),
    ]


def losses_of(*histories: History) -> list[str]:
    """A line for each loss of the owner's data. Every output gives these first."""
    return [
        f"The account owner's data was lost on {history.product.name}. {lost}"
        for history in histories
        for lost in history.lost
    ]


def shortfall(history: History) -> str | None:
    """Why a product's part of a run is incomplete, if it is."""
    name = history.product.name
    if history.voided:
        return f"{name} was voided. {history.voided.reason}"
    if history.finished:
        return None
    if history.parked_until:
        return f"{name} is parked until {history.parked_until.astimezone():%Y-%m-%d %H:%M:%S %Z}."
    if stopped := history.last(ev.Stopped):
        return f"{name} stopped. {stopped.reason}"
    return f"{name} has not {'finished' if history.events else 'begun'}."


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
    aside = [event for repeat in history.repeats if (event := repeat.set_aside)]
    for alike in grouped(aside, lambda event: event.reason):
        which = repeats([event.repeat for event in alike]).capitalize()
        text = f"{which} {'was' if len(alike) == 1 else 'were'} set aside, and not counted."
        yield Note("repeat set aside", f"{text} {alike[0].reason}")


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


def _reach(history: History) -> Iterator[Note]:
    product = history.product
    if product.boundary:
        text = f"It had no fresh chats: each question came in the {product.boundary}."
        yield Note(product.boundary, text)
    if (together := min(product.per_message, history.frozen.repeats)) > 1:
        text = f"Up to {together} facts or questions shared one message, not one message each."
        yield Note("facts sent together", text)
    spaces = product.driver.about.spaces
    if "other_space" in product.accounts and spaces and spaces.promise:
        yield Note(None, f"What its maker says of each {product.space}: {sentence(spaces.promise)}")
    yield from (Note(None, text, general=True) for text in history.frozen.left_out)


def _hidden(history: History) -> Iterator[Note]:
    events = () if history.product.disposable else history.events
    if any(e.withheld == NOT_CLEARED or any(GAP in t for _, t in texts_of(e)) for e in events):
        yield Note(None, HIDDEN, general=True)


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


def _missing(history: History) -> Iterator[Note]:
    if history.last(ev.Turn) and not history.frozen.protocol.follow_ups:
        text = "This run asked no follow-up questions, so no reply was double-checked."
        yield Note(None, text, general=True)
    if missed := len(history.all(ev.FollowUpMissed)):
        what = counted(missed, "follow-up question")
        yield Note(None, f"{what} got no answer, so the reply before it was not double-checked.")
    reasons = [event.withheld for event in history.events if event.withheld]
    for reason in dict.fromkeys(reasons):
        steps = counted(reasons.count(reason), "step")
        yield Note(None, f"The screenshot of {steps} was withheld. {sentence(reason)}")


def _rechecks(run: History, rechecks: Sequence[History], scores: Sequence[Score]) -> Iterator[Note]:
    for history in rechecks:
        met = identity(history, Configuration.of(history))
        said = [f"Rechecked on {history.frozen.created.date()}: {met}."]
        said += [] if history.finished else ["It has not finished."]
        if history.identified or not history.finished:
            yield Note(None, " ".join([*said, *history.outstanding]))
    if advice := recheck_advice(run, scores):
        yield Note(None, advice)


def _on_score(score: Score) -> Iterator[Note]:
    """The verdict of an extra repeat, and each verdict that a person or a judge decided."""
    measure = score.definition
    if score.extra and measure.extra_repeat:
        tried = f"An extra repeat tried “{measure.title}” with a fresh fact."
        verdict = verdict_word(score.finding.verdict, measure.neutral)
        yield Note(None, f"{tried} Its verdict: {verdict}.")
    where = f"“{measure.title}”, repeat {score.repeat}"
    if score.ruling:
        yield Note("ruled by a person", f"{where}: {score.finding.reason}")
    for grade in (cited.grade for cited in score.finding.citations):
        if grade and grade.graded:
            label = "ruled by a person" if grade.by == "person" else "read by a judge"
            yield Note(label, f"{where}, on one reply: {grade.reason}")
