"""Finding a test entry in the page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from pydantic import BaseModel

from memdrill.authoring.page import library
from memdrill.authoring.page.sample_chat import looks_like_id
from memdrill.products.web.traffic import body_text
from memdrill.products.web.view import View
from memdrill.text.words import holds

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


@dataclass
class SampleEntry:
    """What a recording saw of the list while that held a test entry."""

    sought: bool = False
    place: EntryPlace | None = None
    texts: list[str] = field(default_factory=list)
    requests: set[str] = field(default_factory=set)  # those that brought the entry


async def find_entry(view: View, marks: Sequence[str]) -> EntryPlace | None:
    for frame in view.frames:
        if found := await library.call(frame, "entryKeys", {"marks": list(marks)}):
            return EntryPlace.model_validate(found)
    return None


async def requests_with(view: View, marks: Sequence[str]) -> set[str]:
    """The address of each request of this page whose answer holds a test entry."""
    found = set()
    for load in list(view.traffic.loads.values()):
        if load.response and not load.script and view.declares(load.url):
            text = await body_text(load.response)
            if any(holds(text, mark) for mark in marks):
                found.add(_pattern(load.url))
    return found


def _pattern(url: str) -> str:
    """The address with no query, and with `*` for each id, which may be the account's."""
    parts = urlsplit(url)
    path = ("*" if looks_like_id(p) or "@" in unquote(p) else p for p in parts.path.split("/"))
    return f"{parts.scheme}://{parts.netloc}{'/'.join(path)}"
