"""One call of a schedule: go on with the plan's latest runs, start new ones, or do nothing."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from filelock import FileLock, Timeout

from memdrill.api.drills import Drills
from memdrill.api.rechecking import recheck_run
from memdrill.errors import AccountBusy, InputError, ProductError
from memdrill.record import events as ev
from memdrill.record.files import writing
from memdrill.record.reading import Record
from memdrill.runner.locks import lock_accounts
from memdrill.schedule import releases, unfinished
from memdrill.schedule.earlier_runs import latest_runs, readable, runs_of
from memdrill.schedule.ledger import Ledger, finished
from memdrill.schedule.rechecks import last_of_age
from memdrill.spec.durations import spell
from memdrill.spec.loading import LoadedPlan
from memdrill.system.state import account_file

_LONGEST_SLACK = 1800  # seconds


class Idle(Exception):
    """There is nothing to do now. The message says why."""


@dataclass
class Schedule:
    plans: Sequence[LoadedPlan]  # one for each drill
    out: Path
    drills: Drills
    tell: Callable[[str], None]  # prints a line even though the call is quiet
    every: float | None = None
    when_changed: bool = False
    recheck_after: Sequence[float] = ()  # seconds from the end of a run
    gave_up: bool = field(default=False, init=False)  # whether this call gave a run up

    def __post_init__(self) -> None:
        self.plans = [replace(loaded, reuses_facts=False) for loaded in self.plans]
        if any(loaded.protocol.boundary == "other_machine" for loaded in self.plans):
            raise self.plan.document.error(
                ("boundary",),
                "this run would wait to be carried to another machine, which a schedule cannot "
                "do. Choose another `boundary`, or use `memdrill run`.",
            )
        for index, product in enumerate(self.plan.products.values()):
            if product.guided != "no":
                raise self.plan.document.error(
                    ("products", index, "guided"),
                    f"{product.planned.name} may wait for a person, and a schedule has none. "
                    "Set `guided: no`, or use `memdrill run`.",
                )

    @property
    def plan(self) -> LoadedPlan:
        """The plan with its first protocol, and the products of every drill."""
        used = {name: each for loaded in self.plans for name, each in loaded.products.items()}
        products = {p.name: used[p.name] for p in self.plans[0].plan.products if p.name in used}
        return replace(self.plans[0], products=products)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Raises Idle while another call is at work, or another run is on the accounts."""
        key = f"{self.plan.document.path.resolve()} {sorted(self.plan.products)}"
        path = account_file(self.drills.options.state, key, ".schedule.lock")
        with writing(path):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with FileLock(path, timeout=0):
                yield
        except Timeout:
            raise Idle("Another call is at work on this plan.") from None
        except AccountBusy:
            raise Idle("Another run is using this plan's accounts.") from None

    def advance(self) -> list[Record]:
        """The runs that are now to be reported. Raises Idle if there are none."""
        latest = latest_runs(self._records(), len(self.plans))
        unreported = [record for record in latest if not Ledger.of(record).closed]
        for record in [record for record in unreported if not finished(record)]:
            retryable = unfinished.retryable(record, self.plan, self.every)
            if retryable and not any(map(unfinished.is_due, retryable)):
                raise Idle(f"The run {record.folder} is parked.")
            with self._accounts(record.folder):
                pass  # a run that is still going looks just like one that was killed
            if retryable:
                return unfinished.retry(record, unreported, self.drills)
            self.tell(unfinished.give_up(record, self.drills))
            self.gave_up = True
            unreported.remove(record)
        if unreported:
            return unreported  # ended by hand, or by a call that was killed before it could report
        if latest and all(map(finished, latest)):  # a run that was given up is made up for at once
            self._wait_for_a_reason(latest[0])
        self._refuse_after_loss(latest)
        records = self.drills.start(self.plans, self.out)
        for record in records:
            Ledger().write(record.folder)
        return records

    def recheck(self) -> list[Record]:
        """Make the rechecks that are due, unless a run still needs the accounts."""
        if not all(map(finished, latest_runs(self._records(), len(self.plans)))):
            return []
        made = []
        for age in sorted(self.recheck_after, reverse=True):
            for record, due in last_of_age(self._records(), len(self.plans), age):
                if all(product.guided == "no" for product in record.frozen.products):
                    made += recheck_run(record, self.drills.options, since=due)
        return made

    def baseline(self, record: Record) -> Record | None:
        """The last complete run before this one. Where a plan lists drills, of the same drill."""
        name = record.frozen.protocol.name
        alike = (
            other
            for other in self._records(but=record)
            if len(self.plans) == 1 or other.frozen.protocol.name == name
        )
        return next((other for other in alike if other.complete), None)

    def close(self, records: Sequence[Record]) -> None:
        """Note that the end of these runs has been reported."""
        if all(map(finished, records)):
            for record in records:
                Ledger(closed=True).write(record.folder)

    def _records(self, but: Record | None = None) -> Iterator[Record]:
        folders = runs_of(self.plan, self.out)
        return readable([f for f in folders if not (but and f == but.folder)], self.tell)

    def _accounts(self, run: Path | None = None) -> contextlib.AbstractContextManager[object]:
        products = self.plan.products.items()
        accounts = {key: name for name, product in products for key in product.keys.values()}
        return lock_accounts(accounts, self.drills.options.state, run)

    def _refuse_after_loss(self, latest: Sequence[Record]) -> None:
        for record in latest:
            for name, history in record.histories.items():
                if name in self.plan.products and (lost := [e for e in history.lost if e.after]):
                    raise ProductError(
                        f"{name}: {lost[0]} That was in {record.folder}, and another run could do "
                        f"it again, so none is started. Take {name} out of the plan, or fix the "
                        "cause and run the plan once with `memdrill run`."
                    )

    def _wait_for_a_reason(self, latest: Record) -> None:
        """Raises Idle unless a new run is called for."""
        if self.every is not None:
            # A run begins a little after its call, and must not miss the like call a period later.
            period = self.every - min(self.every / 20, _LONGEST_SLACK)
            left = period - (ev.now() - latest.frozen.created).total_seconds()
            if left <= 0:
                return
            if not self.when_changed:
                raise Idle(f"The next run is due in {spell(left)}.")
        if self.when_changed and not self._released():
            raise Idle("No version or model has changed.")

    def _released(self) -> bool:
        last = next((record for record in self._records() if record.complete), None)
        if last is None:
            return True
        with self._accounts():
            changed = releases.changed_since(last, self.plan, self.drills.options)
        if not (changed or releases.shows_release(last)) and self.every is None:
            raise InputError(
                "--when-changed: no product of this plan shows a version or a model, so no run "
                "would ever start. Give the driver a `version`, or use --every."
            )
        return changed
