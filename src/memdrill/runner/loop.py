"""Running the asyncio core from ordinary code, even where a loop is already running."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Coroutine
from typing import Any


def run_blocking(work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Ctrl-C cancels the work, lets it put things back, and is then raised."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(work())
    ended = threading.Event()

    def turn() -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(asyncio.wait([task]))
        finally:
            ended.set()

    threading.Thread(target=turn, name="memdrill", daemon=True).start()
    interrupted = False
    while not ended.is_set():
        try:
            ended.wait(1)  # an endless wait would not see Ctrl-C on Windows
        except KeyboardInterrupt:
            interrupted = True
            with contextlib.suppress(RuntimeError):  # the loop has just closed
                loop.call_soon_threadsafe(task.cancel)
    if interrupted:
        raise KeyboardInterrupt
    task.result()
