"""Checking, before a teaching, that the last one cost the owner nothing."""

from memdrill.errors import Interruption
from memdrill.record import events as ev
from memdrill.runner.account import DrillAccount
from memdrill.runner.inspection import inspect
from memdrill.runner.room import check_due
from memdrill.runner.steps.wait import wait_until


async def check_before_next(account: DrillAccount) -> None:
    """Call before a teaching. It waits and reads the list only if that check is still to do."""
    until = check_due(account)
    halted = account.lost_after("teaching") or account.lost_after("removal")
    if until is None or halted or account.written(ev.Attempt):
        return
    if until > ev.now():
        await wait_until(account, ev.Waiting(until=until))
    seen = await inspect(account)
    if seen.untrusted:
        raise Interruption(
            "Nothing more was taught, since the list of memories could not be read to see that "
            f"your entries are all there. {seen.memory.missing or ''}".strip()
        )
