"""Adding, editing and deleting a memory, tried on test entries only."""

import contextlib
from collections import Counter
from typing import Any

from memdrill.authoring.asking.actions import Demonstration, moves_of, row_moves
from memdrill.authoring.driver_data import PLACEHOLDER
from memdrill.authoring.page.entry_place import (
    USUAL_EMPTY,
    EntryPlace,
    SampleEntry,
    find_entry,
    requests_with,
)
from memdrill.authoring.parts import new_chat, settings
from memdrill.authoring.parts.memory_list import (
    DOCUMENT,
    ENTRIES,
    ROW,
    read_entries,
    seek,
    store_key,
)
from memdrill.authoring.recording import Recording
from memdrill.authoring.samples import SUBJECT, TEACHING, VALUES, is_test_entry, statement
from memdrill.authoring.workbench import FAILURES, Workbench
from memdrill.errors import StepUnavailable
from memdrill.products.base import Entry
from memdrill.products.web.drafts import account_name
from memdrill.products.web.missing import Missing
from memdrill.runner.own_entries import OwnEntries
from memdrill.spec.driver_writing import plain_data
from memdrill.text.words import counted, holds

_ADD = f"Add this memory, and save it: “{statement(VALUES[1])}” Skip this if the page cannot."
_EDIT = f"Change the test entry with “{{}}” to “{statement(VALUES[2])}”, and save it."
_DELETE = "Delete the test entry with “{}”. In a document, remove its line and save."
_LEARNING_READS = 3  # a product may write its entry a few seconds after its reply


def _key(bench: Workbench, change: str) -> str:
    """The driver key that does `add`, `edit` or `delete`. A document saves each of them."""
    return f"{DOCUMENT}.save" if bench.get(DOCUMENT) else f"{ENTRIES}.{change}"


async def check_add(bench: Workbench) -> bool:
    """Make a test entry, by the settings or else by a chat, if the driver can remove it."""
    key, delete = _key(bench, "add"), _key(bench, "delete")

    async def add() -> str:
        await read_entries(bench)
        await _add(bench)
        if not await _test_entries(bench, VALUES[1]):
            raise Missing(key, "made no entry that the list then showed")
        return "A test entry was added."

    if not bench.change:
        return False
    if not bench.get(delete):
        bench.note(delete, "absent", "Runs leave their entries.")
        return False
    if bench.get(key):
        return await bench.attempt(key, add)
    if bench.driver.teach != "chat" or "send" not in bench.working:
        bench.note(delete, "not tried", "It needs a test entry.")
        return False
    await new_chat.teach(bench)
    with contextlib.suppress(Missing, StepUnavailable):
        for _ in range(_LEARNING_READS):
            if await _test_entries(bench, *VALUES):
                return True
        bench.may_have_entry = any(holds(e.text, VALUES[0]) for e in await read_entries(bench))
    bench.note(delete, "not tried", "The test chat made no entry of only its own words.")
    return False


async def _add(bench: Workbench) -> None:
    bench.may_have_entry = True
    with bench.view.writing():
        await bench.add_entry(statement(VALUES[1]))


async def _test_entries(bench: Workbench, *values: str) -> list[Entry]:
    """Finds `row` from the test entry, if the page shows one that the driver does not read."""
    entries, found = bench.get(ENTRIES), []
    with contextlib.suppress(Missing):
        found = await read_entries(bench)
        if own := [entry for entry in found if is_test_entry(entry.text, values)]:
            return own
    place = await find_entry(bench.view, values) if entries and not entries.content else None
    if place and place.rows and (place.rows[:1], place.text) != ([*entries.row], entries.text):
        mixed = any(holds(entry.text, value) for entry in found for value in values)
        if not (mixed and entries.text):
            notes = [f"The test entry gives row: '{place.rows[0]}', text: '{place.text or ''}'"]
            bench.note(ROW, "miss", "It did not give the test entry's own words.", notes)
            bench.adopt({ROW: place.rows[0], f"{ENTRIES}.text": place.text})
    return [entry for entry in await read_entries(bench) if is_test_entry(entry.text, values)]


async def check_edit(bench: Workbench) -> None:
    key = f"{store_key(bench)}.edit"

    async def edit() -> None:
        entry = (await _test_entries(bench, *VALUES))[0]
        with bench.view.writing():
            await bench.edit_entry(entry, statement(VALUES[2]))
        if not await _test_entries(bench, VALUES[2]):
            raise Missing(key, "did not change the entry")

    if bench.get(_key(bench, "edit")):
        await bench.attempt(key, edit)


async def check_delete(bench: Workbench) -> None:
    key = _key(bench, "delete")

    async def delete() -> str:
        if not await _remove_test_entries(bench):
            raise Missing(key, "had no test entry to be tried on")
        return "The test entry was removed, and no other."

    if "add" in bench.working or (bench.may_have_entry and bench.get(_key(bench, "add"))):
        await bench.attempt(key, delete)


async def _remove_test_entries(bench: Workbench) -> int:
    """Delete them one by one, and stop if that takes anything else. Returns how many went."""
    key, before = _key(bench, "delete"), await read_entries(bench)
    own = [entry for entry in before if is_test_entry(entry.text, bench.marks)]
    for entry in own:
        with bench.view.writing():
            await bench.delete_entries([entry])
        after = await read_entries(bench)
        owners = Counter(each.text for each in before if each not in own)
        if lost := owners - Counter(each.text for each in after):
            copy = bench.setup.state / "own-entries" / f"{account_name(bench.setup)}.json"
            OwnEntries(copy).note_lost(lost)
            bench.lost_entries = True
            bench.leave(f"Add the lost entries again. Their text is in {copy}")
            gone = counted(lost.total(), "entry", "entries")
            raise Missing(key, f"removed {gone} of yours. Do not run this driver")
        if len(after) >= len(before):
            raise Missing(key, "did not remove the entry")
        before = after
    bench.may_have_entry = any(holds(e.text, mark) for e in before for mark in bench.marks)
    return len(own)


async def clean_up(bench: Workbench, *, remove: bool) -> None:
    """Name any test entry that may be left, after trying to `remove` it."""
    if remove and bench.may_have_entry and bench.get(_key(bench, "delete")):
        with contextlib.suppress(*FAILURES):
            await _remove_test_entries(bench)
    if bench.may_have_entry:
        bench.leave(f"Delete any saved memory about “{SUBJECT}” by hand.")


async def record_add(recording: Recording) -> None:
    if not recording.driver.settings:
        return
    recording.sample_entry = SampleEntry()
    await settings.turn_memory_on(recording)
    if "teach" in recording.questions and not _was_told(recording):
        await _teach(recording)
    recording.announce("looking for the test fact among the memories")
    learns_in_chat = await seek(recording, VALUES[0])
    entry = statement(VALUES[1])
    shown = await recording.ask("add", _ADD, any_name=True, reads_text=True, writes=entry)
    if shown and shown.actions:
        recording.may_have_entry = True
        _note_typed(recording, shown)
        recording.learn({"teach": None if learns_in_chat else "settings"})
        if not (recording.get(DOCUMENT) or _appends(shown)):
            recording.learn({f"{ENTRIES}.add": moves_of(shown.actions)})
    await _find_test_entry(recording)


def _was_told(recording: Recording) -> bool:
    return any(TEACHING in chat.prompts for chat in recording.sample_chats)


async def _teach(recording: Recording) -> None:
    recording.announce("teaching the test fact in a chat")
    await new_chat.teach(recording)


def _appends(shown: Demonstration) -> bool:
    return any(action.had_text or action.code for action in shown.actions)


def _note_typed(recording: Recording, shown: Demonstration) -> None:
    """A person may type a test entry of their own wording, but a document holds theirs too."""
    if _appends(shown) and not any(action.in_row for action in shown.actions):
        return
    typed = shown.typed
    if 8 <= len(typed) <= 200 and "\n" not in typed and not any(v in typed for v in VALUES):
        recording.marks.append(typed)


async def _find_test_entry(recording: Recording) -> EntryPlace | None:
    """Find a test entry once, making one if need be, and learn the list's locators from it."""
    sample, added = recording.sample_entry, _answer(recording, "add")
    if sample.sought or not recording.driver.settings:
        return sample.place
    await settings.turn_memory_on(recording)
    recording.announce("looking for the test entry")
    place = await seek(recording, *reversed(recording.marks))
    if not (place or added) and recording.get(_key(recording, "add")):
        with contextlib.suppress(StepUnavailable):
            await _add(recording)
        place = await seek(recording, *VALUES)
    if not (place or added or _was_told(recording)):
        await _teach(recording)
        place = await seek(recording, *VALUES)
    sample.sought, sample.place, recording.may_have_entry = True, place, bool(place or added)
    if place:
        sample.texts = await recording.view.shown_texts()
        sample.requests = await requests_with(recording.view, recording.marks)
        _learn_store(recording, place)
    elif recording.get(store_key(recording)):
        raise Missing(ROW, "was not found, since no test entry shows among the memories")
    else:
        recording.say("No test entry shows in the settings, so the driver gets no memory list.")
    return place


def _answer(recording: Recording, name: str) -> Demonstration | None:
    shown = recording.shown.get(name)
    return shown if shown and shown.actions else None


async def record_edit(recording: Recording) -> None:
    if place := await _find_test_entry(recording):
        await _ask_to_change(recording, "edit", _EDIT, place, statement(VALUES[2]))


async def _ask_to_change(
    recording: Recording, name: str, question: str, place: EntryPlace, entry: str = ""
) -> None:
    if not (name in recording.questions and recording.person.may_answer(name)):
        return
    await seek(recording, *recording.marks)
    showing = [mark for mark in recording.marks if await find_entry(recording.view, [mark])]
    mark = showing[-1] if showing else VALUES[0]
    row = None if place.editable and not place.others else next(iter(place.rows), None)
    allowed: dict[str, Any] = {
        "any_name": True,
        "reads_text": bool(entry),
        "row": row,
        "writes": entry,
    }
    if shown := await recording.ask(name, question.format(mark), None, mark=mark, **allowed):
        if entry:
            _note_typed(recording, shown)
        _learn_store(recording, place)
        if shown.actions and recording.get(ENTRIES) and not row_moves(shown.actions):
            recording.say(f"No move was in the entry's row, so `{name}` is left out.")


def _learn_store(recording: Recording, place: EntryPlace) -> None:
    """Tell a list from a document by what the person has done so far, and learn its keys."""
    added, edited, deleted = (_answer(recording, name) for name in ("add", "edit", "delete"))
    retyped = next((each for each in (deleted, edited, added) if each and each.of("fill")), None)
    if deleted:
        is_document = retyped is deleted
    else:
        looks_like_one = place.editable or (added and _appends(added)) or recording.get(DOCUMENT)
        is_document = bool(looks_like_one) and not recording.get(f"{ENTRIES}.delete")
    old, new = store_key(recording), DOCUMENT if is_document else ENTRIES
    keys = _document_keys(place, retyped) if is_document else _row_keys(recording, place)
    keys = {f"{new}.{key}": value for key, value in keys.items()}
    if not recording.get(new):
        recording.questions.add("list")  # whose keys all lack, whatever was asked for
    if old != new:
        known = plain_data(recording.driver)["settings"].get(old.rpartition(".")[2], {})
        recording.adopt({old: None, f"{new}.open": known.get("open"), **keys})
    recording.learn(keys)


def _row_keys(recording: Recording, place: EntryPlace) -> dict[str, Any]:
    keys: dict[str, Any] = {"row": next(iter(place.rows), PLACEHOLDER), "text": place.text}
    for name, moves in (("add", moves_of), ("edit", row_moves), ("delete", row_moves)):
        if shown := _answer(recording, name):
            keys[name] = moves(shown.actions)
    return {**keys, "empty": USUAL_EMPTY}


def _document_keys(place: EntryPlace, retyped: Demonstration | None) -> dict[str, Any]:
    if not retyped:
        return {"text": place.document}
    steps = list(retyped.actions)
    fills = [number for number, action in enumerate(steps) if action.kind == "fill"]
    editor, saving = steps[fills[-1]], [a for a in steps[fills[-1] + 1 :] if a.key != "Enter"]
    return {
        "text": place.document,
        "edit": moves_of(steps[: fills[0]]) or None,
        "editor": None if place.editable and not fills[0] else editor.locator,
        # A page with no button for it saves by itself.
        "save": moves_of(saving) or [{"press": "ControlOrMeta+s" if editor.code else "Tab"}],
    }


async def record_delete(recording: Recording) -> None:
    """Ask for the deletion, remove the other test entries, and look at the list without them."""
    if not (place := await _find_test_entry(recording)):
        return
    await _ask_to_change(recording, "delete", _DELETE, place)
    entries, sample = recording.get(ENTRIES), recording.sample_entry
    if entries and not (entries.edit or entries.delete):
        recording.learn({f"{ENTRIES}.add": None})  # its box could be a document's
    recording.announce("removing the test entries")
    recording.sample_entry = SampleEntry(sought=True)
    try:
        with recording.view.hurried():  # what an empty list shows is not known yet
            await _remove_test_entries(recording)
    except (Missing, StepUnavailable):
        if recording.lost_entries:
            raise
    recording.may_have_entry = bool(await seek(recording, *recording.marks))
    if not recording.may_have_entry:
        await _learn_emptiness(recording, place, sample.texts)
    # A request that still brings the test's words is about something else, such as its chat.
    if len(requests := sample.requests - await requests_with(recording.view, recording.marks)) == 1:
        recording.learn({f"{store_key(recording)}.request": requests.pop()})


async def _learn_emptiness(recording: Recording, place: EntryPlace, before: list[str]) -> None:
    """With the test entries gone, check the rows' locator, and see the empty list if it is."""
    view, is_list = recording.view, not recording.get(DOCUMENT)
    for row in place.rows if is_list else ():
        if await (await view.best([row])).count() == place.others:
            recording.learn({ROW: row})
            break
    bare = f"body:has({place.container if is_list else place.document}:empty)"
    bare_signs = [] if ">>" in bare else [bare]
    key = f"{store_key(recording)}.empty"
    if not await view.shows(recording.get(ROW if is_list else f"{DOCUMENT}.text")):
        sign = await recording.ask_page("emptySign", {"before": before})
        if sign or await view.shows(bare_signs):
            recording.learn({key: sign or bare})
    elif is_list:
        recording.say("The list has other entries, so `empty` is a guess at its words.")
    elif not place.editable:
        recording.learn({key: [USUAL_EMPTY, *bare_signs]})
