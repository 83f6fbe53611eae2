"""Showing and reading the saved memories, which are a list of entries or one document."""

import re

from memdrill.authoring.asking.actions import routes
from memdrill.authoring.driver_data import PLACEHOLDER
from memdrill.authoring.page.entry_place import USUAL_EMPTY, EntryPlace, SampleEntry, find_entry
from memdrill.authoring.page.still_view import is_placeholder
from memdrill.authoring.parts import settings
from memdrill.authoring.recording import Recording
from memdrill.authoring.workbench import Guess, Workbench
from memdrill.products.base import Entry
from memdrill.products.web import scripts
from memdrill.products.web.missing import Missing
from memdrill.products.web.paging import offers_more
from memdrill.spec.driver import Entries, Move
from memdrill.text.words import counted

ENTRIES, DOCUMENT = "settings.entries", "settings.document"
ROW, _EMPTY, _MORE = f"{ENTRIES}.row", f"{ENTRIES}.empty", f"{ENTRIES}.more"
_ASK_LIST = "Bring the saved memories into sight. If they are showing, there is nothing to do."
_ASK_MORE = "If the list comes in parts, click once on what shows the next part."
_LIKELY_MORE = "(rows, names) => memdrillPage.likelyMore(rows, names)"
_MOST_PARTS = 50


def store_key(bench: Workbench) -> str:
    return DOCUMENT if bench.get(DOCUMENT) else ENTRIES


async def read_entries(bench: Workbench) -> list[Entry]:
    """The entries as a run reads them."""
    memory = await bench.memory()
    if memory.entries is None:
        why = memory.missing or "Is memory on?"
        raise Missing(store_key(bench), f"could not be read. {why}".rstrip("."))
    return list(memory.entries)


async def check(bench: Workbench) -> bool:
    key = store_key(bench)
    if not (store := bench.get(key)):
        bench.note(key, "absent", "What needs them will be `untested`.")
    if not store or "switch" not in bench.working:
        return False
    await settings.open_settings(bench)
    if store.open:
        if not await bench.attempt(f"{key}.open", lambda: bench.perform(f"{key}.open")):
            return False
        await bench.keep_page("memories")
    if isinstance(store, Entries):
        return await _check_rows(bench, store)
    return await bench.view.shows(store.empty) or await bench.look_for(
        f"{DOCUMENT}.text", lambda: bench.ask_page("likelyDocument")
    )


async def _check_rows(bench: Workbench, entries: Entries) -> bool:
    view = bench.view

    async def miss(key: str, guess: Guess | None = None, *hints: str) -> bool:
        unfilled = Missing(key, f"is still `{PLACEHOLDER}`")
        error = unfilled if is_placeholder(bench.get(key)) else view.not_found(key, view.waiting)
        return await bench.miss(key, error, guess, hints)

    if signs := [each for each in (*entries.row, *entries.empty) if each != PLACEHOLDER]:
        await view.until(lambda: view.shows(signs), view.waiting)
    if await view.shows(entries.row):
        await bench.look_for(ROW)
    elif await view.shows(entries.empty):
        bench.note(_EMPTY, "ok", "The list is empty.")
        return True
    elif rows := await bench.ask_page("likelyRows"):
        await miss(ROW, _given(rows["row"]))
        if rows.get("text") and not entries.text and not entries.content:
            bench.adopt({f"{ENTRIES}.text": rows["text"]})
    elif text := await bench.ask_page("likelyDocument"):
        hint = f"If memory is one text, give `document: {{text: '{text}', save: [...]}}` instead."
        return await miss(ROW, None, hint)
    else:
        hint = "If there are entries, fix `row` instead. If they are behind a button, `open`."
        return await miss(_EMPTY, lambda: bench.ask_page("emptySign", {"before": []}), hint)
    if is_placeholder(entries.empty):
        await miss(_EMPTY, _given(USUAL_EMPTY))
    else:
        bench.note(_EMPTY, "not tried", "It needs an empty list.")
    return True


def _given(value: str) -> Guess:
    async def guess() -> str:
        return value

    return guess


async def check_more(bench: Workbench) -> bool:
    """Find the control that shows the next part, if one is offered, and read to the end."""
    view, entries = bench.view, bench.get(ENTRIES)
    if entries and not (entries.more or entries.one_page):
        signs = await view.apply(entries.row, scripts.PAGING_SIGNS, {"text": entries.text})
        # A page's number leads to that page only.
        names = [n for n in signs["controls"] if offers_more([n]) and not re.search(r"2\W*$", n)]
        if names and (control := await view.apply(entries.row, _LIKELY_MORE, names)):
            error = Missing(_MORE, "is needed: the list offers a further part")
            await bench.miss(_MORE, error, _given(control))

    async def read() -> str:
        return f"{counted(len(await read_entries(bench)), 'entry', 'entries')}, read to the end."

    return await bench.attempt(store_key(bench), read)


async def record(recording: Recording) -> None:
    """Keep the way to the memories. Their locators come from the test entry, later."""
    if not recording.driver.settings:
        return
    recording.sample_entry = SampleEntry()
    await settings.turn_memory_on(recording)
    if shown := await recording.ask("list", _ASK_LIST, lambda: settings.open_settings(recording)):
        recording.learn({f"{store_key(recording)}.open": routes(shown, [])[-1] or None})


async def record_more(recording: Recording) -> None:
    if not recording.driver.settings or recording.get(DOCUMENT):
        return
    await settings.turn_memory_on(recording)
    shown = await recording.ask("more", _ASK_MORE, lambda: _open(recording))
    if shown and shown.of("click"):
        recording.learn({_MORE: shown.of("click")[-1].locator})


async def _open(bench: Workbench) -> None:
    await settings.open_settings(bench)
    if bench.get(key := f"{store_key(bench)}.open"):
        await bench.perform(key)


async def seek(bench: Workbench, *marks: str) -> EntryPlace | None:
    """Load the list afresh, and go on to the part that has one of these test entries."""
    view, more = bench.view, bench.get(_MORE)
    await _open(bench)
    for _ in range(_MOST_PARTS):
        if (place := await find_entry(view, marks)) or not more:
            return place
        control, before = await view.best(more), await view.shown_texts()
        if not (await control.count() and await control.first.is_enabled()):
            break
        await view.perform(_MORE, [Move(click=more)])
        await view.rest()
        if await view.shown_texts() == before:
            break
    return None
