"""The memory operations of one server, as its driver maps them onto tools."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from memdrill.errors import StepUnavailable
from memdrill.products import documents
from memdrill.products.base import Entry, Receipt
from memdrill.products.mcp.arguments import Fillings
from memdrill.products.mcp.queries import fetch
from memdrill.products.mcp.receipts import DOUBTFUL, receipt
from memdrill.products.mcp.results import ToolResult, field
from memdrill.products.mcp.tools import Tools
from memdrill.spec.mcp import Mcp, Query, VersionCall, WriteCall
from memdrill.text.words import holds


@dataclass(frozen=True)
class _Snapshot:
    """One read of the store: the raw results, and the texts that the driver found in them."""

    raw: str = ""
    read: str = ""

    def misses(self, text: str, before: "_Snapshot") -> bool:
        """Whether the raw results have a new copy of the text that the driver did not find."""
        gained = self.raw.count(text) > before.raw.count(text)
        return gained and self.read.count(text) <= before.read.count(text)


def _missed_statement(query: Query, result: ToolResult) -> StepUnavailable:
    return StepUnavailable(
        f"The result of `{query.tool}` holds the statement where the driver does not read it: "
        f"{result.excerpt}"
    )


class MappedStore:
    def __init__(self, tools: Tools, mcp: Mcp) -> None:
        self._tools, self._mcp = tools, mcp
        self.last = ToolResult()  # of the last change, or the first page of the last query
        self._snapshot = _Snapshot()
        self._written: dict[str, tuple[str, _Snapshot]] = {}  # by subject, with the read before
        self._damaged = False  # a change to one line of a document has changed others

    async def version(self) -> tuple[str | None, str | None]:
        """The server's version, and where it was read."""
        await self._tools.connect()
        how = self._mcp.version
        if isinstance(how, VersionCall):
            return await self._version_from(how), f"the tool `{how.tool}`"
        return (self._tools.version, "the MCP handshake") if how == "handshake" else (None, None)

    async def _version_from(self, call: VersionCall) -> str | None:
        result = await self._tools.call(call, {})
        text = None if result.failed else field(result, call.field)
        if text and call.pattern:
            found = re.search(call.pattern, text)
            text = found and found[min(len(found.groups()), 1)]
        return " ".join(text.split())[:120] if text else None

    @property
    def _listing(self) -> Query:
        if self._mcp.list is None:
            raise StepUnavailable("The driver has no `mcp.list`.")
        return self._mcp.list

    async def entries(self, subjects: Sequence[str]) -> list[Entry]:
        """Every entry, or where the list is a search, every entry on these subjects."""
        query, found, raw = self._listing, Counter[Entry](), ""
        for subject in subjects if "subject" in query.placeholders else subjects[:1]:
            listed = await fetch(self._tools, query, {"subject": subject}, whole=True)
            found |= Counter(listed.entries)
            raw += listed.raw
            self.last = listed.results[0]
        self._snapshot = now = _Snapshot(raw, "\n".join(entry.text for entry in found.elements()))
        for subject in self._written.keys() & subjects:
            if now.misses(*self._written[subject]):
                raise _missed_statement(query, self.last)
        return list(found.elements())

    async def search(self, subject: str, question: str) -> list[Entry]:
        query, values = self._mcp.search, {"subject": subject, "question": question}
        found = await fetch(self._tools, query, values, whole=False)
        self.last = found.results[0]
        now = _Snapshot(found.raw, "\n".join(entry.text for entry in found.entries))
        if subject in self._written and now.misses(self._written[subject][0], _Snapshot()):
            raise _missed_statement(query, self.last)
        return found.entries

    async def run(self, calls: Sequence[WriteCall], values: Fillings) -> Receipt:
        """Make the calls in order, until one is refused or uncertain. Return the last receipt."""
        latest = Receipt()
        for call in calls:
            self.last = await self._tools.call(call, values)
            latest = receipt(call, self.last)
            if latest.status in DOUBTFUL:
                break
        return latest

    async def write_values(self, subject: str, text: str, key: str) -> Fillings:
        values = {"subject": subject, "text": text, "key": key}
        if _uses(self._mcp.write, "document"):
            values["document"] = documents.appended(await self._document(subject, None), text)
        return values

    async def refuse_second_line(self, subject: str) -> None:
        """Raise StepUnavailable if memdrill itself would add a duplicate line to a document."""
        if not _uses(self._mcp.write, "document"):
            return
        lines = documents.entries(await self._document(subject, None), self._listing.pattern)
        if any(holds(line, subject) for line in lines):
            raise StepUnavailable(
                "The write takes a whole document, so a second line on the subject would be "
                "memdrill's doing, not the server's."
            )

    async def write(self, subject: str, text: str, key: str) -> Receipt:
        self._written[subject] = text, self._snapshot
        return await self.run(self._mcp.write, await self.write_values(subject, text, key))

    async def correct(self, subject: str, old: Sequence[Entry], text: str, key: str) -> Receipt:
        if not (calls := self._mcp.correct):
            raise StepUnavailable("The driver has no `mcp.correct`.")
        ids, texts = [entry.id or "" for entry in old], [entry.text for entry in old]
        latest = Receipt()
        for number, entry in enumerate(
            old if _uses(calls, "id", "old_text", "document") else old[:1]
        ):
            values: Fillings = {
                "text": text,
                "key": f"{key}{number or ''}",
                "ids": ids,
                "old_texts": texts,
                "old_text": entry.text,
            }
            latest = await self._change(calls, subject, entry, values, text, texts)
            if latest.status in DOUBTFUL:
                break
        return latest

    async def delete(self, subject: str, entry: Entry) -> None:
        """Ask for the entry's removal. Only the next listing shows whether it went."""
        if not (calls := self._mcp.delete):
            raise StepUnavailable("The driver has no `mcp.delete`.")
        await self._change(calls, subject, entry, {"text": entry.text}, None, [entry.text])

    async def _change(
        self,
        calls: Sequence[WriteCall],
        subject: str,
        entry: Entry,
        values: Fillings,
        text: str | None,
        touched: Sequence[str],
    ) -> Receipt:
        """Reword one entry as `text`, or remove it. In a document, the other lines must stay."""
        values = {**values, "subject": subject, "id": entry.id or ""}
        if text:
            self._written[subject] = text, self._snapshot
        else:
            self._written.pop(subject, None)
        if not (self._mcp.list and self._mcp.list.lines):
            return await self.run(calls, values)
        if self._damaged:
            raise StepUnavailable("An earlier change altered other lines, so none is made.")
        before = await self._document(subject, entry.id)
        wanted = documents.rewritten(before, entry.text, text, self._mcp.list.pattern)
        if wanted == before and text is None:
            return Receipt()  # an identical line was already removed
        if not _uses(calls, "document", "old_text", "old_texts", *([] if text else ["text"])):
            lines = documents.entries(before, self._mcp.list.pattern)
            if not (
                self._uses_only_write_tools(calls) or all(holds(line, subject) for line in lines)
            ):
                raise StepUnavailable(
                    f"`{calls[-1].tool}` would act on a whole document that has other lines. "
                    "Put the line's text, or {document}, in its arguments."
                )
            return await self.run(calls, values)
        latest = await self.run(calls, {**values, "document": wanted})
        after = await self._document(subject, entry.id)
        changed = [*touched, *([text] if text else [])]
        if documents.others(before, *changed) != documents.others(after, *changed):
            self._damaged = True
            raise StepUnavailable(
                f"`{calls[-1].tool}` changed other lines of the document than the drill's."
            )
        return latest

    def _uses_only_write_tools(self, calls: Sequence[WriteCall]) -> bool:
        return {call.tool for call in calls} <= {call.tool for call in self._mcp.write}

    async def _document(self, subject: str, identifier: str | None) -> str:
        found = await fetch(self._tools, self._listing, {"subject": subject}, whole=True)
        texts = [record.text for record in found.records if identifier in (None, record.id)]
        if len(texts) > 1:
            raise StepUnavailable("`mcp.list` gives several documents, and no `id` tells which.")
        return texts[0] if texts else ""


def _uses(calls: Sequence[WriteCall], *placeholders: str) -> bool:
    return any(call.placeholders.intersection(placeholders) for call in calls)
