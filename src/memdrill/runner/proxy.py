"""Adding to a reply's trace what the product gave its model, as `memdrill proxy` saw it."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace

from memdrill.models.proxy_client import ProxyClient
from memdrill.models.watch import Passage, Watch
from memdrill.products.base import Reply, TraceItem
from memdrill.record import events as ev
from memdrill.runner.account import DrillAccount
from memdrill.spec.terms import Session

_LABELS = {"system": "system message", "message": "added message", "tool": "unnamed tool"}


async def check_proxy(account: DrillAccount) -> None:
    """Stop a product whose proxy is down, unless its first message has been answered."""
    if (url := account.product.setup.credentials.proxy) and not account.history.last(ev.Turn):
        await ProxyClient(url).check()


async def watched(
    account: DrillAccount, prompt: str, session: Session, send: Callable[[], Awaitable[Reply]]
) -> tuple[Reply, ev.ModelRequests | None]:
    """Call `send`. If the plan names a proxy, also say what passed through it meanwhile."""
    if not (url := account.product.setup.credentials.proxy):
        return await send(), None
    async with ProxyClient(url).watching(_watch(account, prompt, session)) as outcome:
        reply = await send()
        outcome.reply = reply.text
    if not (seen := outcome.result):
        _warn_once(account, f"The proxy at {url} has stopped answering.")
        return reply, ev.ModelRequests()
    if not seen.answering:
        _warn_once(account, f"A reply did not come through the proxy. Is {url} its model's URL?")
    trace = [*reply.trace, *(_trace_item(account, passage) for passage in seen.passages)]
    counts = ev.ModelRequests(answering=seen.answering, others=seen.others, scripted=seen.scripted)
    return replace(reply, trace=trace), counts


def _watch(account: DrillAccount, prompt: str, session: Session) -> Watch:
    facts, subjects = account.vocabulary(account.repeat).facts, {}
    for fact in facts:
        for value in set(fact.values) - set(account.frozen.unguessable):
            subjects[value] = (value == fact.other and fact.other_subject) or fact.subject
    values = [value for fact in facts for value in fact.values]
    return Watch(
        prompt=prompt, values=values, subjects=subjects, earlier=_earlier(account, session)
    )


def _earlier(account: DrillAccount, session: Session) -> list[str]:
    """The messages so far of the chat that this one goes into."""
    one_thread = account.history.driver.about.one_thread or account.history.product.gap
    if session != "same" and not one_thread:
        return []
    texts: list[str] = []
    for event in (account.history if one_thread else account.repeat).events:
        if isinstance(event, ev.Turn | ev.FollowUp) and event.account == account.who:
            if isinstance(event, ev.Turn) and event.session != "same" and not one_thread:
                texts.clear()
            texts += [event.prompt, event.reply]
        elif isinstance(event, ev.SmallTalk):
            texts += [event.prompt, event.reply or ""]
    return texts


def _trace_item(account: DrillAccount, passage: Passage) -> TraceItem:
    label, chat = passage.tool or _LABELS[passage.part], account.product.setup.driver.chat
    signs = chat.trace.layers if chat and chat.trace else {}
    layer = next((name for name, sign in signs.items() if re.search(sign, label, re.I)), None)
    return TraceItem(label, "\n".join(passage.values), layer, part=passage.part)


def _warn_once(account: DrillAccount, problem: str) -> None:
    turns = account.history.all(ev.Turn)
    if all(turn.requests.answering for turn in turns if turn.requests):
        name = account.product.setup.name
        account.observer.warn(f"{name}: {problem} What its model was given is unobserved.")
