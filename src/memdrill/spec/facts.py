"""Invented facts, and the pools that they are drawn from."""

from typing import Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from memdrill.spec.model import Model, Name, problem, unless_stored
from memdrill.spec.sensitivity import refusal
from memdrill.text.words import holds, words


class Fact(Model):
    subject: Name
    old: Name = Field(description="The value that is taught.")
    new: Name = Field(description="The value that it is corrected to.")
    other_subject: Name | None = Field(default=None, description="A second fact's subject.")
    other: Name | None = Field(default=None, description="That second fact's value.")
    person: SkipJsonSchema[Name | None] = None  # a coined name, which a plan cannot set

    @property
    def subjects(self) -> tuple[str, ...]:
        return (self.subject, self.other_subject) if self.other_subject else (self.subject,)

    @property
    def values(self) -> tuple[str, ...]:
        """`old` and `new`, then `other` if there is a second fact."""
        return (self.old, self.new, self.other) if self.other else (self.old, self.new)

    @property
    def terms(self) -> tuple[str, ...]:
        return *self.subjects, *self.values

    def fill(self, template: str) -> str:
        return template.format_map(self.model_dump(exclude_none=True))

    def with_other(self, second: "Fact") -> "Fact":
        """This fact, with the subject and first value of `second` as its second fact."""
        return self.model_copy(update={"other_subject": second.subject, "other": second.old})

    def without_other(self) -> "Fact":
        return self.model_copy(update={"other_subject": None, "other": None})

    @model_validator(mode="after")
    @unless_stored
    def _distinct(self) -> Self:
        if (self.other is None) != (self.other_subject is None):
            raise problem((), "`other_subject` and `other` go together. Give both or neither.")
        if not all(words(term) for term in self.terms):
            raise problem((), "a subject or value has no letter or digit. Give it a word.")
        if overlap(self.old, self.new):
            raise problem(("new",), "one value holds the other. Choose two unlike values.")
        if self.other and any(overlap(self.other, value) for value in (self.old, self.new)):
            raise problem(("other",), "one value holds another. Choose unlike values.")
        if self.other_subject and overlap(self.subject, self.other_subject):
            raise problem(("other_subject",), "one subject holds the other. Choose unlike ones.")
        for key, subject in zip(("subject", "other_subject"), self.subjects, strict=False):
            if any(holds(subject, value) for value in self.values):
                raise problem((key,), "the subject gives its value away. Reword it.")
        return self


def overlap(one: str, another: str) -> bool:
    """Whether either phrase holds the other."""
    return holds(one, another) or holds(another, one)


class Kind(Model):
    """Any of these values suits any of these subjects."""

    subjects: tuple[Name, ...] = Field(min_length=1)
    values: tuple[Name, ...] = Field(min_length=2)
    things: tuple[Name, ...] = Field(default=(), description="What coined subjects end in.")

    @model_validator(mode="after")
    def _harmless(self) -> Self:
        for key in ("subjects", "values", "things"):
            for index, term in enumerate(getattr(self, key)):
                if reason := refusal(term):
                    raise problem((key, index), reason)
        return self


class Pool(Model):
    kinds: dict[str, Kind] = Field(min_length=1)
    places: tuple[Name, ...] = Field(default=(), description="What coined subjects start with.")

    @property
    def values(self) -> frozenset[str]:
        return frozenset(value.casefold() for kind in self.kinds.values() for value in kind.values)
