"""A screen of the guide: one thing for the person to do, and the questions that go with it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from pydantic_core import to_jsonable_python

T = TypeVar("T")
Answers = Mapping[str, str]  # by the field's name
ANYTHING = "*"
TICKED = "yes"
_LONGEST_LINE = 200


class InvalidAnswer(Exception):
    """An answer that cannot be read. The message is for the person, who loses nothing."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Slip(InvalidAnswer):
    """An answer that looks like a mistake. It is accepted if the person confirms it."""

    def __init__(self, message: str, field: str | None = None, trimmed: str | None = None) -> None:
        super().__init__(message, field)
        self.trimmed = trimmed  # what the field was probably meant to hold


@dataclass(frozen=True)
class Field:
    name: str
    # Pasting into the page fills a `paste` field, and answers the screen.
    kind: Literal["line", "text", "paste", "choice", "tick"]
    label: str
    hint: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    initial: str = ""
    when: tuple[str, str] | None = None  # asked only if that earlier field has that value
    heading: str | None = None
    optional: bool = False  # of a choice
    quote: str | None = None  # a text to read before answering
    picture: bool = False  # the screen's upload of this field's name is shown with it

    def asked(self, earlier: Answers) -> bool:
        if self.when is None:
            return True
        name, wanted = self.when
        return bool(given := earlier.get(name)) and wanted in (ANYTHING, given)

    def checked(self, given: str) -> str:
        value = given.strip()
        if self.kind == "choice" and value not in self.options and (value or not self.optional):
            raise InvalidAnswer("Choose one of these.", self.name)
        if self.kind == "tick":
            return TICKED if value == TICKED else ""
        return " ".join(value.split())[:_LONGEST_LINE] if self.kind == "line" else value


@dataclass(frozen=True)
class Instruction:
    text: str
    path: str | None = None  # where to click, from the driver
    copy: str | None = None
    link: str | None = None
    link_text: str | None = None
    items: Sequence[str] = ()


@dataclass(frozen=True)
class Excuse:
    """A foreseen reason why a step cannot be done. It has a button of its own."""

    label: str
    reason: str  # for the record


@dataclass(frozen=True)
class Screen(Generic[T]):
    kind: str
    title: str
    read: Callable[[Answers], T]  # may raise InvalidAnswer
    instructions: Sequence[Instruction] = ()
    fields: Sequence[Field] = ()
    note: str | None = None  # why the step is there
    warning: str | None = None
    unusual: bool = False  # it looks like the screens around it, and must be done otherwise
    # What the person saw last time. They may confirm it, which sends the fields' initial values.
    recap: Sequence[str] = ()
    html: str | None = None  # a pasted reply, from `pastes.to_html`
    button: str = "Done"
    skippable: bool = True
    excuses: Sequence[Excuse] = ()
    pictures: bool = False
    doubts: Callable[[T], Sequence[Slip]] = lambda _: ()
    # A warning that is shown above the next screen. The answer is saved all the same.
    query: Callable[[T], str | None] = lambda _: None

    def take(self, given: Answers, *, sure: bool = False) -> T:
        """Parse the answers. All doubts are raised together, since `sure` overrides them all."""
        answers: dict[str, str] = {}
        for each in self.fields:
            if each.asked(answers):
                answers[each.name] = each.checked(given.get(each.name, ""))
        answer = self.read(answers)
        if not sure and (doubts := self.doubts(answer)):
            raise Slip(" ".join(map(str, doubts)), doubts[0].field, doubts[0].trimmed)
        return answer

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = to_jsonable_python(self, exclude={"read", "doubts", "query"})
        return data


def no_answer(_: Answers) -> None:
    """Reads a screen that asks no question."""
