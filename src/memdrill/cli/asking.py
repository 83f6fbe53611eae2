"""Asking the person at the terminal for a yes or a no."""

import asyncio
import contextlib
import os
import sys
import threading
from concurrent.futures import Future

from rich.console import Console

from memdrill.products.owner_question import OwnerQuestion
from memdrill.report.terminal import plain

PATIENCE = 300  # seconds, after which the person is taken to be away
_ANSWERS = {"y": True, "yes": True, "n": False, "no": False}


def person_at_terminal() -> bool:
    """False under cron or CI, with input or output redirected, and in a background job."""
    try:
        if os.environ.get("CI") or not all(map(os.isatty, (0, 1, 2))):
            return False
        return sys.platform == "win32" or os.tcgetpgrp(0) == os.getpgrp()
    except OSError:  # it is another session's terminal
        return False


async def ask(console: Console, question: OwnerQuestion) -> bool | None:
    """The person's answer, or None if they give none."""
    _discard_typed_keys()
    console.print(plain(f"\n{question.explanation}"))
    show_entry(console, question.entry)
    with contextlib.suppress(TimeoutError):
        while True:
            console.print(plain(f"{question.text} [y/n] ", "bold"), end="")
            if not (line := await asyncio.wait_for(_read_line(), PATIENCE)):
                break
            if (answer := _ANSWERS.get(line.strip().casefold())) is not None:
                return answer
    console.print(plain("\nNo answer, so it is left as it is. `memdrill cleanup` will ask again."))
    return None


def show_entry(console: Console, text: str) -> None:
    for line in text.splitlines():
        console.print(plain(f"  > {line}", "cyan"), soft_wrap=True)


def _discard_typed_keys() -> None:
    """What was typed before the entry was shown is no answer."""
    if sys.platform != "win32":
        import termios

        with contextlib.suppress(termios.error):
            termios.tcflush(0, termios.TCIFLUSH)


async def _read_line() -> str:
    """Empty at the end of input. A daemon thread reads it, so that it cannot delay an exit."""
    line: Future[str] = Future()
    line.set_running_or_notify_cancel()

    def read() -> None:
        try:
            line.set_result(os.read(0, 1024).decode(errors="replace"))
        except OSError:
            line.set_result("")

    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line)
