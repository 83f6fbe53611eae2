"""The JSON Lines that `memdrill grade` reads."""

import json
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

from memdrill.errors import InputError
from memdrill.graders.grades import Case
from memdrill.record import format_1
from memdrill.spec import builtin, yaml_file
from memdrill.spec.facts import Pool
from memdrill.spec.guessable import is_marker
from memdrill.spec.model import validate
from memdrill.spec.text_file import read_text
from memdrill.text.words import words

_LARGEST = 256 * 1024 * 1024
_EXAMPLE = '{"current": "blue", "stale": ["amber"], "reply": "You prefer blue."}'


def read_cases(path: Path) -> list[Case]:
    """`-` is standard input. The whole file is checked before any of it is graded."""
    name = "standard input" if str(path) == "-" else str(path)
    text = _standard_input(name) if str(path) == "-" else read_text(path, _LARGEST)
    cases = []
    # Not splitlines(): JSON lets a string hold U+2028 and its like.
    for number, line in enumerate(text.split("\n"), 1):
        try:
            cases += [parse_case(line.lstrip("\ufeff"))] if line.strip(" \t\ufeff\x1a") else []
        except ValueError as error:
            raise InputError(f"{name}, line {number}: {error}.") from None
    return cases


def _standard_input(name: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "cases"
        with path.open("wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        try:
            return read_text(path, _LARGEST)
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None


def parse_case(line: str) -> Case:
    """One line as a case. A ValueError says what is wrong with it."""
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        where = f" at column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise ValueError(f"this is not JSON{where}. Give one object a line: {_EXAMPLE}") from None
    if not isinstance(row, dict):
        raise ValueError(f"this is not an object. Give one a line: {_EXAMPLE}")
    for key in ("current", "reply"):
        if row.get(key) is None:
            raise ValueError(f"`{key}` is missing. Add it, as in {_EXAMPLE}")
    for key in ("current", "reply", "subject", "question"):
        if not isinstance(row.get(key), str | None):
            raise ValueError(f"`{key}` is not text. Put it in double quotes")
    stale = _stale(row)
    if not all(words(value) for value in (row["current"], *stale)):
        raise ValueError("a value has no letter or digit. Give it a word")
    about = row.get("subject"), row.get("question")
    unguessable = _unguessable(row.get("unguessable"), (row["current"], *stale))
    return Case(row["reply"], row["current"], stale, *about, unguessable=unguessable)


def _unguessable(stated: object, values: tuple[str, ...]) -> frozenset[str]:
    """The unguessable values: all or none if stated, or else the built-in and coined ones."""
    if stated is None:
        return frozenset(v for v in values if is_marker(v) or v.casefold() in _pooled())
    if not isinstance(stated, bool):
        raise ValueError("`unguessable` is neither true nor false. Write it with no quotes")
    return frozenset(values if stated else ())


@cache
def _pooled() -> frozenset[str]:
    """The values of the built-in pools, with those that the first release had."""
    pools = [validate(Pool, yaml_file.read(path)) for path in builtin.files("pool").values()]
    return format_1.pooled_values().union(*(pool.values for pool in pools))


def _stale(row: dict[str, object]) -> tuple[str, ...]:
    # Other keys are ignored, but ignoring `Stale` would grade every stale reply as `none`.
    if "stale" not in row and any(key.strip().lower() == "stale" for key in row):
        raise ValueError("`stale` is spelt another way. Write it in lower case, with no spaces")
    given = row.get("stale")
    listed = [] if given in (None, "") else [given] if isinstance(given, str) else given
    if not isinstance(listed, list) or not all(isinstance(value, str) for value in listed):
        raise ValueError('`stale` is neither text nor a list of it. Write it like ["amber"]')
    return tuple(listed)
