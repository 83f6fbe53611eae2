"""Catching a malformed Playwright selector with no browser. `doctor` catches the rest."""

import re
from typing import Annotated

from pydantic import AfterValidator

from memdrill.spec.model import Text

_ENGINES = ("css", "role", "text", "xpath", "id", "data-testid", "data-test", "nth", "visible")
_LITERAL = re.compile(r"""\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?<==)/(?:\\.|[^/\\])+/""")
_PAIR = re.compile(r"""\([^][()"']*\)|\[[^][()"']*\]""")
_STRAY = re.compile(r"[>+~,.#:]\s*$|^\s*,|[.#][.#\s\d]|[{}!?%@;=]")


def _fault(part: str) -> str | None:
    named = re.match(r"\s*([\w-]+)=", part)
    engine, rest = (named[1], part[named.end() :]) if named else (None, part)
    if engine and engine not in _ENGINES:
        return f"`{engine}=` is no kind of selector. Use one of: {', '.join(_ENGINES)}"
    if not rest.strip():
        return "a part of it is empty. Complete it"
    if engine not in (None, "css", "role"):
        return None
    while (shorter := _PAIR.sub("x", rest)) != rest:
        rest = shorter
    if re.search(r"""[][()"']""", rest):
        return "a bracket or quote is not closed. Close it"
    if not rest.lstrip().startswith(("/", "..")) and (stray := _STRAY.search(rest)):
        return f"`{stray[0].strip()}` is out of place. `memdrill doctor` suggests locators"
    return None


def _selector(text: str) -> str:
    if len(text) > 2000:
        raise ValueError("is too long for a locator. Use 2,000 characters or fewer")
    for part in _LITERAL.sub("x", text).split(">>"):
        if fault := _fault(part):
            raise ValueError(f"is not a valid locator: {fault}")
    return text


Selector = Annotated[Text, AfterValidator(_selector)]
