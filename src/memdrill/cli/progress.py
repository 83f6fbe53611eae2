"""Live progress: one line for each product on a terminal, and a log anywhere else."""

import asyncio
from collections.abc import Hashable, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.table import Table

from memdrill.api.drills import PlanObserver
from memdrill.cli import asking
from memdrill.products.owner_question import OwnerQuestion
from memdrill.record import events as ev
from memdrill.record.masked_events import EventMask
from memdrill.record.reading import Record
from memdrill.report.terminal import plain
from memdrill.spec.durations import spell

_QUIET = timedelta(seconds=30)


class Progress(PlanObserver):
    def __init__(self, console: Console) -> None:
        super().__init__()
        self.console = console
        self._lines: dict[str, tuple[str, datetime | None]] = {}
        self._logged: dict[str, datetime] = {}  # when each product's last line was printed
        self._said: set[Hashable] = set()
        self._away = False  # the person has left a question unanswered
        self._one_question = asyncio.Lock()
        self._live = self._new_display()

    def _new_display(self) -> Live:
        return Live(console=self.console, get_renderable=self._table, refresh_per_second=2)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def began(self, record: Record, warnings: Sequence[str]) -> None:
        super().began(record, warnings)
        self._lines, self._logged, self._said = {}, {}, set()
        self._one_question = asyncio.Lock()  # each run has an event loop of its own
        self.console.print(plain(f"Run folder: {record.folder}"), soft_wrap=True)
        if self.console.is_terminal:
            self._live.start()

    def tell(self, message: str) -> None:
        self.console.print(plain(message, "bold"), soft_wrap=True)

    def warn(self, warning: str) -> None:
        self.console.print(plain(f"Warning: {warning}", "yellow"), soft_wrap=True)

    def give_back(self, product: str, texts: Sequence[str], copy: Path) -> None:
        if asking.person_at_terminal():
            for text in texts:
                asking.show_entry(self.console, text)
        super().give_back(product, texts, copy)

    async def ask_person(self, question: OwnerQuestion) -> bool | None:
        async with self._one_question:
            if self._away or not asking.person_at_terminal():
                return None
            showing = self._live.is_started
            self._live.stop()
            answer = await asking.ask(self.console, question)
            self._away = answer is None
            if showing:
                self._live = self._new_display()  # the old one would draw over the question
                self._live.start()
            return answer

    def wrote(self, event: ev.Event) -> None:
        super().wrote(event)
        if isinstance(event, ev.Explained | ev.Skipped):
            event = self._printable(event)
        if isinstance(event, ev.Skipped) and not event.sent:
            self._name_skipped(event)
        elif line := self._describe(event):
            self._show(event, line)

    def _printable(self, event: ev.Event) -> ev.Event:
        """A reason may quote the page, and others may read a log."""
        assert self.record
        history = self.record.histories[event.product]
        if history.product.disposable or asking.person_at_terminal():
            return event
        return EventMask(history, self.record.folder).event(event)

    def _show(self, event: ev.Event, line: str) -> None:
        until = event.until if isinstance(event, ev.Waiting) else None
        if self._lines.get(event.product) == (line, until):  # as for each repeat of a group
            return
        self._lines = {**self._lines, event.product: (line, until)}
        if isinstance(event, ev.Explained) or self._worth_logging(event, until):
            self._logged[event.product] = event.time
            self._print(event, _timed(line, until))

    def _worth_logging(self, event: ev.Event, until: datetime | None) -> bool:
        """A log gets each product's start and end, its long waits, and now and then its step."""
        last = self._logged.get(event.product)
        due = last is None or event.action is None or event.time - last >= _QUIET
        long_wait = until is not None and until - event.time >= _QUIET
        return not self.console.is_terminal and (due or long_wait)

    def _name_skipped(self, event: ev.Skipped) -> None:
        """Name a step once for each cause, and not again for what only served it or in a repeat."""
        assert self.record
        protocol = self.record.frozen.protocol
        number = protocol.step_number(event.action or 0)
        step, cause = (event.product, number), (event.product, number, event.reason)
        if (cause if event.serves is None else step) not in self._said:
            self._said |= {step, cause}
            title = protocol.steps[number - 1].title
            self._print(event, f"skipped in step {number} ({title}). {event.reason}")

    def _print(self, event: ev.Event, line: str) -> None:
        text = " ".join(f"{event.product}: {line}".splitlines())
        self.console.print(plain(text), soft_wrap=True)

    def _describe(self, event: ev.Event) -> str | None:
        match event:
            case ev.Skipped():
                return f"a reply was lost. {event.reason}"
            case ev.Explained():
                return f"{event.kind.replace('_', ' ')}. {event.reason}"
            case ev.Finished() | ev.Parked():
                return event.kind
            case ev.CleanedUp(action=None):
                return f"repeat {event.repeat} cleaned up"
            case ev.Started():
                return self._step(event, 0)
            case ev.Done() | ev.Waited():
                return None
        return None if event.action is None else self._step(event, event.action)

    def _step(self, event: ev.Event, action: int) -> str:
        assert self.record
        frozen, history = self.record.frozen, self.record.histories[event.product]
        repeat = history.repeats[event.repeat - 1]
        first = sum(not each.set_aside for each in history.repeats[: repeat.group - 1]) + 1
        last = min(first + frozen.together - 1, frozen.repeats)
        which = f"repeats {first} to {last}" if last > first else f"repeat {first}"
        which = "extra repeat" if repeat.extra else f"{which} of {frozen.repeats}"
        number, steps = frozen.protocol.step_number(action), frozen.protocol.steps
        return f"{which}, step {number} of {len(steps)}: {steps[number - 1].title}"

    def _table(self) -> Table:
        table = Table.grid(padding=(0, 2))
        for product, (line, until) in self._lines.items():
            table.add_row(plain(product, "bold"), plain(_timed(line, until)))
        return table


def _timed(line: str, until: datetime | None) -> str:
    if until is None:
        return line
    return f"{line} (waiting, {spell(max((until - ev.now()).total_seconds(), 0))} left)"
