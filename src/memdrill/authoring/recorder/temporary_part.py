"""Recording the way to a temporary chat, and what tells it from an ordinary one."""

import dataclasses

from memdrill.authoring.recorder.recording import Recording, selectors

_OPEN = "Start a temporary chat, if the product has them, and Alt+click what shows that it is one."
_MEMORY = "What does its help say of memory in a temporary chat?"


async def record_temporary(recording: Recording) -> None:
    """The moves are kept only with a sign: a drill must not take an ordinary chat for one."""
    if not (new := recording.get("chat.new")):
        return

    async def ordinary() -> None:
        await recording.perform(new, afresh=True)
        await recording.view.find("chat.composer", selectors(recording.get("chat.composer")))

    shown = await recording.ask("temporary", _OPEN, ordinary, points_at_sign=True)
    if not (shown and shown.actions):
        return
    if not (pointed := shown.of("point")):
        recording.note("Nothing was pointed at, so temporary chats are left out.")
        recording.left.append("See that new chats are not temporary.")
        return
    sign = pointed[-1].locator
    is_temporary = recording.showing(sign)
    await ordinary()
    if await is_temporary():
        recording.note("That shows in the next new chat too, so temporary chats are left out.")
        recording.left.append("See that new chats are not temporary.")
        return
    # A switch that a new chat puts back is no setting.
    steps = [action.model_copy(update={"toggles": False}) for action in shown.actions]
    way = await recording.route(dataclasses.replace(shown, actions=steps), new, is_temporary)
    recording.learned |= {"chat.new_temporary": way, "chat.temporary_sign": sign}
    if recording.questions is None:
        answer = await recording.person.choose("temporary_memory", _MEMORY, "unknown")
        recording.learned["chat.temporary_uses_memory"] = {"used": True, "unused": False}.get(
            answer
        )
