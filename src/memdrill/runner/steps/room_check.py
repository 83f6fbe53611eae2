"""Checking, one interval after a run's first teaching, that it cost the owner nothing.

A full store may drop its oldest entry some time after a write. Without this check, every teaching
until then would cost one more.
"""

from datetime import timedelta

from memdrill.errors import Interruption
from memdrill.record import events as ev
from memdrill.runner.account import DrillAccount
from memdrill.runner.inspection import inspect
from memdrill.runner.losses import unchecked_since
from memdrill.runner.steps.wait import wait_until


async def check_before_next(account: DrillAccount) -> None:
    """Call before a teaching. It waits and reads the list only if that check is still to do."""
    since = unchecked_since(account)
    halted = account.lost_after("teaching") or account.lost_after("removal")
    if since is None or halted or account.written(ev.Attempt):
        return
    if (until := since + timedelta(seconds=account.frozen.interval)) > ev.now():
        await wait_until(account, ev.Waiting(until=until))
    seen = await inspect(account)
    if seen.untrusted:
        raise Interruption(
            "Nothing more was taught, since the list of memories could not be read to see that "
            f"your entries are all there. {seen.memory.missing or ''}".strip()
        )
