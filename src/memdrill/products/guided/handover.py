"""A product that is automated where it can be, with a person standing by for the rest."""

import contextlib
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from memdrill.errors import BotCheck, ReplyLost, StepUnavailable
from memdrill.privacy.vocabulary import Vocabulary
from memdrill.products.base import (
    DeletionProcedure,
    Entry,
    Feature,
    Identity,
    Memory,
    Picture,
    Product,
    Receipt,
    Reply,
    ToolCall,
)
from memdrill.products.capabilities import Abilities
from memdrill.products.guided.drill_chats import BY_HAND, chat_id
from memdrill.products.guided.product import GuidedProduct
from memdrill.products.owner_question import OwnerQuestion
from memdrill.products.run_view import RunView
from memdrill.record import events as ev
from memdrill.spec.terms import Assessment, Session

T = TypeVar("T")
ProductCall = Callable[[Product], Awaitable[T]]


class AssistedProduct(Product):
    def __init__(
        self, automated: Product, person: GuidedProduct, run: RunView, accounts: Sequence[Product]
    ) -> None:
        """`accounts` is the automation of each of the product's accounts. A bot check ends all."""
        super().__init__(automated.setup)
        self._automated = automated
        self._person = person
        self._run = run
        self._accounts = accounts
        turn = run.history.last(ev.Turn, automated.setup.who)
        # Who did the last step of any kind, of the chats, of the spare tabs and of the settings.
        self._acted: Product = automated
        self._chatted: Product = person if turn and turn.guided else automated
        self._opened_tabs: Product | None = None
        self._looked: Product = automated
        self._session: Session = "fresh"
        self._chat: str | None = None

    @property
    def vocabulary(self) -> Vocabulary:
        return self._person.vocabulary

    @vocabulary.setter
    def vocabulary(self, vocabulary: Vocabulary) -> None:
        self._automated.vocabulary = self._person.vocabulary = vocabulary

    @property
    def abilities(self) -> Abilities:  # type: ignore[override]
        if self._handed_over:
            return self._person.abilities
        return replace(self._automated.abilities, attended=True)

    @property
    def _handed_over(self) -> bool:
        return self._run.history.handed_over

    async def _automatically(self, call: ProductCall[T]) -> T:
        if not self._handed_over:
            self._acted = self._automated
            try:
                return await call(self._automated)
            except BotCheck:
                self._run.hand_over(self.setup.who, await self._automated.screenshot())
                for product in self._accounts:
                    await product.close()
        raise StepUnavailable("Automation ended at a bot check.")

    async def _personally(self, call: ProductCall[T]) -> T:
        self._acted = self._person
        return await call(self._person)

    async def _either(self, call: ProductCall[T], first: Product | None = None) -> T:
        """Try automation, unless the person is `first`, and then the person."""
        if first is not self._person:
            with contextlib.suppress(StepUnavailable):
                return await self._automatically(call)
        return await self._personally(call)

    async def open(self) -> None:
        await self._either(lambda product: product.open())
        # A product may learn these only as it opens.
        self.setup = self._person.setup = self._automated.setup
        for ability in ("answers", "keyed", "key_lifetime", "recovers"):
            setattr(self, ability, getattr(self._acted, ability))

    async def close(self) -> None:
        if not self._handed_over:
            await self._automated.close()

    async def discard_store(self) -> None:
        await self._automated.discard_store()

    def take_tool_calls(self) -> Sequence[ToolCall]:
        return self._automated.take_tool_calls()

    def lacks(self, feature: Feature) -> str | None:
        automated = not self._handed_over and self._automated.lacks(feature) is None
        return None if automated else self._person.lacks(feature)

    async def new_session(self) -> None:
        await self._either(lambda product: product.new_session(), self._chatted)

    async def change_machine(self) -> None:
        await self._personally(lambda product: product.change_machine())

    async def restart(self) -> None:
        await self._either(lambda product: product.restart())

    async def identify(self) -> Identity:
        identity = await self._either(lambda product: product.identify())
        if identity == Identity() and self._acted is self._automated:
            return await self._personally(lambda product: product.identify())
        return identity

    async def deletion_procedure(self) -> DeletionProcedure | None:
        with contextlib.suppress(StepUnavailable):
            if known := await self._automatically(lambda product: product.deletion_procedure()):
                return known
        return await self._personally(lambda product: product.deletion_procedure())

    async def screenshot(self, entries: Collection[Entry] = ()) -> Picture:
        added = await self._person.screenshot()
        if added or self._handed_over or self._acted is self._person:
            return added
        return await self._automated.screenshot(entries)

    async def ask_person(self, question: OwnerQuestion) -> bool:
        return await self._person.ask_person(question)

    def _for(self, product: Product, chat: str | None) -> str | None:
        """The chat's id, unless it is one that automation never gave."""
        return None if product is self._automated and chat and chat.startswith(BY_HAND) else chat

    async def compose(self, prompt: str, session: Session, chat: str | None) -> None:
        self._session, self._chat = session, chat

        def call(product: Product) -> Awaitable[None]:
            return product.compose(prompt, session, self._for(product, chat))

        if session == "tab":  # only whoever opened a tab can type in it
            theirs = self._opened_tabs is self._person or self._person_opened_tabs_earlier()
            await (self._personally if theirs else self._automatically)(call)
        elif session == "temporary" and self._automated.lacks("temporary_chat"):
            await self._personally(call)
        else:
            await self._either(call, self._chatted if session == "same" else None)
        self._chatted = self._acted

    def _person_opened_tabs_earlier(self) -> bool:
        opened, handed = self._run.repeat.last(ev.TabOpened), self._run.history.last(ev.HandedOver)
        return bool(opened and handed and handed.time <= opened.time)

    async def send(self, prompt: str) -> Reply:
        if self._chatted is self._person:
            return await self._personally(lambda product: product.send(prompt))
        try:
            reply = await self._automatically(lambda product: product.send(prompt))
        except StepUnavailable as error:
            if self._session == "tab" or isinstance(error, ReplyLost):
                raise
            self._chatted = self._person
            await self._person.compose(prompt, self._session, self._chat)
            return await self._personally(lambda product: product.send(prompt))
        if reply.chat or self._session in ("same", "temporary"):
            return replace(reply, chat=reply.chat or self._chat)
        # Automation cannot find a chat with no address again, so the person will delete it.
        return replace(reply, chat=chat_id(self._run.repeat.number, self._run.action))

    async def follow_up(self, prompt: str, chat: str | None) -> Reply:
        def call(product: Product) -> Awaitable[Reply]:
            return product.follow_up(prompt, self._for(product, chat))

        if self._chatted is self._person:
            return await self._personally(call)
        return await self._automatically(call)

    async def send_by_hand(self, prompts: Sequence[str], chat: str | None) -> bool:
        theirs = self._handed_over or self._chatted is self._person
        return theirs and await self._personally(lambda person: person.send_by_hand(prompts, chat))

    async def assess(self, subject: str | None) -> Assessment | None:
        return await self._person.assess(subject) if self._chatted is self._person else None

    async def open_tabs(self, repeats: Sequence[int]) -> None:
        self._opened_tabs = None
        await self._either(lambda product: product.open_tabs(repeats), self._chatted)
        self._opened_tabs = self._acted

    async def close_tab(self) -> None:
        if self._opened_tabs is self._automated and not self._handed_over:
            await self._automated.close_tab()

    async def memory(self) -> Memory:
        async def whole(product: Product) -> Memory:
            memory = await product.memory()
            if product is self._automated and self._lacking(memory):
                raise StepUnavailable(memory.missing)
            return memory

        memory = await self._either(whole)
        self._looked = self._acted
        return memory

    def _lacking(self, memory: Memory) -> bool:
        driver, settings = self.setup.driver, self.setup.driver.settings
        readable = settings and (settings.entries or settings.document)
        return memory.mentions_memory is not False and bool(
            memory.missing
            or driver.about.switches.keys() - memory.switches.keys()
            or ("saved_memory" in driver.layers and not readable and memory.entries is None)
        )

    async def _in_settings(self, call: ProductCall[T]) -> T:
        # Automation cannot be trusted to find a switch or an entry from a person's words for it.
        return await self._either(call, self._looked)

    async def set_switches(self, states: Mapping[str, bool]) -> Memory | None:
        return await self._in_settings(lambda product: product.set_switches(states))

    async def add_entry(self, text: str) -> Memory | None:
        return await self._in_settings(lambda product: product.add_entry(text))

    async def edit_entry(self, entry: Entry, text: str) -> Memory | None:
        return await self._in_settings(lambda product: product.edit_entry(entry, text))

    async def save(self, text: str, key: str) -> Receipt:
        return await self._in_settings(lambda product: product.save(text, key))

    async def correct(self, entries: Sequence[Entry], text: str, key: str) -> Receipt:
        return await self._in_settings(lambda product: product.correct(entries, text, key))

    async def delete_entries(self, entries: Sequence[Entry]) -> Memory | None:
        return await self._in_settings(lambda product: product.delete_entries(entries))

    async def search(self, question: str) -> Sequence[Entry]:
        return await self._automatically(lambda product: product.search(question))

    async def lose_response(self, text: str, key: str) -> ev.ResponseLost:
        return await self._automatically(lambda product: product.lose_response(text, key))

    async def chats(self) -> Sequence[str]:
        return await self._automatically(lambda product: product.chats())

    async def find_chat(self, prompt: str, known: Callable[[str], bool]) -> str | None:
        return await self._automatically(lambda product: product.find_chat(prompt, known))

    async def delete_chats(self, chats: Sequence[str]) -> Mapping[str, str]:
        left: dict[str, str] = {}
        theirs = [chat for chat in chats if chat.startswith(BY_HAND)]
        if addressed := [chat for chat in chats if chat not in theirs]:
            try:
                left |= await self._automatically(lambda product: product.delete_chats(addressed))
            except StepUnavailable:
                theirs = list(chats)
        if theirs or self._handed_over:
            try:
                left |= await self._personally(lambda product: product.delete_chats(theirs))
            except StepUnavailable as error:
                if len(theirs) == len(chats):
                    raise
                left |= dict.fromkeys(theirs, str(error).rstrip("."))
        return left
