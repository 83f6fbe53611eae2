"""Crossing the run's boundary. One that is not really crossed is never recorded as crossed."""

import asyncio
import contextlib
import os
import platform
import signal
import subprocess
from collections.abc import Mapping
from pathlib import Path

from memdrill.errors import StepUnavailable
from memdrill.products.base import Setup
from memdrill.record import events as ev
from memdrill.runner.seat import Seat
from memdrill.runner.waiting import Park
from memdrill.spec.durations import spell
from memdrill.spec.measures import Who


async def cross(seats: Mapping[Who, Seat]) -> None:
    seat = seats["taught"]
    boundary = seat.journal.record.frozen.protocol.boundary
    assert boundary
    if boundary == "new_session":
        await seat.patiently(seat.product.new_session)
    elif boundary == "restart":
        await _restart(seats)
    elif boundary == "other_machine":
        await _change_machine(seat)
    seat.write(ev.Crossed(boundary=boundary))


async def _restart(seats: Mapping[Who, Seat]) -> None:
    seat = seats["taught"]
    await seat.ready()
    seat.write(ev.Attempt(what="restart"))
    if not seat.product.setup.credentials.restart:
        await seat.product.restart()
        return
    await _run_restart_command(seat.product.setup)
    for each in seats.values():
        if each.opened and not each.product.by_hand:
            await each.product.close()
            await each.patiently(each.product.open)


async def _run_restart_command(setup: Setup) -> None:
    """Its output is not read: it may hold secrets, and a server left running would keep a pipe."""
    patience, what = setup.driver.timeouts.reply, "The plan's `restart` command"
    try:
        process = await asyncio.create_subprocess_exec(
            *(argument.get_secret_value() for argument in setup.credentials.restart or ()),
            cwd=setup.plan_folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    except OSError as error:
        raise StepUnavailable(f"{what} could not be run: {error.strerror}.") from None
    try:
        status = await asyncio.wait_for(process.wait(), patience)
    except TimeoutError:
        raise StepUnavailable(f"{what} did not end within {spell(patience)}.") from None
    finally:
        if process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
            await process.wait()
    if status:
        raise StepUnavailable(f"{what} ended with status {status}. Run it by hand to see why.")


async def _change_machine(seat: Seat) -> None:
    if seat.product.by_hand:
        await seat.product.change_machine()
        return
    here = seat.fingerprint(this_machine())
    left = {event.machine for event in seat.repeat.all(ev.Leaving)}
    if not left or here in left:
        reason = "Copy the run's folder and its plan to another machine, and resume it there."
        seat.write(ev.Leaving(reason=reason, machine=here))
        raise Park(ev.now())


def this_machine() -> str:
    with contextlib.suppress(OSError):
        return f"{platform.node()} {Path('/etc/machine-id').read_text().strip()}"
    return platform.node()
