"""A page as text, for someone with no display."""

import re

from memdrill.authoring.inference import library
from memdrill.products.web.view import View


def without_passwords(snapshot: str, passwords: list[str]) -> str:
    """An accessibility snapshot shows even what a password field holds."""
    for password in filter(None, passwords):
        for spelling in (password, re.sub(r'["\\]', r"\\\g<0>", password)):
            snapshot = snapshot.replace(" ".join(spelling.split()), "[secret]")
    return snapshot


async def outline(view: View) -> str:
    """The accessibility snapshot, and a locator for each field and control."""
    lines = []
    for frame in view.frames:
        fields = frame.locator("input[type=password]")
        passwords = await fields.evaluate_all("all => all.map(field => field.value)")
        lines.append(without_passwords(await frame.locator("body").aria_snapshot(), passwords))
        lines.append("# Locators of the fields and controls:")
        lines += [f"#   {line}" for line in await library.call(frame, "controlList")]
    return "\n".join(lines)
