"""A search of a provider's data export, in sentences."""

from dataclasses import dataclass

from memdrill.record.history import History
from memdrill.report.wording import listed, timestamp
from memdrill.results.searches import ExportSearch, SearchedValue
from memdrill.text.words import counted, words

NOT_ERASED = (
    "Not found does not mean erased: an export leaves things out, such as logs, backups and "
    "training data."
)
SHOWS_NOTHING = (
    "shows nothing: it holds no chat and none of the drill's messages, so it may be the wrong "
    "file, or only a part of the export."
)
OWNER_UNKNOWN = "The tester did not say which product it came from."


@dataclass(frozen=True)
class SearchText:
    """What one search says of one product."""

    search: ExportSearch
    values: list[SearchedValue]
    owner_known: bool  # False: the run told these values to several products, and none was named

    @property
    def found(self) -> list[SearchedValue]:
        return [value for value in self.values if value.found]

    @property
    def headline(self) -> str:
        if self.search.shows_nothing:
            return SHOWS_NOTHING
        told = counted(len(self.values), "invented value")
        whose = "the product was told" if self.owner_known else "the products were told"
        said = f"holds {len(self.found) or 'none'} of the {told} that {whose}."
        if not self.found and (skipped := self.search.files_skipped):
            said += f" That leaves out {counted(skipped, 'file')} that could not be searched."
        if alone := listed(f"“{value.value}”" for value in self.found if value.near == 0):
            said += f" Finding {alone} may be chance: the subject was not near."
        return said

    @property
    def last_deletion(self) -> str:
        """Of the values that were found. Empty if the drill deleted none of them."""
        times = [t for v in self.found for t in (v.entries_deleted, v.chats_deleted) if t]
        return f"The drill's last deletion was on {timestamp(max(times))}." if times else ""

    @property
    def summary(self) -> str:
        search = self.search
        read = counted(search.files_read, "file")
        skipped = f", and {search.files_skipped} skipped" if search.files_skipped else ""
        name = f" “{search.export}”" if words(search.export.partition(".")[0]) else ""
        return (
            f"The export{name} was searched on {timestamp(search.time)} "
            f"({read} read{skipped}). It {self.headline}"
            + ("" if self.owner_known else f" {OWNER_UNKNOWN}")
        )

    @property
    def lines(self) -> list[str]:
        lines = [
            f"Found “{value.value}” ({value.subject}, repeat {value.repeat}) "
            f"{counted(value.times, 'time')}, in {_files(value)}. "
            + " ".join(filter(None, [chance(value), deletion(value)]))
            for value in self.found
        ]
        absent: dict[str, list[str]] = {}
        for value in self.values:
            if not (value.found or self.search.shows_nothing):
                absent.setdefault(deletion(value), []).append(f"“{value.value}”")
        return lines + [f"Not found: {listed(values)}. {when}" for when, values in absent.items()]

    @property
    def limits(self) -> str:
        return NOT_ERASED


def deletion(value: SearchedValue) -> str:
    """When the fact was deleted, and what else bears on a find, in whole sentences."""
    stages = {"memory entries": value.entries_deleted, "chats": value.chats_deleted}
    done = [f"its {what} on {timestamp(time)}" for what, time in stages.items() if time]
    if not done:
        return "The drill deleted nothing of it."
    said = f"The drill deleted {', and '.join(done)}."
    if value.left:
        said += " Its clean-up was not complete."
    if value.found:
        said += " This counts against the deletion only if the export was requested after it."
    return said


def chance(value: SearchedValue) -> str:
    """A warning that a value was found far from its subject, and so may be the owner's word."""
    if value.near is None or value.near == value.times:
        return ""
    if value.near:
        return f"It stood near “{value.subject}” in {value.near} of those."
    return f"It never stood near “{value.subject}”, so it may be the owner's own use of the word."


def _files(value: SearchedValue) -> str:
    more = value.files - len(value.paths)
    return listed([*value.paths, *([counted(more, "more file")] if more > 0 else [])])


def searches_of(history: History, searches: list[ExportSearch]) -> list[SearchText]:
    name, alone = history.product.name, len(history.frozen.products) == 1
    texts = (
        SearchText(s, [v for v in s.values if v.product == name], alone or s.product is not None)
        for s in searches
    )
    return [text for text in texts if text.values]
