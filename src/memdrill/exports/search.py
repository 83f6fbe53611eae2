"""Looking for a run's values in an export, and keeping the result with the run."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from memdrill.errors import InputError
from memdrill.exports.archives import FileSearch
from memdrill.exports.matching import Find, Hit, ValueCounter
from memdrill.exports.names import masked, own_words
from memdrill.record import events as ev
from memdrill.record.reading import RECORD_FILES, Record
from memdrill.record.searches import StoredHit, StoredSearch, store_search
from memdrill.results.searches import ExportSearch, interpret, told_values
from memdrill.spec.model import suggestion

MOST_PATHS = 20  # named for one value; the rest are counted
_PARTS = {"row": "in table", "free_page": "in free space", "log": "in its log"}


@dataclass(frozen=True)
class SearchOutcome:
    search: ExportSearch
    paths: dict[str, list[str]]  # for each value that was found, unmasked and never stored
    unreadable: list[str]  # each file that could not be read, with the reason; never stored


def search_export(
    record: Record,
    export: Path,
    product: str | None = None,
    progress: Callable[[float, int], None] = lambda done, total: None,
) -> SearchOutcome:
    """Search `export` for the values told to `product`, or to any, and store the result."""
    subjects = _subjects(record, product)
    if _own(record, export):
        raise InputError(f"{export}: this is the run's own record. Give the provider's export.")
    if not (export.is_dir() or export.is_file()):
        raise InputError(
            f"{export}: there is no such file or folder. Give the export that you downloaded "
            "from the provider."
        )
    sent = (a.prompt for h in record.histories.values() for a in h.all(ev.Attempt) if a.prompt)
    counter = ValueCounter(subjects, {*sent, *record.frozen.protocol.templates})
    search = FileSearch(export, counter, without=[record.folder])
    times, holders = Counter[Hit](), Counter[str]()
    paths: dict[str, list[str]] = defaultdict(list)
    unreadable, read, skipped = [], 0, 0
    done, size = 0.0, sum(search.sizes.values())

    def advance(amount: float) -> None:
        nonlocal done
        progress(done := done + amount, size)

    for file in search.files(advance):
        read, skipped = read + (not file.skipped), skipped + file.skipped
        unreadable += [f"{file.path}: {file.problem}"] if file.problem else []
        times += sum((find.hits for find in file.finds), Counter())
        places = ((hit.value, _place(file.path, find)) for find in file.finds for hit in find.hits)
        for value, place in dict.fromkeys(places):
            holders[value] += 1
            if holders[value] <= MOST_PATHS:
                paths[value].append(place)
    if unreadable and not read:
        raise InputError(f"{export}: {unreadable[0]}")

    own = own_words(subjects, *_PARTS.values())
    stored = StoredSearch(
        export=masked(export.resolve().name, own),
        size=size,
        product=product,
        files_read=read,
        files_skipped=skipped,
        has_chats=counter.saw_chat,
        values={
            value: StoredHit(
                times=times[Hit(value, near=True)] + times[Hit(value, near=False)],
                near=times[Hit(value, near=True)],
                files=holders[value],
                paths=tuple(dict.fromkeys(masked(path, own) for path in paths.get(value, ()))),
            )
            for value in subjects
        },
    )
    store_search(record.folder, stored)
    return SearchOutcome(interpret(record, stored), dict(paths), unreadable)


def _place(path: str, find: Find) -> str:
    return " ".join(filter(None, [path, _PARTS.get(find.kind), find.table]))


def _own(record: Record, export: Path) -> bool:
    """Whether the path is the run folder, or one of the files of its record."""
    path, folder = export.resolve(), record.folder.resolve()
    return path == folder or (path.parent == folder and path.name in RECORD_FILES)


def _subjects(record: Record, product: str | None) -> dict[str, set[str]]:
    if product is not None and product not in record.histories:
        hint = suggestion(product, list(record.histories))
        raise InputError(f"--product: {record.folder} has no `{product}`. {hint}")
    subjects: dict[str, set[str]] = defaultdict(set)
    for name in [product] if product else record.histories:
        for repeat in record.histories[name].repeats:
            for value, subject in told_values(repeat).items():
                subjects[value].add(subject)
    if not subjects:
        raise InputError(
            f"{record.folder}: this run has told the product nothing yet, so there is nothing to "
            "search for. Finish it with `memdrill resume`."
        )
    return subjects
