"""Going through a driver part by part. Nothing is changed unless `change` is asked for."""

import functools

from memdrill.authoring.doctor.chat_checks import ChatChecks
from memdrill.authoring.doctor.examination import Examination
from memdrill.authoring.doctor.settings_checks import SettingsChecks
from memdrill.authoring.inference.still_view import PLACEHOLDER
from memdrill.products.web import readings
from memdrill.products.web.missing import Missing
from memdrill.spec.locators import selectors_in


async def examine(product: Examination, *, change: bool) -> None:
    if await _sign_in(product):
        for key in ("version", "model"):
            if getattr(product.driver, key):
                await product.attempt(key, functools.partial(_reading, product, key))
            else:
                product.note(key, "absent", "A plan can state it.")
        chat, settings = ChatChecks(product), SettingsChecks(product)
        async with product.guarding("settings"):
            await settings.look()
        await (_change(product, chat, settings) if change else _only_look(product, chat))
        await chat.look_at_temporary()
    else:
        product.note("everything else", "not tried", "It needs a sign-in.")
    left = (key for key, selector in selectors_in(product.driver) if selector == PLACEHOLDER)
    product.unreached = set(left) - product.missed
    if product.unreached:
        keys = ", ".join(sorted(product.unreached))
        hint = "" if change else " With --change, most are found from test messages."
        product.note("placeholders", "miss", f"These are still `{PLACEHOLDER}`: {keys}.{hint}")


async def _only_look(product: Examination, chat: ChatChecks) -> None:
    async with product.guarding("chat"):
        await chat.look()
        await chat.read_existing()
    product.note("sending and changing", "not tried", "It needs --change.")


async def _change(product: Examination, chat: ChatChecks, settings: SettingsChecks) -> None:
    await settings.move_switches()
    async with settings.memory_on():
        try:
            async with product.guarding("chat"):
                if await chat.look():
                    await chat.converse(teach=settings.needs_teaching)
            async with product.guarding("settings"):
                await settings.change_entries(taught=chat.taught)
        finally:
            await chat.clean_up()


async def _sign_in(product: Examination) -> bool:
    async def reach() -> None:
        await product.open()
        await product.view.goto("/")

    if not product.driver.sign_in:
        reached = await product.attempt("the first page", reach)
        product.note("sign_in", "absent", "The product is used with no account.")
        return reached
    saved = product.setup.saved_sign_in.exists()

    async def sign_in() -> str:
        await product.open()
        return "By the saved sign-in." if saved else ""

    if await product.attempt("sign_in", sign_in):
        return True
    if any(key.startswith("sign_in.moves") for key in product.missed):
        await product.view.goto("/")
        await product.view.rest()
        address = product.view.page.url.partition("?")[0]
        kept = await product.keep_page("first-page")
        product.note("the first page", "ok", f"It leads to {address}", [f"The page: {kept}"])
    return False


async def _reading(product: Examination, key: str) -> str:
    reading = getattr(product.driver, key)
    if text := await readings.read(product.view, key, reading):
        return text
    raise Missing(f"{key}.locator") if reading.locator else Missing(key, "gave no value")
