"""`searches.jsonl`: one line for each search of a provider's export. It holds no text from one."""

from pathlib import Path

from pydantic import AwareDatetime, BaseModel, Field

from memdrill.errors import InputError
from memdrill.record.events import now
from memdrill.record.files import append_line

SEARCHES_FILE = "searches.jsonl"


class StoredHit(BaseModel, frozen=True):
    times: int = 0
    near: int | None = None  # how many of those times its subject stood near; None: not counted
    files: int = 0
    paths: tuple[str, ...] = ()  # of the first few files, masked


class StoredSearch(BaseModel, frozen=True):
    time: AwareDatetime = Field(default_factory=now)
    export: str  # its name, masked
    size: int  # bytes
    product: str | None = None  # None: the user did not say whose export it is
    files_read: int
    files_skipped: int
    has_chats: bool = True  # it holds a chat, or one of the drill's prompts
    values: dict[str, StoredHit]  # each value that was looked for


def store_search(folder: Path, search: StoredSearch) -> None:
    append_line(folder / SEARCHES_FILE, search.model_dump_json(exclude_none=True))


def stored_searches(folder: Path) -> list[StoredSearch]:
    """Oldest first. A later search of the same export takes the place of an earlier one."""
    path = folder / SEARCHES_FILE
    try:
        lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Make it readable, or delete it.") from None
    latest = {}
    for number, line in enumerate(lines, 1):
        try:
            search = StoredSearch.model_validate_json(line)
        except ValueError:
            raise InputError(
                f"{path}, line {number}: this line is damaged. Delete the file, and run "
                "`memdrill search` again."
            ) from None
        # Masked names may be alike, so what was found helps to tell exports apart.
        found = frozenset(value for value, hit in search.values.items() if hit.times)
        latest[search.export, search.size, search.product, found] = search
    return sorted(latest.values(), key=lambda search: search.time)
