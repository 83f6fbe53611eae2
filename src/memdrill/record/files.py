"""Writing files so that a kill leaves either the old content or the new."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from memdrill.errors import RecordError

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
SCORES_FILE, REPORT_FILE, PRIVATE_REPORT_FILE = "scores.csv", "report.html", "private.html"
DERIVED_FILES = (SCORES_FILE, REPORT_FILE, PRIVATE_REPORT_FILE)  # these can be made again


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RecordError(
            f"Cannot write {path}: {error.strerror}. Make room or fix its permissions, "
            "then try again."
        ) from None


def _opener(mode: int) -> Callable[[str, int], int]:
    return lambda name, flags: os.open(name, flags, mode)


def replace_file(path: Path, content: str | bytes, mode: int = 0o666) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with writing(path):
        try:
            with open(draft, "wb", opener=_opener(mode)) as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def append_line(path: Path, line: str) -> None:
    """Add a line for good, first dropping one that was left torn."""
    with writing(path), open(path, "a+b", opener=_opener(PRIVATE_FILE)) as file:
        if size := file.seek(0, os.SEEK_END):
            file.seek(size - 1)
            if file.read(1) != b"\n":
                file.truncate(path.read_bytes().rfind(b"\n") + 1)
        file.write(line.encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())
