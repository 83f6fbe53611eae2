"""`wait`: by the clock, so that a wait outlives the process that began it."""

import asyncio
from datetime import datetime, timedelta

from memdrill.record import events as ev
from memdrill.runner.account import DrillAccount
from memdrill.spec.actions import Wait

_CLOCK_CHECK = 5  # seconds; a sleeping laptop stops timers, but not the clock


class Park(Exception):
    """Ends this process's work on a product until a time."""

    def __init__(self, until: datetime) -> None:
        self.until = until


async def perform(account: DrillAccount, action: Wait) -> None:
    now = ev.now()
    until = now + timedelta(seconds=account.frozen.seconds(action))
    if action.age:
        age = timedelta(seconds=account.frozen.protocol.ages[action.age - 1])
        until = max(now, _last_teaching(account) + age)
    fresh = ev.Waiting(time=now, until=until)
    await wait_and_record(account, next(iter(account.written(ev.Waiting)), fresh))


def _last_teaching(account: DrillAccount) -> datetime:
    index = account.frozen.protocol.where(lambda e: e.states, account.journal.action)[-1]
    return max(done.time for repeat in account.repeats for done in repeat.at(index, ev.Done))


async def wait_and_record(account: DrillAccount, waiting: ev.Waiting) -> None:
    began = await wait_until(account, waiting)
    account.write(ev.Waited(seconds=round((ev.now() - began).total_seconds(), 3)))


async def wait_until(account: DrillAccount, waiting: ev.Waiting) -> datetime:
    """Wait, or park if it is long. Returns when the wait began, which may be before a stop."""
    until, action = waiting.until, account.journal.action
    begun = {r: w for r in account.repeats for w in r.at(action, ev.Waiting) if w.until == until}
    waiting = begun.get(account.repeat, waiting)
    account.write_each({r.number: waiting for r in account.repeats if r not in begun})
    while (left := (until - ev.now()).total_seconds()) > 0:
        if left > account.frozen.park_after:
            raise Park(until)
        await asyncio.sleep(min(left, _CLOCK_CHECK))
    return waiting.time
