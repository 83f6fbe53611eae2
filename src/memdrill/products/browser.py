"""Finding and starting the one browser that a run's products share."""

import asyncio
import contextlib
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from playwright.async_api import Browser, BrowserContext, Error, Playwright, async_playwright

from memdrill.errors import InputError, ProductError

_PROGRAMS = ("google-chrome", "google-chrome-stable", "chrome", "chromium", "chromium-browser")
_HEADLESS_SHELL = "chromium-headless-shell"  # Chromium with no windows, and far less work
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
# The first four halve the work of loading a page, which a drill does some 45 times a repeat.
# Chromium reads only one such list, so the rest restate those of Playwright's that matter here.
_FEATURES_OFF = """
RenderDocument InitialWebUI WebUIOmniboxPopup WebUIOmniboxAimPopup
AvoidUnnecessaryBeforeUnloadCheckSync AvoidCorsURLLoaderRestartOnRedirect
DestroyProfileOnBrowserClose HttpsUpgrades HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter
OptimizationHints PaintHolding ThirdPartyStoragePartitioning Translate
AimEnabled NetworkTimeServiceQuerying PreconnectToSearch
"""
ARGUMENTS = ("--disable-gpu", f"--disable-features={','.join(_FEATURES_OFF.split())}")


@dataclass(frozen=True)
class BrowserOptions:
    headed: bool = False
    loopback_only: bool = False


def executable(playwright: Playwright, *, headed: bool = False) -> str | None:
    """None stands for Playwright's own build."""
    if chosen := os.environ.get("MEMDRILL_BROWSER"):
        if path := shutil.which(chosen):
            return path
        raise InputError(f"MEMDRILL_BROWSER names {chosen}, which is no program. Mend or unset it.")
    if Path(playwright.chromium.executable_path).is_file():
        return None
    programs = _PROGRAMS if headed else (_HEADLESS_SHELL, *_PROGRAMS)
    if path := next(filter(None, map(shutil.which, programs)), None):
        return path
    raise InputError(
        "No browser was found. Install one: python -m playwright install --with-deps chromium"
    )


def first_line(error: Error) -> str:
    """Playwright's later lines are a call log, which quotes the page and what was typed."""
    return error.message.partition("\n")[0]


class SharedBrowser:
    """Starts on first use, and again after a crash."""

    def __init__(self, options: BrowserOptions) -> None:
        self.options = options
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._starting = asyncio.Lock()

    async def new_context(self) -> BrowserContext:
        async with self._starting:
            if not (self._browser and self._browser.is_connected()):
                self._browser = await self._launch()
        return await self._browser.new_context(
            viewport={"width": 1100, "height": 700}, locale="en-US", accept_downloads=False
        )

    async def _launch(self) -> Browser:
        self._playwright = self._playwright or await async_playwright().start()
        closed = self.options.loopback_only or os.environ.get("MEMDRILL_LOOPBACK_ONLY")
        try:
            return await self._playwright.chromium.launch(
                executable_path=executable(self._playwright, headed=self.options.headed),
                headless=not self.options.headed,
                args=[*ARGUMENTS, *((_LOOPBACK_ONLY, "--no-proxy-server") if closed else ())],
                # After Ctrl-C the browser is still needed, to put the settings back.
                handle_sigint=False,
                handle_sigterm=False,
            )
        except Error as error:
            hint = "--headed needs a screen." if self.options.headed else "Check MEMDRILL_BROWSER."
            raise ProductError(f"The browser did not start ({first_line(error)}). {hint}") from None

    async def close(self) -> None:
        if self._browser:
            with contextlib.suppress(Exception):  # it may have crashed, or its driver with it
                await self._browser.close()
        if self._playwright:
            await self._playwright.stop()


async def _print_executable() -> None:
    async with async_playwright() as playwright:
        print(executable(playwright) or playwright.chromium.executable_path)


if __name__ == "__main__":
    asyncio.run(_print_executable())
