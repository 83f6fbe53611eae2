"""Screenshots from a person. They stay in memory until their covers are painted on."""

import io
import math
import warnings
from collections.abc import Sequence

from PIL import Image, ImageOps

from memdrill.products.guided.screens import InvalidAnswer

MOST_BYTES = 10_000_000
MOST_PIXELS = 25_000_000
MOST_PICTURES = 4
TOO_LARGE = (
    f"That picture is too large. Use one under {MOST_BYTES // 10**6} MB and "
    f"{MOST_PIXELS // 10**6} million pixels, such as a screenshot of one window."
)
_FORMATS = ("PNG", "JPEG", "WEBP")
_GAP = 12

Cover = tuple[float, float, float, float]  # left, top, right, bottom, as parts of the whole


def decode(upload: bytes) -> bytes:
    """A PNG of the pixels that the upload shows, and of nothing else that it holds."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(upload), formats=_FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise InvalidAnswer(TOO_LARGE) from None
    except Exception:  # Pillow has no one error for a damaged file
        raise InvalidAnswer(
            "That file is no picture, or is damaged. Use a PNG, JPEG or WebP."
        ) from None
    flat = Image.new("RGB", upright.size, "white")  # a transparent pixel can still hold a colour
    flat.paste(upright, mask=upright)
    return _png(flat)


def evidence(pictures: Sequence[tuple[bytes, Sequence[Cover]]]) -> bytes | None:
    """The pictures with their covers painted on, one under another."""
    if len(pictures) == 1 and not pictures[0][1] and len(pictures[0][0]) <= MOST_BYTES:
        return pictures[0][0]
    images = [_covered(png, covers) for png, covers in pictures]
    if not images:
        return None
    size = max(i.width for i in images), sum(i.height + _GAP for i in images) - _GAP
    if size[0] * size[1] > 2 * MOST_PIXELS:
        raise InvalidAnswer("These pictures are too large together. Remove one.")
    sheet, top = Image.new("RGB", size, "gray"), 0
    for image in images:
        sheet.paste(image, (0, top))
        top += image.height + _GAP
    while len(png := _png(sheet)) > MOST_BYTES:  # a photograph grows as a PNG
        sheet = sheet.reduce(2)
    return png


def _covered(png: bytes, covers: Sequence[Cover]) -> Image.Image:
    image = Image.open(io.BytesIO(png)).convert("RGB")
    for x1, y1, x2, y2 in covers:
        left, right = sorted((x1 * image.width, x2 * image.width))
        top, bottom = sorted((y1 * image.height, y2 * image.height))
        image.paste("black", (int(left), int(top), math.ceil(right), math.ceil(bottom)))
    return image


def _png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=3)
    return out.getvalue()
