"""Finding the ways to read a server's store, from a statement that is known to be in it."""

import re
from collections.abc import AsyncIterator, Sequence

from pydantic import ValidationError

from memdrill.authoring.mcp import shapes
from memdrill.authoring.mcp.guesses import Guesses, Mapped
from memdrill.authoring.mcp.statements import ASIDE, BYSTANDER, FIRST, SECOND, SUBJECT
from memdrill.errors import ProductError, StepUnavailable
from memdrill.products.base import Entry
from memdrill.products.mcp.queries import fetch, is_limit
from memdrill.products.mcp.records import entries, records
from memdrill.products.mcp.results import ToolResult
from memdrill.products.mcp.tools import NOT_EMPTY, Tools
from memdrill.spec.mcp import NAMESPACE, Call, Query

_FIRST_PAGE = {"subject": SUBJECT, "cursor": None, "offset": "0", "page": "1"}
_SIGNS = (SUBJECT, SUBJECT.replace(" ", "-"), SUBJECT.replace(" ", "_"), FIRST[:12])


async def attempt(tools: Tools, call: Mapped, **values: str) -> ToolResult:
    """Make a guessed call. One that does not fit, or ends the server, gives a failed result."""
    made = Call(tool=call["tool"], arguments=call["arguments"])
    try:
        return await tools.call(made, {**_FIRST_PAGE, **values})
    except (StepUnavailable, ProductError) as error:
        return ToolResult(str(error), failed=True)


class Readers:
    """A reader is a `list` or `search` of a driver: a call, and the keys that read its result."""

    def __init__(self, tools: Tools, guesses: Guesses, *, disposable: bool) -> None:
        self._tools, self._guesses, self._disposable = tools, guesses, disposable
        self._before: dict[str, ToolResult] = {}  # by call, with nothing written

    async def note_start(self, calls: Sequence[Mapped]) -> None:
        """Raises ProductError if the store seems to be someone's own."""
        for call in (call for call in calls if repr(call) not in self._before):
            self._before[repr(call)] = result = await attempt(self._tools, call)
            suspect = self._guesses.is_plain(call["tool"]) and shapes.holds_something(result)
            if suspect and not self._disposable:
                raise ProductError(f"{NOT_EMPTY} (`{call['tool']}` gave something.)")

    async def namespace(self, calls: Mapped) -> Mapped | None:
        """Make the drill's namespace, and return the calls with the keys that read its list."""
        listing = calls["list"]
        before = await attempt(self._tools, listing)
        if (shapes.holds_something(before) or shapes.has_rows(before)) and not self._disposable:
            raise ProductError(f"{NOT_EMPTY} (`{listing['tool']}` gave something.)")
        if reader := _namespace_reader(listing, before):
            return {**calls, "list": reader}
        await attempt(self._tools, calls["create"])
        if reader := _namespace_reader(listing, await attempt(self._tools, listing)):
            self._need_empty_start(reader, before)
            return {**calls, "list": reader | self._emptiness(reader, before)}
        return None

    async def of(self, calls: Sequence[Mapped]) -> list[Mapped]:
        """The readers that find the first statement just once, as it has been written once."""
        found = []
        for call in calls:
            result = await attempt(self._tools, call)
            async for keys in self._keys(result):
                reader = {**call, **keys, **self._paging(call, result)}
                reader |= self._emptiness(reader, self._before[repr(call)])
                if _copies(await self.entries(reader, SUBJECT), FIRST) == 1:
                    self._need_empty_start(reader, self._before[repr(call)])
                    found.append(reader)
        return found

    async def best(self, readers: Sequence[Mapped]) -> Mapped:
        """The reader that shows the most of what has been written by now."""
        ranked = []
        for number, reader in enumerate(readers):
            own, aside = await self.entries(reader, SUBJECT), await self.entries(reader, BYSTANDER)
            # More copies than were written are a title or an excerpt, read beside the text.
            counts = [
                (_copies(own, FIRST), 2),
                (_copies(own, SECOND), 1),
                (_copies(aside, ASIDE), 1),
            ]
            seen = sum(count if count <= written else -1 for count, written in counts)
            excerpt = shapes.is_excerpt(reader.get("text", ""))
            named = any(entry.id for entry in own) and "read" not in reader
            loose = "pattern" in reader and "lines" in reader
            ranked.append((-seen, excerpt, loose, not named, number))
        return readers[min(ranked)[-1]]

    async def entries(self, reader: Mapped, subject: str) -> list[Entry]:
        try:
            query = Query.model_validate(reader)
            return (await fetch(self._tools, query, {"subject": subject}, whole=False)).entries
        except (ValidationError, StepUnavailable):
            return []

    async def raw(self, reader: Mapped) -> str:
        query = Query.model_validate(reader)
        return (await fetch(self._tools, query, {"subject": SUBJECT}, whole=False)).raw

    async def _keys(self, result: ToolResult) -> AsyncIterator[Mapped]:
        for keys in shapes.readings(result, FIRST, SUBJECT):
            yield keys
        # A list may give only identifiers, or excerpts that would hide what is appended.
        for keys in shapes.listed_ids(result, *_SIGNS):
            for read in self._guesses.calls("read", ids=True):
                if found := await self._read_by_id(result, keys, read):
                    yield found
                    return

    async def _read_by_id(self, listed: ToolResult, keys: Mapped, read: Mapped) -> Mapped | None:
        try:
            first, *_ = records(Query(tool="list", **keys, read=read), listed)
        except (ValueError, StepUnavailable):
            return None
        path = shapes.text_path(await attempt(self._tools, read, id=first.id or ""), FIRST)
        return {**keys, "read": read | ({} if path == "." else {"text": path})} if path else None

    def _paging(self, call: Mapped, result: ToolResult) -> Mapped:
        if "{cursor}" not in repr(call):
            return {}
        return {"cursor": shapes.cursor_path(result) or "nextCursor"}

    async def with_cursor(self, reader: Mapped) -> Mapped:
        """Only a page that is not the last may show where the cursor is."""
        if "cursor" not in reader:
            return reader
        short = {key: 1 if is_limit(key) else value for key, value in reader["arguments"].items()}
        first_page = await attempt(self._tools, {**reader, "arguments": short})
        return {**reader, "cursor": shapes.cursor_path(first_page) or reader["cursor"]}

    def _emptiness(self, reader: Mapped, before: ToolResult) -> Mapped:
        """The `empty` key, if the reader could not otherwise read the store as it began."""
        if _read(reader, before) == [] or shapes.holds_something(before):
            return {}
        pattern = shapes.emptiness(before, SUBJECT)
        fits = pattern and not re.fullmatch(pattern, f"{before.whole}\n{FIRST}")
        exact = shapes.general(before.whole.strip(), SUBJECT)
        return {"empty": pattern if fits or before.failed or before.reports_failure else exact}

    def _need_empty_start(self, reader: Mapped, before: ToolResult) -> None:
        if _read(reader, before) and not self._disposable:
            raise ProductError(f"{NOT_EMPTY} (`{reader['tool']}` gave something.)")


def _read(reader: Mapped, result: ToolResult) -> list[Entry] | None:
    """The entries in one result, or None if the reader cannot read it."""
    try:
        query = Query.model_validate(reader)
        found = records(query, result)
    except (ValidationError, StepUnavailable):
        return None
    return found if query.read else [entry for each in found for entry in entries(query, each)]


def _namespace_reader(call: Mapped, result: ToolResult) -> Mapped | None:
    """The call with the keys that find the drill's namespace in its result."""
    readers = ({**call, **keys} for keys in shapes.readings(result, NAMESPACE, NAMESPACE))
    return next(
        (r for r in readers if any(entry.text == NAMESPACE for entry in _read(r, result) or ())),
        None,
    )


def _copies(found: Sequence[Entry], statement: str) -> int:
    return sum(entry.text.count(statement) for entry in found)
