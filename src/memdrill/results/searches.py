"""The results of searches of exports, with the time at which the drill deleted each fact."""

from dataclasses import dataclass
from datetime import datetime

from memdrill.record import events as ev
from memdrill.record.history import Repeat
from memdrill.record.reading import Record
from memdrill.record.searches import StoredHit, StoredSearch, stored_searches
from memdrill.spec.facts import Fact
from memdrill.spec.terms import Stage
from memdrill.text.words import holds


@dataclass(frozen=True)
class SearchedValue:
    """One value of one product's repeat."""

    product: str
    repeat: int
    subject: str
    value: str
    times: int  # 0: not found
    near: int | None  # how many of those times its subject stood near
    files: int
    paths: tuple[str, ...]  # of the first few files, with "…" for any word of the owner's
    entries_deleted: datetime | None  # the last time that the drill removed any; None: never
    chats_deleted: datetime | None
    left: bool  # the drill may have left something of this repeat on the account

    @property
    def found(self) -> bool:
        return self.times > 0


@dataclass(frozen=True)
class ExportSearch:
    time: datetime
    export: str  # its name, masked like a path
    product: str | None  # None: the user did not say whose export it is
    files_read: int
    files_skipped: int  # pictures, sound, video and PDF, and files that could not be read
    has_chats: bool
    values: tuple[SearchedValue, ...]

    @property
    def found(self) -> list[SearchedValue]:
        return [value for value in self.values if value.found]

    @property
    def shows_nothing(self) -> bool:
        """Whether "not found" lacks its control: the export may be the wrong file."""
        return not (self.has_chats or self.found)


def read_searches(record: Record) -> list[ExportSearch]:
    """The run's searches, oldest first."""
    return [interpret(record, stored) for stored in stored_searches(record.folder)]


def interpret(record: Record, stored: StoredSearch) -> ExportSearch:
    values = [
        _searched(name, repeat, value, stored.values[value])
        for name, history in record.histories.items()
        if stored.product in (None, name)
        for repeat in history.repeats
        for value in told_values(repeat)
        if value in stored.values
    ]
    return ExportSearch(
        stored.time,
        stored.export,
        stored.product,
        stored.files_read,
        stored.files_skipped,
        stored.has_chats,
        tuple(values),
    )


def subjects_of(fact: Fact) -> dict[str, str]:
    """Each of the fact's values, with its subject."""
    other = {fact.other: fact.other_subject} if fact.other and fact.other_subject else {}
    return dict.fromkeys(fact.values, fact.subject) | other


def told_values(repeat: Repeat) -> dict[str, str]:
    """Each value that the product may have been given in this repeat, with its subject."""
    attempts = repeat.all(ev.Attempt)
    texts = [a.prompt for a in attempts if a.prompt] + [s.text for s in repeat.all(ev.Saved)]
    unknown_write = sum(a.what == "save" for a in attempts) > len(repeat.all(ev.Saved))
    return {
        value: subject
        for value, subject in subjects_of(repeat.fact).items()
        if unknown_write or any(holds(text, value) for text in texts)
    }


def _searched(product: str, repeat: Repeat, value: str, hit: StoredHit) -> SearchedValue:
    deleted: dict[Stage, datetime] = {
        event.stage: event.time for event in repeat.all(ev.Deleted, "taught") if event.removed
    }
    cleaned = repeat.last(ev.CleanedUp)
    return SearchedValue(
        product=product,
        repeat=repeat.number,
        subject=told_values(repeat)[value],
        value=value,
        times=hit.times,
        near=hit.near,
        files=hit.files,
        paths=hit.paths,
        entries_deleted=deleted.get("entries"),
        chats_deleted=deleted.get("chats"),
        left=cleaned is None or bool(cleaned.left),
    )
