"""Opening and reading the tool calls, sources and reasoning that a reply shows."""

import contextlib
import re

from playwright.async_api import Locator
from playwright.async_api import TimeoutError as Timeout

from memdrill.products.base import TraceItem
from memdrill.products.web import scripts
from memdrill.products.web.missing import Missing, unusable
from memdrill.products.web.view import View
from memdrill.spec.driver import Trace

FOLDED = "data-memdrill-folded"  # marks the button of a panel whose text is not in the page


async def unfold_reasoning(view: View, message: Locator) -> str:
    """Open the reply's "Thinking" panel, read the lines that this adds, and close it again."""

    async def lines() -> list[str]:
        return "\n".join(await message.evaluate_all(scripts.TEXTS)).splitlines()

    async def added() -> str:
        return "\n".join(line for line in await lines() if line.strip() and line not in before)

    before, button = await lines(), message.locator(f"[{FOLDED}]").first
    with contextlib.suppress(Timeout):  # a heading that only looks like a button
        await button.click()
        await view.settle()
        text = await view.until(added, max(view.timeouts.settle, 0.5))
        await message.locator(f"[{FOLDED}], [aria-expanded=true]").first.click()
        return text or ""
    return ""


async def read_trace(view: View, trace: Trace, message: Locator) -> list[TraceItem]:
    """Read a reply's trace. Raises Missing if it cannot be read, since it may hold a leak."""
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
        raise Missing("chat.trace", unusable(error, view.timeouts.element)) from None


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
