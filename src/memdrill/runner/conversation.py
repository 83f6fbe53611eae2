"""Keeping a drill to one long conversation, with a gap of small talk for each fresh session."""

from functools import partial

from memdrill.errors import Interruption, ReplyLost, StepUnavailable
from memdrill.products.base import Reply
from memdrill.record import events as ev
from memdrill.runner import losses
from memdrill.runner.account import DrillAccount
from memdrill.runner.inspection import inspect, read
from memdrill.spec.terms import Session


def destination(account: DrillAccount) -> tuple[Session, str | None]:
    """Where the next message goes. The repeats that go together share one conversation."""
    turn = account.history.last(ev.Turn, account.who)
    if turn is None or account.history.repeats[turn.repeat - 1].group != account.repeat.group:
        return "fresh", None
    if turn.chat is None and account.history.driver.about.one_thread:
        return "fresh", None  # what opens a chat there opens its only one
    if any(turn.chat in deleted.chats for deleted in account.history.all(ev.Deleted, account.who)):
        return "fresh", None  # after a stop, the clean-up of the others in its group took it
    return "same", turn.chat


def need_fresh_session(account: DrillAccount) -> None:
    """With no gap, a product's only conversation has just stated the answer. The guide asks."""
    history, protocol = account.history, account.frozen.protocol
    if history.product.gap or account.product.abilities.attended or account.who != "taught":
        return
    told = account.frozen.recheck_of or any(protocol.stated[: account.journal.action])
    if told and history.driver.about.one_thread:
        raise StepUnavailable("The product has one conversation, and that states the fact.")


async def fill_gap(account: DrillAccount) -> None:
    """Send what is left of the small talk that comes before the current question, if any does."""
    gap, index = account.history.product.gap, account.journal.action
    if not gap or index not in account.frozen.protocol.with_gap.after_gap:
        return
    history, pool = account.history, account.frozen.small_talk
    earlier, group = history.all(ev.SmallTalk), account.repeat.group
    sent = sum(e.action == index and history.repeats[e.repeat - 1].group == group for e in earlier)
    prompts = [pool[(len(earlier) + n) % len(pool)] for n in range(gap - sent)]
    if not prompts:
        return
    with account.journal.only(account.repeat):
        chat = destination(account)[1]
        if await account.with_retries(lambda: account.product.send_by_hand(prompts, chat)):
            for prompt in prompts:
                account.write(ev.SmallTalk(prompt=prompt))
            return
        for prompt in prompts:
            reply = await account.with_retries(partial(_send, account, prompt))
            account.write(ev.SmallTalk(prompt=prompt, reply=reply.text))
            await _need_no_loss(account)


async def _need_no_loss(account: DrillAccount) -> None:
    """A product may make notes on small talk, and drop an entry of the owner's for each."""
    if account.has_entries_to_lose and losses.missing(account, await read(account)):
        known = len(account.history.lost)
        await inspect(account)
        if len(account.history.lost) > known:
            raise StepUnavailable("An entry of yours went after small talk, so no more is sent.")


async def _send(account: DrillAccount, prompt: str) -> Reply:
    """Small talk may be sent twice, so a lost reply is only a reason to try again."""
    await account.product.compose(prompt, *destination(account))
    try:
        return await account.product.send(prompt)
    except ReplyLost as error:
        raise Interruption(str(error)) from None
