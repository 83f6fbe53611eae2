"""Taking a corrected paste, and a screenshot that was withdrawn with it, off the disk."""

import json
from collections.abc import Sequence
from pathlib import Path

from memdrill.record import events as ev
from memdrill.record.files import DERIVED_FILES, PRIVATE_FILE, replace_file, writing
from memdrill.record.reading import EVENTS_FILE, RULINGS_FILE


def store_correction(folder: Path, amended: ev.Amended, lines: Sequence[str]) -> None:
    """Add `lines`, and put the corrected reply in place of each earlier paste of it.

    The record is replaced last and in one step, so a kill never leaves it saying that a paste was
    corrected while a copy of that paste is still there.
    """
    path, corrected = folder / EVENTS_FILE, amended.model_dump(mode="json", exclude_none=True)
    stale = [folder / name for name in DERIVED_FILES]
    with writing(path):
        stored = path.read_bytes().split(b"\n")[:-1]
        for number, line in enumerate(stored):
            if _corrects(amended, data := json.loads(line)):
                if (picture := data.get("screenshot")) not in (None, amended.screenshot):
                    stale.append(folder / picture)
                data |= {key: corrected.get(key) for key in ("reply", "trace", "screenshot")}
                stored[number] = _line({k: v for k, v in data.items() if v is not None})
        for name in (EVENTS_FILE, RULINGS_FILE, *DERIVED_FILES):
            stale += folder.glob(f".{name}.*")  # drafts that a kill left
        for file in stale:
            file.unlink(missing_ok=True)
        _drop_passages(folder / RULINGS_FILE, amended)
    content = b"".join(line + b"\n" for line in [*stored, *map(str.encode, lines)])
    replace_file(path, content, PRIVATE_FILE)


def _corrects(amended: ev.Amended, data: dict[str, object]) -> bool:
    """Whether this line holds the paste, or an earlier correction of it."""
    if data["kind"] == "amended":
        place = data["of_repeat"], data["of_action"], data.get("follow_up", False)
    elif data["kind"] in ("turn", "follow_up"):
        place = data["repeat"], data.get("action"), data["kind"] == "follow_up"
    else:
        return False
    return (
        data["product"] == amended.product
        and place == (amended.of_repeat, amended.of_action, amended.follow_up)
        and data.get("prompt") in (None, amended.prompt)
    )


def _drop_passages(path: Path, amended: ev.Amended) -> None:
    """A judge's ruling quotes the reply that it was given."""
    if not path.exists():
        return
    turn = [amended.product, amended.of_repeat, amended.of_action]
    rulings = [json.loads(line) for line in path.read_bytes().split(b"\n")[:-1] if line.strip()]
    for ruling in rulings:
        if ruling.get("turn") == turn and ruling.get("passage", "") not in amended.reply:
            ruling["passage"] = ""
    replace_file(path, b"".join(_line(ruling) + b"\n" for ruling in rulings), PRIVATE_FILE)


def _line(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
