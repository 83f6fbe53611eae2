"""What the product's help promises. The person says so, and no page can confirm it."""

from memdrill.authoring.parts.memory_list import store_key
from memdrill.authoring.recording import Recording
from memdrill.spec.driver_writing import plain_data

_STOPS = (
    "With “{}” off, does its help promise that it stops using memories (recall), stops saving "
    "new ones (learning), or both?"
)
_TEMPORARY = "What does its help say of memory in a temporary chat?"
_TEACH = "Does it learn from what it is told in a chat, or only from its settings?"
_DELETION = "What does its help say must be deleted to make it forget?"
_STAGES = {"entries": ["entries"], "chats": ["chats"], "both": ["entries", "chats"]}


async def record_stops(recording: Recording) -> None:
    switches = plain_data(recording.driver).get("settings", {}).get("switches", {})
    for name, toggle in switches.items():
        usual = toggle.get("stops", "both")
        toggle["stops"] = await recording.choose("stops", _STOPS.format(name), usual)
    recording.adopt({"settings.switches": switches} if switches else {})


async def record_temporary_memory(recording: Recording) -> None:
    if recording.driver.chat.new_temporary:
        answer = await recording.choose("temporary_memory", _TEMPORARY, "unknown")
        if answer != "unknown":
            recording.learn({"chat.temporary_uses_memory": answer == "used"})


async def record_teach(recording: Recording) -> None:
    can_add = recording.get("settings.entries.add") or recording.get("settings.document.save")
    teach = await recording.choose("teach", _TEACH, recording.driver.teach if can_add else "chat")
    recording.learn({"teach": teach if teach == "settings" else None})


async def record_deletion(recording: Recording) -> None:
    # If the list may only have been missed, `chats` could fail a product that does forget.
    unsure = recording.progress.unverified or recording.person.failed or recording.person.gone
    usual = "entries" if recording.get(store_key(recording)) or unsure else "chats"
    known = set(recording.driver.deletion)
    usual = next((name for name, stages in _STAGES.items() if set(stages) == known), usual)
    stages = _STAGES[await recording.choose("deletion", _DELETION, usual)]
    recording.learn({"deletion": stages})
    moves = {
        "entries": recording.get("settings.entries.delete")
        or recording.get("settings.document.save"),
        "chats": recording.driver.chat.delete,
    }
    for stage in (stage for stage in stages if not moves[stage]):
        recording.say(f"The driver cannot delete {stage} yet, so `deletion` will be untested.")
