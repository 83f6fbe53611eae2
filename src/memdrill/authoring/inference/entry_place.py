"""Finding a test entry in the page."""

from collections.abc import Sequence

from pydantic import BaseModel

from memdrill.authoring.inference import library
from memdrill.products.web.view import View

# For an account that has entries of its own, whose empty list cannot be seen.
# A side bar may say the same of its chats, which tells nothing of the memories.
_OTHER_LISTS = "(chat|conversation|thread|topic|session|task|project|folder|file|message)s?"
USUAL_EMPTY = (
    rf"text=/^\s*(no|nothing)\b(?! (\w+ )?{_OTHER_LISTS}\b).{{0,30}}"
    rf"\b(memor|entr|note|fact|saved|yet|found)"
    rf"|^(?!\W*(your |recent |saved )*{_OTHER_LISTS} ).*will (be shown|appear|show up) here/i"
)


class EntryPlace(BaseModel):
    """Where a test entry shows, read both as a row and as a line of a document."""

    rows: list[str]  # locators for all rows, the best first
    others: int  # the rows that are not the test's
    text: str | None = None
    container: str  # of the rows
    document: str
    editable: bool


async def find_entry(view: View, marks: Sequence[str]) -> EntryPlace | None:
    for frame in view.frames:
        if found := await library.call(frame, "entryKeys", {"marks": list(marks)}):
            return EntryPlace.model_validate(found)
    return None
