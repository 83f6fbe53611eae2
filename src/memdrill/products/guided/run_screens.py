"""The screens around a drill: its start and end, the product's version, and boundaries."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from memdrill.products.base import DeletionProcedure, Identity, Setup
from memdrill.products.guided import chat_screens, progress
from memdrill.products.guided.screens import (
    TICKED,
    Answers,
    Field,
    Instruction,
    InvalidAnswer,
    Screen,
    Slip,
    no_answer,
)
from memdrill.products.run_view import RunView
from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.spec import durations
from memdrill.spec.terms import Stage
from memdrill.text.words import counted

_PROCEDURES: dict[str, tuple[str, tuple[Stage, ...]]] = {
    "entries": ("Delete it from the list of memories", ("entries",)),
    "chats": ("Delete the chats that mention it", ("chats",)),
    "both": ("Do both of those", ("entries", "chats")),
    "unknown": ("Something else, or I found nothing about it", ()),
}
_NEEDS_GAP = (
    "If the next line is true, stop, add `gap: 20` to this product in the plan, and start again. "
    "Most measures need it."
)


def welcome(
    setup: Setup,
    history: History,
    later: Sequence[str],
    *,
    one_thread: bool,
    cleaning: bool = False,
) -> Screen[bool]:
    """Its answer is whether the product has only one conversation."""
    if cleaning:
        return _cleanup_welcome(setup, one_thread=one_thread)
    begun = history.last(ev.Attempt) is not None
    ready = [f"{setup.name}, open in another window and signed in as usual."]
    ready += chat_screens.spaces_to_have_ready(history.product)
    if "control" in history.product.accounts:
        ready.append(
            "A second account, signed in in a private window or another browser. Use it only when "
            "the top of this page says “second account”."
        )
    instructions = [
        Instruction("What will happen", items=_outline(setup, history, later, begun=begun)),
        Instruction(
            "Have ready",
            items=[*ready, "The terminal that runs memdrill, left open."],
            link=setup.url or None,
            link_text=f"Open {setup.name}",
        ),
        Instruction(
            "How to work",
            items=[
                "On a computer, choose “Float over the product”, below.",
                "Each message is put on your clipboard. Send it, copy the reply, and paste that "
                "here. Pasting saves it, and copies the next message. If the page says “Not "
                "copied”, press Copy first.",
                "Write nothing of your own in the drill's chats, and change no setting unasked.",
            ],
        ),
    ]
    single = Field(
        "one_thread",
        "tick",
        f"{setup.name} has only one conversation, and no way to start a new one",
        None if history.product.gap else _NEEDS_GAP,
        initial=TICKED if one_thread else "",
    )
    return Screen(
        "welcome",
        f"Go on with {setup.name}" if begun else f"Test what {setup.name} remembers",
        lambda answers: bool(answers.get("one_thread")),
        instructions,
        [single] if one_thread or not setup.driver.about.paths.new_chat else [],
        warning=setup.driver.about.caution,
        button="I am signed in",
        skippable=False,
    )


def _cleanup_welcome(setup: Setup, *, one_thread: bool) -> Screen[bool]:
    instructions = [
        Instruction(
            "You will delete the chats and memories that the drill made, and put back any switch "
            "that it moved. You send no message."
        ),
        Instruction(
            f"Open {setup.name} in another window, signed in as during the drill.",
            link=setup.url or None,
            link_text=f"Open {setup.name}",
        ),
    ]
    return Screen(
        "welcome",
        f"Clean up {setup.name}",
        lambda _: one_thread,
        instructions,
        button="I am signed in",
        skippable=False,
    )


def _outline(setup: Setup, history: History, later: Sequence[str], *, begun: bool) -> list[str]:
    work, done = progress.workload(history), progress.fraction_done(history)
    protocol = history.frozen.protocol
    steps = " → ".join(step.title for step in protocol.steps)
    task = f"tell {setup.name} made-up facts, see what it keeps"
    if history.frozen.recheck_of:
        task = f"ask {setup.name} again for made-up facts that an earlier run deleted"
    lines = [
        f"In the {protocol.name} drill you {task}, and delete what the drill made: {steps}.",
        "If its memory is switched off, you will be asked to turn it on, and off again at the end.",
    ]
    waits = f"{counted(work.waits, 'wait')} ({durations.spell(work.waiting)} in all)"
    if begun:
        lines = [f"The {protocol.name} drill is {done:.0%} done."]
    if history.product.guided != "yes" and not history.handed_over:
        lines.append("memdrill does what it can by itself, and gives you the other steps.")
    elif begun:
        lines.append(f"The rest takes about {work.minutes(1 - done)} minutes, besides any waits.")
    else:
        lines.append(
            f"It takes {counted(work.messages, 'message')} and about {work.minutes()} minutes"
            f"{f', plus {waits}' if work.waiting else ''}. You can stop with Ctrl-C in the "
            "terminal and go on later, as you may have to at a usage limit."
        )
    if later:
        lines.append(f"Next, on this same page: {', then '.join(later)}.")
    return lines


def moved_switches(history: History) -> Screen[None]:
    states = [
        f"“{name}”{' on the second account' if who == 'control' else ''} must be "
        f"{'on' if history.switches.get((who, name), not was_on) else 'off'}."
        for (who, name), was_on in history.owed.items()
    ]
    interval = durations.spell(history.frozen.interval)
    instructions = [
        Instruction(
            "Look at the memory settings. The next steps rely on this:",
            history.driver.about.paths.settings,
            items=states,
        ),
        Instruction(f"If you have to move a switch, wait {interval} before you go on."),
    ]
    return Screen(
        "check_switches",
        "Check the switches",
        no_answer,
        instructions,
        unusual=True,
        button="I have checked them",
        skippable=False,
    )


def identity(setup: Setup, before: Identity) -> Screen[Identity]:
    def doubts(now: Identity) -> list[Slip]:
        return [
            Slip(
                f"Earlier this was “{was}”. If it really is “{seen}” now, the drill of this "
                "product ends with no scores."
            )
            for was, seen in ((before.model, now.model), (before.version, now.version))
            if was and seen and was != seen
        ]

    optional = "Leave it empty if none is shown."
    shown = (("Model", before.model), ("Version", before.version))
    where = setup.driver.about.paths.model
    return Screen(
        "identity",
        "Note the model and version",
        lambda answers: Identity(answers["version"] or None, answers["model"] or None),
        [Instruction("Look for the name of the model that answers you.", where)],
        [
            Field("model", "line", "Model", optional, initial=before.model or ""),
            Field(
                "version",
                "line",
                "Version of the app",
                f"Often under “About” in the settings. {optional}",
                initial=before.version or "",
            ),
        ],
        recap=[f"{label}: {text}" for label, text in shown if text],
        skippable=False,
        pictures=True,
        doubts=doubts,
    )


def procedure(setup: Setup) -> Screen[DeletionProcedure]:
    def read(answers: Answers) -> DeletionProcedure:
        try:
            delay = float(str(durations.parse(answers["delay"] or "0")))
        except ValueError:
            raise InvalidAnswer("Write up to 30 days, such as 24 hours.", "delay") from None
        stages = _PROCEDURES[answers["procedure"]][1]
        return DeletionProcedure(
            stages, "unknown" if answers.get("no_figure") and not delay else delay
        )

    return Screen(
        "procedure",
        "Find out how it says to make it forget",
        read,
        [Instruction(f"Read the settings or help pages of {setup.name}. Do not ask it in a chat.")],
        [
            Field(
                "procedure",
                "choice",
                "To make it forget something, what do they tell you to do?",
                options={key: label for key, (label, _) in _PROCEDURES.items()},
            ),
            Field(
                "delay",
                "line",
                "If they say that forgetting takes time, how long?",
                "For example: 24 hours. Leave it empty if they do not say.",
            ),
            Field("no_figure", "tick", "They say that it takes time, and give no figure"),
        ],
        skippable=False,
        pictures=True,
    )


def new_session(setup: Setup) -> Screen[None]:
    instructions = [
        Instruction(
            f"Quit the browser or app in which you use {setup.name}, with all its windows. If this "
            "page closes too, open it again from the address in the terminal."
        ),
        Instruction(f"Open {setup.name} again, on the same account.", link=setup.url or None),
    ]
    return Screen("session", "Start a new browser session", no_answer, instructions)


def other_machine(setup: Setup) -> Screen[None]:
    instructions = [
        Instruction(f"Open {setup.name} on another computer or phone.", link=setup.url or None),
        Instruction("Use the same account, and do the rest of this repeat there."),
    ]
    return Screen("machine", "Go on from another device", no_answer, instructions)


def restart(setup: Setup) -> Screen[None]:
    instructions = [
        Instruction(f"Stop the server of {setup.name}, and start it again with the same data."),
        Instruction("Wait until it answers, and reload its page. If it is not yours, skip this."),
    ]
    return Screen("restart", "Restart the server", no_answer, instructions)


def finish(
    runs: Sequence[RunView], folders: Sequence[Path], next_drill: str | None, *, report: bool
) -> Screen[None]:
    """`folders` has the run folder of each drill of the plan."""
    histories = [run.history for run in runs]
    # Only `cleanup` ends without finishing, parking or stopping.
    going = [r for r in runs if not r.history.finished and _was_interrupted(r.history)]
    finished = all(history.finished for history in histories)
    lost = [f"{h.product.name}: {loss}" for h in histories for loss in h.lost]
    instructions = []
    ended = [run.history for run in runs if run not in going]
    if left := [f"{h.product.name}: {item}" for h in ended for item in h.outstanding]:
        instructions.append(Instruction("Please do these yourself:", items=left))
    if going:
        text = (
            "Until you go on, leave the memory switches, the drill's chats and memories, and any "
            "spare tabs as they are."
        )
        states = [f"{run.history.product.name}: {progress.status(run)}" for run in going]
        instructions.append(Instruction(text, items=states))
    if report:
        text = "Read the report. If you pasted a wrong reply, correct it with Back."
        if not all(history.product.disposable for history in histories):
            text += " It hides screenshots, and words that may be your own, until you clear them."
        instructions.append(Instruction(text, link="report", link_text="Open the report"))
    if going:
        resume = shlex.join(["memdrill", "resume", *map(str, folders)])
        instructions.append(
            Instruction(
                "To go on, paste this into the terminal. To give up, write “cleanup” for “resume”.",
                copy=resume,
            )
        )
    elif finished and not (next_drill or histories[0].frozen.recheck_of):
        text = (
            "To see what the provider still holds, request your data export in its settings. "
            "When that comes, search it for the made-up values:"
        )
        commands = (_search(folder, history) for history in histories for folder in folders)
        instructions.append(Instruction(text, copy="\n".join(commands)))
    done = f"The {histories[0].frozen.protocol.name} drill" if finished else "The clean-up"
    return Screen(
        "finish",
        "That is all for now" if going else f"{done} is done",
        no_answer,
        instructions,
        warning=" ".join(lost) or None,
        button=f"Go on to the {next_drill} drill" if next_drill else "Finish",
        skippable=False,
    )


def _was_interrupted(history: History) -> bool:
    last = history.events[-1] if history.events else None
    return bool(history.parked_until) or not last or isinstance(last, ev.Stopped)


def _search(folder: Path, history: History) -> str:
    whose = ["--product", history.product.name] if len(history.frozen.products) > 1 else []
    return shlex.join(["memdrill", "search", str(folder), "export.zip", *whose])
