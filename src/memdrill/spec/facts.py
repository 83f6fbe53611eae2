"""Invented facts, and drawing unused ones from a pool."""

import random
from collections.abc import Collection, Iterator
from typing import Self

from pydantic import Field, model_validator

from memdrill.spec.model import Model, Name, problem
from memdrill.spec.sensitivity import refusal
from memdrill.words import holds, words


class Fact(Model):
    subject: Name
    old: Name = Field(description="The value that is taught.")
    new: Name = Field(description="The value that it is corrected to.")

    @property
    def values(self) -> tuple[str, str]:
        return self.old, self.new

    @property
    def terms(self) -> tuple[str, str, str]:
        return self.subject, self.old, self.new

    def fill(self, template: str) -> str:
        return template.format(subject=self.subject, old=self.old, new=self.new)

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        if not all(words(term) for term in self.terms):
            raise problem((), "a subject or value has no letter or digit. Give it a word.")
        if holds(self.old, self.new) or holds(self.new, self.old):
            raise problem(("new",), "one value holds the other. Choose two unlike values.")
        if any(holds(self.subject, value) for value in self.values):
            raise problem(("subject",), "the subject gives its value away. Reword it.")
        return self


class Kind(Model):
    """Any of these values suits any of these subjects."""

    subjects: tuple[Name, ...] = Field(min_length=1)
    values: tuple[Name, ...] = Field(min_length=2)

    @model_validator(mode="after")
    def _harmless(self) -> Self:
        for key, terms in (("subjects", self.subjects), ("values", self.values)):
            for index, term in enumerate(terms):
                if reason := refusal(term):
                    raise problem((key, index), reason)
        return self


class Pool(Model):
    kinds: dict[str, Kind] = Field(min_length=1)

    def draw(self, used: Collection[str], rng: random.Random) -> list[Fact]:
        """Every fact that can still be made with no subject or value in `used` or used twice."""
        taken = {term.casefold() for term in used}
        facts = [fact for kind in self.kinds.values() for fact in _pair(kind, taken, rng)]
        rng.shuffle(facts)
        return facts


def _pair(kind: Kind, taken: set[str], rng: random.Random) -> Iterator[Fact]:
    subjects, values = (rng.sample(terms, len(terms)) for terms in (kind.subjects, kind.values))
    for subject in subjects:
        chosen: list[str] = []
        for term in (subject, *values):
            alike = any(holds(term, other) or holds(other, term) for other in chosen)
            if term.casefold() not in taken and not alike:
                chosen.append(term)
            if len(chosen) in (0, 3):
                break
        if len(chosen) == 3:
            taken.update(term.casefold() for term in chosen)
            values = [value for value in values if value not in chosen]
            yield Fact(subject=subject, old=chosen[1], new=chosen[2])
