"""Signing in, and learning which tokens and names must be kept out of the record."""

import contextlib
import json
import re
import shlex
from pathlib import Path

from playwright.async_api import BrowserContext, Error

from memdrill.errors import ProductError, RecordError
from memdrill.products.base import Setup
from memdrill.products.web.trouble import obstacle
from memdrill.products.web.view import Missing, View
from memdrill.record.files import replace_file, writing
from memdrill.record.redaction import Redactor
from memdrill.spec.driver import SignIn
from memdrill.spec.products import PLAN_KEYS

_SECRET_NAME = re.compile(r"token|auth|sess|secret|key|jwt|csrf|xsrf|sid", re.IGNORECASE)


def login_remedy(setup: Setup) -> str:
    control = " --control" if setup.who == "control" else ""
    return f"Sign in by hand: memdrill login PLAN --product {shlex.quote(setup.name)}{control}"


async def sign_in(view: View, how: SignIn) -> None:
    """By the state that `memdrill login` saved, or else by the driver's moves."""
    setup = view.setup
    email, password = setup.account.email, setup.account.password
    if saved := setup.saved_sign_in.exists():
        await view.goto("/")
        signs = [*how.done, *(how.signed_out or ())]
        await view.until(lambda: view.shows(signs), view.timeouts.page)
        if await signed_in(view, how):
            return
        if trouble := await obstacle(view, signed_in=False):
            raise trouble
    if not (how.moves and email and password):
        cause = "The saved sign-in has expired." if saved else "The account is not signed in."
        given = " The plan gives no `password`." if how.moves and not saved else ""
        raise ProductError(f"{cause}{given} {login_remedy(setup)}")
    values = {"email": email.get_secret_value(), "password": password.get_secret_value()}
    await view.perform("sign_in.moves", how.moves, values)
    outcomes = [*how.done, *(how.refused or ())]
    await view.until(lambda: view.shows(outcomes), view.timeouts.page)
    if await view.shows(how.done):
        return
    if await view.shows(how.refused):
        key = PLAN_KEYS[setup.who]
        raise ProductError(
            f"The sign-in was refused. Check the email and password of `{key}` in the plan."
        )
    raise Missing("sign_in.done")


async def signed_in(view: View, how: SignIn) -> bool:
    # A composer proves nothing: some products offer one to anonymous visitors.
    return await view.shows(how.done) and not await view.shows(how.signed_out)


async def save_sign_in(context: BrowserContext, path: Path) -> None:
    state = await context.storage_state(indexed_db=True)
    with writing(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    replace_file(path, json.dumps(state), mode=0o600)


async def keep_sign_in(context: BrowserContext, setup: Setup) -> None:
    """Products renew their cookies, so a saved sign-in lasts only if it is saved again."""
    if setup.saved_sign_in.exists():
        with contextlib.suppress(Error, RecordError):
            await save_sign_in(context, setup.saved_sign_in)


async def note_tokens(context: BrowserContext, redactor: Redactor) -> None:
    state = await context.storage_state()
    found = [(c["name"], c["value"], c["httpOnly"]) for c in state["cookies"]]
    found += [(i["name"], i["value"], False) for o in state["origins"] for i in o["localStorage"]]
    for name, value, hidden in found:
        if 12 <= len(value) <= 8192 and (hidden or _SECRET_NAME.search(name)):
            redactor.add_secret(value)
