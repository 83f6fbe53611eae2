"""Recording the list of memories or their document, on test entries only."""

import asyncio
import contextlib
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.async_api import Error

from memdrill.authoring.inference import library
from memdrill.authoring.inference.entry_place import USUAL_EMPTY, EntryPlace, find_entry
from memdrill.authoring.inference.exchange import looks_like_id
from memdrill.authoring.inference.samples import VALUES, is_test_entry, statement
from memdrill.authoring.recorder.actions import (
    Demonstration,
    MoveData,
    moves_of,
    routes,
    row_moves,
)
from memdrill.authoring.recorder.recording import Recording, selectors
from memdrill.authoring.recorder.settings_part import SettingsPart
from memdrill.errors import StepUnavailable
from memdrill.products.web.missing import Missing
from memdrill.products.web.traffic import unescaped
from memdrill.text.words import holds

_LIST = "Bring the saved memories into sight. If they are showing, there is nothing to do."
_MORE = "If the list comes in parts, click once on what shows the next part."
_ADD = f"Add this memory, and save it: “{statement(VALUES[1])}” Skip this if the page cannot."
_EDIT = f"Change the test entry with “{{}}” to “{statement(VALUES[2])}”, and save it."
_DELETE = "Delete the test entry with “{}”. In a document, remove its line and save."
_MOST_PARTS = 50


def _pattern(url: str) -> str:
    """The address with no query, and with `*` for each id, which may be the account's."""
    parts = urlsplit(url)
    path = ("*" if looks_like_id(p) or "@" in unquote(p) else p for p in parts.path.split("/"))
    return f"{parts.scheme}://{parts.netloc}{'/'.join(path)}"


class EntriesPart:
    def __init__(self, recording: Recording, settings: SettingsPart) -> None:
        self._recording, self._view, self._settings = recording, recording.view, settings
        known = recording.get("settings.entries.open") or recording.get("settings.document.open")
        self._open: list[MoveData] = known or []
        self._more: str | list[str] | None = recording.get("settings.entries.more")
        self._store: dict[str, Any] = {}  # `entries` or `document`, as far as it is known
        self._typed: list[str] = []  # test entries in the person's own wording
        self.learns_in_chat = False
        self.can_add = False
        self.may_be_left: bool | None = None  # None: the list was not looked at

    async def _reopen(self) -> None:
        await self._settings.reopen()
        await self._recording.perform(self._open)

    async def _seek(self, *marks: str) -> EntryPlace | None:
        """Load the list afresh, and go on to the part that has one of these test entries."""
        await self._reopen()
        for _ in range(_MOST_PARTS):
            if (place := await self._find(*marks)) or not self._more:
                return place
            more, before = await self._view.best(selectors(self._more)), await self._texts()
            if not (await more.count() and await more.first.is_enabled()):
                break
            await self._recording.perform([{"click": self._more}])
            if await self._texts() == before:
                break
        return None

    async def _find(self, *marks: str) -> EntryPlace | None:
        return await find_entry(self._view, marks)

    async def _newest_mark(self) -> str:
        marks = reversed(self._marks)
        return next(iter([mark for mark in marks if await self._find(mark)]), VALUES[0])

    @property
    def _marks(self) -> list[str]:
        return [*VALUES, *self._typed]

    async def record(self) -> None:
        recording = self._recording
        if recording.wants("list"):
            shown = await recording.ask("list", _LIST, self._settings.reopen)
            self._open = routes(shown, [])[-1] if shown else self._open
        if (shown := await recording.ask("more", _MORE, self._reopen)) and shown.of("click"):
            self._more = shown.of("click")[-1].locator
        self.learns_in_chat = bool(await self._seek(VALUES[0]))
        added = await self._add()
        if not (place := await self._seek(*reversed(self._marks))):
            recording.note("No test entry shows in the list, so the list is left out.")
            self.may_be_left = bool(self.may_be_left)
            return
        self.may_be_left = True
        texts, bringing = await self._texts(), await self._requests_with_entry()
        edited = await self._change("edit", _EDIT, place, entry=statement(VALUES[2]))
        deleted = await self._change("delete", _DELETE, place)
        retyped = next(
            (each for each in (deleted, edited, added) if each and each.of("fill")), None
        )
        by_row = deleted and not deleted.of("fill")
        appended = added and any(action.had_text or action.code for action in added.actions)
        if not by_row and (place.editable or appended or (deleted and retyped is deleted)):
            self._learn_document(place, retyped)
        else:
            self._learn_rows(place, added, edited, deleted)
        await self._remove_test_entries()
        await self._learn_emptiness(place, texts)
        ((kind, keys),) = self._store.items()
        # A request that still brings the test's words is about something else, such as its chat.
        if len(requests := bringing - await self._requests_with_entry()) == 1:
            keys["request"] = requests.pop()
        recording.learned |= {f"settings.{kind}.{key}": value for key, value in keys.items()}

    async def _requests_with_entry(self) -> set[str]:
        """The address of each request of this page whose answer holds a test entry."""
        found = set()
        for load in list(self._view.traffic.loads.values()):
            if load.response and not load.script and self._view.declares(load.url):
                with contextlib.suppress(Error, TimeoutError):  # the page left it unread
                    body = await asyncio.wait_for(load.response.body(), 2)
                    text = unescaped(body.decode(errors="replace"))
                    if any(holds(text, mark) for mark in self._marks):
                        found.add(_pattern(load.url))
        return found

    async def _texts(self) -> list[str]:
        return [text for f in self._view.frames for text in await library.call(f, "shownTexts")]

    async def _add(self) -> Demonstration | None:
        recording, entry = self._recording, statement(VALUES[1])
        if shown := await recording.ask("add", _ADD, any_name=True, reads_text=True, writes=entry):
            self.may_be_left = self.can_add = bool(shown.actions)
            self._note_typed(shown)
        elif not recording.wants("add") and (moves := recording.get("settings.entries.add")):
            self.may_be_left = True
            with contextlib.suppress(Missing):
                await self._settings.page(entries=self._rows(None, add=moves)).store.add(entry)
        return shown

    def _note_typed(self, shown: Demonstration) -> None:
        """A person may type a test entry of their own wording, but a document holds theirs too."""
        typed, actions = shown.typed, shown.actions
        if any(a.had_text or a.code for a in actions) and not any(a.in_row for a in actions):
            return
        if 8 <= len(typed) <= 200 and "\n" not in typed and not any(v in typed for v in VALUES):
            self._typed.append(typed)
            self._recording.marks.append(typed)

    async def _change(
        self, name: str, question: str, place: EntryPlace, entry: str = ""
    ) -> Demonstration | None:
        if not self._recording.wants(name):
            return None
        await self._seek(*self._marks)
        mark = await self._newest_mark()
        shown = await self._recording.ask(
            name,
            question.format(mark),
            any_name=True,
            reads_text=bool(entry),
            row=None if place.editable and not place.others else next(iter(place.rows), None),
            writes=entry,
            mark=mark,
        )
        if shown and entry:
            self._note_typed(shown)
        return shown if shown and shown.actions else None

    def _rows(self, place: EntryPlace | None, **moves: Any) -> dict[str, Any]:
        row = place.rows[0] if place and place.rows else "body"
        keys = {"open": self._open or None, "row": row, "text": place and place.text}
        return {**keys, "empty": USUAL_EMPTY, "more": self._more, **moves}

    def _learn_rows(
        self,
        place: EntryPlace,
        added: Demonstration | None,
        edited: Demonstration | None,
        deleted: Demonstration | None,
    ) -> None:
        get = self._recording.get
        moves = {key: get(f"settings.entries.{key}") for key in ("add", "edit", "delete")}
        if added and added.actions:
            moves["add"] = moves_of(added.actions)
        for key, shown in (("edit", edited), ("delete", deleted)):
            if shown:
                moves[key] = row_moves(shown.actions)
                if not moves[key]:
                    self._recording.note(f"No move was in the entry's row, so `{key}` is left out.")
        if not (moves["edit"] or moves["delete"]):
            moves["add"] = None  # its box could be a document's, which `fill` would overwrite
        self._store = {"entries": self._rows(place, **moves)}

    def _learn_document(self, place: EntryPlace, retyped: Demonstration | None) -> None:
        keys: dict[str, Any] = {"open": self._open or None, "text": place.document}
        if retyped:
            steps = list(retyped.actions)
            fills = [number for number, action in enumerate(steps) if action.kind == "fill"]
            saving = [action for action in steps[fills[-1] + 1 :] if action.key != "Enter"]
            editor = steps[fills[-1]].locator
            keys |= {
                "edit": moves_of(steps[: fills[0]]) or None,
                "editor": None if place.editable and not fills[0] else editor,
                # A page with no button for it saves by itself.
                "save": moves_of(saving)
                or [{"press": "ControlOrMeta+s" if steps[fills[-1]].code else "Tab"}],
            }
        self._store = {"document": keys}

    async def _remove_test_entries(self) -> None:
        page = self._settings.page(**self._store)

        self._view.changing = True
        try:
            with contextlib.suppress(Missing, StepUnavailable):
                found = (await page.read()).entries or ()
                if own := [entry for entry in found if is_test_entry(entry.text, self._marks)]:
                    await page.store.delete(own)
        finally:
            self._view.changing = False
        self.may_be_left = bool(await self._seek(*self._marks))

    async def _learn_emptiness(self, place: EntryPlace, before: list[str]) -> None:
        """With the test entries gone, check the rows' locator, and see the empty list if it is."""
        ((kind, keys),) = self._store.items()
        if self.may_be_left:
            return
        if kind == "entries":
            counts = [await (await self._view.best([row])).count() for row in place.rows]
            fitting = [row for row, n in zip(place.rows, counts, strict=True) if n == place.others]
            keys["row"] = next(iter(fitting), keys["row"])
        bare = f"body:has({place.container if kind == 'entries' else place.document}:empty)"
        if not await self._view.shows([keys.get("row") or keys["text"]]):
            frames = self._view.frames
            signs = [await library.call(frame, "emptySign", {"before": before}) for frame in frames]
            signs += [bare] if ">>" not in bare and await self._view.shows([bare]) else []
            keys["empty"] = next(filter(None, signs), keys.get("empty"))
        elif kind == "entries":
            self._recording.note("The list has other entries, so `empty` is a guess at its words.")
        elif not place.editable:
            keys["empty"] = [USUAL_EMPTY, *([] if ">>" in bare else [bare])]
