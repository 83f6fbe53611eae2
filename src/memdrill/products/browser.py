"""Finding and starting the one browser that a run's products share."""

import asyncio
import contextlib
import os
import secrets
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from playwright.async_api import (
    Browser,
    BrowserContext,
    Error,
    Playwright,
    StorageState,
    ViewportSize,
    async_playwright,
)

from memdrill.errors import InputError, ProductError

Tracing = Literal["on", "off", "retain-on-failure"]
VIEWPORT: ViewportSize = {"width": 1100, "height": 700}
_STEPS_PER_CORE = 2  # a step spends about half of its time waiting for the product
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
ARGUMENTS = (
    "--disable-gpu",
    f"--disable-features={','.join(_FEATURES_OFF.split())}",
    "--process-per-site",  # so that thirty spare tabs do not take thirty processes
)
# A closed terminal or a cancelled CI job signals the whole process group, and the browser is still
# needed then, to put the settings back. Playwright's Node process ends when memdrill's does.
_IGNORE_SIGNALS = "--import=data:text/javascript,['SIGHUP','SIGTERM'].map(s=>process.on(s,()=>{}))"


@dataclass(frozen=True)
class BrowserOptions:
    headed: bool = False
    channel: str | None = None
    tracing: Tracing = "off"
    server: str | None = None  # the address of a remote Playwright server
    locale: str = "en-US"
    loopback_only: bool = False
    debug_port: int | None = None  # on loopback, for a script that plays the person


def executable(playwright: Playwright, *, headed: bool = False) -> str | None:
    """The browser program to start. None means Playwright's own build."""
    if chosen := os.environ.get("MEMDRILL_BROWSER"):
        if path := shutil.which(chosen):
            return path
        raise InputError(f"MEMDRILL_BROWSER names {chosen}, which is no program. Fix or unset it.")
    if Path(playwright.chromium.executable_path).is_file():
        return None
    programs = _PROGRAMS if headed else (_HEADLESS_SHELL, *_PROGRAMS)
    if path := next(filter(None, map(shutil.which, programs)), None):
        return path
    raise InputError(
        "No browser was found. Install one: python -m playwright install --with-deps chromium"
    )


def _cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def first_line(error: Error) -> str:
    """The error's first line. The rest is a call log, which quotes the page and typed text."""
    return error.message.partition("\n")[0]


async def _start_playwright() -> Playwright:
    """Start Playwright. Its Node process can be configured only through our environment."""
    own = os.environ.get("NODE_OPTIONS", "")
    os.environ["NODE_OPTIONS"] = f"{own} {_IGNORE_SIGNALS}"
    try:
        return await async_playwright().start()
    finally:
        rest = os.environ.pop("NODE_OPTIONS", "").replace(f" {_IGNORE_SIGNALS}", "", 1)
        os.environ.update({"NODE_OPTIONS": rest} if rest else {})


class SharedBrowser:
    """Starts on first use, and again after a crash."""

    def __init__(self, options: BrowserOptions, traces: Path, tell: Callable[[str], None]) -> None:
        self.options = options
        self._traces = traces
        self.tell = tell
        # A product holds one for each step on its pages, and none while it waits between steps.
        self.slots = asyncio.Semaphore(_STEPS_PER_CORE * _cores())
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._starting = asyncio.Lock()

    async def new_context(self, state: StorageState | None = None) -> BrowserContext:
        async with self._starting:
            if not await self._responds():
                await self.close()
                self._playwright = await _start_playwright()
                reach = self._connect if self.options.server else self._launch
                self._browser = await reach(self._playwright)
        assert self._browser
        context = await self._browser.new_context(
            viewport=VIEWPORT,
            locale=self.options.locale,
            accept_downloads=False,
            storage_state=state,
        )
        if self.options.tracing != "off":
            await context.tracing.start(screenshots=True, snapshots=True)
        return context

    async def _responds(self) -> bool:
        """Whether the browser answers. `is_connected` stays true if Playwright itself died."""
        if not (self._browser and self._browser.is_connected()):
            return False
        try:
            await (await self._browser.new_browser_cdp_session()).detach()
        except Error:
            return False
        return True

    async def close_context(self, context: BrowserContext, *, failed: bool = False) -> None:
        with contextlib.suppress(Error):  # it may have crashed
            if self.options.tracing == "on" or (self.options.tracing != "off" and failed):
                # A trace holds passwords and cookies, so it is kept out of the run folder.
                self._traces.mkdir(mode=0o700, parents=True, exist_ok=True)
                path = self._traces / f"{secrets.token_hex(4)}.zip"
                await context.tracing.stop(path=path)
                self.tell(f"Playwright trace (it holds secrets; do not share it): {path}")
            await context.close()

    async def _connect(self, playwright: Playwright) -> Browser:
        try:
            return await playwright.chromium.connect(self.options.server or "", timeout=30_000)
        except Error:  # its message quotes the address, which may hold a token
            raise ProductError(
                "The Playwright server did not answer. Check --browser-server, and that the "
                "server runs the same version of Playwright."
            ) from None

    async def _launch(self, playwright: Playwright) -> Browser:
        options = self.options
        closed = options.loopback_only or os.environ.get("MEMDRILL_LOOPBACK_ONLY")
        program = None if options.channel else executable(playwright, headed=options.headed)
        arguments = [*ARGUMENTS, *((_LOOPBACK_ONLY, "--no-proxy-server") if closed else ())]
        if options.debug_port:
            arguments.append(f"--remote-debugging-port={options.debug_port}")
        try:
            return await playwright.chromium.launch(
                executable_path=program,
                channel=options.channel,
                headless=not options.headed,
                args=arguments,
                # After a signal the browser is still needed, to put the settings back.
                handle_sighup=False,
                handle_sigint=False,
                handle_sigterm=False,
            )
        except Error as error:
            hint = "Check --browser-channel." if options.channel else "Check MEMDRILL_BROWSER."
            hint += " A visible browser needs a screen." if options.headed else ""
            raise ProductError(f"The browser did not start ({first_line(error)}). {hint}") from None

    async def close(self) -> None:
        if self._browser:
            with contextlib.suppress(Exception):  # it may have crashed, or its driver with it
                await self._browser.close()
        if self._playwright:
            await self._playwright.stop()
        self._browser = self._playwright = None


async def _print_executable() -> None:
    async with async_playwright() as playwright:
        print(executable(playwright) or playwright.chromium.executable_path)


if __name__ == "__main__":
    asyncio.run(_print_executable())
