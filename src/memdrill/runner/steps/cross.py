"""`cross`: cross the run's boundary. Only one that is really crossed is recorded."""

import asyncio
import contextlib
import os
import platform
import signal
import subprocess
from pathlib import Path

from memdrill.errors import StepUnavailable
from memdrill.products.base import Setup
from memdrill.record import events as ev
from memdrill.runner.account import Accounts, DrillAccount
from memdrill.runner.steps.wait import Park
from memdrill.spec.durations import spell


async def perform(accounts: Accounts) -> None:
    account = accounts["taught"]
    boundary = account.frozen.protocol.boundary
    assert boundary
    if account.written(ev.Crossed):
        return
    if boundary == "new_session":
        await account.with_retries(account.product.new_session)
    elif boundary == "restart":
        await _restart(accounts)
    elif boundary == "other_machine":
        await _change_machine(account)
    account.write(ev.Crossed(boundary=boundary), await account.added_picture())


async def _restart(accounts: Accounts) -> None:
    account = accounts["taught"]
    await account.connect()
    account.write(ev.Attempt(what="restart"))
    if not account.product.setup.credentials.restart:
        await account.call(account.product.restart)
        return
    await _run_restart_command(account.product.setup)
    for each in accounts.values():
        if each.opened and each.product.abilities.acts_unattended:
            await each.product.close()
            await each.with_retries(each.product.open)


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


async def _change_machine(account: DrillAccount) -> None:
    if account.product.abilities.changes_machine:
        await account.call(account.product.change_machine)
        return
    here = account.fingerprint(this_machine())
    left = {event.machine for event in account.repeat.all(ev.Leaving)}
    if not left or here in left:
        reason = "Copy the run's folder and its plan to another machine, and resume it there."
        account.write(ev.Leaving(reason=reason, machine=here))
        raise Park(ev.now())


def this_machine() -> str:
    with contextlib.suppress(OSError):
        return f"{platform.node()} {Path('/etc/machine-id').read_text().strip()}"
    return platform.node()
