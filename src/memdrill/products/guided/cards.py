"""A card: one thing for the person to do, and the questions that go with it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Generic, Literal, TypeVar

T = TypeVar("T")
Values = Mapping[str, str]
ANYTHING = "*"
TICKED = "yes"
_LONGEST = {"line": 80, "text": 100_000}


class Refusal(Exception):
    """An answer that cannot be taken. The message is for the person, who loses nothing."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Doubt(Refusal):
    """An answer with such consequences that it is taken only once the person is sure."""


@dataclass(frozen=True)
class Field:
    name: str
    kind: Literal["line", "text", "choice", "tick"]
    label: str
    hint: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    initial: str = ""
    required: bool = False
    when: tuple[str, str] | None = None  # asked only if that earlier field has that value
    heading: str | None = None

    def asked(self, earlier: Values) -> bool:
        if self.when is None:
            return True
        name, wanted = self.when
        return bool(given := earlier.get(name)) and wanted in (ANYTHING, given)

    def checked(self, given: str) -> str:
        value = given.strip()
        if self.kind == "choice" and value not in self.options:
            raise Refusal("Choose one of these.", self.name)
        if self.kind == "tick":
            return TICKED if value == TICKED else ""
        if self.required and not value:
            raise Refusal("This box is empty. Fill it in.", self.name)
        if len(value) > _LONGEST.get(self.kind, len(value)):
            raise Refusal(f"Keep this to {_LONGEST[self.kind]:,} characters.", self.name)
        return " ".join(value.split()) if self.kind == "line" else value


@dataclass(frozen=True)
class Step:
    text: str
    path: str | None = None  # where to click, from the driver
    copy: str | None = None
    link: str | None = None
    items: Sequence[str] = ()


@dataclass(frozen=True)
class Card(Generic[T]):
    kind: str
    title: str
    read: Callable[[Values], T]  # may raise Refusal
    steps: Sequence[Step] = ()
    fields: Sequence[Field] = ()
    warning: str | None = None
    # What the person saw last time. They may confirm it, which sends the fields' initial values.
    recap: Sequence[str] = ()
    button: str = "Done"
    way_out: str | None = "I cannot do this step"
    pictures: bool = False
    doubt: Callable[[T], str | None] | None = None

    def take(self, given: Values, *, sure: bool = False) -> T:
        values: dict[str, str] = {}
        for each in self.fields:
            if each.asked(values):
                values[each.name] = each.checked(given.get(each.name, ""))
        answer = self.read(values)
        if not sure and self.doubt and (doubt := self.doubt(answer)):
            raise Doubt(doubt)
        return answer

    def shown(self) -> dict[str, Any]:
        plain = {f.name: getattr(self, f.name) for f in fields(self)}
        del plain["read"], plain["doubt"]
        return {**plain, "steps": [*map(vars, self.steps)], "fields": [*map(vars, self.fields)]}


def nothing(_: Values) -> None:
    """The reading of a card that asks no question."""
