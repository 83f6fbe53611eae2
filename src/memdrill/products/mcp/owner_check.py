"""Checking that a store holds no personal data, before the drill writes to it or records it."""

from collections.abc import Awaitable, Collection, Sequence
from typing import Literal

from memdrill.errors import ProductError, StepUnavailable
from memdrill.products.base import Entry
from memdrill.products.mcp.tools import NOT_EMPTY, Tools
from memdrill.spec.mcp import Mcp
from memdrill.text.words import holds

Operation = Literal["list", "search"]
_UNREAD = (
    "The store could not be read as the driver says, so it may be someone's own, and its result "
    "is not recorded. `memdrill doctor` shows it."
)


def lists_everything(mcp: Mcp) -> bool:
    return mcp.list is not None and "subject" not in mcp.list.placeholders


class OwnerCheck:
    """Refuses a store with someone's own records, which a server may open in any folder.

    If the server can list everything, the first list must be empty. Otherwise the first list and
    the first search on each subject must return only the drill's earlier statements.
    """

    def __init__(self, tools: Tools, *, empty: bool) -> None:
        self._tools = tools
        self.empty = empty  # the store is known to have been empty at the start
        self._checked: dict[Operation, set[str]] = {"list": set(), "search": set()}  # subjects

    def claim(self, *subjects: str) -> None:
        """Accept records on these subjects from now on, since the drill writes them."""
        for cleared in self._checked.values():
            cleared.update(subjects)

    async def checked(
        self, operation: Operation, query: Awaitable[list[Entry]], subjects: Collection[str]
    ) -> Sequence[Entry]:
        """Run the query. If it returns someone's own entries, drop them and raise ProductError."""
        if self.empty:
            return await query
        calls, first = len(self._tools.calls), not self._checked[operation].issuperset(subjects)
        try:
            found = await query
        except StepUnavailable as error:
            del self._tools.calls[calls:]
            last = self._tools.last
            refused = last.failed or last.reports_failure
            kind = ProductError if first else StepUnavailable
            raise kind(str(error) if refused else _UNREAD) from None
        earlier = self._checked[operation]
        if first and not all(any(holds(entry.text, own) for own in earlier) for entry in found):
            del self._tools.calls[calls:]
            raise ProductError(NOT_EMPTY)
        earlier.update(subjects)
        return found
