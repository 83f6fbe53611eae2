"""`schedule.json`: what the schedule has done about a run. It lies in the run's folder."""

from pathlib import Path

from pydantic import BaseModel

from memdrill.record.files import replace_file
from memdrill.report.derived import SCORES_FILE

LEDGER_FILE = "schedule.json"


class Ledger(BaseModel):
    retries: dict[str, int] = {}  # by product: the resumes since it last got anywhere
    closed: bool = False  # its end was reported, or it was given up

    @classmethod
    def read(cls, folder: Path, *, finished: bool) -> "Ledger":
        try:
            return cls.model_validate_json((folder / LEDGER_FILE).read_bytes())
        except (OSError, ValueError):
            # Whoever took this run to its end by hand has seen its scores.
            return cls(closed=finished and (folder / SCORES_FILE).exists())

    def write(self, folder: Path) -> None:
        replace_file(folder / LEDGER_FILE, self.model_dump_json() + "\n")
