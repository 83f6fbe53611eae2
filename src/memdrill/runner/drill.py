"""Taking one product through its repeats, from wherever its record left off."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Sequence
from itertools import groupby

from memdrill.errors import (
    BotCheck,
    InputError,
    Interruption,
    MemdrillError,
    ProductError,
    RecordError,
    ReplyLost,
    StepUnavailable,
)
from memdrill.products.capabilities import Abilities
from memdrill.record import events as ev
from memdrill.record.history import Repeat
from memdrill.record.journal import Journal
from memdrill.runner import steps, switches
from memdrill.runner.account import Accounts
from memdrill.runner.cleanup import clean_up
from memdrill.runner.inspection import inspect, read
from memdrill.runner.messages import Messenger
from memdrill.runner.observer import Observer
from memdrill.runner.skipping import reason_to_skip
from memdrill.runner.steps.wait import Park
from memdrill.runner.together import next_up

_RESTORED = "The settings were restored, or the fact removed, when the run stopped."


class Drill:
    def __init__(self, journal: Journal, accounts: Accounts, observer: Observer) -> None:
        self.journal = journal
        self.history = journal.history
        self.frozen = journal.record.frozen
        self.accounts = accounts
        self.observer = observer
        self.messenger = Messenger(observer.follow_up)
        self.under_way = asyncio.Event()

    async def run(self) -> None:
        await self._guarded(self._run)

    async def clean(self) -> None:
        await self._guarded(self._clean)

    @property
    def _group(self) -> list[Repeat]:
        """The latest repeats to go together."""
        return self.history.group_of(self.history.repeats[-1]) if self.history.repeats else []

    @property
    def _live(self) -> list[Repeat]:
        """Those of them that have actions still to do."""
        if self.history.voided:
            return []
        return [repeat for repeat in self._group if not (repeat.complete or repeat.set_aside)]

    @property
    def _abilities(self) -> Abilities:
        return self.accounts["taught"].product.abilities

    async def _run(self) -> None:
        if self.history.repeats:
            await self._take_up()
            await self._finish_group()
        while not self.history.voided and await self._start_group():
            await self._finish_group()
        self.journal.enter(())
        self.journal.write(ev.Finished())

    async def _take_up(self) -> None:
        """Set aside what a stop has spoilt, and see that the switches are as they were left."""
        parked = self.history.parked_until
        for repeat in self._live:
            if self._spoilt_by_stop(repeat) and not self._abilities.knows_what_it_did:
                self._set_aside([repeat], "The run stopped in the middle of a step.")
            elif repeat.disturbed:
                self._set_aside([repeat], _RESTORED)
        if not parked:
            await self._notice_restored_switches()
        begun = [repeat for repeat in self._live if repeat.next_action]
        index = min((repeat.next_action for repeat in begun), default=0)
        mid_step = any(repeat.at(repeat.next_action, ev.Attempt) for repeat in begun)
        # A person is asked again only after a wait that was long enough to park.
        look = self._abilities.repeats_freely or (parked and parked <= ev.now())
        if begun and not mid_step and look:
            self.journal.enter(begun, index)
            await inspect(self.accounts["taught"])

    def _spoilt_by_stop(self, repeat: Repeat) -> bool:
        """Where all go together no later group can stand in, so a question is asked again."""
        protocol = self.frozen.protocol
        if not repeat.in_doubt:
            return False
        return not (protocol.all_together and protocol.effects[repeat.next_action].asks)

    async def _notice_restored_switches(self) -> None:
        """After a stop, the owner may have set a switch back, or the drill with its disk full."""
        for account in self.accounts.values():
            if switches.owed(account) and self._abilities.repeats_freely:
                self.journal.enter(self._live or self._group)
                if switches.note_restored(account, (await read(account)).switches):
                    spoilt = [r for r in self._live if r.next_action and not r.observed]
                    self._set_aside(spoilt, _RESTORED)

    def _set_aside(self, repeats: Sequence[Repeat], reason: str) -> None:
        self.journal.write_at(None, {r.number: ev.SetAside(reason=reason) for r in repeats})

    async def _start_group(self) -> bool:
        if self.frozen.recheck_of:  # its repeats were all started when it was frozen
            return False
        self.journal.enter(())
        kept = [repeat for repeat in self.history.repeats if not repeat.set_aside]
        wanted = min(self.frozen.repeats - len(kept), self.frozen.together)
        spent = len(self.history.repeats) == len(self.frozen.facts)
        # What cannot be removed, or may cost the owner more, is not brought to the account.
        loss = next((lost for lost in self.history.lost if lost.after), None)
        if wanted <= 0:
            if kept[-1].extra or spent or loss:
                return False
            if extra := await asyncio.to_thread(self.observer.wants_extra, self.history):
                self._start(1, extra=True)
            return extra
        if kept and self.frozen.protocol.all_together:
            return False  # a few facts alone in a store would be another test
        if loss:
            raise ProductError(f"{loss} No further repeat is begun.")
        if spent:
            raise ProductError("So many repeats were set aside that no fact is left. Start anew.")
        self._start(wanted)
        return True

    def _start(self, count: int, *, extra: bool = False, joins: int | None = None) -> None:
        first = len(self.history.repeats) + 1
        numbers = range(first, min(first + count, len(self.frozen.facts) + 1))
        started = {
            number: ev.Started(extra=extra, joins=joins or (first if number > first else None))
            for number in numbers
        }
        self.journal.write_at(None, started)

    def _fill_group(self) -> None:
        """Replace a fact that was set aside at the start, so that the group keeps its size."""
        live = [] if self.frozen.recheck_of else self._live
        protocol = self.frozen.protocol
        waits = protocol.where(lambda effect: effect.waits) if protocol.all_together else []
        last = waits[0] - 1 if waits else 1  # where all go together, until the first wait
        if live and all(repeat.next_action <= last and not repeat.extra for repeat in live):
            kept = sum(not repeat.set_aside for repeat in self.history.repeats)
            room = min(self.frozen.repeats - kept, self.frozen.together - len(live))
            if room > 0 and (waits or not any(repeat.at(1, ev.Attempt) for repeat in self._group)):
                self._start(room, joins=live[0].group)

    async def _finish_group(self) -> None:
        while self._live:
            self._fill_group()
            await self._between_steps()
            await self._step()
            self.under_way.set()
        if unswept := [r for r in self._group if not r.complete and not r.swept]:
            self.journal.enter(unswept)
            await self._restore()
            await clean_up(self.accounts)
        await self._between_steps()

    async def _between_steps(self) -> None:
        await self.observer.between_steps(self.journal, self.accounts["taught"].product.setup)

    async def _step(self) -> None:
        """Do the next action: once for all the repeats that share it, or for each in turn."""
        live, product = self._live, self.history.product
        in_chat = self.history.driver.teach == "chat"
        effects = self.frozen.protocol.effects
        asks = effects[min(repeat.next_action for repeat in live)].asks
        for due in next_up(effects, live, product.per_message if in_chat or asks else 1):
            if not self.history.voided:
                await self._perform(due, live)

    async def _perform(self, due: Sequence[Repeat], live: Sequence[Repeat]) -> None:
        protocol, gap = self.frozen.protocol, bool(self.history.product.gap)
        action = protocol.actions[index := due[0].next_action]
        self.journal.enter(live, index)
        ended = [repeat for repeat in due if repeat.at(index, ev.Skipped)]
        begun = (repeat for repeat in due if repeat not in ended)
        skips = {r.number: s for r in begun if (s := reason_to_skip(protocol, r, gap=gap))}
        self.journal.write_each(skips)
        if doing := [repeat for repeat in due if not (repeat in ended or repeat.number in skips)]:
            self.journal.enter(doing if action.effect.shared else live, index)
            with self.journal.only(*doing):
                try:
                    await steps.perform(action, self.accounts, self.messenger)
                except StepUnavailable as error:
                    await self._skip(error)
        self.journal.write_each({repeat.number: ev.Done() for repeat in due})

    async def _skip(self, error: StepUnavailable) -> None:
        account = self.accounts[self.journal.account]
        if isinstance(error, ReplyLost):
            skipped = ev.Skipped(reason=str(error), sent=True, chat=error.chat)
            account.write(skipped, await account.screenshot())
        else:
            self.journal.write(ev.Skipped(reason=str(error)), await account.added_picture())

    async def _clean(self) -> None:
        if not self.history.parked_until:
            await self._notice_restored_switches()
        for _, group in groupby(self.history.repeats, lambda repeat: repeat.group):
            self.journal.enter(list(group))
            await clean_up(self.accounts)
        await self._between_steps()

    async def _restore(self) -> None:
        for account in self.accounts.values():
            await switches.restore(account)

    async def _guarded(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await self._stopping_on_error(work)
        except asyncio.CancelledError:
            with contextlib.suppress(RecordError):
                self.journal.write(ev.Stopped(reason="The run was interrupted."))
            for account in self.accounts.values():
                account.interrupted = True  # the signal may have ended its browser or server too
            await self._tidy()
            raise
        except RecordError:
            await self._tidy()
            raise
        finally:
            await self._close()

    async def _stopping_on_error(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Park as park:
            self.journal.write(ev.Parked(until=park.until))
        except (InputError, RecordError):
            raise
        except Exception as error:  # a fault in one product's code must not end the others' runs
            account = self.accounts[self.journal.account]
            account.write(ev.Stopped(reason=cause(error)), await account.screenshot())
            if not isinstance(error, BotCheck):
                # After trouble that may pass, a repeat that is not in doubt is kept for `resume`.
                passing = isinstance(error, Interruption)
                # Its chat may be the one conversation, which the others still need.
                spoilt = (
                    [] if self.history.product.gap else filter(self._spoilt_by_stop, self._group)
                )
                await self._tidy(list(spoilt) if passing else self._group)

    async def _tidy(self, sweep: Sequence[Repeat] = ()) -> None:
        """Put the switches back and clean up after these repeats, as far as the product allows."""
        if not self.history.repeats or not self._abilities.acts_unattended:
            return
        self.journal.enter(self._live or self._group)
        try:
            await self._restore()
            if unswept := [repeat for repeat in sweep if not repeat.swept]:
                self.journal.enter(unswept)
                await clean_up(self.accounts)
        except RecordError:
            await self._tidy()  # the journal now goes on in memory alone
            raise
        except Exception as error:
            reason = f"The clean-up could not be finished. {cause(error)}"
            self.journal.write(ev.Retried(reason=reason))

    async def _close(self) -> None:
        tidy = not self.journal.failed and all(repeat.swept for repeat in self.history.repeats)
        for account in self.accounts.values():
            await account.product.close()
            if tidy:
                await account.product.discard_store()


def cause(error: Exception) -> str:
    """An error as a sentence for the record."""
    known = isinstance(error, MemdrillError)
    return str(error) if known else f"Unexpected {type(error).__name__}: {error}"
