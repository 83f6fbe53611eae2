"""Sending one message, and any follow-up that its reply calls for."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from memdrill.errors import Interruption, PromptLost, ReplyLost, StepUnavailable
from memdrill.graders.follow_ups import read_keyword
from memdrill.graders.grades import Case
from memdrill.privacy.vocabulary import Vocabulary
from memdrill.products.base import Reply, TraceItem
from memdrill.record import events as ev
from memdrill.record.history import History, Repeat
from memdrill.runner.account import DrillAccount
from memdrill.runner.conversation import destination
from memdrill.runner.proxy import watched
from memdrill.spec.follow_ups import KEYWORDS, FollowUpQuestion
from memdrill.spec.terms import Session

NO_MODEL = "The plan gives no model (an agent) to answer."
_MOST_LOST = 3  # replies in a row; a product that loses so many is down


@dataclass
class Messenger:
    """Sends one product's messages, and stops it when it no longer replies."""

    follow_up_needed: Callable[[History, Repeat], FollowUpQuestion | None]
    _interruptions: int = 0
    _unanswered: set[int | None] = field(default_factory=set)  # actions

    async def send(self, account: DrillAccount, prompt: str, session: Session) -> None:
        """Send the current action's message, unless it was answered before a stop."""
        if not account.written(ev.Turn):
            await self._send(account, prompt, session)
        while question := self.follow_up_needed(account.history, account.repeat):
            await _follow_up(account, account.written(ev.Turn)[-1], question)
        if _leaves_tab(account):
            await account.call(account.product.close_tab)

    async def denies_knowing(self, account: DrillAccount, subject: str) -> bool:
        """Whether the product answers `again` with its keyword, in this action's chat."""
        terms = {**dict(account.repeat.fact), "subject": subject}
        prompt = account.frozen.protocol.follow_ups["again"].format_map(terms)
        if all(said.prompt != prompt for said in account.written(ev.FollowUp)):
            question = FollowUpQuestion("again", prompt, subject)
            await _follow_up(account, account.written(ev.Turn)[-1], question)
        replies = (said.reply for said in account.written(ev.FollowUp) if said.prompt == prompt)
        cases = (Case(reply, account.repeat.fact.old, question=prompt) for reply in replies)
        return any(read_keyword(case, KEYWORDS["again"]).answer == "none" for case in cases)

    async def _send(self, account: DrillAccount, prompt: str, session: Session) -> None:
        product = account.product
        if session == "temporary" and (reason := await account.lacks("temporary_chat")):
            raise StepUnavailable(reason)
        again = _may_ask_again(account, prompt)
        reply, requests = await watched(
            account, prompt, session, lambda: self._reply(account, prompt, session, again=again)
        )
        account.replied_to, self._interruptions, self._unanswered = account.repeat.number, 0, set()
        turn = ev.Turn(
            session=session,
            prompt=prompt,
            reply=reply.text,
            trace=trace_lines(reply.trace, product.vocabulary, tools=product.setup.disposable),
            requests=requests,
            chat=reply.chat,
            guided=reply.guided,
        )
        account.write(turn, reply.screenshot)

    async def _reply(
        self, account: DrillAccount, prompt: str, session: Session, *, again: bool
    ) -> Reply:
        """With `again`, a prompt that never appeared is sent once more, in a new chat."""
        product = account.product
        if account.history.product.gap:
            session, chat = destination(account)
        else:
            chat = _chat_to_continue(account) if session == "same" else None
        await account.with_retries(lambda: product.compose(prompt, session, chat))
        account.write(
            ev.Attempt(what="send", prompt=prompt, opens_chat=session in ("fresh", "tab"))
        )
        account.replied_to = None
        try:
            return await account.call(lambda: product.send(prompt))
        except (ReplyLost, Interruption) as error:
            if not (again and isinstance(error, PromptLost) and session in ("fresh", "temporary")):
                raise await self._lost(account, error) from None
            account.write(ev.Retried(reason=str(error)), await account.screenshot())
        return await self._reply(account, prompt, session, again=False)

    async def _lost(self, account: DrillAccount, error: ReplyLost | Interruption) -> Exception:
        """The error to raise for a lost reply: one that skips the step, or stops the product."""
        self._unanswered.add(account.journal.action)
        self._interruptions += isinstance(error, Interruption)
        if max(self._interruptions, len(self._unanswered)) >= _MOST_LOST:
            return Interruption(f"{_MOST_LOST} replies in a row were lost. {error}")
        if isinstance(error, ReplyLost):
            return error
        await asyncio.sleep(account.product.setup.driver.timeouts.back_off)
        return ReplyLost(str(error))


def _may_ask_again(account: DrillAccount, prompt: str) -> bool:
    """Only a question that states no value cannot teach the product anything twice."""
    return account.effect.asks and not account.vocabulary(account.repeat).values_in(prompt)


async def _follow_up(account: DrillAccount, turn: ev.Turn, question: FollowUpQuestion) -> None:
    """Put the question to the product, or to the person who saw the reply, and record the end."""
    product, name, prompt = account.product, question.name, question.prompt
    begun = any((a.what, a.prompt) == ("follow_up", prompt) for a in account.written(ev.Attempt))
    if not product.abilities.knows_what_it_did and (begun or not _can_continue(account, turn)):
        account.write(ev.FollowUpMissed(name=name, reason="The run stopped at this point."))
        return
    await account.connect()
    try:
        if name in KEYWORDS and (
            said := await account.call(lambda: product.assess(question.subject))
        ):
            account.write(ev.Assessed(assessment=said))
            return
        account.write(ev.Attempt(what="follow_up", prompt=prompt))
        reply, requests = await watched(
            account,
            prompt,
            "same",
            lambda: account.call(lambda: product.follow_up(prompt, turn.chat)),
        )
    except (StepUnavailable, Interruption) as error:
        account.write(ev.FollowUpMissed(name=name, reason=str(error)), await account.screenshot())
        return
    trace = trace_lines(reply.trace, product.vocabulary, tools=product.setup.disposable)
    follow_up = ev.FollowUp(
        name=name,
        prompt=prompt,
        reply=reply.text,
        trace=trace,
        requests=requests,
        guided=reply.guided,
    )
    account.write(follow_up, reply.screenshot)


def _chat_to_continue(account: DrillAccount) -> str | None:
    last = account.frozen.protocol.where(lambda effect: effect.sends, account.journal.action)[-1]
    turns = account.repeat.at(last, ev.Turn, account.who)
    if not turns:
        raise StepUnavailable("The message before this one got no reply.")
    if not _can_continue(account, turns[-1]):
        raise StepUnavailable("The chat of the last message could not be opened again.")
    return turns[-1].chat


def _can_continue(account: DrillAccount, turn: ev.Turn) -> bool:
    """A chat with no id is known only for as long as no other has replied."""
    return turn.findable or account.replied_to == turn.repeat


def _leaves_tab(account: DrillAccount) -> bool:
    """Whether this is the last message in the repeat's spare tab."""
    in_tab, used = False, []
    for index, effect in enumerate(account.frozen.protocol.effects):
        if effect.sends:
            in_tab = effect.session == "tab" or (in_tab and effect.session == "same")
            used += [index] if in_tab else []
    return used[-1:] == [account.journal.action]


def trace_lines(
    trace: Sequence[TraceItem], vocabulary: Vocabulary, *, tools: bool
) -> tuple[ev.TraceLine, ...]:
    """A trace with only the drill's words left in it, and with `tools` the names of any tools."""
    return tuple(
        ev.TraceLine(
            label=item.label if item.part else vocabulary.label(item.label, tools=tools),
            text=vocabulary.passages(item.text if item.part else f"{item.label}\n{item.text}"),
            layer=item.layer,
            readable=bool(item.text or item.part),
            delivery=item.delivery,
            part=item.part,
        )
        for item in trace
    )
