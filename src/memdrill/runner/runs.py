"""Starting, resuming and cleaning up after a run. Its products go side by side."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from memdrill.errors import InputError, ProductError, RecordError, StepUnavailable
from memdrill.privacy.redaction import Redactor
from memdrill.privacy.vocabulary import Vocabulary
from memdrill.products.base import Identity, Product
from memdrill.products.browser import BrowserOptions
from memdrill.products.factory import Factory
from memdrill.products.guide_address import GuideAddress
from memdrill.record import events as ev
from memdrill.record.frozen import freeze
from memdrill.record.history import History, TurnedOn
from memdrill.record.journal import Journal, create_record
from memdrill.record.reading import Record, read_record
from memdrill.runner.account import DrillAccount
from memdrill.runner.account_notes import AccountNotes
from memdrill.runner.credentials import plan_path, reread_credentials
from memdrill.runner.drill import Drill, cause
from memdrill.runner.identity import redacted
from memdrill.runner.locks import lock_accounts
from memdrill.runner.observer import Observer
from memdrill.runner.setups import account_keys, make_setup, planned_setup
from memdrill.runner.view import JournalView
from memdrill.spec.loading import LoadedPlan
from memdrill.spec.plan import Credentials
from memdrill.system.blocking import run_blocking
from memdrill.system.state import state_folder

__all__ = ["Observer", "Options", "cleanup", "create", "identify", "resume", "start"]

_HEAD_START = 2  # seconds, at most, that a product waits for the one before it to get ready
_Work = Callable[[Drill], Awaitable[None]]


@dataclass(frozen=True)
class Options:
    browser: BrowserOptions = field(default_factory=BrowserOptions)
    state: Path = field(default_factory=state_folder)
    observer: Observer = field(default_factory=Observer)
    skip: frozenset[str] = frozenset()  # products that are left alone this time
    guide: GuideAddress | None = None  # None: a new address


def create(loaded: LoadedPlan, out: Path, options: Options, taken: Collection[str] = ()) -> Record:
    """Freeze a plan in a new folder, with no fact from `taken`. No product is opened."""
    with lock_accounts(_planned_accounts(loaded, ()), options.state) as notes:
        return _create(loaded, out, [*_used(notes), *taken])


def start(loaded: LoadedPlan, out: Path, options: Options, record: Record | None = None) -> Record:
    """Run a plan, in a new folder of `out` or in the one that `create` made for it."""
    with lock_accounts(_planned_accounts(loaded, options.skip), options.state) as notes:
        used = _used(notes)
        record = record or _create(loaded, out, used)
        options.observer.began(record, [*loaded.warnings(used), *_warnings(notes, record)])
        for line in loaded.left_out:
            options.observer.tell(line)
        for account in notes:
            account.forget_reported()
        credentials = {n: p.planned for n, p in loaded.products.items() if n not in options.skip}
        _Process(record, credentials, notes, options, loaded.document.path).do(Drill.run)
    return record


def resume(folder: Path, options: Options, plan: Path | None = None) -> Record:
    return _reopen(folder, options, plan, Drill.run, _is_due)


def cleanup(folder: Path, options: Options, plan: Path | None = None) -> Record:
    """Clean up after a run, and after any recheck of it that left something."""
    for recheck in read_record(folder).rechecks.values():
        _reopen(recheck.folder, options, plan, Drill.clean, lambda h: bool(h.outstanding))
    return _reopen(folder, options, plan, Drill.clean, lambda history: bool(history.repeats))


def identify(
    loaded: LoadedPlan, options: Options, expected: Mapping[str, Identity]
) -> dict[str, Identity | ProductError]:
    """Read each product's version and model, with no run. One not as expected is read twice."""
    frozen, found = freeze(loaded, loaded.facts(), Path()), {}
    record = Record(Path(), frozen, "", {p.name: History(frozen, p) for p in frozen.products})

    async def ask(name: str, factory: Factory) -> None:
        setup = planned_setup(loaded, name, "taught", options.state)
        unused = Journal(record, record.histories[name], setup.redactor, lambda _: None)
        product = factory.make(setup, JournalView(unused))
        product.vocabulary = Vocabulary.of(frozen.facts[0], frozen.protocol.prompts.values())
        found[name] = await _identity(product, expected.get(name))

    async def ask_all() -> None:
        factory = Factory(options.browser, options.state / "traces", options.observer.tell)
        try:
            await asyncio.gather(*(ask(name, factory) for name in loaded.products))
        finally:
            await factory.close()

    run_blocking(ask_all)
    return {name: found[name] for name in loaded.products}


async def _identity(product: Product, expected: Identity | None) -> Identity | ProductError:
    redactor = product.setup.redactor
    try:
        await product.open()
        seen = redacted(await product.identify(), redactor)
        # A page may show a placeholder for a moment.
        return seen if seen == expected else redacted(await product.identify(), redactor)
    except StepUnavailable:
        return Identity()
    except InputError:
        raise
    except Exception as error:  # a fault in one product's code must not hide the others' answers
        return ProductError(redactor.clean(cause(error)))
    finally:
        await product.close()
        await product.discard_store()


def _planned_accounts(loaded: LoadedPlan, but: Collection[str]) -> dict[str, str]:
    names = (name for name in loaded.products if name not in but)
    return {key: name for name in names for key in loaded.account_keys(name).values()}


def _used(notes: Sequence[AccountNotes]) -> list[str]:
    return [term for account in notes for term in account.used]


def _warnings(notes: Sequence[AccountNotes], record: Record) -> list[str]:
    found = (warning for account in notes for warning in account.warnings(record.frozen.id))
    return list(dict.fromkeys(found))


def _create(loaded: LoadedPlan, out: Path, used: Collection[str]) -> Record:
    return create_record(freeze(loaded, loaded.facts(used), out), out)


def _is_due(history: History) -> bool:
    return not history.finished and (history.parked_until or ev.now()) <= ev.now()


def _reopen(
    folder: Path,
    options: Options,
    plan: Path | None,
    work: _Work,
    needs_work: Callable[[History], bool],
) -> Record:
    record = read_record(folder)
    names = [n for n, h in record.histories.items() if needs_work(h) and n not in options.skip]
    if not names:
        return record
    credentials = {name: reread_credentials(record, name, plan) for name in names}
    keys = {name: account_keys(record.frozen.product(name), credentials[name]) for name in names}
    accounts = {key: name for name in names for key in keys[name].values()}
    with lock_accounts(accounts, options.state, folder) as notes:
        record = read_record(folder)  # another process may have added to it until now
        credentials = {n: c for n, c in credentials.items() if needs_work(record.histories[n])}
        options.observer.began(record, _warnings(notes, record))
        _Process(record, credentials, notes, options, plan_path(record, plan)).do(work)
    return record


@dataclass
class _Process:
    """The work that one process does on a run."""

    record: Record
    credentials: Mapping[str, Credentials]
    notes: Sequence[AccountNotes]
    options: Options
    plan: Path
    _announced: set[tuple[str, TurnedOn]] = field(default_factory=set)

    def do(self, work: _Work) -> None:
        try:
            run_blocking(lambda: self._side_by_side(work))
        finally:
            for name in self.credentials:
                self._note_run(name)

    async def _side_by_side(self, work: _Work) -> None:
        frozen, observer = self.record.frozen, self.options.observer
        traces = state_folder() / "traces" / frozen.id
        factory = Factory(
            self.options.browser,
            traces,
            observer.tell,
            lambda: observer.write_report(self.record),
            self.options.guide,
        )
        redactor = Redactor.of(self.credentials.values())
        terms = (term for fact in frozen.facts for term in fact.terms)
        redactor.spare(terms, frozen.protocol.templates)
        drills = [self._drill(name, factory, redactor) for name in self.credentials]
        try:
            turns = (self._in_turn(work, drill, drills[:n]) for n, drill in enumerate(drills))
            outcomes = await asyncio.gather(*turns, return_exceptions=True)
        finally:
            await factory.close()
        for outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome

    async def _in_turn(self, work: _Work, drill: Drill, ahead: Sequence[Drill]) -> None:
        """Products that start apart can work during each other's waits."""
        if ahead:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(ahead[-1].under_way.wait(), _HEAD_START * len(ahead))
        try:
            await work(drill)
        finally:
            drill.under_way.set()

    def _drill(self, name: str, factory: Factory, redactor: Redactor) -> Drill:
        history = self.record.histories[name]
        journal = Journal(self.record, history, redactor, self._wrote)
        view, accounts = JournalView(journal), {}
        for who in history.product.accounts:
            setup = make_setup(
                history.product,
                who,
                self.credentials[name],
                run=self.record.frozen.id,
                plan=self.plan,
                state=self.options.state,
                redactor=redactor,
                first_use=not history.last(ev.Baseline, who),
            )
            accounts[who] = DrillAccount(factory.make(setup, view), journal, self.options.observer)
        if other := accounts.get("other_space"):  # it may show the same entries
            other.asked, other.released = accounts["taught"].asked, accounts["taught"].released
        return Drill(journal, accounts, self.options.observer)

    def _wrote(self, event: ev.Event) -> None:
        history = self.record.histories[event.product]
        # A server that memdrill starts has a new store in each run.
        begins = isinstance(event, ev.Baseline) and event is history.events[-1]
        if begins and not self.credentials[event.product].server:
            group = history.group_of(history.repeats[event.repeat - 1])
            for account in self._notes_on(event.product) if event.account == "taught" else ():
                account.note_taught(term for repeat in group for term in repeat.fact.terms)
        if _changes_what_is_left(event, history):
            self._note_run(event.product)
        with contextlib.suppress(BrokenPipeError):  # nobody is reading, and the run goes on
            if isinstance(event, ev.Attempt) and event.action == 0:
                self._announce_switches(history)
            self.options.observer.wrote(event)

    def _announce_switches(self, history: History) -> None:
        name = history.product.name
        for switch in history.turned_on:
            if (name, switch) not in self._announced:
                self._announced.add((name, switch))
                self.options.observer.warn(f"{name}: {switch}")

    def _notes_on(self, product: str) -> list[AccountNotes]:
        return [account for account in self.notes if account.product == product]

    def _note_run(self, product: str) -> None:
        for account in self._notes_on(product):
            with contextlib.suppress(RecordError):  # the record itself still says it
                account.note_run(self.record, self.record.histories[product])


def _changes_what_is_left(event: ev.Event, history: History) -> bool:
    """Whether the account's notes must be brought up to date now, in case of a kill."""
    if isinstance(event, ev.Attempt) and event.what != "switch":
        repeat = history.repeats[event.repeat - 1]
        if history.frozen.protocol.all_together and repeat.number != repeat.group:
            return False  # the first fact's note warns of the run, and a rewrite for each is slow
        attempts = repeat.all(ev.Attempt)
        return event is next(attempt for attempt in attempts if attempt.what != "switch")
    shared = isinstance(event, ev.Attempt | ev.Switched | ev.CleanedUp | ev.Lost | ev.Parked)
    return shared and event is history.events[-1]
