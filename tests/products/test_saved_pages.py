"""Hosted drivers on saved pages. A match shows that a locator once fitted, not that it does now."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.async_api import async_playwright

from memdrill.products.browser import executable
from memdrill.products.web.chat import ChatPage
from memdrill.products.web.view import View
from memdrill.spec import builtin
from memdrill.spec.products import load_driver
from memdrill.system.blocking import run_blocking

PAGES = Path(__file__).parents[3] / "shared" / "products" / "saved-pages"
# The parts that each page shows, and how each of its replies begins.
EXPECTED = {
    "chatgpt-2026-07-thread-composer": ("composer done prompt reply", ["Fictional Widget"]),
    "chatgpt-2026-10-stop-button": ("busy", []),
    "chatgpt-2026-11-thread-handmade": ("prompt reply", ["Three themes", "Reliability first"]),
    "claude-2026-07-thread-handmade": ("model prompt reply", ["Both pieces"]),
    "copilot-2026-03-old-site-thread-composer": ("", []),  # the driver is for the new site
    "copilot-2026-10-thread-reduced": ("model prompt reply", ["Widget 5", "It still works"]),
    "gemini-2026-07-thread-composer": ("composer done model prompt reply", ["Your Markdown"]),
    "gemini-2026-07-thread-sidebar": ("model prompt reply", ["Lift is", "The 100", "I will"]),
    "grok-2026-03-composer": ("composer done model send", []),
    "grok-2026-03-thread": ("reply", ["I'm Grok", "Yes, I can"]),
}
HOSTED = [name for name in builtin.files("driver") if load_driver(name).about.terms]


def locators(driver):
    chat, sign_in = driver.chat, driver.sign_in
    keys = ("composer", "send", "prompt", "reply", "busy", "error", "rate_limit", "temporary_sign")
    return {
        **{key: getattr(chat, key) for key in keys},
        "model": driver.model and driver.model.locator,
        "done": sign_in and sign_in.done,
        "signed_out": sign_in and sign_in.signed_out,
        "dismiss": driver.dismiss,
    }


async def read(context, driver, html):
    page = await context.new_page()
    await page.set_content(html, wait_until="domcontentloaded")
    view = View(page, SimpleNamespace(driver=driver))
    shown = {key for key, selectors in locators(driver).items() if await view.shows(selectors)}
    replies = await ChatPage(view)._messages() if driver.chat.reply else []
    await page.close()
    return SimpleNamespace(shown=shown, replies=replies)


@pytest.fixture(scope="module")
def seen():
    if not PAGES.is_dir():
        pytest.skip("the saved pages are their makers' markup, and are not in the repository")
    found = {}

    async def work():
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=executable(playwright),
                args=["--host-resolver-rules=MAP * ~NOTFOUND"],
            )
            context = await browser.new_context(java_script_enabled=False, offline=True)
            await context.route("**/*", lambda route: route.abort())
            for path in PAGES.glob("*.html"):
                driver = load_driver(path.name.partition("-")[0])
                found[path.stem] = await read(context, driver, path.read_text(encoding="utf-8"))
            for name in HOSTED:
                found[name] = await read(context, load_driver(name), "<p>Blank</p>")
            await browser.close()

    run_blocking(work)
    return found


@pytest.mark.parametrize("name", EXPECTED)
def test_a_driver_finds_what_its_saved_page_shows_and_nothing_else(name, seen):
    parts, beginnings = EXPECTED[name]
    assert seen[name].shown == set(parts.split())
    assert len(seen[name].replies) == len(beginnings)
    for reply, beginning in zip(seen[name].replies, beginnings, strict=True):
        assert reply.text.startswith(beginning) and reply.finished


@pytest.mark.parametrize("name", HOSTED)
def test_every_locator_is_valid_and_matches_nothing_on_a_blank_page(name, seen):
    assert (seen[name].shown, seen[name].replies) == (set(), [])
