"""The replies that a person pasted: checking one, and correcting one on the record."""

from collections.abc import Iterator, Sequence

from memdrill.products.guided.cards import TICKED, Card, Field, Refusal, Step, Values
from memdrill.products.guided.desk import Gone, Task
from memdrill.products.web.replies import is_notice
from memdrill.record import events as ev
from memdrill.record.journal import Journal
from memdrill.words import words


def reply_field(initial: str = "") -> Field:
    hint = (
        "Leave its words as they are, but put [private] in place of anything about your real life."
    )
    return Field("reply", "text", "The whole reply", hint, initial=initial, required=True)


def checked_reply(text: str, prompt: str) -> str:
    """Our own prompt would be scored as the product's knowledge, and an error as its failure."""
    asked = words(prompt)
    if asked and words(text)[: len(asked)] == asked:
        raise Refusal("That has the message that you sent. Paste only the reply to it.", "reply")
    if is_notice(text):
        raise Refusal(
            "That is an error message. If the product offers to try again, do so and paste the "
            "reply. If it gives none, choose “I cannot do this step”.",
            "reply",
        )
    return text


def _pasted(journals: Sequence[Journal]) -> Iterator[tuple[str, Journal, ev.Turn]]:
    for number, journal in enumerate(journals):
        for repeat in journal.history.repeats:
            for turn in repeat.all(ev.Turn):
                if turn.guided:
                    yield f"{number}-{turn.repeat}-{turn.action}", journal, turn


def listed(journals: Sequence[Journal]) -> list[dict[str, str]]:
    """Newest first."""
    pasted = sorted(_pasted(journals), key=lambda found: found[2].time, reverse=True)
    return [
        {
            "key": key,
            "where": f"{turn.product}, {turn.time.astimezone():%d %B, %H:%M}",
            "prompt": turn.prompt,
            "reply": turn.reply,
        }
        for key, _, turn in pasted
    ]


def correction(journals: Sequence[Journal], key: str) -> Task[ev.Amended]:
    for each, journal, turn in _pasted(journals):
        if each == key:
            return Task(_card(turn), journal.write, journal=journal, who=turn.account)
    raise Gone


def _card(turn: ev.Turn) -> Card[ev.Amended]:
    def read(values: Values) -> ev.Amended:
        return ev.Amended(
            of_repeat=turn.repeat,
            of_action=turn.action or 0,
            account=turn.account,
            reply=checked_reply(values["reply"], turn.prompt),
            screenshot=turn.screenshot if values.get("keep") else None,
        )

    keep = Field("keep", "tick", "Keep its screenshot, unless I add another", initial=TICKED)
    return Card(
        "correct",
        "Correct a reply that you pasted",
        read,
        [
            Step(
                "Find the reply that this message got. Do not send it again.", items=[turn.prompt]
            ),
            Step("Paste that reply below. The record keeps both, and the new one is scored."),
        ],
        [reply_field(turn.reply), *([keep] if turn.screenshot else [])],
        button="Save the correction",
        way_out="Leave it as it is",
        pictures=True,
    )
