"""Signing in, and learning which tokens and names must be kept out of the record."""

import contextlib
import json
import re
import shlex
from typing import cast

from playwright.async_api import Error, StorageState

from memdrill.errors import ProductError, RecordError
from memdrill.products.base import Setup
from memdrill.products.web.obstacles import obstacle
from memdrill.products.web.session_storage import SessionStorage, read_session_storage
from memdrill.products.web.view import View
from memdrill.record.files import replace_file, writing
from memdrill.spec.driver import SignIn
from memdrill.spec.products import PLAN_KEYS

_SECRET_NAME = re.compile(r"token|auth|sess|secret|key|jwt|csrf|xsrf|sid", re.IGNORECASE)


def login_remedy(setup: Setup) -> str:
    control = " --control" if setup.who == "control" else ""
    return f"Sign in by hand: memdrill login PLAN --product {shlex.quote(setup.name)}{control}"


async def sign_in(view: View, how: SignIn) -> None:
    """Sign in by the state that `memdrill login` saved, or else by the driver's moves."""
    setup = view.setup
    given = {"email": setup.account.email, "password": setup.account.password}
    values = {name: secret.get_secret_value() for name, secret in given.items() if secret}
    if saved := setup.saved_sign_in.exists():
        await view.goto("/")
        signs = [*how.done, *(how.signed_out or ())]
        await view.until(lambda: view.shows(signs), view.timeouts.page)
        await view.settle()  # a form may come over the page once its server has been asked
        if await signed_in(view, how):
            return
        if trouble := await obstacle(view, signed_in=False):
            raise trouble
    if not (how.moves and "password" in values):
        cause = "The saved sign-in has expired." if saved else "The account is not signed in."
        lacking = " The plan gives no `password`." if how.moves and not saved else ""
        raise ProductError(f"{cause}{lacking} {login_remedy(setup)}")
    await view.perform("sign_in.moves", how.moves, values)

    async def decided() -> bool:
        return await signed_in(view, how) or await view.shows(how.refused)

    await view.until(decided, view.timeouts.page)
    if await signed_in(view, how):
        return
    if await view.shows([*(how.refused or ()), *how.done]):  # `done` may show behind the form
        key = PLAN_KEYS[setup.who]
        raise ProductError(
            f"The sign-in was refused. Check the email and password of `{key}` in the plan."
        )
    raise view.not_found("sign_in.done", view.timeouts.page)


async def signed_in(view: View, how: SignIn) -> bool:
    # A composer proves nothing: some products offer one to anonymous visitors.
    return await view.shows(how.done) and not await view.shows(how.signed_out)


def load_sign_in(setup: Setup) -> tuple[StorageState | None, SessionStorage]:
    """What `save_sign_in` wrote, if it has."""
    if not setup.saved_sign_in.exists():
        return None, {}
    try:
        state = dict(json.loads(setup.saved_sign_in.read_bytes()))
    except (OSError, ValueError, TypeError):
        raise ProductError(f"The saved sign-in is damaged. {login_remedy(setup)}") from None
    session = state.pop("sessionStorage", {})
    return cast(StorageState, state), session


async def save_sign_in(view: View) -> None:
    state = await view.page.context.storage_state(indexed_db=True)
    session, path = await read_session_storage(view), view.setup.saved_sign_in
    with writing(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    replace_file(path, json.dumps({**state, "sessionStorage": session}), mode=0o600)


async def keep_sign_in(view: View) -> None:
    """Save an existing sign-in again, since products renew their cookies."""
    if view.setup.saved_sign_in.exists() and not view.lost and view.declares(view.page.url):
        with contextlib.suppress(Error, RecordError):
            await save_sign_in(view)


async def note_tokens(view: View) -> None:
    """Tell the redactor of each cookie and stored item that looks like a token."""
    state, session = await view.page.context.storage_state(), await read_session_storage(view)
    found = [(c["name"], c["value"], c["httpOnly"]) for c in state["cookies"]]
    found += [(i["name"], i["value"], False) for o in state["origins"] for i in o["localStorage"]]
    found += [(name, value, False) for items in session.values() for name, value in items.items()]
    for name, value, hidden in found:
        if 12 <= len(value) <= 8192 and (hidden or _SECRET_NAME.search(name)):
            view.setup.redactor.add_secret(value)
