"""Lengths of time as people write them: `30s`, `2 days`, `1h 30m`."""

import re
from typing import Annotated, Literal

from pydantic import (
    BeforeValidator,
    Field,
    WithJsonSchema,
)

DAY = 86400
LONGEST = 30 * DAY
_UNITS = {
    name: seconds
    for names, seconds in [
        ("ms millisecond milliseconds", 0.001),
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", DAY),
        ("w week weeks", 7 * DAY),
    ]
    for name in names.split()
}
_PART = r"(\d{1,10}(?:\.\d{1,6})?) ?([a-z]+) ?"


def parse(value: object) -> object:
    """Seconds from text. A number passes through, since that is how a run record holds it."""
    if not isinstance(value, str):
        return value
    text = " ".join(value.lower().split())
    if text == "0":
        return 0.0
    parts = re.findall(_PART, text)
    if not re.fullmatch(f"(?:{_PART})+", text) or any(unit not in _UNITS for _, unit in parts):
        raise ValueError("is not a length of time. Give a number and a unit, such as 30s or 2 days")
    seconds = sum(float(number) * _UNITS[unit] for number, unit in parts)
    if seconds > LONGEST:
        raise ValueError("is too long. Give 30d or less")
    return seconds


def spell(seconds: float) -> str:
    """The two largest units: `45s`, `1h 30m`, `2d`."""
    if seconds < 10:
        return f"{round(seconds, 1):g}s"
    rest = round(seconds)
    parts: list[str] = []
    for unit in "dhms":
        count, rest = divmod(rest, int(_UNITS[unit]))
        if count or parts:
            parts.append(f"{count}{unit}" if count else "")
    return " ".join(parts[:2]).strip()


Seconds = Annotated[
    float,
    Field(ge=0),
    BeforeValidator(parse),
    WithJsonSchema({"type": "string", "examples": ["30s", "15m", "2 days"]}),
]


def _delay(value: object) -> float | Literal["unknown"]:
    if isinstance(value, str) and value.strip().lower() == "unknown":
        return "unknown"
    seconds = parse(value)
    if isinstance(seconds, int | float) and not isinstance(seconds, bool) and seconds >= 0:
        return float(seconds)
    raise ValueError("is not a length of time. Give one such as 24h, or `unknown`")


# How long a product says that a change takes. `unknown`: it admits a delay, and gives no figure.
StatedDelay = Annotated[
    float | Literal["unknown"],
    BeforeValidator(_delay),
    WithJsonSchema({"type": "string", "examples": ["15m", "24h", "unknown"]}),
]
