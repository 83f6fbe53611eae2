"""The screen on which the person reads what the report hides, and clears it for sharing."""

from collections.abc import Sequence

from memdrill.products.guided.screen_queue import Declined, OpenScreen
from memdrill.products.guided.screens import TICKED, Answers, Field, Instruction, Screen
from memdrill.products.run_view import RunView
from memdrill.record.clearances import Clearances
from memdrill.record.clearing import hidden_in


def clearing(runs: Sequence[RunView]) -> OpenScreen[Answers]:
    found = (each for run in runs for each in hidden_in(run.history, run.folder))
    hidden = {f"hide_{n}": each for n, each in enumerate({h.content: h for h in found}.values())}
    chosen_before = any(each.cleared for each in hidden.values())

    def accept(answers: Answers | Declined, _: bytes | None) -> None:
        if not isinstance(answers, Declined):
            clearances = Clearances(runs[0].folder)
            for name, each in hidden.items():
                clearances.store(each.content, cleared=not answers[name])

    fields = [
        Field(
            name,
            "tick",
            "Keep this hidden",
            initial=TICKED if chosen_before and not each.cleared else "",
            heading=each.title,
            quote=each.content if isinstance(each.content, str) else None,
            picture=isinstance(each.content, bytes),
        )
        for name, each in hidden.items()
    ]
    text = "Read each of these. Tick any that shows something of your own."
    screen = Screen(
        "clear",
        "Clear replies and screenshots for sharing",
        lambda answers: answers,
        [Instruction(text if fields else "The report hides nothing.")],
        fields,
        button="I have read them: share the others whole" if fields else "Done",
        skippable=False,
    )
    pictures = {name: h.content for name, h in hidden.items() if isinstance(h.content, bytes)}
    return OpenScreen(screen, accept, uploads=pictures)
