"""Making a run folder, and adding one product's events and screenshots to it."""

import contextlib
import re
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from memdrill.errors import InputError, RecordError
from memdrill.privacy.redaction import Redactor
from memdrill.record.corrections import store_correction
from memdrill.record.events import EVENT, Amended, Event
from memdrill.record.files import PRIVATE_FILE, PRIVATE_FOLDER, append_line, replace_file, writing
from memdrill.record.frozen import Frozen
from memdrill.record.history import History, Repeat
from memdrill.record.picture import MASKED, MaskedPng, Picture, Withheld
from memdrill.record.reading import EVENTS_FILE, RUN_FILE, Record, read_record
from memdrill.spec.terms import Who


def create_record(frozen: Frozen, out: Path) -> Record:
    """Make the run's folder, which only its owner can read. It appears whole or not at all."""
    draft = out / f".{frozen.id}"
    try:
        draft.mkdir(PRIVATE_FOLDER, parents=True)
        (draft / "evidence").mkdir(PRIVATE_FOLDER)
        (draft / EVENTS_FILE).touch(PRIVATE_FILE)
        replace_file(draft / RUN_FILE, frozen.to_json(), PRIVATE_FILE)
        draft.rename(out / frozen.id)
    except (OSError, RecordError) as error:
        shutil.rmtree(draft, ignore_errors=True)
        cause = error.strerror if isinstance(error, OSError) else "it cannot be written"
        raise InputError(f"Cannot make a run in {out}: {cause}. Give another --out.") from None
    return read_record(out / frozen.id)


def slug(frozen: Frozen, name: str) -> str:
    """A product's name as a safe file name that no other product of the run has."""
    position = [product.name for product in frozen.products].index(name) + 1
    return f"{position}-{re.sub(r'[^a-z0-9]+', '-', name.lower()).strip('-')[:40]}"


@dataclass
class Journal:
    """Writes each event to the repeats that are under way, stamped with their action.

    The first write that fails raises RecordError. Later ones reach only the history in memory,
    so that the account can still be put back and the file has no gap.
    """

    record: Record
    history: History
    redactor: Redactor
    on_event: Callable[[Event], None]
    group: Sequence[Repeat] = ()  # the repeats that are in step
    repeats: Sequence[Repeat] = ()  # those of them that the current call is for
    action: int | None = None
    account: Who = "taught"  # the one that was used last, whose page shows why a drill stopped
    failed: bool = False

    def enter(self, group: Sequence[Repeat], action: int | None = None) -> None:
        self.group, self.repeats, self.action = group, group, action

    @contextlib.contextmanager
    def only(self, *repeats: Repeat) -> Iterator[None]:
        """Narrow what is written in this block to some of the repeats."""
        before, self.repeats = self.repeats, repeats
        try:
            yield
        finally:
            self.repeats = before

    def write(self, event: Event, screenshot: Picture = None) -> None:
        numbers = [repeat.number for repeat in self.repeats] or [0]
        self.write_each(dict.fromkeys(numbers, event), screenshot)

    def write_each(self, events: Mapping[int, Event], screenshot: Picture = None) -> None:
        """Write an event to each repeat, by its number. They share the screenshot."""
        self.write_at(self.action, events, screenshot)

    def write_at(
        self, action: int | None, events: Mapping[int, Event], screenshot: Picture = None
    ) -> None:
        if not events:
            return
        stamp = {"product": self.history.product.name, "action": action}
        name = self._screenshot_name(next(iter(events.values())), screenshot)
        if isinstance(screenshot, Withheld):
            stamp["withheld"] = screenshot.reason
        elif screenshot:
            stamp["screenshot"] = name
        stamped = (e.model_copy(update={**stamp, "repeat": n}) for n, e in events.items())
        lines = [e.model_dump_json(exclude_none=True, context=self.redactor) for e in stamped]
        # Reading a line back gives this process the very history that a resumed one would have.
        written = [EVENT.validate_json(line) for line in lines]
        try:
            self._store(written[0], lines, name, screenshot)
        finally:
            for event in written:
                self.history.add(event)
        for event in written:
            self.on_event(event)

    def _screenshot_name(self, event: Event, screenshot: Picture) -> str:
        product = slug(self.record.frozen, self.history.product.name)
        masked = isinstance(screenshot, MaskedPng) and not self.history.product.disposable
        kind = MASKED + event.kind if masked else event.kind
        return f"evidence/{product}/{len(self.history.events) + 1:05}-{kind}.png"

    def _store(self, event: Event, lines: list[str], name: str, screenshot: Picture) -> None:
        if self.failed:
            return
        try:
            if isinstance(screenshot, bytes) and screenshot:
                with writing(path := self.record.folder / name):
                    path.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
                    path.touch(PRIVATE_FILE)
                    path.write_bytes(screenshot)
            if isinstance(event, Amended):
                store_correction(self.record.folder, event, lines)
            else:
                append_line(self.record.folder / EVENTS_FILE, "\n".join(lines))
        except RecordError:
            self.failed = True
            raise
