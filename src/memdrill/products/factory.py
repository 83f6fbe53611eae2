"""Making the Product that a setup calls for, and freeing what a run's products share."""

from memdrill.products.base import Product, Setup
from memdrill.products.browser import BrowserOptions, SharedBrowser
from memdrill.products.web.product import WebProduct


class Factory:
    def __init__(self, browser: BrowserOptions) -> None:
        self._browser = SharedBrowser(browser)

    def make(self, setup: Setup) -> Product:
        return WebProduct(setup, self._browser)

    async def close(self) -> None:
        await self._browser.close()
