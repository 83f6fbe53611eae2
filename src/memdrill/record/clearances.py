"""`clearances.jsonl`: which texts and screenshots a person has read, and said may be shared."""

import contextlib
import hashlib
from pathlib import Path

from pydantic import AwareDatetime, Field

from memdrill.record.events import Part, now
from memdrill.record.files import append_line

CLEARANCES_FILE = "clearances.jsonl"


class Clearance(Part):
    time: AwareDatetime = Field(default_factory=now)
    sha256: str  # of the exact text or picture
    cleared: bool


class Clearances:
    """The last line on each text or picture counts. A line that cannot be read clears nothing."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / CLEARANCES_FILE
        self._cleared: dict[str, bool] = {}
        with contextlib.suppress(OSError):
            for line in self._path.read_bytes().splitlines():
                with contextlib.suppress(ValueError):
                    stored = Clearance.model_validate_json(line)
                    self._cleared[stored.sha256] = stored.cleared

    def __bool__(self) -> bool:
        return any(self._cleared.values())

    def __contains__(self, content: str | bytes) -> bool:
        return bool(self._cleared) and self._cleared.get(_digest(content), False)

    def store(self, content: str | bytes, *, cleared: bool) -> None:
        if cleared != (content in self):
            clearance = Clearance(sha256=_digest(content), cleared=cleared)
            append_line(self._path, clearance.model_dump_json())
            self._cleared[clearance.sha256] = cleared


def _digest(content: str | bytes) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()
