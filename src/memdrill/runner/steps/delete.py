"""`delete`: the drill's entries, its chats, or each stage of the documented procedure."""

from memdrill.errors import StepUnavailable
from memdrill.record import events as ev
from memdrill.record.history import Repeat
from memdrill.runner.account import DrillAccount
from memdrill.runner.delete_chats import delete_chats
from memdrill.runner.delete_entries import delete_entries
from memdrill.runner.inspection import inspect
from memdrill.spec.actions import Delete
from memdrill.spec.terms import Stage


async def perform(account: DrillAccount, action: Delete) -> None:
    stages = account.history.driver.deletion if action.stage == "documented" else (action.stage,)
    if not stages:
        raise StepUnavailable("The driver gives no documented procedure for deletion.")
    of = account.frozen.protocol.index_of(action.of) if action.of else None
    for stage in stages:
        # A kill may have come between the lines of two repeats.
        undone = [r.number for r in account.repeats if stage not in _stages_done(account, r)]
        if not undone:
            continue
        if stage == "entries":
            deleted, _ = await delete_entries(account, await inspect(account))
        else:
            deleted = await delete_chats(account, of)
        account.write_each({n: deleted[n] for n in undone}, await account.added_picture())


def _stages_done(account: DrillAccount, repeat: Repeat) -> set[Stage]:
    return {done.stage for done in repeat.at(account.journal.action, ev.Deleted, account.who)}
