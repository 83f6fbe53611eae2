"""Opening and reading the tool calls and sources that a reply shows."""

import re

from playwright.async_api import Locator
from playwright.async_api import TimeoutError as Timeout

from memdrill.products.base import TraceItem
from memdrill.products.web.view import Missing, unusable
from memdrill.spec.driver import Trace


async def read_trace(trace: Trace, message: Locator) -> list[TraceItem]:
    """A trace that shows and cannot be read is an error: it may hold a leak."""
    if not await message.locator(", ".join([trace.item, *trace.expand])).count():
        return []
    try:
        for selector in trace.expand:
            closed = message.locator(f":is({selector}):not([aria-expanded=true])")
            for index in reversed(range(await closed.count())):
                await closed.nth(index).click()
                await message.locator(trace.item).first.wait_for()
        return [await _item(trace, item) for item in await message.locator(trace.item).all()]
    except Timeout as error:
        raise Missing("chat.trace", unusable(error)) from None


async def _item(trace: Trace, item: Locator) -> TraceItem:
    heading = item.locator(trace.label).first
    label, text = await heading.inner_text(), ""
    if trace.detail:
        details = item.locator(trace.detail)
        if not await details.count():
            await heading.click()
            await details.first.wait_for()
        text = "\n".join(await details.all_text_contents())
    layers = (name for name, sign in trace.layers.items() if re.search(sign, label, re.IGNORECASE))
    return TraceItem(label, text, next(layers, None))
