"""The locators of a driver. Only Playwright can parse them, so a run checks them as it starts."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, get_args, get_type_hints

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from memdrill.spec.model import Text

_PLACEHOLDER = re.compile(r"\{(text|id|chat)\}")
_ACTING = ("click", "hover", "fill", "wait", "gone", "control")
_QUOTED = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")


def _selector(text: str) -> str:
    if len(text) > 2000:
        raise ValueError("is too long for a locator. Use 2,000 characters or fewer")
    if bare := _PLACEHOLDER.search(_QUOTED.sub("", text)):
        raise ValueError(f'has {bare[0]} outside quotes. Write it as in text="{bare[0]}"')
    return text


_IS_SELECTOR = AfterValidator(_selector)
Selector = Annotated[Text, _IS_SELECTOR]
# A Playwright selector, or several in order of preference. With none, the step is not known.
MaybeLocator = Annotated[
    tuple[Selector, ...],
    BeforeValidator(
        lambda value: [value] if isinstance(value, str) else value,
        json_schema_input_type=str | list[str],
    ),
]
Locator = Annotated[MaybeLocator, Field(min_length=1)]
# Plain CSS, matched inside another element.
Css = Selector


def placeholders_in(selector: str) -> set[str]:
    """Which of `{text}`, `{id}` and `{chat}` the selector holds."""
    return set(_PLACEHOLDER.findall(selector))


def filled(selector: str, values: Mapping[str, str]) -> str:
    """The selector with its placeholders replaced, escaped so that each stays inside its quotes."""

    def escaped(placeholder: re.Match[str]) -> str:
        return re.sub(r"""[\\"']""", r"\\\g<0>", " ".join(values[placeholder[1]].split()))

    return _PLACEHOLDER.sub(escaped, selector)


def selectors_in(part: object, key: str = "", *, typed: bool = False) -> Iterator[tuple[str, str]]:
    """Every selector in a driver or a part of one, each with its key."""
    if isinstance(part, BaseModel):
        hints = get_type_hints(type(part), include_extras=True)
        for name, value in part:
            inner = f"{key}.{name}".lstrip(".")
            yield from selectors_in(value, inner, typed=_holds_selectors(hints[name]))
    elif isinstance(part, dict):
        for name, value in part.items():
            yield from selectors_in(value, f"{key}.{name}")
    elif isinstance(part, tuple):
        for number, item in enumerate(part, 1):
            place = key if isinstance(item, str) else f"{key}[{number}]"
            yield from selectors_in(item, place, typed=typed)
    elif typed and isinstance(part, str):
        yield key, part


def _holds_selectors(hint: object) -> bool:
    return hint is _IS_SELECTOR or any(map(_holds_selectors, get_args(hint)))


def selectors_at(driver: BaseModel, key: str) -> list[str]:
    """The selectors of a key such as `chat.send`, or of a move or switch: `chat.delete[2]`."""
    places = {key, *(f"{key}.{inner}" for inner in _ACTING)}
    return [selector for place, selector in selectors_in(driver) if place in places]
