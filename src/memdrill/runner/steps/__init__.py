"""One module for each kind of step in a protocol."""

from memdrill.runner.account import Accounts
from memdrill.runner.messages import Messenger
from memdrill.runner.steps import (
    ask,
    clean_up,
    cross,
    delete,
    inspect,
    lose_response,
    open_tab,
    prepare,
    retry,
    room_check,
    save,
    say,
    switch,
    tell,
    wait,
)
from memdrill.spec import actions


async def perform(action: actions.Action, accounts: Accounts, messenger: Messenger) -> None:
    """Do one action for the journal's current repeats. It may have been begun before a stop."""
    account = accounts["taught"]
    if not (action.effect.shared or action.effect.asks):
        await room_check.check_before_next(account)
    match action:
        case actions.Prepare():
            await prepare.perform(accounts)
        case actions.Ask():
            await ask.perform(accounts, action, messenger)
        case actions.Say():
            await say.perform(account, action, messenger)
        case actions.Save() if account.history.driver.teach == "settings":
            await save.perform(account, action)
        case actions.Tell():
            await tell.perform(account, action, messenger)
        case actions.Retry():
            await retry.perform(account, action)
        case actions.LoseResponse():
            await lose_response.perform(account, action)
        case actions.Cross():
            await cross.perform(accounts)
        case actions.Inspect():
            await inspect.perform(account)
        case actions.Wait():
            await wait.perform(account, action)
        case actions.OpenTab():
            await open_tab.perform(account)
        case actions.Switch():
            await switch.perform(account, action)
        case actions.Delete():
            await delete.perform(account, action)
        case actions.CleanUp():
            await clean_up.perform(accounts)
