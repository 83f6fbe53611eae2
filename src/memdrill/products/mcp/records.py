"""Reading the records in a tool's result. An unexpected shape is an error, not an empty store."""

import re
from dataclasses import replace
from typing import Any

from memdrill.errors import StepUnavailable
from memdrill.products import documents
from memdrill.products.base import Entry
from memdrill.products.mcp.results import ToolResult, as_text, decoded, first, select
from memdrill.spec.mcp import Query, ReadCall

_MORE = re.compile(r"(has_?)?(more|next(_?(cursor|page|offset|(page_?)?token))?)|truncated", re.I)
_TOTAL = re.compile(r"total(_?(count|results|items))?", re.IGNORECASE)


def means_none(query: Query, result: ToolResult) -> bool:
    """Whether the result is the query's `empty`, which may well be an error."""
    forms = (as_text(form).strip() for form in result.forms)
    return any(query.empty and re.fullmatch(query.empty, form) for form in forms)


def records(query: Query, result: ToolResult) -> list[Entry]:
    """The records of one page. Under `lines` each is a whole document."""
    if means_none(query, result):
        return []
    if result.failed:
        raise tool_error(query.tool, result)
    missing = []
    for form in _forms(query, result):
        try:
            found = [record for row in select(form, query.records) for record in _read(query, row)]
        except LookupError as error:
            missing.append(error.args[0])
            continue
        # Under `lines`, an error message could be mistaken for a document.
        if result.reports_failure and (not found or found[0].text == result.data):
            raise tool_error(query.tool, result)
        if result.unread and not (found and query.records != "."):
            raise StepUnavailable(f"`{query.tool}` links to a resource that could not be read.")
        return found
    raise _missing_field(query.tool, missing[0], result)


def _forms(query: Query, result: ToolResult) -> list[Any]:
    if query.records != ".":
        return result.forms
    if not result.whole.strip():
        return [[]]  # an empty list that was sent as one block for each item
    if query.text == "." and (query.pattern or query.lines) and isinstance(result.data, dict):
        return [result.forms[-1] or result.data, result.data]
    # The whole text is the record only where the result is nothing but text.
    return result.forms if query.pattern or query.lines else result.forms[:-1] or result.forms


def tool_error(tool: str, result: ToolResult) -> StepUnavailable:
    return StepUnavailable(f"The tool `{tool}` gave an error: {result.excerpt}")


def _missing_field(tool: str, path: str, result: ToolResult) -> StepUnavailable:
    return StepUnavailable(
        f"The result of `{tool}` has no {path!r} as the driver reads it: {result.excerpt}"
    )


def _read(query: Query, row: Any) -> list[Entry]:
    if query.pattern is None or (query.lines and not query.read):
        return [_record(query, row, None if query.read else query.text, query.id)]
    if query.lines and query.id:
        return [_record(query, row, None, query.id)]
    text = (isinstance(row, dict) and first(row, query.text)) or as_text(row)
    found = list(re.finditer(query.pattern, text, re.MULTILINE))
    if not found and not re.fullmatch(query.empty or "", text.strip()):
        raise LookupError("pattern")
    own = {"id": first(row, query.id)} if isinstance(row, dict) else {}
    rows = [{"line": match[0], **own, **match.groupdict()} for match in found]
    return [_record(query, each, "text", "id" if each.get("id") else None) for each in rows]


def _record(query: Query, row: Any, text_at: str | None, id_at: str | None) -> Entry:
    texts = select(row, text_at) if text_at else [""]
    if len(texts) != 1 or not isinstance(text := texts[0], str):
        raise LookupError(text_at)
    identifier = first(row, id_at)
    if id_at and identifier is None:
        raise LookupError(id_at)
    if query.lines:
        return Entry(text, identifier, first(row, query.scope))
    return _with_former_flag(query, Entry(text, identifier, first(row, query.scope)), as_text(row))


def _with_former_flag(query: Query, entry: Entry, source: str) -> Entry:
    if not query.former:
        return entry
    former = entry.former or bool(re.search(query.former, source))
    return replace(entry, text=re.sub(query.former, "", entry.text).strip(), former=former)


def with_text(query: Query, call: ReadCall, record: Entry, result: ToolResult) -> Entry:
    """The record with the text that the query's `read` fetched."""
    if result.failed or result.unread:
        raise tool_error(call.tool, result)
    for form in result.forms:
        try:
            texts = [form] if call.text == "." else select(decoded(form), call.text)
        except LookupError:
            continue
        if all(isinstance(text, str) for text in texts):
            text = "\n".join(texts)
            if query.lines:
                return replace(record, text=text)
            # Its front matter and its title may repeat the statement, and are not duplicates.
            stated = replace(record, text="\n".join(documents.entries(text)))
            return _with_former_flag(query, stated, result.whole)
    raise _missing_field(call.tool, call.text, result)


def entries(query: Query, record: Entry) -> list[Entry]:
    """The record itself, or under `lines` each entry of the document."""
    if not query.lines:
        return [record]
    lines = documents.entries(record.text, query.pattern)
    return [_with_former_flag(query, replace(record, text=line), line) for line in lines]


def has_more(query: Query, result: ToolResult, count: int) -> bool:
    """Whether a result with `count` records says that it is only a part of the list."""
    if not isinstance(data := result.data, dict):
        return False
    parts = [data, *(value for value in data.values() if isinstance(value, dict))]
    fields = [item for part in parts for item in part.items()]
    counts_records = "." not in query.records and not query.pattern
    return any(_MORE.fullmatch(key) and _is_page_token(value) for key, value in fields) or any(
        counts_records and _TOTAL.fullmatch(key) and type(value) is int and 0 < count < value
        for key, value in fields
    )


def _is_page_token(value: Any) -> bool:
    """Whether the value can point to a next page. A sentence under `next` is only advice."""
    return bool(value) and isinstance(value, int | str) and " " not in str(value)
