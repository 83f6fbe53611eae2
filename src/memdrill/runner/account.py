"""One account in a drill: calling its product, and writing what comes of that."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from memdrill.errors import Interruption
from memdrill.privacy.vocabulary import Vocabulary
from memdrill.products.base import Entry, Feature, Picture, Product
from memdrill.products.owner_question import OwnerQuestion
from memdrill.record import events as ev
from memdrill.record.frozen import fingerprint
from memdrill.record.history import E, History, Repeat
from memdrill.record.journal import Journal
from memdrill.runner.observer import Observer
from memdrill.runner.own_entries import OwnEntries
from memdrill.spec.effects import Effect
from memdrill.spec.terms import Who, same_account
from memdrill.text.term_index import TermIndex

T = TypeVar("T")
RETRIES = 3


class DrillAccount:
    def __init__(
        self, product: Product, journal: Journal, observer: Observer | None = None
    ) -> None:
        self.product = product
        self.journal = journal
        self.observer = observer or Observer()
        self.history = journal.history
        self.frozen = journal.record.frozen
        self.who = product.setup.who
        self.opened = False
        self.interrupted = False  # it must be opened again before the next call
        self.replied_to: int | None = None  # the repeat whose chat had the last reply
        name = f"{self.frozen.id}-{self.fingerprint(f'{product.setup.name} {self.who}')}.json"
        self.own_entries = OwnEntries(product.setup.state / "own-entries" / name)
        # Fingerprints of the doubtful entries that a person has said may go.
        self.released = set(self.history.released)
        self.asked: set[OwnerQuestion] = set()  # in this process; a later command asks again
        self._vocabularies: dict[tuple[int, int], Vocabulary] = {}

    @property
    def repeats(self) -> Sequence[Repeat]:
        """The repeats that the current call is for."""
        return self.journal.repeats

    @property
    def repeat(self) -> Repeat:
        return self.journal.repeats[0]

    @property
    def has_entries_to_lose(self) -> bool:
        """Whether the account is not disposable, and its owner had entries before this repeat."""
        baseline = self.repeat.baselines.get(self.who)
        return not self.product.setup.disposable and bool(baseline and baseline.entries)

    @property
    def effect(self) -> Effect:
        """What the current action does."""
        return self.frozen.protocol.effects[self.journal.action or 0]

    def vocabulary(self, repeat: Repeat) -> Vocabulary:
        """The words of a repeat, and of those that go with it."""
        if (key := (repeat.group, len(self.history.repeats))) not in self._vocabularies:
            kept = {k: v for k, v in self._vocabularies.items() if k[1] == key[1]}
            self._vocabularies = {**kept, key: vocabulary_of(self.history, repeat)}
        return self._vocabularies[key].for_repeat(repeat.number, repeat.fact)

    @cached_property
    def _numbers(self) -> tuple[TermIndex, dict[str, int]]:
        numbers = {t: n for n, fact in enumerate(self.frozen.facts, 1) for t in fact.terms}
        return TermIndex(numbers), numbers

    def named_in(self, text: str) -> list[int]:
        """The numbers of the repeats so far with a subject or value in the text."""
        index, numbers = self._numbers
        named = {numbers[term] for term in index.held_by(text)}
        return sorted(number for number in named if number <= len(self.history.repeats))

    def fingerprint(self, text: str) -> str:
        return fingerprint(self.frozen.id, text)

    def filled(self, prompt: str) -> str:
        return self.repeat.fact.fill(self.frozen.protocol.prompts[prompt])

    def written(self, kind: type[E]) -> list[E]:
        """The events of this kind that the current action has written, before a stop too."""
        return self.repeat.at(self.journal.action, kind, self.who)

    def write(self, event: ev.Event, screenshot: Picture = None) -> None:
        self.journal.write(event.model_copy(update={"account": self.who}), screenshot)

    def write_each(self, events: Mapping[int, ev.Event], screenshot: Picture = None) -> None:
        own = {n: event.model_copy(update={"account": self.who}) for n, event in events.items()}
        self.journal.write_each(own, screenshot)

    def void(self, reason: str) -> None:
        if not self.history.voided:
            self.write(ev.Voided(reason=reason))

    def lost_after(self, cause: ev.LossCause) -> bool:
        """Whether an entry of the owner's has gone from this account after such a change."""
        return any(self.shares(lost) and lost.after == cause for lost in self.history.lost)

    def shares(self, event: ev.Event) -> bool:
        """Whether the event was on this account, in any of its projects or characters."""
        return same_account(event.account, self.who)

    async def ask(self, question: OwnerQuestion) -> bool | None:
        """Ask the person once, in the guide or at the terminal. None: nobody answered."""
        if question in self.asked:
            return None
        self.asked.add(question)
        answer = await self.product.ask_person(question)
        return await self.observer.ask_person(question) if answer is None else answer

    async def call(self, step: Callable[[], Awaitable[T]]) -> T:
        """Call the product once, and write the tool calls that this took."""
        self.journal.account = self.who
        if self.repeats:
            self.product.vocabulary = self.vocabulary(self.repeat)
        try:
            return await step()
        except Interruption:
            self.interrupted = True
            raise
        finally:
            self._write_tool_calls()

    def _write_tool_calls(self) -> None:
        for call in self.product.take_tool_calls():
            numbers = self.named_in(call.arguments)
            named = [r for n in numbers if (r := self.history.repeats[n - 1]) in self.repeats]
            with self.journal.only(*(named or self.repeats)):
                self.write(ev.Called(**vars(call)))

    async def ready(self) -> None:
        if self.interrupted or not self.opened:
            await self.call(self.product.open)
            self.opened, self.interrupted = True, False

    async def with_retries(self, step: Callable[[], Awaitable[T]]) -> T:
        """Do a step that is safe to do twice, trying again with back-off if it is interrupted."""
        tries = 0
        while True:
            try:
                await self.ready()
                return await self.call(step)
            except Interruption as error:
                await self.back_off(error, tries)
                tries += 1

    async def back_off(self, error: Interruption, tries: int) -> None:
        """Pause before another try, or raise the error if there have been enough."""
        # A product that has never been reached is more likely misaddressed than down.
        if tries == RETRIES or not (self.opened or self.history.last(ev.Listing, self.who)):
            raise error
        self.write(ev.Retried(reason=str(error)), await self.screenshot())
        await asyncio.sleep(self.product.setup.driver.timeouts.back_off * 2**tries)

    async def connect(self) -> None:
        """Have the product open, as it must be before a call that is never retried."""
        await self.with_retries(self.ready)

    async def lacks(self, feature: Feature) -> str | None:
        await self.connect()
        return self.product.lacks(feature)

    async def screenshot(self, entries: Collection[Entry] = ()) -> Picture:
        return await self.product.screenshot(entries)

    async def added_picture(self) -> Picture:
        """What a person added to a step that takes no screenshot when it is automated."""
        return await self.screenshot() if self.product.abilities.attended else None


Accounts = Mapping[Who, DrillAccount]


def vocabulary_of(history: History, repeat: Repeat) -> Vocabulary:
    protocol = history.frozen.protocol
    templates = protocol.templates
    first, *others = (each.fact for each in history.group_of(repeat))
    vocabulary = Vocabulary.of(first, templates, others).for_repeat(repeat.number, repeat.fact)
    # Small talk makes a chat the drill's. Its many words must not make an entry so.
    return replace(vocabulary, prompts=(*vocabulary.prompts, *history.frozen.small_talk))
