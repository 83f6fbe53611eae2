"""Running the asyncio core from ordinary code, even where a loop is already running."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable, Coroutine
from typing import Any

# Seconds for putting things back, before a second signal counts. A CI runner sends two in a row.
_GRACE = 10


def run_blocking(work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Run the work to its end. Ctrl-C cancels it, lets it put things back, and is then raised."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(work())
    ended = threading.Event()

    def turn() -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(asyncio.wait([task]))
        finally:
            ended.set()

    def cancel_after(delay: float) -> None:
        loop.call_later(delay, task.cancel)

    threading.Thread(target=turn, name="memdrill", daemon=True).start()
    interrupted: float | None = None
    while not ended.is_set():
        try:
            ended.wait(1)  # an endless wait would not see Ctrl-C on Windows
        except KeyboardInterrupt:
            now = time.monotonic()
            delay = 0 if interrupted is None else max(interrupted + _GRACE - now, 0)
            interrupted = interrupted or now
            with contextlib.suppress(RuntimeError):  # the loop has just closed
                loop.call_soon_threadsafe(cancel_after, delay)
    if interrupted is not None:
        raise KeyboardInterrupt
    task.result()
