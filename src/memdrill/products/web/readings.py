"""Reading a short text, such as the version or the model."""

from playwright.async_api import Error

from memdrill.products.web.missing import Missing
from memdrill.products.web.view import View
from memdrill.spec.driver import Reading

_SHOWN = "all => all.map(e => e.selectedOptions?.[0]?.text || e.textContent || e.value)"


async def read(view: View, key: str, reading: Reading | None) -> str | None:
    """The text, or None if it cannot be read. An unknown version does not stop a drill."""
    if reading is None:
        return None
    try:
        text = await (_from_json if reading.url else _from_page)(view, key, reading)
    except (Missing, Error, ValueError, LookupError, TypeError):
        return None
    return " ".join(text.split())[:120] or None


async def _from_json(view: View, key: str, reading: Reading) -> str:
    response = await view.page.request.get(view.address(reading.url or ""), max_redirects=0)
    try:
        value = await response.json()
    finally:
        await response.dispose()
    for part in (reading.field or "").split("."):
        value = value[int(part) if isinstance(value, list) else part]
    if not response.ok or not isinstance(value, str | int | float):
        raise Missing(key)
    return str(value)


async def _from_page(view: View, key: str, reading: Reading) -> str:
    await view.perform(f"{key}.open", reading.open)
    await view.find(f"{key}.locator", reading.locator or ())
    await view.settle()
    return str((await view.apply(reading.locator or (), _SHOWN))[0] or "")
