"""One account of a plan, visited outside a run: choosing it, and signing it in by hand."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from memdrill.authoring.asking.answers import AnswerSource
from memdrill.authoring.login import log_in, log_in_by_commands
from memdrill.errors import InputError
from memdrill.products.base import Setup
from memdrill.products.browser import BrowserOptions, SharedBrowser
from memdrill.runner.setups import planned_setup
from memdrill.spec.loading import load_plan
from memdrill.spec.model import suggestion
from memdrill.spec.plan import Plan, PlannedProduct
from memdrill.spec.products import ResolvedProduct
from memdrill.spec.terms import Who
from memdrill.system.blocking import run_blocking
from memdrill.system.state import state_folder

T = TypeVar("T")


def named_product(path: Path, plan: Plan, name: str | None) -> PlannedProduct:
    """With no name, the plan's only product."""
    products = {product.name: product for product in plan.products}
    name = name or (next(iter(products)) if len(products) == 1 else "")
    if name not in products:
        raise InputError(
            f"{path}: name one of its products with --product. {suggestion(name, products)}"
        )
    return products[name]


def chosen_account(plan: Path, name: str | None, *, control: bool) -> tuple[Setup, ResolvedProduct]:
    loaded = load_plan(plan)
    name = named_product(plan, loaded.plan, name).name
    product = loaded.products[name]
    who: Who = "control" if control else "taught"
    if who not in product.urls:
        raise InputError(f"{plan}: {name} has no `control`. Add one, or leave out --control.")
    if product.guided == "yes":
        raise InputError(
            f"{plan}: {name} runs guided, in your own browser, so memdrill does not open it. "
            "Start it with `memdrill run`."
        )
    return planned_setup(loaded, name, who, state_folder()), product


def require_pages(plan: Path, product: ResolvedProduct) -> None:
    if product.planned.plugin or product.driver.mcp:
        name = product.planned.name
        raise InputError(f"{plan}: {name} is not driven through web pages. Choose another product.")


def in_browser(options: BrowserOptions, visit: Callable[[SharedBrowser], Awaitable[T]]) -> T:
    results = []

    async def work() -> None:
        browser = SharedBrowser(options, state_folder() / "traces", print)
        try:
            results.append(await visit(browser))
        finally:
            await browser.close()

    run_blocking(work)
    return results[0]


def sign_in_by_hand(setup: Setup, options: BrowserOptions) -> None:
    """Ends when the driver sees the account signed in, or at a line on standard input."""

    async def visit(browser: SharedBrowser) -> None:
        confirmed = asyncio.Event()

        async def await_enter() -> None:
            if await AnswerSource().line() is not None:
                confirmed.set()

        waiting = asyncio.create_task(await_enter())
        try:
            await log_in(setup, browser, confirmed)
        finally:
            waiting.cancel()

    in_browser(options, visit)


def sign_in_with_no_display(
    setup: Setup, options: BrowserOptions, answers: AnswerSource, say: Callable[[str], None]
) -> None:
    in_browser(options, lambda browser: log_in_by_commands(setup, browser, answers, say))
