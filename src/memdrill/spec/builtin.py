"""Finding a driver, protocol or pool by its built-in name or its path."""

from pathlib import Path
from typing import Literal

from memdrill.spec.model import suggestion

Shelf = Literal["driver", "protocol", "pool"]
_FOLDERS = {"driver": "drivers", "protocol": "protocols", "pool": "protocols/pools"}


def _folder(shelf: Shelf) -> Path:
    package = Path(__file__).parents[1]
    # A wheel carries these folders inside the package; a checkout has them at its top.
    root = package / "builtin" if (package / "builtin").is_dir() else package.parents[1]
    return root / _FOLDERS[shelf]


def files(shelf: Shelf) -> dict[str, Path]:
    return {path.stem: path for path in sorted(_folder(shelf).glob("*.yaml"))}


def small_talk() -> Path:
    return _folder("pool") / "small-talk.txt"


def locate(shelf: Shelf, reference: str, beside: Path) -> Path:
    """Raises LookupError, with the remedy, if there is no such file."""
    known = files(shelf)
    if reference in known:
        return known[reference]
    path = beside / Path(reference).expanduser()
    if "\0" not in reference and len(reference) < 250 and path.is_file():
        return path
    if path.suffix or "/" in reference:
        raise LookupError(f"there is no {shelf} file at {path}. Check the path.")
    raise LookupError(
        f"unknown {shelf} `{reference}`. {suggestion(reference, known)} Or give a file's path."
    )
