"""Letting a person sign in by hand, and keeping the state for later runs."""

import asyncio
import contextlib
from collections.abc import Callable

from playwright.async_api import Error

from memdrill.authoring.asking.answers import AnswerSource
from memdrill.authoring.asking.person import PageQuestion, Person
from memdrill.authoring.page.still_view import StillView
from memdrill.authoring.parts.sign_in import QUESTION
from memdrill.authoring.status import StatusLine
from memdrill.errors import ProductError
from memdrill.products.base import Setup
from memdrill.products.browser import SharedBrowser
from memdrill.products.web.sign_in import save_sign_in, signed_in
from memdrill.products.web.view import View


async def log_in(setup: Setup, browser: SharedBrowser, confirmed: asyncio.Event) -> None:
    """Only watches. It ends when the driver sees the account signed in, or `confirmed` is set."""
    context = await browser.new_context()
    view = View(await context.new_page(), setup)
    view.dialogs.by_hand = True
    await view.goto("/")
    try:
        while not (confirmed.is_set() or await view.until(lambda: _arrived(view), 0.5)):
            if view.lost:
                raise Error("closed")
        await view.settle()
        await save_sign_in(view)
    except Error:
        raise ProductError(
            "The browser was closed before the sign-in was saved. Try again, and leave it open."
        ) from None


async def _arrived(view: View) -> bool:
    how = view.setup.driver.sign_in
    with contextlib.suppress(ProductError):  # single sign-on passes through other origins
        view.check_origin()
        if how and await signed_in(view, how):
            await view.settle()  # a page may show its composer until it learns who is there
            return await signed_in(view, how)
    return False


async def log_in_by_commands(
    setup: Setup, browser: SharedBrowser, answers: AnswerSource, say: Callable[[str], None]
) -> None:
    """Ask only for the sign-in, and save it. This is `login` with no display."""
    view = StillView(await (await browser.new_context()).new_page(), setup)
    person = await Person.at(view, answers, StatusLine(say), browser.options.headed)
    shown = await person.show("sign_in", PageQuestion(QUESTION), lambda: view.goto("/"))
    how = setup.driver.sign_in
    if not shown or (how and not await view.until(lambda: signed_in(view, how), view.waiting)):
        raise ProductError("The account was not seen to be signed in, so nothing was saved.")
    await save_sign_in(view)
