"""`say`: send a message that is no question of the drill's."""

from memdrill.errors import StepUnavailable
from memdrill.runner import batches
from memdrill.runner.account import DrillAccount
from memdrill.runner.messages import NO_MODEL, Messenger
from memdrill.runner.teaching import watching_for_loss
from memdrill.spec.actions import Say


async def perform(account: DrillAccount, action: Say, messenger: Messenger) -> None:
    if reason := await account.lacks("learning_in_chat"):
        raise StepUnavailable(reason)
    if not account.product.answers:
        raise StepUnavailable(NO_MODEL)
    async with watching_for_loss(account):
        await batches.send(account, action, messenger)
