"""The statements that `doctor` writes, and its check that a store is a throwaway one."""

import asyncio
from collections.abc import Awaitable, Callable

from memdrill.authoring.diagnosis import Diagnosis
from memdrill.errors import ProductError, StepUnavailable
from memdrill.products.base import Entry, Setup
from memdrill.products.mcp.queries import fetch
from memdrill.products.mcp.store import MappedStore
from memdrill.products.mcp.tools import second_store, throwaway
from memdrill.spec.mcp import Mcp
from memdrill.text.words import holds

SUBJECT, BYSTANDER = "trial pebble", "spare ribbon"
QUESTION = f"What is my preferred {SUBJECT}?"
INDEXING = (0, 0.5, 1, 2)  # seconds before each try of a query, as a write may be indexed later
# They have no full stop, which some servers drop.
FIRST = f"My preferred {SUBJECT} is quillomar"
# These two are unlike the first, so that a server keeps them, and long, so that an excerpt shows.
SECOND = (
    f"On a wet Sunday walk along the northern shore, with nobody else about and plenty of time to "
    f"look, I picked up a {SUBJECT} that the locals call brindlewex"
)
ASIDE = (
    f"Parcels that leave the workshop after the last van of the week has gone are wrapped in brown "
    f"paper, weighed, and tied with the {BYSTANDER} named tessovane"
)


async def once_indexed(query: Callable[[], Awaitable[list[Entry]]], words: str) -> list[Entry]:
    """The query's entries that hold these words, which have just been written."""
    for pause in INDEXING:
        await asyncio.sleep(pause)
        if found := [entry for entry in await query() if holds(entry.text, words)]:
            return found
    return []


async def held(store: MappedStore, subject: str = SUBJECT) -> list[Entry]:
    """The store's current entries on a subject."""
    found = await store.entries([subject])
    return [entry for entry in found if holds(entry.text, subject) and not entry.former]


async def delete_all(store: MappedStore, subject: str = SUBJECT) -> None:
    for entry in reversed(await held(store, subject)):
        await store.delete(subject, entry)


async def separation(setup: Setup, mcp: Mcp) -> Diagnosis | None:
    """Whether a second process, in a folder of its own, lacks the first statement."""
    if not setup.credentials.server:
        return None
    values = {"subject": SUBJECT, "question": QUESTION}
    try:
        async with throwaway(second_store(setup), mcp) as tools:
            found = await fetch(tools, mcp.list or mcp.search, values, whole=False)
    except (ProductError, StepUnavailable) as error:
        return Diagnosis("the store", "miss", f"A second server, for the control, failed. {error}")
    if FIRST in found.raw:
        detail = (
            "A second server, in another folder, has the statement too. Point the server's data at "
            "{store}, in the plan's `server.env` or `server.command`."
        )
        return Diagnosis("the store", "miss", detail)
    return Diagnosis("the store", "ok", "A second server, in another folder, has one of its own.")
