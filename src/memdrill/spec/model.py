"""The base of every file's model, and how its errors are put to the person who typed the file."""

import difflib
import re
import string
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from memdrill.spec.yaml_file import Document, Place

T = TypeVar("T")
# The context in which a stored run is validated. It passed the checks of its day, and must open.
STORED = "stored"


def unless_stored(check: Callable[[T], T]) -> Callable[[T, ValidationInfo], T]:
    """Make an `after` validator that changes nothing apply to new input only."""

    def validator(value: T, info: ValidationInfo) -> T:
        return value if info.context == STORED else check(value)

    return validator


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        """Refuse an unknown key with a suggestion, and take a key with no value as absent."""
        if not isinstance(data, dict):
            return data
        known = [info.alias or name for name, info in cls.model_fields.items()]
        for key in data:
            if key not in known:
                raise problem((key,), f"{cls._unknown(key, known)} {suggestion(key, known)}")
        return {key: value for key, value in data.items() if value is not None}

    @classmethod
    def _unknown(cls, key: str, known: list[str]) -> str:
        # A mistyped `password:hunter2` arrives as a key, so only a plain word is repeated.
        plain = re.fullmatch(r"[A-Za-z_ -]{1,30}", key)
        if plain and ("password" not in known or difflib.get_close_matches(key, known, cutoff=0.7)):
            return f"unknown key `{key}`."
        return "unknown key. A key needs a colon and a space after it."


def problem(place: Place, message: str) -> PydanticCustomError:
    """An error for a validator to raise about something at `place` inside its model."""
    return PydanticCustomError("problem", "{message}", {"place": place, "message": message})


def suggestion(given: str, known: Iterable[str]) -> str:
    choices = list(known)
    if close := difflib.get_close_matches(given.lower(), choices, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"Choose from: {', '.join(choices)}."


def placeholders(template: str) -> set[str]:
    try:
        fields = [field for field in string.Formatter().parse(template) if field[1] is not None]
    except ValueError:
        raise ValueError("has a lone brace. Write `{{` or `}}` for a brace itself") from None
    if any(spec or conversion for _, _, spec, conversion in fields):
        raise ValueError("has a placeholder with `:` or `!` in it. Give only its name")
    return {str(name) for _, name, _, _ in fields}


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("is blank. Give it a value")
    return text


def _name(text: str) -> str:
    name = text.replace("\xa0", " ").strip()
    if not 0 < len(name) <= 80 or len(name.splitlines()) > 1:
        raise ValueError("must be one line of 1 to 80 characters")
    if not re.sub("[\u200c\u200d]", "", name).isprintable():  # emoji and some scripts need those
        raise ValueError("has an invisible character in it. Type it again")
    return name


def _pattern(text: str) -> str:
    try:
        re.compile(text)
    except re.error as error:
        raise ValueError(f"is not a regular expression ({error.msg}). Fix it") from None
    return text


Text = Annotated[str, AfterValidator(_not_blank)]
Name = Annotated[str, AfterValidator(_name)]
Pattern = Annotated[Text, AfterValidator(_pattern)]
M = TypeVar("M", bound=BaseModel)

_EXPECTED = {
    "string_type": "must be text. Put it in quotes if it starts with `{` or `[`",
    "tuple_type": "must be a list. Start each item with `- `",
    "model_type": "must hold lines of `key: value`, indented under it",
    "model_attributes_type": "must hold lines of `key: value`, indented under it",
    "dict_type": "must hold lines of `key: value`, indented under it",
    "int_parsing": "must be a whole number",
    "bool_parsing": "must be yes or no",
    "too_short": "is empty. Give at least one",
    "missing": "is missing or has no value. Add it",
    "union_tag_not_found": "does not say what to do. Add `do:`",
}


def validate(model: type[M], document: Document) -> M:
    try:
        return model.model_validate(document.data)
    except ValidationError as error:
        details = error.errors(include_url=False)[0]
        place = _place(document.data, details)
        raise document.error(place, _message(place, details)) from None


def _place(data: Any, details: ErrorDetails) -> Place:
    """The error's path, without the steps that pydantic adds for unions and shorthands."""
    path = (*details["loc"], *details.get("ctx", {}).get("place", ()))
    place: list[str | int] = []
    for position, part in enumerate(path, 1):
        in_mapping = isinstance(data, dict) and part in data
        if in_mapping or (isinstance(data, list) and isinstance(part, int)):
            data = data[part]
            place.append(part)
        elif details["type"] == "missing" and position == len(path):
            place.append(part)
    return tuple(place)


def dotted(place: Place) -> str:
    return "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in place).lstrip(".")


def _message(place: Place, details: ErrorDetails) -> str:
    kind, context = details["type"], details.get("ctx", {})
    if kind == "problem":
        return details["msg"]
    if kind == "union_tag_invalid":
        choices = re.findall(r"'(\w+)'", context["expected_tags"])
        return f"`{dotted(place)}` is no known action. {suggestion(context['tag'], choices)}"
    if kind == "literal_error":
        choices = re.findall(r"'([\w-]+)'", context["expected"])
        return f"`{dotted(place)}` is not known. {suggestion(str(details['input']), choices)}"
    text = _EXPECTED.get(kind) or re.sub(r"^(Value error,|Input) ", "", details["msg"])
    return f"`{dotted(place) or 'the file'}` {text}."
