"""Where a report may be written, and in which form."""

import contextlib
import re
from pathlib import Path
from typing import Literal

from memdrill.errors import InputError
from memdrill.record.clearances import CLEARANCES_FILE
from memdrill.record.files import DERIVED_FILES, replace_file, writing
from memdrill.record.reading import RECORD_FILES, RUN_FILE
from memdrill.report.wording import SIGNATURE

Form = Literal["html", "markdown", "json", "folder"]
INDEX_FILE = "index.html"
_SUFFIXES: dict[str, Form] = {
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".json": "json",
}
_SIGNED = re.compile(
    rf'(<!doctype html>\s*)?<!-- {SIGNATURE} -->|{{\s*"kind": "{SIGNATURE}"'.encode()
)


def choose_form(out: str | Path | None, asked: Form | None) -> Form:
    """The form that was asked for, or else the one that the name implies."""
    if out is None:
        return asked or "html"
    path = Path(out)
    implied = _SUFFIXES.get(path.suffix.lower())
    if asked in (None, "html") and str(out).endswith(("/", "\\")):
        return "folder"
    if asked and implied not in (None, asked):
        raise InputError(f"{out}: its suffix does not suit --format {asked}. Change one of them.")
    if form := asked or implied or (None if path.suffix else "folder"):
        return form
    raise InputError(
        f"{out}: name a file that ends in .html, .md or .json, or a folder that ends in /, "
        "or give --format."
    )


def check_destination(out: Path, form: Form) -> None:
    """Refuse a place where the report would replace anything but an earlier report."""
    try:
        if not next(
            folder for folder in out.absolute().parents or [out] if folder.exists()
        ).is_dir():
            raise InputError(f"{out}: a file is in the way of its folder. Give --out another name.")
        (_check_folder if form == "folder" else _check_file)(out)
    except OSError as error:
        raise InputError(f"{out}: {error.strerror}. Give --out another name.") from None


def _check_file(out: Path) -> None:
    own = out.name in (*RECORD_FILES, CLEARANCES_FILE, *DERIVED_FILES)
    if own and (out.parent / RUN_FILE).exists():
        raise InputError(f"{out}: this file belongs to a run. Give --out another name.")
    if out.is_symlink() or (out.exists() and not out.is_file()):
        raise InputError(f"{out}: this is a folder, a link or a device. Give --out a file.")
    if out.exists() and out.stat().st_size and not is_report(out):
        raise InputError(
            f"{out}: this is not a memdrill report, so it was left alone. "
            "Remove it, or give --out another name."
        )


def _check_folder(out: Path) -> None:
    if not out.exists() and not out.is_symlink():
        return
    if not out.is_dir():
        raise InputError(f"{out}: this is not a folder. Give --out another name.")
    if (out / RUN_FILE).exists():
        raise InputError(f"{out}: this folder belongs to a run. Give --out another name.")
    # Hidden files, such as the .git of a static host's checkout, are no sign of other content.
    occupied = any(not path.name.startswith(".") for path in out.iterdir())
    if occupied and not is_report(out / INDEX_FILE):
        raise InputError(
            f"{out}: this folder has other files and no memdrill report, so it was left alone. "
            "Give --out a new or empty folder."
        )


def is_report(path: Path) -> bool:
    """Whether memdrill wrote this file as a report."""
    with contextlib.suppress(OSError):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                return _SIGNED.match(file.read(100)) is not None
    return False


def write_file(out: Path, content: str | bytes) -> None:
    with writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
    replace_file(out, content)
