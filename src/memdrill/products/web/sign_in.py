"""Signing in, and learning which tokens and names must be kept out of the record."""

import re

from playwright.async_api import BrowserContext

from memdrill.errors import ProductError
from memdrill.products.web.view import Missing, View
from memdrill.record.redaction import Redactor
from memdrill.spec.driver import SignIn

_SECRET_NAME = re.compile(r"token|auth|sess|secret|key|jwt|csrf|xsrf|sid", re.IGNORECASE)


async def sign_in(view: View, how: SignIn) -> None:
    account = view.setup.account
    values = {
        "email": account.email.get_secret_value(),
        "password": account.password.get_secret_value(),
    }
    await view.perform("sign_in.moves", how.moves, values)
    outcomes = [*how.done, *(how.refused or ())]
    await view.until(lambda: view.shows(outcomes), view.timeouts.page)
    if await view.shows(how.done):
        return
    if await view.shows(how.refused):
        key = "account" if view.setup.who == "taught" else "control"
        raise ProductError(
            f"The sign-in was refused. Check the email and password of `{key}` in the plan."
        )
    raise Missing("sign_in.done")


async def note_tokens(context: BrowserContext, redactor: Redactor) -> None:
    state = await context.storage_state()
    found = [(c["name"], c["value"], c["httpOnly"]) for c in state["cookies"]]
    found += [(i["name"], i["value"], False) for o in state["origins"] for i in o["localStorage"]]
    for name, value, hidden in found:
        if 12 <= len(value) <= 8192 and (hidden or _SECRET_NAME.search(name)):
            redactor.add_secret(value)
