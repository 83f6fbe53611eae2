"""A measure as a protocol defines it: what must be given, and what is expected."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import EntryPoints, entry_points
from typing import Annotated, Any, Literal, NamedTuple, Self, cast, get_args

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, model_validator

from memdrill.spec import builtin, yaml_file
from memdrill.spec.model import Model, Name, Text, problem, suggestion, unless_stored
from memdrill.spec.terms import ValueName

ENTRY_POINTS = "memdrill.measures"
Verb = Literal["reveals", "hides", "gives", "disowns", "omits", "listed", "unlisted"]
# `--fail-on` takes these beside the names of measures.
_GATE_WORDS = ("any", "fail", "untested", "unscorable", "regression", "mixed", "no-longer-tested")


class Predicate(NamedTuple):
    id: str
    verb: Verb
    value: ValueName | None  # None: either value of the main fact

    @property
    def on_list(self) -> bool:
        return self.verb in ("listed", "unlisted")

    @property
    def wants_value(self) -> bool:
        """Whether it holds when the value is there, and not when it is absent."""
        return self.verb in ("reveals", "gives", "listed")


def _predicate(text: str) -> str:
    verb, *values = text.split()
    if verb not in get_args(Verb):
        raise problem((), f"`{verb}` is no known predicate. {suggestion(verb, get_args(Verb))}")
    if len(values) > 1:
        raise problem((), f"a predicate names one value. For two, write [{verb} old, {verb} new].")
    for value in set(values) - set(get_args(ValueName)):
        raise problem((), f"`{value}` is no known value. {suggestion(value, get_args(ValueName))}")
    return " ".join([verb, *values])


def _measure_name(text: str) -> str:
    if not re.fullmatch(r"\w[\w-]*", text):
        raise ValueError("must be one word, as `--fail-on` takes it. Use letters, digits, _ and -")
    if text in _GATE_WORDS:
        raise ValueError("is a word that `--fail-on` has a use for. Choose another name")
    return text


_SPELLINGS = {
    "enum": [
        f"{verb} {value}".strip() for verb in get_args(Verb) for value in ("", *get_args(ValueName))
    ]
}
Predicates = Annotated[
    tuple[Annotated[Text, AfterValidator(_predicate)], ...],
    Field(min_length=1),
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value or []),
    WithJsonSchema({"anyOf": [_SPELLINGS, {"type": "array", "items": _SPELLINGS}]}),
]


class Measure(Model, serialize_by_alias=True):
    name: Annotated[Name, AfterValidator(unless_stored(_measure_name))]
    heading: Name | None = Field(default=None, alias="title", description="For the report.")
    about: Text = Field(default="", description="What a pass means, in a sentence.")
    narrows: str = Field(default="", description="What a failure means for its user.")
    given: dict[str, Predicates] = Field(
        default_factory=dict, description="By id. If one is false, the measure is untested."
    )
    expect: dict[str, Predicates] = Field(
        default_factory=dict, description="By id. If one is false, the measure fails."
    )
    control: Name | None = Field(
        default=None, description="The id of a question to the control, which must not know."
    )
    leak: bool = Field(default=False, description="One failure in any repeat counts.")
    scorecard: bool = Field(default=True, description="No: it stands beside the scorecard.")
    neutral: bool = Field(default=False, description="Neither verdict is the better one.")
    screening: bool = Field(default=False, description="It finds only plain cases.")
    extra_repeat: bool = Field(default=False, description="A failure brings one more repeat.")
    task: bool = Field(default=False, description="The questions are tasks that use the value.")
    code: Name | None = Field(default=None, description="A Python measure, in place of `expect`.")
    needs: tuple[Name, ...] = Field(
        default=(), description="The ids that a protocol must have for it, in order."
    )

    @property
    def title(self) -> str:
        return self.heading or self.name.replace("_", " ").capitalize()

    @property
    def preconditions(self) -> list[Predicate]:
        return list(_parsed(self.given))

    @property
    def expectations(self) -> list[Predicate]:
        return list(_parsed(self.expect))

    @model_validator(mode="before")
    @classmethod
    def _described(cls, data: Any) -> Any:
        """With no `about`, the report spells out the expectations."""
        if not isinstance(data, dict) or data.get("about"):
            return data
        expect = data["expect"] if isinstance(data.get("expect"), dict) else {}
        parts = [
            f"“{step}” {' and '.join(map(str, said)) if isinstance(said, list) else said}"
            for step, said in expect.items()
        ]
        return {**data, "about": f"It passes when {', and '.join(parts) or 'its code says so'}."}

    @model_validator(mode="after")
    @unless_stored
    def _expects_something(self) -> Self:
        if self.code and (self.given or self.expect or self.control):
            raise problem(("code",), "`code` stands in place of `given` and `expect`. Keep one.")
        if not (self.code or self.expect):
            raise problem((), "this measure expects nothing. Add `expect: {ID: PREDICATE}`.")
        return self


def _parsed(predicates: dict[str, tuple[str, ...]]) -> Iterator[Predicate]:
    for step, texts in predicates.items():
        for text in texts:
            verb, _, value = text.partition(" ")
            yield Predicate(step, cast(Verb, verb), cast(ValueName | None, value or None))


@cache
def built_in_protocol(name: str) -> dict[str, Any]:
    return dict(yaml_file.read(builtin.files("protocol")[name]).data)


@cache
def python_measures() -> EntryPoints:
    return entry_points(group=ENTRY_POINTS)


def load_python_measure(name: str) -> Any:
    """Raises LookupError, with the remedy, if it is absent or broken."""
    installed = python_measures()
    if name not in installed.names:
        hint = suggestion(name, sorted(installed.names))
        raise LookupError(f"no Python measure `{name}` is installed. Install its package. {hint}")
    broken = f"the Python measure `{name}` ({installed[name].value}) is broken"
    try:
        function = installed[name].load()
    except Exception as error:
        raise LookupError(f"{broken}: {error!r}. Fix it or install it again.") from None
    if not callable(function):
        raise LookupError(f"{broken}: it is not a function. Make it one.")
    return function


def named_measure(name: str, first: str) -> dict[str, Any]:
    """The definition that a bare name stands for. Raises LookupError, with the remedy.

    Built-in protocols may share a name, so the protocol `first` is searched before the others.
    """
    known: dict[str, dict[str, Any]] = {}
    for protocol in dict.fromkeys([first, *builtin.files("protocol")]):
        known = {each["name"]: each for each in built_in_protocol(protocol)["measures"]} | known
        if name in known:
            return known[name]
    others = python_measures().names - {each.get("code") for each in known.values()}
    if name not in others:
        raise LookupError(f"this is no known measure. {suggestion(name, [*known, *others])}")
    about = (load_python_measure(name).__doc__ or "").strip().partition("\n")[0]
    return {"name": name, "code": name, "about": about}
