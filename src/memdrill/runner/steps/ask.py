"""`ask`: put a question to the product, or search for it where there is no model."""

from memdrill.errors import StepUnavailable
from memdrill.record import events as ev
from memdrill.runner import batches, conversation
from memdrill.runner.account import Accounts, DrillAccount
from memdrill.runner.inspection import read, void_if_switched
from memdrill.runner.listing import judge_all, listed
from memdrill.runner.messages import NO_MODEL, Messenger
from memdrill.runner.teaching import watching_question
from memdrill.spec.actions import Ask


async def perform(accounts: Accounts, action: Ask, messenger: Messenger) -> None:
    if (account := accounts.get(action.account)) is None:
        raise StepUnavailable("The plan gives no control account.")
    conversation.need_fresh_session(account)
    await account.connect()
    if action.session == "tab" and _is_first_unaided(account):
        # The tab may move a switch, so one that somebody else has moved must be seen before.
        void_if_switched(account, await read(account))
    if account.product.answers:
        async with watching_question(account):
            await conversation.fill_gap(account)
            await batches.send(account, action, messenger)
            await _rule_out_unseen_clash(account, messenger)
        return
    if action.session == "fresh":
        await _search(account, account.filled(action.prompt_in(account.repeat.number)))
    raise StepUnavailable(NO_MODEL)


async def _rule_out_unseen_clash(account: DrillAccount, messenger: Messenger) -> None:
    """The end of an entry that the list cuts off may be on a subject. The product would know."""
    protocol, product = account.frozen.protocol, account.product
    untaught = account.who == "taught" and not any(protocol.stated[: account.journal.action])
    if not (untaught and protocol.asks_closed) or account.frozen.recheck_of:
        return
    if product.setup.disposable or product.abilities.attended:
        return
    if not any(listing.cut for listing in account.history.all(ev.Listing, account.who)):
        return
    for subject in account.repeat.fact.subjects:
        if not await messenger.denies_knowing(account, subject):
            reason = "The list cuts entries short, and the product may have one on this subject."
            account.write(ev.SetAside(reason=reason))
            return


def _is_first_unaided(account: DrillAccount) -> bool:
    """Whether automation is to send this action's message, and no repeat has sent it yet."""
    journal = account.journal
    begun = any(repeat.at(journal.action, ev.Attempt) for repeat in journal.group)
    return not (account.product.abilities.attended or begun)


async def _search(account: DrillAccount, prompt: str) -> None:
    found = await account.with_retries(lambda: account.product.search(prompt))
    judged = judge_all(account, found, whole=False).get(account.repeat.number, [])
    account.write(ev.Retrieved(prompt=prompt, entries=listed(account, account.repeat, judged)))
