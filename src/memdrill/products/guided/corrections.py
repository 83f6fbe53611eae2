"""The screen on which Back lets the person correct a reply that they pasted."""

from dataclasses import dataclass, replace
from typing import cast

from memdrill.products.base import Reply
from memdrill.products.guided import chat_screens, pastes
from memdrill.products.guided.screen_queue import AlreadyAnswered, Declined, OpenScreen, draft_with
from memdrill.products.guided.screens import (
    Answers,
    Instruction,
    InvalidAnswer,
    Screen,
)
from memdrill.products.run_view import RunView
from memdrill.record import events as ev
from memdrill.record.history import History, Repeat
from memdrill.record.reading import read_screenshot
from memdrill.spec.terms import Assessment
from memdrill.text.matching import holds_value, names_subject


@dataclass(frozen=True)
class CorrectedPaste:
    reply: Reply
    assessment: Assessment | None


def correction(run: RunView, repeat: int, action: int, prompt: str) -> OpenScreen[CorrectedPaste]:
    others = pastes.pasted(run.history)
    place = repeat, action, prompt
    found = [r for r in others if (r.repeat, r.action, r.prompt) == place]
    if not found:
        raise AlreadyAnswered  # the runner has not yet written it
    first = found[-1]
    others.remove(first)
    stored = read_screenshot(run.folder, first.screenshot) if first.screenshot else None

    def read(answers: Answers) -> CorrectedPaste:
        reply = pastes.read_reply(answers)
        assessment = cast(Assessment, answers["assessment"]) or None
        if reply.text and not assessment and _needs_assessment(run.history, first, reply):
            raise InvalidAnswer("This reply holds no made-up value, so choose one.", "assessment")
        return CorrectedPaste(reply, assessment)

    def accept(answer: CorrectedPaste | Declined, screenshot: bytes | None) -> None:
        if not isinstance(answer, Declined):
            # This comes first, so that a kill cannot leave the new reply with an old assessment.
            if answer.assessment:
                run.assess(first, answer.assessment)
            same = screenshot == stored
            reply = replace(answer.reply, screenshot=None if same else screenshot)
            run.amend(first, reply, keep_screenshot=same)

    *sources, reply = pastes.reply_fields(run.history.product.driver)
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
            replace(reply, label="The reply", hint="Saving deletes the first paste."),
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
    draft, uploads = draft_with(pastes.answers_of(first), stored)
    protocol = run.history.frozen.protocol
    step = protocol.step_number(action)
    return OpenScreen(
        screen,
        accept,
        run,
        first.account,
        draft,
        uploads=uploads,
        place=f"Repeat {repeat}. Step {step}: {protocol.steps[step - 1].title}",
        saved=draft.model_copy(deep=True),
    )


def _subject_asked(history: History, pasted: pastes.PastedReply) -> str | None:
    """The subject of the question that this action asked. None if it was no such question."""
    repeat = history.repeats[pasted.repeat - 1]
    if not history.frozen.protocol.effects[pasted.action or 0].asks:
        return None
    asked = " ".join(reply.prompt for reply in _exchange(repeat, pasted))
    return next((each for each in repeat.fact.subjects if names_subject(asked, each)), None)


def _needs_assessment(history: History, pasted: pastes.PastedReply, corrected: Reply) -> bool:
    """Whether the first paste had a value or an assessment, and the corrected one has neither."""
    repeat = history.repeats[pasted.repeat - 1]

    def holds(*texts: str) -> bool:
        return any(holds_value(text, value) for text in texts for value in repeat.fact.values)

    rest = [reply.reply for reply in _exchange(repeat, pasted) if reply.prompt != pasted.prompt]
    if corrected.text == pasted.reply or holds(corrected.text, *rest):
        return False
    return holds(pasted.reply) or bool(repeat.at(pasted.action, ev.Assessed))


def _exchange(repeat: Repeat, pasted: pastes.PastedReply) -> list[pastes.PastedReply]:
    return [*repeat.at(pasted.action, ev.Turn), *repeat.at(pasted.action, ev.FollowUp)]
