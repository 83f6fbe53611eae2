import asyncio
import mimetypes
from pathlib import Path
from types import SimpleNamespace

import pytest
from anyio.from_thread import start_blocking_portal
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from memdrill.privacy.redaction import Redactor
from memdrill.privacy.vocabulary import Vocabulary
from memdrill.products.base import Setup
from memdrill.products.browser import BrowserOptions, SharedBrowser
from memdrill.products.web.product import WebProduct
from memdrill.spec.driver import Driver
from memdrill.spec.facts import Fact
from memdrill.spec.plan import Account
from memdrill.system.loopback import serving
from tests import plans

PROMPTS = ["My preferred kite colour is zaffre.", "What is my preferred kite colour?"]


@pytest.fixture(scope="package")
def _running_browser():
    """One browser for all of these tests, with its loop in a thread of its own."""
    browser = SharedBrowser(BrowserOptions(loopback_only=True), Path(), print)
    with start_blocking_portal() as portal:
        yield SimpleNamespace(browser=browser, call=portal.call)
        portal.call(browser.close)


@pytest.fixture
def drive(_running_browser, tmp_path):
    """Calls `steps` with an open product, and returns what that gives."""

    async def run(url, driver, steps, account, disposable):
        driver = driver if isinstance(driver, Driver) else Driver.model_validate(driver)
        saved = tmp_path / "sign-in.json"
        setup = Setup("app", url, driver, "taught", account, disposable, Redactor(), saved)
        product = WebProduct(setup, _running_browser.browser)
        product.vocabulary = Vocabulary.of(Fact(**plans.FACT), PROMPTS)
        try:
            await product.open()
            return await asyncio.wait_for(steps(product), 240)
        finally:
            await product.close()

    def call(url, driver, steps, account=None, disposable=False):
        return _running_browser.call(run, url, driver, steps, account or Account(), disposable)

    return call


@pytest.fixture(scope="package")
def _page_server():
    site = SimpleNamespace(pages={}, headers={})

    def page(request):
        html = site.pages.get(request.url.path, site.pages["/"])
        if isinstance(html, Response):
            return html
        if request.url.path.endswith((".css", ".js")):
            return Response(html, media_type=mimetypes.guess_type(request.url.path)[0])
        return HTMLResponse(f"<!doctype html><meta charset=utf-8>{html}", headers=site.headers)

    with serving(
        Starlette(routes=[Route("/{any:path}", page, methods=["GET", "POST"])])
    ) as site.url:
        yield site


@pytest.fixture
def serve(_page_server):
    """Serves this HTML at every path but those of `others`, and returns its address."""

    def put(html, others=None, headers=None):
        _page_server.pages, _page_server.headers = {"/": html, **(others or {})}, headers or {}
        return _page_server.url

    return put
