"""A page as text, for someone with no display."""

import asyncio
import contextlib
import re

from playwright.async_api import Error

from memdrill.authoring.page import library
from memdrill.products.web.view import View

_PASSWORD = "input[type=password]"
_VALUES = "all => all.map(field => field.value)"


def without_passwords(snapshot: str, passwords: list[str]) -> str:
    """An accessibility snapshot shows even what a password field holds."""
    for password in filter(None, passwords):
        for spelling in (password, re.sub(r'["\\]', r"\\\g<0>", password)):
            snapshot = snapshot.replace(" ".join(spelling.split()), "[secret]")
    return snapshot


async def outline(view: View) -> str:
    """The accessibility snapshot with its refs, and a locator for each field and control."""
    passwords, controls = [], []
    for frame in view.page.frames:  # the snapshot has other origins' frames too
        with contextlib.suppress(Error, TimeoutError):  # it is going, or has yet to load
            passwords += await asyncio.wait_for(frame.locator(_PASSWORD).evaluate_all(_VALUES), 2)
    for frame in view.frames:
        controls += [f"#   {line}" for line in await library.call(frame, "controlList")]
    snapshot = without_passwords(await view.page.aria_snapshot(mode="ai"), passwords)
    return "\n".join([snapshot, "# Locators of the fields and controls:", *controls])
