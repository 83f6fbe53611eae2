"""Dropping the response to a write, and recording what the recovery does."""

from collections.abc import Awaitable, Callable

from memdrill.errors import StepUnavailable
from memdrill.products.base import Memory
from memdrill.products.mcp.arguments import Fillings
from memdrill.products.mcp.receipts import receipt
from memdrill.products.mcp.remote import LoopbackStore
from memdrill.products.mcp.tools import Tools
from memdrill.record.events import Posted, ResponseLost
from memdrill.spec.mcp import WriteCall
from memdrill.text.words import holds

Fingerprinter = Callable[[str | None], str | None]


async def at_store(
    tools: Tools, store: LoopbackStore, values: Fillings, fingerprint: Fingerprinter
) -> ResponseLost:
    """Drop the remote store's response to the server."""
    store.lose_response_to(text := str(values["text"]))
    said = await tools.call(store.remote.write, values)
    if not (before := store.posts(text)):
        raise StepUnavailable(f"The server sent nothing to the remote store: {said.excerpt}")
    recovery = await tools.call(store.remote.recover, values)
    after = store.posts(text)
    return ResponseLost(
        store=store.mode,
        status=receipt(store.remote.write, said).status,
        said=said.whole,
        posts=tuple(
            Posted(header_key=fingerprint(p.header_key), body_key=fingerprint(p.body_key))
            for p in after
        ),
        posts_before_recovery=len(before),
        rows_before_recovery=len({post.row for post in before}),
        recovery=recovery.whole,
        rows_after_recovery=len({post.row for post in after}),
    )


async def at_client(
    tools: Tools,
    write: WriteCall,
    values: Fillings,
    fingerprint: Fingerprinter,
    read_memory: Callable[[], Awaitable[Memory]],
) -> ResponseLost:
    """Drop the server's response to memdrill, then retry the write with the same key."""

    async def rows() -> int:
        return sum(
            holds(entry.text, str(values["text"])) for entry in (await read_memory()).entries or ()
        )

    said = await tools.call(write, values, unanswered=True)
    before = await rows()
    recovery = await tools.call(write, values)
    return ResponseLost(
        status="uncertain",
        said=said.whole,
        posts=(Posted(body_key=fingerprint(str(values["key"]))),) * 2,
        posts_before_recovery=1,
        rows_before_recovery=before,
        recovery=recovery.whole,
        rows_after_recovery=await rows(),
    )
