"""Where a report may be written, and in which form."""

import re
from pathlib import Path
from typing import Literal

from memdrill.errors import InputError
from memdrill.record.files import replace_file, writing
from memdrill.record.reading import RECORD_FILES, RUN_FILE
from memdrill.report.derived import REPORT_FILE, SCORES_FILE
from memdrill.report.wording import SIGNATURE

Form = Literal["html", "markdown", "json"]
_SUFFIXES: dict[str, Form] = {
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".json": "json",
}
_OURS = re.compile(
    rf'(<!doctype html>\s*)?<!-- {SIGNATURE} -->|{{\s*"kind": "{SIGNATURE}"'.encode()
)


def form_of(out: Path | None, asked: Form | None) -> Form:
    implied = _SUFFIXES.get(out.suffix.lower()) if out else "html"
    if out and asked and implied not in (None, asked):
        raise InputError(f"{out}: its suffix does not suit --format {asked}. Change one of them.")
    if form := asked or implied:
        return form
    raise InputError(f"{out}: name a file that ends in .html, .md or .json, or give --format.")


def check_destination(out: Path) -> None:
    """Only an earlier report, or an empty file, is ever replaced."""
    try:
        own = out.name in (*RECORD_FILES, SCORES_FILE, REPORT_FILE)
        if own and (out.parent / RUN_FILE).exists():
            raise InputError(f"{out}: this file belongs to a run. Give --out another name.")
        if out.is_symlink() or (out.exists() and not out.is_file()):
            raise InputError(f"{out}: this is a folder, a link or a device. Give --out a file.")
        if not next(folder for folder in out.absolute().parents if folder.exists()).is_dir():
            raise InputError(f"{out}: a file is in the way of its folder. Give --out another name.")
        if out.exists() and not _replaceable(out):
            raise InputError(
                f"{out}: this is not a memdrill report, so it was left alone. "
                "Remove it, or give --out another name."
            )
    except OSError as error:
        raise InputError(f"{out}: {error.strerror}. Give --out another name.") from None


def _replaceable(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(100)
    return not start or _OURS.match(start) is not None


def write_report(out: Path, text: str) -> None:
    with writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
    replace_file(out, text)
