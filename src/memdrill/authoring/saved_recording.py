"""The files of one recording: its driver, its script, and how far it has come."""

import hashlib
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from memdrill.authoring import driver_data
from memdrill.authoring.asking.script import HEADING, script_text
from memdrill.authoring.progress import RecordingProgress
from memdrill.errors import InputError
from memdrill.products.web.drafts import write_private
from memdrill.record.files import replace_file
from memdrill.spec import yaml_file
from memdrill.spec.driver import Driver
from memdrill.spec.driver_writing import driver_text
from memdrill.spec.products import parse_driver
from memdrill.system.state import state_folder

_HEADING = "Written by `memdrill record`. `memdrill doctor PLAN --fix` fixes what breaks later."
_COMMENTS = {
    "layers": "Where the product can keep a fact. Remove only those that it surely lacks.",
    "deletion": "What its documentation says makes it forget: entries, chats, or both.",
}
_UNVERIFIED = "Unverified: this failed when it was tried. Fix it, or run `memdrill record` again."


class SavedRecording:
    def __init__(self, out: Path, url: str, home: str, replayed: Path | None) -> None:
        """Go on with the unfinished recording at `out`, or begin one. `replayed` is a --script."""
        self.out, self.script = out, _script_path(out, replayed)
        name = hashlib.sha256(bytes(out.resolve())).hexdigest()[:24]
        self._path = state_folder() / "recordings" / f"{name}.json"
        self.sign_in = self._path.with_suffix(".sign-in.json")
        self.progress = RecordingProgress(url=home)
        self._data = _blank(out, url, home)
        self.resumed = out.exists()
        if not self.resumed:
            _check_destination(out)
        elif (earlier := self._read()) and earlier.url == home:
            self.progress = earlier
            self.reload()
        else:
            raise InputError(
                f"{out} already exists, and is no unfinished recording of this address. Give "
                "another name, or fix it with `memdrill doctor PLAN --fix`."
            )

    def _read(self) -> RecordingProgress | None:
        try:
            return RecordingProgress.model_validate_json(self._path.read_bytes())
        except (OSError, ValidationError):
            return None

    def reload(self) -> Driver:
        """Read the driver's file, which the user may have edited, and build on that."""
        document = yaml_file.read(self.out)
        driver = parse_driver(document)
        self._data = {"url": self._data["url"], **document.data}
        return driver.model_copy(update={"url": self._data["url"]})

    def driver(self) -> Driver:
        return self.reload() if self.out.exists() else Driver.model_validate(self._data)

    def save(self, learned: Mapping[str, Any], *, tried: bool = False) -> None:
        """Write the three files. There is no driver until a message has been sent."""
        if self.script and self.progress.script:
            replace_file(self.script, script_text(self.progress.script))
        unverified = self.progress.unverified
        data = driver_data.recorded(self._data, {**learned, "verified": _note(unverified, tried)})
        if data["chat"].get("reply"):
            write_private(self._path, self.progress.model_dump_json())
            comments = _COMMENTS | dict.fromkeys(unverified, _UNVERIFIED)
            replace_file(self.out, driver_text(data, _HEADING, comments))

    @property
    def unfinished(self) -> bool:
        return self._path.exists() and self.out.exists()

    def finish(self) -> None:
        """Nothing is left to ask, so the driver is the user's from now on."""
        self._path.unlink(missing_ok=True)


def _note(unverified: Collection[str], tried: bool) -> dict[str, str] | None:
    """The driver's `verified`, which reports show."""
    if unverified:
        return {"note": f"These failed when they were tried: {', '.join(sorted(unverified))}."}
    return None if tried else {"note": "Its recording is not finished."}


def _blank(out: Path, url: str, home: str) -> dict[str, Any]:
    name = re.sub(r"[^\w.-]+", "-", out.stem).strip("-")[:80] or "recorded"
    # Naming a layer that a driver lacks fails `attribution`, so none is ruled out.
    layers: dict[str, Any] = {"saved_memory": {}, "chat_history": {}, "profile": {}}
    return {"name": name, "url": url, "layers": layers, "chat": {"new": [{"goto": home}]}}


def _script_path(out: Path, replayed: Path | None) -> Path | None:
    """Where to write the answers. None if that would replace a script of the user's."""
    path = out.with_name(f"{out.stem}.script.yaml")
    if not path.exists():
        return path
    in_use = replayed and path.samefile(replayed)
    ours = path.is_file() and path.read_bytes().startswith(HEADING.encode())
    return path if ours and not in_use else None


def _check_destination(out: Path) -> None:
    """Before any question is asked, since the answers would be lost."""
    try:
        out.open("x").close()
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}. Give another place.") from None
    out.unlink()
