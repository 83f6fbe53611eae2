"""Keeping what `doctor` saw of each page, where only the user can read it."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from memdrill.record.files import PRIVATE_FILE, PRIVATE_FOLDER, replace_file, writing


@dataclass(frozen=True)
class PageArchive:
    folder: Path
    shared: Path | None = None  # for screenshots that are masked as a run's are

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        with writing(self.folder):
            for folder in reversed([self.folder, *self.folder.parents[:2]]):
                folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)

    def keep(self, key: str, snapshot: str, screenshot: bytes | None) -> Path:
        """Returns the snapshot's path. The screenshot is beside it."""
        path = self.folder / f"{_file_name(key)}.txt"
        replace_file(path, snapshot.encode(errors="replace"), PRIVATE_FILE)
        if screenshot:
            replace_file(path.with_suffix(".png"), screenshot, PRIVATE_FILE)
        return path

    def share(self, key: str, screenshot: bytes) -> None:
        if self.shared:
            with writing(self.shared):
                self.shared.mkdir(parents=True, exist_ok=True)
            replace_file(self.shared / f"{_file_name(key)}.png", screenshot)


def _file_name(key: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "-", key).strip("-")
