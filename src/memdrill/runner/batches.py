"""Sending the current action's message: one for a repeat, or one for several repeats at once."""

from memdrill.record import events as ev
from memdrill.runner.account import DrillAccount
from memdrill.runner.conversation import destination
from memdrill.runner.messages import Messenger, trace_lines
from memdrill.spec.actions import Ask, Say, Tell
from memdrill.spec.follow_ups import KEYWORDS


async def send(account: DrillAccount, action: Ask | Say | Tell, messenger: Messenger) -> None:
    if len(account.repeats) > 1:
        if not account.written(ev.Turn):
            await _send_together(account, action)
        await _assess_together(account, messenger)
    for repeat in account.repeats:  # after a shared message, this sends only follow-ups
        name = action.prompt_in(repeat.number) if isinstance(action, Ask) else action.prompt
        with account.journal.only(repeat):
            await messenger.send(account, account.filled(name), action.session)


async def _send_together(account: DrillAccount, action: Ask | Say | Tell) -> None:
    """Each repeat's record gets the whole message and the whole reply, with the same time."""
    prompts, product = account.frozen.protocol.prompts, account.product
    line = prompts[(action.entry if isinstance(action, Tell) else None) or action.prompt]
    lines = (repeat.fact.fill(line) for repeat in account.repeats)
    prompt = "\n".join([account.filled(action.lead or ""), *lines])
    session, chat = destination(account) if account.history.product.gap else ("fresh", None)
    await account.with_retries(lambda: product.compose(prompt, session, chat))
    account.write(ev.Attempt(what="send", prompt=prompt, opens_chat=session == "fresh"))
    reply = await account.call(lambda: product.send(prompt))
    turn = ev.Turn(
        session="fresh", prompt=prompt, reply=reply.text, chat=reply.chat, guided=reply.guided
    )
    turns = {}
    for repeat in account.repeats:
        trace = trace_lines(reply.trace, account.vocabulary(repeat), tools=product.setup.disposable)
        turns[repeat.number] = turn.model_copy(update={"trace": trace})
    account.write_each(turns, reply.screenshot)


async def _assess_together(account: DrillAccount, messenger: Messenger) -> None:
    """The person is asked once about a shared reply, and not once for each fact."""
    needed = {r.number: messenger.follow_up_needed(account.history, r) for r in account.repeats}
    unsettled = {number: each for number, each in needed.items() if each and each.name in KEYWORDS}
    if unsettled:
        subject = "preferences" if account.effect.asks else None
        if said := await account.with_retries(lambda: account.product.assess(subject)):
            account.write_each(dict.fromkeys(unsettled, ev.Assessed(assessment=said)))
