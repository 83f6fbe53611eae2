"""Naming what has gone wrong with a page, so that the product is not blamed for it."""

import asyncio

from playwright.async_api import Error

from memdrill.errors import BotCheck, Interruption, ProductError
from memdrill.products.web.view import View

_CHALLENGE = """() =>
  /just a moment|attention required|verify you are human/i.test(document.title) ||
  [...document.querySelectorAll(`#challenge-form, #challenge-running, #cf-challenge-running,
    iframe[src*="challenges.cloudflare.com"], iframe[src*="hcaptcha.com"],
    iframe[src*="arkoselabs"], iframe[src*="/recaptcha/"]:not([src*="size=invisible"])`)]
    .some((sign) => sign.checkVisibility({ visibilityProperty: true }) && sign.offsetHeight > 1)
"""
RATE_LIMIT = "The product is limiting the rate of requests. Lengthen the interval, or try later."
CRASH = "The browser crashed or was closed."
SIGNED_OUT = "The product signed the account out."


async def obstacle(view: View, *, signed_in: bool = True) -> ProductError | None:
    """What stands in the way on this page, if anything does."""
    if view.lost:
        return Interruption(CRASH)
    driver = view.setup.driver
    challenged, checked, signed_out, limited = await asyncio.gather(
        view.page.evaluate(_CHALLENGE),
        view.shows(driver.chat.bot_check),
        view.shows(driver.sign_in.signed_out if driver.sign_in and signed_in else None),
        view.shows(driver.chat.rate_limit),
    )
    if challenged or checked:
        return BotCheck("The product shows a bot check, which only a person may answer.")
    if signed_out:
        return Interruption(SIGNED_OUT)
    if limited or view.status == 429:
        return Interruption(RATE_LIMIT)
    if view.status >= 500:
        return Interruption(f"The product answered with error {view.status}. Try again later.")
    return None


async def diagnose(view: View, *, signed_in: bool = True) -> ProductError | None:
    """Like `obstacle`, for a page that has already failed and may be hung or dying."""
    try:
        return await asyncio.wait_for(obstacle(view, signed_in=signed_in), view.timeouts.element)
    except TimeoutError:
        view.crashed = True
        return Interruption("The page stopped responding.")
    except Error:
        return Interruption(CRASH) if view.lost else None
