"""Running a driver's `list` or `search`, and reading every page."""

from dataclasses import dataclass

from memdrill.errors import StepUnavailable
from memdrill.products.base import Entry
from memdrill.products.mcp.arguments import Fillings
from memdrill.products.mcp.records import entries, has_more, records, with_text
from memdrill.products.mcp.results import ToolResult, field
from memdrill.products.mcp.tools import Tools
from memdrill.spec.mcp import PAGING, Query

MOST_PAGES = 200
_LIMITS = {"limit", "count", "pagesize", "perpage", "maxresults", "topk", "k", "n", "nresults"}


@dataclass(frozen=True)
class Fetched:
    query: Query
    records: list[Entry]
    results: list[ToolResult]  # all that the records were read from

    @property
    def entries(self) -> list[Entry]:
        return [entry for record in self.records for entry in entries(self.query, record)]

    @property
    def raw(self) -> str:
        return "\n".join(result.whole for result in self.results)


async def fetch(tools: Tools, query: Query, values: Fillings, *, whole: bool) -> Fetched:
    """Return the query's records. With `whole`, raise if the list may be incomplete."""
    found: list[Entry] = []
    page: list[Entry] = []
    results: list[ToolResult] = []
    cursors: list[str | None] = [None]
    for number in range(1, MOST_PAGES + 1):
        place = {"cursor": cursors[-1], "offset": str(len(found)), "page": str(number)}
        results.append(result := await tools.call(query, {**values, **place}))
        before, page = page, records(query, result)
        if not query.cursor and page == before:
            break  # past its end, a server gives nothing or its last page again
        found += page
        cursor, paged = field(result, query.cursor), bool(query.placeholders & PAGING)
        if not (cursor if query.cursor else paged and page):
            cut = has_more(query, result, len(found)) and bool(page)
            if whole and (cut or (not paged and _at_limit(query, len(page)))):
                raise StepUnavailable(
                    f"`{query.tool}` gave only a part of the list. Raise its limit, or page with "
                    "{cursor}, {offset} or {page}."
                )
            break
        if cursor and cursor in cursors:
            raise StepUnavailable(f"`{query.tool}` gave the same cursor twice.")
        cursors.append(cursor)
    else:
        raise StepUnavailable(f"The list of `{query.tool}` had not ended in {MOST_PAGES} pages.")
    if query.read:
        for number, record in enumerate(found):
            results.append(await tools.call(query.read, {**values, "id": record.id or ""}))
            found[number] = with_text(query, query.read, record, results[-1])
    return Fetched(query, found, results)


def is_limit(argument: str) -> bool:
    return argument.lower().replace("_", "") in _LIMITS


def _at_limit(query: Query, count: int) -> bool:
    return any(is_limit(key) and str(value) == str(count) for key, value in query.arguments.items())
