"""Screenshots that show the drill and nothing personal."""

import asyncio
from collections.abc import Collection, Sequence

from playwright.async_api import Error, Frame

from memdrill.privacy.neutral_words import NEUTRAL, WITH_LABELS
from memdrill.products.web import scripts
from memdrill.products.web.shadow_roots import open_closed_roots
from memdrill.products.web.view import View, navigated
from memdrill.record.picture import MaskedPng

OWN_ROW = "data-memdrill-own"
COVER = "#9aa0a6"
_MARK = "(all, kind) => { (window.memdrillMarked ??= {})[kind] = all }"
_MARK_FRAME = "e => { ((window.memdrillMarked ??= {}).frames ??= []).push(e) }"
_LIFT = "window.memdrillMask?.lift() ?? { held: false, intact: false }"
_TRIES = 3


async def take(
    view: View,
    known: Collection[str],
    names: Collection[str],
    own_chat: bool,
    *,
    labels: bool = False,
) -> bytes | None:
    """Show the `known` words of replies in the drill's own chat, and no picture.

    Other text is shown only if all its words are `known`. That holds even on the day when a
    vendor's change makes the driver's `mask` miss. On a disposable account only `names`, and what
    the driver masks, are hidden. With `labels`, so are the entries and the chats' titles, and the
    rest can be read.

    Returns None unless the page is seen to obey the mask both before and after the picture.
    """
    anything = labels or view.setup.disposable
    trace = view.setup.driver.chat.trace
    rules = {
        "known": None if anything else sorted(known),
        "labels": sorted(WITH_LABELS - NEUTRAL),  # harmless on a control, and not in a reply
        "names": sorted(names, key=len, reverse=True),
        "trace": trace.item if trace else None,
        "pictures": anything,
        "ownMark": OWN_ROW,
        "colour": COVER,
    }
    safe = None
    for _ in range(_TRIES):
        frames = view.frames
        try:
            await open_closed_roots(view)
            await asyncio.gather(*(_mark(view, frame, own_chat) for frame in frames))
            mask = f"rules => ({scripts.MASK})(null, rules)"
            await asyncio.gather(*(frame.evaluate(mask, rules) for frame in frames))
            picture = await view.page.screenshot(caret="initial")
        except Error as error:
            if not navigated(error):
                raise
            continue
        finally:
            lifted = await asyncio.gather(*map(_lift, frames))
        if all(outcome["held"] for outcome in lifted):
            safe = picture if anything else MaskedPng(picture)
            # Text that the page drew again meanwhile stayed hidden, which blanks the evidence.
            if all(outcome["intact"] for outcome in lifted):
                break
    return safe


async def _lift(frame: Frame) -> dict[str, bool]:
    try:
        return dict(await frame.evaluate(_LIFT))
    except Error:
        return {"held": False, "intact": False}


async def _mark(view: View, frame: Frame, own_chat: bool) -> None:
    """Tell the mask which elements the driver's locators match. Unmarked frames are covered."""
    chat = view.setup.driver.chat
    kinds = {
        "shown": [*(chat.reply if own_chat else ()), *(chat.error or ()), *(chat.rate_limit or ())],
        "covered": view.setup.driver.mask,
        "barred": _personal(view),
    }
    await asyncio.gather(
        *(
            view.apply(selectors, _MARK, kind, every=True, frame=frame)
            for kind, selectors in kinds.items()
            if selectors
        )
    )
    if frame.parent_frame:
        await (await frame.frame_element()).evaluate(_MARK_FRAME)


def _personal(view: View) -> Sequence[str]:
    """A title or an entry is personal even when each of its words is common."""
    if view.setup.disposable:
        return ()
    chats, settings = view.setup.driver.chat.list, view.setup.driver.settings
    selectors = list(chats.link if chats else ())
    if settings and (entries := settings.entries):
        selectors += [*entries.row, *(entries.content.locator if entries.content else ())]
    if settings and (document := settings.document):
        selectors += [*document.text, *(document.editor or ())]
    return selectors
