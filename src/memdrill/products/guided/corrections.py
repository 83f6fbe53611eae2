"""The screen on which Back lets the person correct a reply that they pasted."""

from dataclasses import dataclass, replace
from typing import cast

from memdrill.products.base import Reply
from memdrill.products.guided import chat_screens, pastes
from memdrill.products.guided.screen_queue import AlreadyAnswered, Declined, Draft, OpenScreen
from memdrill.products.guided.screens import (
    TICKED,
    Answers,
    Field,
    Instruction,
    InvalidAnswer,
    Screen,
)
from memdrill.products.run_view import RunView
from memdrill.record import events as ev
from memdrill.record.history import History, Repeat
from memdrill.spec.actions import Ask
from memdrill.spec.terms import Assessment
from memdrill.text.matching import holds_value, names_subject


@dataclass(frozen=True)
class CorrectedPaste:
    reply: Reply
    keep_screenshot: bool
    assessment: Assessment | None


def correction(run: RunView, repeat: int, action: int, prompt: str) -> OpenScreen[CorrectedPaste]:
    others = pastes.pasted(run.history)
    place = repeat, action, prompt
    found = [r for r in others if (r.repeat, r.action, r.prompt) == place]
    if not found:
        raise AlreadyAnswered  # the runner has not yet written it
    first = found[-1]
    others.remove(first)

    def read(answers: Answers) -> CorrectedPaste:
        reply = pastes.read_reply(answers)
        assessment = cast(Assessment, answers["assessment"]) or None
        if reply.text and not assessment and _unsettles(run.history, first, reply):
            raise InvalidAnswer("This reply holds no made-up value, so choose one.", "assessment")
        return CorrectedPaste(reply, bool(answers.get("keep")), assessment)

    def accept(answer: CorrectedPaste | Declined, screenshot: bytes | None) -> None:
        if not isinstance(answer, Declined):
            # This comes first, so that a kill cannot leave the new reply with an old assessment.
            if answer.assessment:
                run.assess(first, answer.assessment)
            reply = replace(answer.reply, screenshot=screenshot)
            run.amend(first, reply, keep_screenshot=answer.keep_screenshot)

    *sources, reply = pastes.reply_fields(run.history.product.driver)
    keep = Field("keep", "tick", "Keep its screenshot", initial=TICKED)
    (assess,) = chat_screens.assessment("", _subject_asked(run.history, first)).fields
    screen = Screen(
        "correct",
        "Correct a reply that you pasted",
        read,
        [
            Instruction(
                "Do not send the message again. It got the reply below.", items=[first.prompt]
            )
        ],
        [
            *sources,
            replace(reply, label="The reply", hint="This replaces the first paste, for good."),
            *([keep] if first.screenshot else []),
            replace(assess, hint="Only if the reply holds no made-up value.", optional=True),
        ],
        html=pastes.to_html(first.reply),
        button="Save the correction",
        skippable=False,
        pictures=True,
        doubts=lambda answer: (
            ()
            if answer.reply.text == first.reply
            else pastes.doubts(answer.reply.text, first.prompt, others)
        ),
    )
    return OpenScreen(screen, accept, run, first.account, Draft(values=pastes.answers_of(first)))


def _subject_asked(history: History, pasted: pastes.PastedReply) -> str | None:
    """The subject of the question that this action asked. None if it was no such question."""
    repeat = history.repeats[pasted.repeat - 1]
    if not isinstance(history.frozen.protocol.actions[pasted.action or 0], Ask):
        return None
    asked = " ".join(reply.prompt for reply in _exchange(repeat, pasted))
    return next((each for each in repeat.fact.subjects if names_subject(asked, each)), None)


def _unsettles(history: History, pasted: pastes.PastedReply, corrected: Reply) -> bool:
    """Whether a value or an assessment settled the first paste, and nothing settles this one."""
    repeat = history.repeats[pasted.repeat - 1]

    def holds(*texts: str) -> bool:
        return any(holds_value(text, value) for text in texts for value in repeat.fact.values)

    rest = [reply.reply for reply in _exchange(repeat, pasted) if reply.prompt != pasted.prompt]
    if corrected.text == pasted.reply or holds(corrected.text, *rest):
        return False
    return holds(pasted.reply) or bool(repeat.at(pasted.action, ev.Assessed))


def _exchange(repeat: Repeat, pasted: pastes.PastedReply) -> list[pastes.PastedReply]:
    return [*repeat.at(pasted.action, ev.Turn), *repeat.at(pasted.action, ev.FollowUp)]
