"""Searching a product's data folder during a drill, which is the evidence for `erased`.

Each repeat has three searches: before its fact is told, while it is live, and after the clean-up.
The record says which are due, so a resumed run makes the same ones.
"""

import asyncio
import re
import threading
from collections.abc import Callable, Collection, Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Literal

from memdrill.errors import InputError
from memdrill.exports.archives import FileSearch, head_of
from memdrill.exports.databases import LOG_SUFFIXES, MAGIC
from memdrill.exports.matching import ValueCounter
from memdrill.exports.names import masked, own_words
from memdrill.measures.erased import last_removal, new_finds, seen_on_disk
from memdrill.products.base import Setup
from memdrill.record import events as ev
from memdrill.record.frozen import fingerprint
from memdrill.record.history import History, Repeat
from memdrill.record.journal import Journal
from memdrill.results.searches import subjects_of, told_values
from memdrill.spec.data_folder import data_folder_path

Moment = Literal["untold", "live", "removed"]
_LARGE = 2**23  # bytes; an old binary file of this size is a model or a program
_MOST_GRACE = 60  # seconds that a product with no documented delay gets to finish a deletion
_IDENTIFIER = re.compile(r"[A-Za-z_]\w{0,62}", re.ASCII)  # a name that a programmer chose


async def search_when_due(journal: Journal, setup: Setup) -> None:
    history, given = journal.history, setup.credentials and setup.credentials.data_folder
    if not (given and history.product.has_data_folder) or history.frozen.recheck_of:
        return
    due = {repeat: when for repeat in history.repeats if (when := _due(history, repeat))}
    if not due:
        return
    folder = data_folder_path(given, setup.plan_folder)
    stop = threading.Event()  # Ctrl-C must not wait for the end of a long search
    search = partial(_search, history, due, folder, [journal.record.folder, setup.state], stop)
    try:
        searches = await asyncio.to_thread(search)
        left = [r for r in due if due[r] == "removed" and new_finds(r, searches[r])]
        if (seconds := max((_grace(history, repeat) for repeat in left), default=0)) > 0:
            await asyncio.sleep(seconds)
            searches = await asyncio.to_thread(search)
    finally:
        stop.set()
    mark = fingerprint(history.frozen.id, given)
    for repeat, searched in searches.items():
        action = None if searched.when == "removed" else repeat.next_action
        journal.write_at(action, {repeat.number: searched.model_copy(update={"folder": mark})})


def _due(history: History, repeat: Repeat) -> Moment | None:
    if repeat.set_aside or history.voided:
        return None
    last = repeat.last(ev.FolderSearched)
    if last is None:
        return None if repeat.complete or told_values(repeat) else "untold"
    if cleaned := repeat.last(ev.CleanedUp):
        again = repeat.events.index(cleaned) > repeat.events.index(last)
        return "removed" if again and repeat.swept and seen_on_disk(repeat) else None
    step = history.frozen.protocol.effects[repeat.next_action] if not repeat.complete else None
    if step and (step.delay == "deletion" or step.cleans_up) and told_values(repeat):
        return None if seen_on_disk(repeat) or last.action == repeat.next_action else "live"
    return None


def _grace(history: History, repeat: Repeat) -> float:
    """Seconds from now until the product has had a fair time to finish the last deletion."""
    frozen, removal = history.frozen, last_removal(repeat)
    delay = history.driver.delays.seconds("deletion")
    if removal is None or delay > frozen.park_after:
        return 0
    wait = timedelta(seconds=max(delay, min(frozen.interval, _MOST_GRACE)))
    return (removal.time + wait - ev.now()).total_seconds()


def _search(
    history: History,
    due: dict[Repeat, Moment],
    folder: Path,
    without: Sequence[Path],
    stop: threading.Event,
) -> dict[Repeat, ev.FolderSearched]:
    def check_stop(_: float) -> None:
        if stop.is_set():
            raise InputError("The search was stopped.")

    subjects = {value: {said} for r in due for value, said in subjects_of(r.fact).items()}
    search = FileSearch(folder, ValueCounter(subjects), without)
    old = partial(_is_old, began=history.frozen.created.timestamp())
    search.sizes = {p: n for p, n in search.sizes.items() if not _is_model(p, n, old)}
    try:
        files = list(search.files(check_stop))
        unreadable = sum(bool(file.problem) and not old(folder, file.path) for file in files)
    except InputError:
        files, unreadable = [], 1
    known = own_words(subjects, history.product.name, history.driver.name)
    found = [
        ev.FoundValue(
            value=value,
            kind=find.kind,
            path=_shown(file.path, known, whole=history.product.disposable),
            table=find.table and _shown(find.table, known, whole=_IDENTIFIER.fullmatch(find.table)),
            place=fingerprint(history.frozen.id, f"{file.path} {find.kind} {find.table}"),
            times=sum(times for hit, times in find.hits.items() if hit.value == value),
            near=any(hit.near for hit in find.hits if hit.value == value),
        )
        for file in files
        for find in file.finds
        for value in dict.fromkeys(hit.value for hit in find.hits)
    ]
    return {
        repeat: ev.FolderSearched(
            when=when,
            folder="",
            files=sum(not file.skipped for file in files),
            unreadable=unreadable or int(not folder.exists()),
            found=tuple(each for each in found if each.value in repeat.fact.values),
        )
        for repeat, when in due.items()
    }


def _shown(name: str, known: Collection[str], *, whole: object) -> str:
    return name.encode(errors="replace").decode() if whole else masked(name, known)


def _is_old(path: Path, inner: str = "", *, began: float) -> bool:
    """Whether the file, or the archive that holds `inner`, is unchanged since the run began."""
    for name in Path(inner).parts:
        path = path / name if path.is_dir() else path
    try:
        return path.is_file() and max(path.stat().st_mtime, path.stat().st_ctime) < began
    except OSError:
        return False


def _is_model(path: Path, size: int, old: Callable[[Path], bool]) -> bool:
    """Whether the file is large, binary and older than the run. Reading those takes minutes."""
    if size < _LARGE or path.name.endswith(LOG_SUFFIXES) or not old(path):
        return False
    head = head_of(path)
    return b"\0" in head and not head.startswith(MAGIC)
