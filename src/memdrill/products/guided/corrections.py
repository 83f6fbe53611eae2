"""The screen on which Back lets the person correct a reply that they pasted."""

from dataclasses import replace

from memdrill.products.base import Reply
from memdrill.products.guided import pastes
from memdrill.products.guided.screen_queue import AlreadyAnswered, Declined, Draft, OpenScreen
from memdrill.products.guided.screens import TICKED, Answers, Field, Instruction, Screen
from memdrill.products.run_view import RunView


def correction(
    run: RunView, repeat: int, action: int, prompt: str
) -> OpenScreen[tuple[Reply, bool]]:
    """Its answer is the reply, and whether the screenshot of the first paste is to stay."""
    others = pastes.pasted(run.history)
    place = repeat, action, prompt
    found = [r for r in others if (r.repeat, r.action, r.prompt) == place]
    if not found:
        raise AlreadyAnswered  # the runner has not yet written it
    first = found[-1]
    others.remove(first)

    def read(answers: Answers) -> tuple[Reply, bool]:
        return pastes.read_reply(answers), bool(answers.get("keep"))

    def accept(answer: tuple[Reply, bool] | Declined, screenshot: bytes | None) -> None:
        if not isinstance(answer, Declined):
            reply = replace(answer[0], screenshot=screenshot)
            run.amend(first, reply, keep_screenshot=answer[1])

    *sources, reply = pastes.reply_fields(run.history.product.driver)
    keep = Field("keep", "tick", "Keep its screenshot", initial=TICKED)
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
            replace(reply, label="The reply", hint="The record keeps both. This one is scored."),
            *([keep] if first.screenshot else []),
        ],
        html=pastes.to_html(first.reply),
        button="Save the correction",
        skippable=False,
        pictures=True,
        doubts=lambda answer: (
            ()
            if answer[0].text == first.reply
            else pastes.doubts(answer[0].text, first.prompt, others)
        ),
    )
    return OpenScreen(screen, accept, run, first.account, Draft(values=pastes.answers_of(first)))
