"""A run's screenshots, shrunk so that a page can carry them, each once."""

import base64
import hashlib
import io
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PIL import Image

_LARGEST = (1280, 4000)  # pixels, once shrunk
_MOST_BYTES, _MOST_PIXELS = 20_000_000, 40_000_000
_THREADS = 4  # Pillow lets go of the interpreter while it packs a picture


@dataclass(frozen=True)
class Picture:
    id: str  # the same for pictures that look the same
    width: int
    height: int
    address: str  # a data: URL


def pictures_in(folder: Path, names: Iterable[str]) -> dict[str, Picture]:
    """By name. One that was pruned, is no picture, or lies outside the folder is left out."""
    wanted = list(dict.fromkeys(names))
    with ThreadPoolExecutor(_THREADS) as threads:
        pictures = threads.map(partial(_picture, folder.resolve()), wanted)
        return {name: picture for name, picture in zip(wanted, pictures, strict=True) if picture}


def _picture(folder: Path, name: str) -> Picture | None:
    try:
        path = (folder / name).resolve()
        if path.is_relative_to(folder) and path.is_file() and path.stat().st_size <= _MOST_BYTES:
            return _shrunk(path)
    except (OSError, ValueError, SyntaxError, RuntimeError, Image.DecompressionBombError):
        pass
    return None


def _shrunk(path: Path) -> Picture | None:
    with Image.open(path, formats=["PNG", "JPEG"]) as original:
        if original.width * original.height > _MOST_PIXELS:
            return None
        image = original.convert("RGB")
    image.thumbnail(_LARGEST)
    packed = io.BytesIO()
    image.save(packed, "WEBP", quality=65, method=2)
    content = packed.getvalue()
    address = f"data:image/webp;base64,{base64.b64encode(content).decode()}"
    return Picture(f"s{hashlib.sha256(content).hexdigest()[:16]}", *image.size, address)
