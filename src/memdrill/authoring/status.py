"""Progress messages for a long step."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable

from memdrill.spec.durations import spell

_SILENCE = 10  # seconds


class StatusLine:
    def __init__(self, say: Callable[[str], None]) -> None:
        self.say = say
        self.set("")

    def set(self, activity: str) -> None:
        """Name the step, as in "opening the settings". With "", it is the user's turn."""
        self._activity = activity
        self._began = self._said = time.monotonic()

    def announce(self, activity: str) -> None:
        self.set(activity)
        self.say(f"  {activity[0].upper()}{activity[1:]}…")

    @contextlib.asynccontextmanager
    async def reminding(self) -> AsyncIterator[None]:
        """Meanwhile, print a line whenever one step has gone on for ten more seconds."""
        task = asyncio.create_task(self._remind())
        try:
            yield
        finally:
            task.cancel()

    async def _remind(self) -> None:
        while True:
            await asyncio.sleep(_SILENCE / 10)
            if self._activity and (now := time.monotonic()) - self._said >= _SILENCE:
                self._said = now
                self.say(f"  Still {self._activity} ({spell(now - self._began)})…")
