"""Screenshots that show the drill and nothing personal."""

import functools
from collections.abc import Collection

from playwright.async_api import Locator

from memdrill.products.web import scripts
from memdrill.products.web.view import View

OWN_ROW = "data-memdrill-own"
COVER = "#9aa0a6"
_STYLE = f"""
*, *::before, *::after {{ -webkit-text-fill-color: transparent !important;
  text-shadow: none !important; transition: none !important }}
[data-memdrill-clear], [data-memdrill-clear]::marker {{
  -webkit-text-fill-color: currentcolor !important }}
::highlight(memdrill) {{ color: transparent; -webkit-text-fill-color: transparent;
  background: {COVER} }}
"""


async def take(view: View, known: Collection[str], names: Collection[str], own_chat: bool) -> bytes:
    """Show replies in the drill's own chat, and other text only if all its words are `known`.

    That holds even on the day when a vendor's change makes the driver's `mask` miss. On a
    disposable account only `names`, and what the driver masks, are hidden.
    """
    driver, private = view.setup.driver, not view.setup.disposable
    chat = driver.chat
    shown = [*(chat.reply if own_chat else ()), *(chat.error or ()), *(chat.rate_limit or ())]
    await view.every(shown or [":not(*)"]).evaluate_all(
        scripts.VEIL,
        {
            "known": sorted(known) if private else None,
            "names": sorted(names, key=len, reverse=True),
            "trace": chat.trace.item if chat.trace else None,
        },
    )
    masks = [view.page.locator(selector) for selector in _masked(view)]
    return await view.page.screenshot(
        style=_STYLE,
        mask=[functools.reduce(Locator.or_, masks)] if masks else [],
        mask_color=COVER,
        caret="initial",
    )


def _masked(view: View) -> list[str]:
    driver = view.setup.driver
    masked = list(driver.mask)
    if not view.setup.disposable:
        # A title or an entry is personal even when each of its words is common.
        masked += driver.chat.list.link if driver.chat.list else ()
        if driver.settings and driver.settings.entries:
            masked += [
                f"{row} >> css=:scope:not([{OWN_ROW}])" for row in driver.settings.entries.row
            ]
    return [f"{selector} >> visible=true" for selector in masked]
