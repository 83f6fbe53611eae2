"""Searching a SQLite database. Only a private copy is opened, so its product is not disturbed."""

import contextlib
import shutil
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from memdrill.exports.matching import CHUNK, Find, Hit, ValueCounter

MAGIC = b"SQLite format 3\0"
LOG_SUFFIXES = ("-wal", "-journal")
_TRIES = 3  # at a copy during which the product writes nothing
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"


def search_database(source: Path | IO[bytes], counter: ValueCounter) -> list[Find]:
    """The rows that hold each value. Of a value in no row: any bytes in a free page or a log."""
    with tempfile.TemporaryDirectory(prefix="memdrill-") as private:
        copy = Path(private) / "copy"
        _copy(source, copy)
        # Opening the copy applies its logs to it, so the bytes are searched first.
        raw = [Find("free_page", _in_bytes(copy, counter))]
        logs = (log for log in _logs(copy) if log.exists())
        raw += [Find("log", _in_bytes(log, counter)) for log in logs]
        try:
            rows, in_rows = _in_rows(copy, counter)
        except sqlite3.Error:  # it is damaged, so nothing tells its rows from the rest
            return [Find("file", sum((find.hits for find in raw), Counter()))]
    return rows + [
        replace(find, hits=Counter({h: n for h, n in find.hits.items() if h.value not in in_rows}))
        for find in raw
    ]


def _logs(database: Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in LOG_SUFFIXES]


def _copy(source: Path | IO[bytes], copy: Path) -> None:
    if not isinstance(source, Path):
        with copy.open("wb") as target:
            shutil.copyfileobj(source, target)
        return
    pairs = dict(zip([source, *_logs(source)], [copy, *_logs(copy)], strict=True))
    for _ in range(_TRIES):
        before = [*map(_version, pairs)]
        for original, twin in pairs.items():
            twin.unlink(missing_ok=True)
            with contextlib.suppress(FileNotFoundError):
                shutil.copyfile(original, twin)
        if before == [*map(_version, pairs)]:
            return


def _version(path: Path) -> tuple[int, int] | None:
    with contextlib.suppress(FileNotFoundError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns
    return None


def _in_bytes(path: Path, counter: ValueCounter) -> Counter[Hit]:
    with path.open("rb") as stream:
        return counter.in_stream(iter(partial(stream.read, CHUNK), b""), binary=True)


def _in_rows(path: Path, counter: ValueCounter) -> tuple[list[Find], set[str]]:
    """Each table's hits, and the values whose letters stand in any row, even in a longer word."""
    finds, spelt = [], set[str]()
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.text_factory = partial(bytes.decode, errors="replace")
        database.execute("PRAGMA trusted_schema = OFF")
        for (table,) in database.execute(_TABLES).fetchall():
            hits = Counter[Hit]()
            for text, blobs in _rows(database, table):
                if loose := counter.in_text(f"{text},{blobs}", binary=True):
                    spelt |= {hit.value for hit in loose}
                    in_blobs = {hit.value for hit in counter.in_text(blobs, binary=True)}
                    hits.update({h: n for h, n in loose.items() if h.value in in_blobs})
                    whole = counter.in_text(text).items()
                    hits.update({h: n for h, n in whole if h.value not in in_blobs})
            finds.append(Find("row", hits, table))
    return finds, spelt


def _rows(database: sqlite3.Connection, table: str) -> Iterator[tuple[str, str]]:
    """The text and the blobs of each row. A computed column is not stored, and is left out."""
    stored = "SELECT name FROM pragma_table_xinfo(?) WHERE hidden != 2"
    columns = ", ".join(_quoted(name) for (name,) in database.execute(stored, [table]))
    for row in database.execute(f"SELECT {columns} FROM {_quoted(table)}"):
        blobs = b",".join(cell for cell in row if isinstance(cell, bytes))
        text = ",".join(cell for cell in row if isinstance(cell, str))
        yield text, blobs.replace(b"\0", b"").decode(errors="replace")


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
