"""Looking for a run's values in an export, and keeping the result with the run."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from memdrill.errors import InputError
from memdrill.exports.archives import ExportReader
from memdrill.exports.matching import Hit, ValueCounter
from memdrill.exports.names import masked
from memdrill.record.reading import RECORD_FILES, Record
from memdrill.record.searches import StoredHit, StoredSearch, store_search
from memdrill.results.searches import ExportSearch, interpret, told_values
from memdrill.spec.model import suggestion
from memdrill.text.words import words

MOST_PATHS = 20  # named for one value; the rest are counted


@dataclass(frozen=True)
class SearchOutcome:
    search: ExportSearch
    paths: dict[str, list[str]]  # for each value that was found, unmasked and never stored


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
    reader, counter = ExportReader(export, without=record.folder), ValueCounter(subjects)
    times, holders = Counter[Hit](), Counter[str]()
    paths: dict[str, list[str]] = defaultdict(list)
    read = unread = 0
    done = 0.0

    def advance(amount: float) -> None:
        nonlocal done
        progress(done := done + amount, reader.size)

    for file in reader.files(advance):
        counts = counter.in_text(file.path.rpartition("/")[2])
        if file.chunks is None:
            unread += 1
        else:
            read += 1
            counts += counter.in_stream(file.chunks)
        times += counts
        for value in dict.fromkeys(hit.value for hit in counts):
            holders[value] += 1
            if holders[value] <= MOST_PATHS:
                paths[value].append(file.path)
    if not read or not reader.size:
        raise InputError(f"{export}: it holds no text to search. Give the provider's whole export.")

    own = {word for value, said in subjects.items() for t in (value, *said) for word in words(t)}
    stored = StoredSearch(
        export=masked(export.resolve().name, own),
        size=reader.size,
        saved=datetime.fromtimestamp(export.stat().st_mtime, UTC) if export.is_file() else None,
        product=product,
        files_read=read,
        files_skipped=unread,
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
    return SearchOutcome(interpret(record, stored), dict(paths))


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
