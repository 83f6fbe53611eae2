"""Making the Product that a setup calls for, and freeing what a run's products share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from memdrill.errors import InputError
from memdrill.products.base import Product, Setup
from memdrill.products.browser import BrowserOptions, SharedBrowser
from memdrill.products.guide_address import GuideAddress
from memdrill.products.plugins import load_plugin
from memdrill.products.run_view import RunView
from memdrill.products.web.product import WebProduct
from memdrill.spec.server import NO_SDK, has_sdk

if TYPE_CHECKING:
    from memdrill.products.guided import Guide


class Factory:
    def __init__(
        self,
        browser: BrowserOptions,
        traces: Path,
        tell: Callable[[str], None],
        write_report: Callable[[], Path | None] = lambda: None,
        address: GuideAddress | None = None,
    ) -> None:
        self._browser = SharedBrowser(browser, traces, tell)
        self._tell, self._write_report = tell, write_report
        self._address = address or GuideAddress()
        self._guide: Guide | None = None

    def make(self, setup: Setup, run: RunView) -> Product:
        guided = run.history.product.guided
        if guided == "no":
            return self._automated(setup, run)
        from memdrill.products.guided import Guide  # its server is slow to import

        self._guide = self._guide or Guide(self._address, self._tell, self._write_report)
        if guided == "yes":
            return self._guide.lead(setup, run)
        return self._guide.stand_by(self._automated(setup, run), run)

    def _automated(self, setup: Setup, run: RunView) -> Product:
        if plugin := run.history.product.plugin:
            try:
                return load_plugin(plugin, setup.plan_folder)(setup)
            except Exception as error:
                reason = setup.redactor.clean(str(error))
                raise InputError(f"{setup.name}: its plugin `{plugin}` failed: {reason}") from None
        if setup.driver.mcp:
            if not has_sdk():
                raise InputError(f"{setup.name}: {NO_SDK}")
            from memdrill.products.mcp.product import McpProduct

            return McpProduct(setup, setup.driver.mcp)
        return WebProduct(setup, self._browser)

    async def close(self) -> None:
        try:
            await self._browser.close()
        finally:
            if self._guide:
                await self._guide.close()
