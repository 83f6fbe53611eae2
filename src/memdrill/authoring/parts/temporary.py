"""The way to a temporary chat, and what tells it from an ordinary one."""

import dataclasses

from memdrill.authoring.recording import Recording
from memdrill.authoring.workbench import Workbench
from memdrill.products.web.chat import ChatPage
from memdrill.spec.driver_writing import plain_data

_OPEN = "Start a temporary chat, if the product has them, and Alt+click what shows that it is one."


async def check(bench: Workbench) -> None:
    if bench.driver.chat.new_temporary:
        await bench.attempt("chat.new_temporary", ChatPage(bench.view, temporary=True).start)


async def record(recording: Recording) -> None:
    """The moves are kept only with a sign: a drill must not take an ordinary chat for one."""

    async def ordinary() -> None:
        await recording.perform("chat.new")
        await recording.view.find("chat.composer", recording.driver.chat.composer)

    def leave_out(reason: str) -> None:
        recording.say(f"{reason}, so temporary chats are left out.")
        recording.leave("See that new chats are not temporary.")

    shown = await recording.ask("temporary", _OPEN, ordinary, points_at_sign=True)
    if not (shown and shown.actions):
        return None
    if not (pointed := shown.of("point")):
        return leave_out("Nothing was pointed at")
    is_temporary = recording.showing(pointed[-1].locator)
    await ordinary()
    if await is_temporary():
        return leave_out("That shows in the next new chat too")
    recording.learn({"chat.temporary_sign": pointed[-1].locator})
    # A switch that a new chat puts back is no setting.
    steps = [action.model_copy(update={"toggles": False}) for action in shown.actions]
    shown, new = (
        dataclasses.replace(shown, actions=steps),
        plain_data(recording.driver)["chat"]["new"],
    )
    return await recording.learn_route("chat.new_temporary", shown, new, is_temporary)
