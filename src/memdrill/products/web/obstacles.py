"""Naming what has gone wrong with a page, so that the product is not blamed for it."""

import asyncio
import contextlib

from playwright.async_api import Error

from memdrill.errors import BotCheck, Interruption, ProductError
from memdrill.products.browser import first_line
from memdrill.products.web import scripts
from memdrill.products.web.missing import Missing
from memdrill.products.web.view import View
from memdrill.spec.locators import selectors_at

_ALERTS = ("[role=alert]", "[aria-live=assertive]", "[role=status]", "[data-sonner-toast]")
_LONGEST_QUOTE = 200
_CHALLENGE = """() =>
  /just a moment|attention required|verify you are human/i.test(document.title) ||
  [...document.querySelectorAll(`#challenge-form, #challenge-running, #cf-challenge-running,
    iframe[src*="challenges.cloudflare.com"], iframe[src*="hcaptcha.com"],
    iframe[src*="arkoselabs"], iframe[src*="/recaptcha/"]:not([src*="size=invisible"])`)]
    .some((sign) => sign.checkVisibility({ visibilityProperty: true }) && sign.offsetHeight > 1)
"""


class Crashed(Interruption):
    def __init__(self, detail: str = "") -> None:
        super().__init__(f"The browser crashed or was closed. {detail}".strip())


class SignedOut(Interruption):
    def __init__(self) -> None:
        super().__init__("The product signed the account out.")


class RateLimited(Interruption):
    def __init__(self) -> None:
        super().__init__(
            "The product is limiting the rate of requests. Lengthen the interval, or try later."
        )


class PageFailed(Interruption):
    def __init__(self, status: int) -> None:
        super().__init__(f"The product answered with error {status}. Try again later.")


async def obstacle(view: View, *, signed_in: bool = True) -> ProductError | None:
    """What stands in the way on this page, if anything does."""
    if view.lost:
        return Crashed()
    driver = view.setup.driver
    checked, signed_out, limited, *challenged = await asyncio.gather(
        view.shows(driver.chat.bot_check),
        view.shows(driver.sign_in.signed_out if driver.sign_in and signed_in else None),
        view.shows(driver.chat.rate_limit),
        *(frame.evaluate(_CHALLENGE) for frame in {view.page.main_frame, view.active_frame}),
    )
    if checked or any(challenged):
        return BotCheck("The product shows a bot check, which only a person may answer.")
    if signed_out:
        return SignedOut()
    if limited or view.status == 429:
        return RateLimited()
    if view.status >= 500:
        return PageFailed(view.status)
    return None


async def diagnose(view: View, *, signed_in: bool = True) -> ProductError | None:
    """Like `obstacle`, for a page that has already failed and may be hung or dying."""
    try:
        return await asyncio.wait_for(obstacle(view, signed_in=signed_in), view.timeouts.element)
    except TimeoutError:
        view.crashed = True
        return Interruption("The page stopped responding.")
    except Error as error:
        # When Playwright's own process dies, no page is told that it has closed.
        view.crashed |= error.name == "TargetClosedError"
        return Crashed() if view.lost else None


async def explain(view: View, error: Exception) -> str:
    """The error's message, after any alert on the page and before the locator that failed."""
    message = first_line(error) if isinstance(error, Error) else str(error)
    selectors = selectors_at(view.setup.driver, error.key) if isinstance(error, Missing) else ()
    if (named := " or ".join(f"`{each}`" for each in selectors)) not in message:
        message += f" Its locator is {named}."
    return await after_alerts(view, message)


async def after_alerts(view: View, message: str) -> str:
    """Put the page's alerts before the message, since they are the likelier cause."""
    texts = [view.dialogs.alert]
    with contextlib.suppress(Error, TimeoutError):  # the page may be hung or closed
        async with asyncio.timeout(view.timeouts.element):
            texts += await view.apply(_ALERTS, scripts.ALERTS, every=True)
            texts += await view.texts(view.setup.driver.chat.error or ())
    alerts = dict.fromkeys(" ".join(text.split())[:_LONGEST_QUOTE] for text in texts)
    quoted = [f"“{alert}”" for alert in alerts if alert][-2:]
    return f"The page says {' and '.join(quoted)}. {message}" if quoted else message
