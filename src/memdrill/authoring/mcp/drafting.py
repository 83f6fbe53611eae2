"""Drafting a driver's `mcp` part by trying a server's tools on a throwaway store."""

import asyncio
import contextlib
import itertools
import re
import string
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from memdrill.authoring.mcp import shapes
from memdrill.authoring.mcp.guesses import Guesses, Job, Mapped, Style
from memdrill.authoring.mcp.readers import Readers, attempt
from memdrill.authoring.mcp.statements import (
    ASIDE,
    BYSTANDER,
    FIRST,
    INDEXING,
    SECOND,
    SUBJECT,
    delete_all,
    held,
    once_indexed,
)
from memdrill.errors import StepUnavailable
from memdrill.products.base import Entry
from memdrill.products.mcp.receipts import DOUBTFUL, is_refusal
from memdrill.products.mcp.results import ToolResult
from memdrill.products.mcp.store import MappedStore
from memdrill.products.mcp.tools import Tools
from memdrill.spec.mcp import NAMESPACE, Mcp, Namespace


class Drafter:
    """Keeps a guess only if the store afterwards shows that it worked."""

    def __init__(self, tools: Tools, guesses: Guesses, *, disposable: bool) -> None:
        self._tools, self._guesses = tools, guesses
        self._readers = Readers(tools, guesses, disposable=disposable)
        self._lists, self._searches = list[Mapped](), list[Mapped]()
        self._values = map("".join, itertools.product(string.ascii_lowercase, repeat=2))
        self.mcp: dict[str, Any] = {}
        self.doubts: list[str] = []  # what a person should check
        self.unread: list[str] = []  # the tools that took a statement which was not read back

    async def begin(self) -> bool:
        """Find a write that can be read back. It leaves the first statement in the store."""
        for number, plain in enumerate(self._writes() if self._queries() else ()):
            if not (accepted := await self._first_accepted(number, plain)):
                continue
            write, result = accepted
            lists, searches = self._guesses.calls("list"), self._guesses.calls("search")
            for pause in INDEXING:
                await asyncio.sleep(pause)
                self._lists = self._lists or await self._readers.of(lists)
                self._searches = await self._readers.of(searches)
                if self._searches or (self._lists and not searches):
                    break
            if readers := [*self._lists, *self._searches]:
                write |= shapes.receipt_keys(result)
                self.mcp |= {"write": write, "search": readers[0], "list": readers[0]}
                self._note_style(write)
                return True
            self.unread.append(write["tool"])
        return False

    def _queries(self) -> list[Mapped]:
        return [*self._guesses.calls("list"), *self._guesses.calls("search")]

    async def _first_accepted(self, number: int, plain: Mapped) -> tuple[Mapped, ToolResult] | None:
        """Try one of the tools that write in each style, and keep the first style that it takes."""
        tried: list[Mapped] = []
        for style in self._guesses.styles(plain):
            if style.namespace and not await self._draft_namespace(style.namespace):
                break
            self._guesses.style = style
            await self._readers.note_start(self._queries())
            if (write := self._writes()[number]) not in tried:
                tried.append(write)
                if not is_refusal(result := await attempt(self._tools, write, text=FIRST)):
                    return write, result
        return None

    async def _draft_namespace(self, kind: str) -> bool:
        if "namespace" not in self.mcp:
            calls = self._guesses.namespace(kind)
            if not (drafted := calls and await self._readers.namespace(calls)):
                return False
            self.mcp["namespace"] = drafted
            self._tools.namespace = Namespace.model_validate(drafted)
        return True

    def _note_style(self, write: Mapped) -> None:
        style = self._guesses.style
        if style.text != Style().text:
            self.doubts.append("It refused the bare statement, so each is padded with fixed words.")
        if style.namespace:
            self.doubts.append(
                f"It writes in a {style.namespace} named `{NAMESPACE}`, which is made and left."
            )
        if re.search("{subject}|{slug}", repr(write)):
            self.doubts.append(
                "`write` names each record after its subject, so the verdicts hold for a caller "
                "that uses the same name again."
            )

    async def finish(self) -> bool:
        """Draft the rest. False if the best list gives only a part of what was written."""
        await self._draft_version()
        with contextlib.suppress(StepUnavailable):  # the draft's trial says what is wrong
            for text in (FIRST, SECOND):
                await self._store().write(SUBJECT, text, "")
            refused = (await self._store().write(BYSTANDER, ASIDE, "")).status in DOUBTFUL
            await self._draft_readers()
            if not (refused or await once_indexed(lambda: self._held(BYSTANDER), BYSTANDER)):
                return False
            await self._draft_document()
            await self._draft_second_call()
            await self._draft_correct()
            await self._draft_delete()
        return True

    async def withdraw(self) -> bool:
        """Remove the first statement from a store that may be someone's own, by its id alone."""
        for call in self._guesses.calls("delete", ids=True):
            own = [entry for entry in await self._first() if entry.id and entry.text == FIRST]
            if own and "{id}" in repr(call) and "{text}" not in repr(call):
                await attempt(self._tools, call, id=own[0].id or "")
        return not await self._first()

    async def _first(self) -> list[Entry]:
        found = await self._readers.entries(self.mcp["list"], SUBJECT)
        return [entry for entry in found if FIRST in entry.text]

    def _writes(self) -> list[Mapped]:
        return [call for call in self._guesses.calls("write") if "{text}" in repr(call)]

    def _store(self, **more: Mapped | list[Mapped]) -> MappedStore:
        return MappedStore(self._tools, Mcp.model_validate({**self.mcp, **more}))

    async def _held(self, subject: str = SUBJECT, **more: Mapped) -> list[Entry]:
        return await held(self._store(**more), subject)

    async def _has(self, text: str, subject: str = SUBJECT) -> bool:
        return any(text in entry.text for entry in await self._held(subject))

    def _statement(self) -> str:
        """One that is new, since a server may refuse what it has had before."""
        return FIRST.replace("quillomar", f"morrowen{next(self._values)}")

    async def _draft_version(self) -> None:
        for call in self._guesses.calls("version"):
            if keys := shapes.version_keys(await attempt(self._tools, call)):
                self.mcp["version"] = call | keys
                return

    async def _draft_readers(self) -> None:
        """Choose by what a repeat, a second statement and another subject leave to be seen."""
        best = await self._readers.best([*self._lists, *self._searches])
        self.mcp["list"] = self.mcp["search"] = await self._readers.with_cursor(best)
        if self._searches:
            self.mcp["search"] = await self._readers.best(self._searches)
        else:
            self.doubts.append("No search found the statement, so `search` is the same as `list`.")

    async def _draft_document(self) -> None:
        """Find out whether all subjects share one text, and whether a write replaces it."""
        listed = await self._held()
        if any(BYSTANDER in entry.text for entry in listed):
            for query in ("list", "search"):
                self.mcp[query] = {**self.mcp[query], "lines": True}
        elif not listed and self.mcp["list"].get("lines") and await self._has(ASIDE, BYSTANDER):
            self.mcp["write"] = _replaced(self.mcp["write"], text="{document}")

    async def _draft_second_call(self) -> None:
        """A tool that creates a subject may silently drop later statements, which another adds."""
        first, text = self.mcp["write"], self._statement()
        said = await self._store().write(SUBJECT, text, "")
        if said.status in DOUBTFUL or await self._has(text):
            return
        for call in self._writes():
            if "['{text}']" in repr(first) and call["tool"] != first["tool"]:
                pair = [_without_text(first), call]
                await self._store(write=pair).write(SUBJECT, text, "")
                if await self._has(text):
                    self.mcp["write"] = pair
                    return

    @property
    def _ids(self) -> bool:
        return "id" in self.mcp["list"] or "?P<id>" in self.mcp["list"].get("pattern", "")

    def _calls(self, job: Job) -> list[Mapped]:
        calls = [c for ids in (self._ids, False) for c in self._guesses.calls(job, ids=ids)]
        return list({repr(call): call for call in calls}.values())

    def _rewrites(self) -> Iterator[Mapped]:
        """The calls that may replace a whole document."""
        if self.mcp["list"].get("lines") and self.mcp["list"] not in self._searches:
            replacing = self._guesses.replacing_calls(ids=False)
            for call in (*self._calls("correct"), *replacing, *self._overwrites()):
                if not re.search("append|prepend|old_text", repr(call)):
                    yield _replaced(call, text="{document}")

    def _overwrites(self) -> list[Mapped]:
        """The tools that write, but for the draft's own if that adds to what is there."""
        return [call for call in self._writes() if call != self.mcp["write"]]

    async def _worked(self, operation: str, call: Mapped | list[Mapped]) -> bool:
        """Whether the call changes or removes the subject's entries, and spares the bystander."""
        for subject in (SUBJECT, BYSTANDER):
            if not await self._held(subject):
                again = self._statement() if subject == SUBJECT else f"{ASIDE} {next(self._values)}"
                await self._store().write(subject, again, "")
        listed, aside, text = await self._held(), await self._held(BYSTANDER), self._statement()
        try:
            store = self._store(**{operation: call})
            if operation == "correct":
                await store.correct(SUBJECT, listed[-1:], text, "")
            for entry in reversed(listed) if operation == "delete" else ():
                await store.delete(SUBJECT, entry)
        except (ValidationError, StepUnavailable):
            return False
        if not listed or _texts(aside) != _texts(await self._held(BYSTANDER)):
            return False
        gone = listed if operation == "delete" else listed[-1:]
        await self._draft_former(gone, text)
        if operation == "delete":
            return not await self._held()
        rewrote = "{document}" in repr(call)
        return await self._has(text) and not (rewrote and len(await self._held()) > len(listed))

    async def _draft_former(self, changed: Sequence[Entry], new: str) -> None:
        """Find the mark of a record that was changed or deleted, and is still listed."""
        before = await self._held()
        stayed = any(old.text in entry.text for old in changed for entry in before)
        if "former" in self.mcp["list"] or not stayed:
            return
        for former in shapes.history_marks(await self._readers.raw(self.mcp["list"])):
            listing = {**self.mcp["list"], "former": former}
            now = await self._held(list=listing)
            kept = not await self._has(new) or any(new in entry.text for entry in now)
            if len(now) < len(before) and kept:
                self.mcp["list"] = listing
                self.mcp["search"] = {**self.mcp["search"], "former": former}
                return

    async def _draft_correct(self) -> None:
        editors = [call for call in self._calls("correct") if "{text}" in repr(call)]
        by_line = [call for call in editors if "{old_text}" in repr(call)]
        replacing = self._guesses.replacing_calls(ids=self._ids)
        for call in (*by_line, *self._rewrites(), *editors, *replacing):
            if await self._worked("correct", call):
                self.mcp["correct"] = call
                return
        if not editors:
            self.mcp["correct"] = self.mcp["write"]
            self.doubts.append("No tool edits a record, so `correct` saves the new statement.")

    async def _draft_delete(self) -> None:
        by_line = [call for call in self._calls("correct") if "{old_text}" in repr(call)]
        blanking = [_replaced(call, text="", old_text="{text}") for call in by_line]
        # One that names the record comes before one that takes all that is on the subject.
        deletes = sorted(self._calls("delete"), key=lambda c: not re.search("{id}|{text}", repr(c)))
        for call in (*deletes, *blanking, *self._rewrites()):
            if await self._worked("delete", call):
                self.mcp["delete"] = call
                await delete_all(self._store(), BYSTANDER)
                return


def _texts(entries: Sequence[Entry]) -> list[str]:
    return sorted(entry.text for entry in entries)


def _replaced(call: Mapped, **placeholders: str) -> Mapped:
    """The call with other texts in place of some of its placeholders."""
    swaps = [(f"{{{name}}}", new) for name, new in placeholders.items()]
    return {**call, "arguments": _swapped(call["arguments"], swaps)}


def _without_text(call: Mapped) -> Mapped:
    return {"tool": call["tool"], "arguments": _swapped(call["arguments"], [(["{text}"], [])])}


def _swapped(part: Any, swaps: Sequence[tuple[Any, Any]]) -> Any:
    for old, new in swaps:
        if part == old:
            return new
    if isinstance(part, dict):
        return {key: _swapped(item, swaps) for key, item in part.items()}
    return [_swapped(item, swaps) for item in part] if isinstance(part, list) else part
