"""A Product that answers each call by asking a person."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, TypeVar

from memdrill.errors import StepUnavailable
from memdrill.products.base import (
    DeletionProcedure,
    Entry,
    Feature,
    Identity,
    Memory,
    Product,
    Reply,
    Setup,
)
from memdrill.products.capabilities import Abilities
from memdrill.products.guided import chat_screens, drill_chats, pastes, pictures, run_screens
from memdrill.products.guided.corrections import correction
from memdrill.products.guided.screen_queue import Declined, OpenScreen, ScreenQueue
from memdrill.products.guided.screens import Screen
from memdrill.products.guided.settings_screens import SettingsForm, question_screen
from memdrill.products.owner_question import OwnerQuestion
from memdrill.products.run_view import RunView
from memdrill.record import events as ev
from memdrill.spec.effects import Effect
from memdrill.spec.terms import Assessment, Session
from memdrill.text.matching import holds_value, names_subject

T = TypeVar("T")
_THREAD = f"{drill_chats.BY_HAND}thread"
_ONE_THREAD = "The product has only one conversation, so there is no fresh session to ask in."


@dataclass
class ProductTraits:
    """What the person has said of a product. Its accounts share this."""

    one_thread: bool
    welcomed: bool = False
    temporary_chat: bool = True

    @classmethod
    def of(cls, run: RunView) -> "ProductTraits":
        turn = run.history.last(ev.Turn)
        return cls(turn.chat == _THREAD if turn else run.history.product.driver.about.one_thread)


class GuidedProduct(Product):
    abilities = Abilities(
        repeats_freely=False,
        acts_unattended=False,
        knows_what_it_did=True,
        changes_machine=True,
        attended=True,
    )

    def __init__(
        self, setup: Setup, run: RunView, queue: ScreenQueue, traits: ProductTraits
    ) -> None:
        super().__init__(setup)
        self._run = run
        self._queue = queue
        self._traits = traits
        self._pictures: list[bytes] = []  # those that the runner has not yet fetched
        self._session: Session = "fresh"
        self._chat: str | None = None
        self._last: Memory | None = None
        self._listed_at: tuple[int, int] | None = None

    @property
    def _effect(self) -> Effect:
        """What the current action does. Outside of the protocol, nothing."""
        index = self._run.action
        return Effect() if index is None else self._run.history.frozen.protocol.effects[index]

    async def _ask(
        self, screen: Screen[T], reopen: Callable[[], OpenScreen[Any]] | None = None
    ) -> T:
        await self.open()
        if self._space:
            screen = chat_screens.in_space(screen, self._space)
        answer, picture = await self._queue.ask(screen, self._run, self.setup.who, reopen)
        self._pictures += [picture] if picture else []
        if isinstance(answer, Declined):
            if answer.excuse is chat_screens.NO_TEMPORARY_CHAT:
                self._traits.temporary_chat = False
            raise answer
        return answer

    async def open(self) -> None:
        if not self._traits.welcomed:
            welcome = self._welcome()
            answer, _ = await self._queue.ask(welcome.screen, self._run, reopen=self._welcome)
            self._note_threads(answer)
            self._traits.welcomed = True
            if self._relies_on_moved_switches():
                await self._queue.ask(run_screens.moved_switches(self._run.history), self._run)

    def _relies_on_moved_switches(self) -> bool:
        """Whether the run goes on after a stop, in which the person may have set one back."""
        history, step = self._run.history, self._effect
        looks_anyway = self._run.action is None or step.prepares or step.switches or step.cleans_up
        by_hand = history.product.guided == "yes" or history.handed_over
        return by_hand and bool(history.owed) and not looks_anyway

    def _welcome(self) -> OpenScreen[bool]:
        history, one_thread = self._run.history, self._traits.one_thread
        screen = run_screens.welcome(
            self.setup,
            history,
            self._queue.later_drills,
            one_thread=one_thread,
            cleaning=self._run.action is None,
        )
        return OpenScreen(screen, lambda answer, _: self._note_threads(answer), self._run)

    def _note_threads(self, one_thread: bool | Declined) -> None:
        self._traits.one_thread = one_thread is True

    def lacks(self, feature: Feature) -> str | None:
        if feature != "learning_in_chat" and self._traits.one_thread:
            return _ONE_THREAD
        if feature == "temporary_chat" and not self._traits.temporary_chat:
            return chat_screens.NO_TEMPORARY_CHAT.reason
        return None

    async def new_session(self) -> None:
        await self._ask(run_screens.new_session(self.setup))

    async def change_machine(self) -> None:
        await self._ask(run_screens.other_machine(self.setup))

    async def restart(self) -> None:
        await self._ask(run_screens.restart(self.setup))

    async def identify(self) -> Identity:
        earlier = self._run.history.identified
        before = Identity(
            next((seen.version for seen in earlier if seen.version), None),
            next((seen.model for seen in earlier if seen.model), None),
        )
        if earlier and before == Identity():
            return before  # it shows neither, so there is no change to look for
        return await self._ask(run_screens.identity(self.setup, before))

    async def deletion_procedure(self) -> DeletionProcedure | None:
        await self.open()
        return (
            None if self._traits.one_thread else await self._ask(run_screens.procedure(self.setup))
        )

    async def screenshot(self, entries: Collection[Entry] = ()) -> bytes | None:
        taken, self._pictures = self._pictures, []
        return taken[0] if len(taken) == 1 else pictures.evidence([(png, ()) for png in taken])

    async def ask_person(self, question: OwnerQuestion) -> bool:
        try:
            return await self._ask(question_screen(question))
        except StepUnavailable:
            return False

    async def compose(self, prompt: str, session: Session, chat: str | None) -> None:
        await self.open()
        no_gap = self._traits.one_thread and not self._run.history.product.gap
        if no_gap and self._effect.asks and self._told():
            raise StepUnavailable(_ONE_THREAD)
        feature: Feature = "temporary_chat" if session == "temporary" else "spare_tab"
        if session in ("temporary", "tab") and (reason := self.lacks(feature)):
            raise StepUnavailable(reason)
        self._session, self._chat = session, chat

    async def send(self, prompt: str) -> Reply:
        return await self._message(prompt, follow_up=False)

    async def follow_up(self, prompt: str, chat: str | None) -> Reply:
        await self.open()
        self._session, self._chat = "same", chat
        return await self._message(prompt, follow_up=True)

    async def send_by_hand(self, prompts: Sequence[str], chat: str | None) -> bool:
        self._session, self._chat = "same", chat
        await self._ask(chat_screens.small_talk(self.setup, self._outgoing(prompts[0]), prompts))
        return True

    async def assess(self, subject: str | None) -> Assessment:
        last = pastes.pasted(self._run.history)[-1]
        return await self._ask(chat_screens.assessment(last.reply, subject))

    async def _message(self, prompt: str, *, follow_up: bool) -> Reply:
        run, repeat = self._run, self._run.repeat
        outgoing = replace(
            self._outgoing(prompt),
            follow_up=follow_up,
            interrupted=self._after_a_stop(prompt, follow_up=follow_up),
            facts=[each.fact for each in run.group],
            untaught=self._effect.asks and self.setup.who == "taught" and not self._told(),
        )
        screen = chat_screens.message(self.setup, outgoing, pastes.pasted(run.history))
        reopen = partial(correction, run, repeat.number, run.action or 0, prompt)
        reply = await self._ask(screen, reopen)
        return replace(reply, chat=self._chat_id(), screenshot=await self.screenshot())

    def _outgoing(self, prompt: str) -> chat_screens.OutgoingMessage:
        history = self._run.history
        turns = (t for t in history.all(ev.Turn, self.setup.who) if t.chat and t.chat == self._chat)
        return chat_screens.OutgoingMessage(
            prompt,
            self._session,
            one_thread=self._traits.one_thread,
            chat_begins=next((drill_chats.beginning(turn.prompt) for turn in turns), None),
            gap=bool(history.product.gap),
            space=self._space,
        )

    @property
    def _space(self) -> str | None:
        """Which of its two projects or characters this is, if the drill uses two."""
        product = self._run.history.product
        if "other_space" not in product.accounts or self.setup.who == "control":
            return None
        return f"the {'first' if self.setup.who == 'taught' else 'second'} {product.space}"

    def _chat_id(self) -> str | None:
        if self._traits.one_thread:
            return _THREAD
        if self._session in ("same", "temporary"):
            return self._chat
        return drill_chats.chat_id(self._run.repeat.number, self._run.action)

    def _interrupted(self, what: str, prompt: str | None = None) -> bool:
        """Whether a stop or a bot check came between this action's first attempt and now."""
        repeat, action = self._run.repeat, self._run.action
        tries = [a for a in repeat.at(action, ev.Attempt) if (a.what, a.prompt) == (what, prompt)]
        handovers = repeat.at(action, ev.HandedOver)
        return len(tries) > 1 or any(h.time >= t.time for h in handovers for t in tries)

    def _after_a_stop(self, prompt: str, *, follow_up: bool) -> Literal["look", "resend"] | None:
        """A message is looked for only where no earlier one could be taken for it."""
        if not self._interrupted("follow_up" if follow_up else "send", prompt):
            return None
        if self._session in ("same", "tab") or self._traits.one_thread:
            return "look"
        repeat = self._run.repeat
        sent = [a.prompt for a in repeat.all(ev.Attempt) if a.action != self._run.action]
        specific = any(names_subject(prompt, subject) for subject in repeat.fact.subjects)
        return "look" if self._session == "fresh" and specific and prompt not in sent else "resend"

    async def open_tabs(self, repeats: Sequence[int]) -> None:
        await self.open()
        if reason := self.lacks("spare_tab"):
            raise StepUnavailable(reason)
        await self._ask(chat_screens.spare_tabs(self.setup, len(repeats)))

    async def delete_chats(self, chats: Sequence[str]) -> Mapping[str, str]:
        await self.open()
        if self._traits.one_thread or _THREAD in chats:
            return dict.fromkeys(chats, "it is the product's only conversation")
        listed = drill_chats.chats_to_delete(self._run, self.setup.who, chats)
        left = await self._ask(chat_screens.deletion(self.setup, listed)) if listed else []
        return {chat.id: f"it begins “{chat.begins}”, and could not be deleted" for chat in left}

    def _told(self, typing: str = "") -> list[str]:
        """The values that this account has been given so far in the repeats under way."""
        told = [v for fact in self._run.history.product.removed or () for v in fact.values]
        for repeat in self._run.group:
            texts = [typing, *(a.prompt or "" for a in repeat.all(ev.Attempt, self.setup.who))]
            texts += [saved.text for saved in repeat.all(ev.Saved, self.setup.who)]
            told += [v for v in repeat.fact.values if any(holds_value(t, v) for t in texts)]
        return told

    def _statements(self) -> tuple[int, int]:
        """A mark that changes whenever the account is sent anything but a question."""
        effects, group = self._run.history.frozen.protocol.effects, self._run.group
        tried = [a.action for r in group for a in r.all(ev.Attempt, self.setup.who) if a.action]
        said = sum(effects[index].says for index in tried)
        return group[0].group if group else 0, said

    def _form(self, typing: str = "") -> SettingsForm:
        driver, history, who = self.setup.driver, self._run.history, self.setup.who
        seen = [name for listing in history.all(ev.Listing) for name in listing.switches]
        declared = driver.settings.switches if driver.settings else {}
        recorded = {name: on for (whose, name), on in history.switches.items() if whose == who}
        return SettingsForm(
            self.setup,
            switches=list(dict.fromkeys([*declared, *driver.about.switches, *seen])),
            subjects=[subject for repeat in self._run.group for subject in repeat.fact.subjects],
            values=self._told(typing),
            recorded={} if self._run.action is None else recorded,
            last=self._last,
            list_stale=self._listed_at != self._statements(),
            with_list=not self._effect.switches,
            untaught=self._effect.prepares and not history.frozen.recheck_of,
        )

    async def _visit(self, screen: Screen[Memory]) -> Memory:
        memory = await self._ask(screen)
        if self._effect.switches:
            self._last = self._last and replace(memory, entries=self._last.entries)
        else:
            owners = self._effect.prepares and memory.entries
            self._last, self._listed_at = memory, None if owners else self._statements()
        return memory

    async def memory(self) -> Memory:
        return await self._visit(self._form().look())

    async def set_switches(self, states: Mapping[str, bool]) -> Memory:
        return await self._visit(self._form().switch(states))

    async def add_entry(self, text: str) -> Memory:
        return await self._visit(self._form(text).add(text, interrupted=self._interrupted("save")))

    async def edit_entry(self, entry: Entry, text: str) -> Memory:
        return await self._visit(self._form(text).edit(entry, text))

    async def delete_entries(self, entries: Sequence[Entry]) -> Memory:
        return await self._visit(self._form().delete(entries))
