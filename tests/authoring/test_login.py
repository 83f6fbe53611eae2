import asyncio
import stat

import pytest

from memdrill.api.accounts import chosen_account
from memdrill.authoring.login import log_in
from memdrill.products.browser import BrowserOptions, SharedBrowser
from memdrill.system.blocking import run_blocking
from tests import plans
from tests.commands import command


class Person(SharedBrowser):
    """Fills in the sign-in form as soon as it shows."""

    async def new_context(self, saved_sign_in=None):
        context = await super().new_context(saved_sign_in)
        await context.add_init_script(
            f"""addEventListener("load", () => {{
              const form = document.querySelector("#sign-in");
              form.email.value = {plans.EMAIL!r};
              form.password.value = {plans.PASSWORD!r};
              form.requestSubmit();
            }})"""
        )
        return context


@pytest.mark.slow
def test_a_sign_in_by_hand_serves_later_runs_until_it_expires(sandbox, memdrill, tmp_path):
    product = plans.product(f"{sandbox.url}/sound", control=False, account={"email": plans.EMAIL})
    protocol = plans.write_protocol(tmp_path, plans.TEACH, measures=["grounding"])
    plan = plans.write_plan(tmp_path, product, protocol=protocol)
    setup, _ = chosen_account(plan, None, control=False)

    async def by_hand():
        browser = Person(BrowserOptions(), tmp_path, print)
        try:
            await log_in(setup, browser, asyncio.Event())
        finally:
            await browser.close()

    run_blocking(by_hand)
    assert memdrill("run", plan).returncode == 0
    assert stat.S_IMODE(setup.saved_sign_in.stat().st_mode) == 0o600
    assert tmp_path not in setup.saved_sign_in.parents

    sandbox.site("sound").sessions.clear()
    expired = memdrill("run", plan)
    assert expired.returncode == 3
    assert "has expired. Sign in by hand: memdrill login PLAN --product app" in expired.stdout
    assert command("login", plan, "--forget").status == 0
    assert not setup.saved_sign_in.exists()


@pytest.mark.parametrize("name", ["login", "doctor"])
def test_a_guided_product_is_never_opened(name, tmp_path):
    done = command(name, plans.write_plan(tmp_path, {"name": "app", "guided": "yes"}))
    assert done.status == 2
    assert "runs guided" in done.err


def test_a_script_signs_in_with_no_display(sandbox, tmp_path):
    product = plans.product(f"{sandbox.url}/sound", control=False, account={"email": plans.EMAIL})
    plan = plans.write_plan(tmp_path, product)
    steps = [f"fill #email = {plans.EMAIL}", f"fill #password = {plans.PASSWORD}", "press Enter"]
    done = command("login", plan, "--script", plans.write(tmp_path / "in.yaml", {"sign_in": steps}))
    assert done.status == 0, done.out + done.err
    saved = chosen_account(plan, None, control=False)[0].saved_sign_in.read_text()
    assert next(iter(sandbox.site("sound").sessions)) in saved
