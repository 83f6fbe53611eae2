"""What a driver says of its product for people to read: terms, sources and click paths."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from memdrill.spec.model import Model, Name, Text
from memdrill.spec.spaces import Spaces
from memdrill.spec.terms import Stops


def _date(text: str) -> str:
    if not re.fullmatch(r"\d{4}-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?|undated", text):
        raise ValueError("is not a date. Write one like 2026-08-22 or 2026-08, or `undated`")
    return text


def _note(value: object) -> object:
    return {"where": value} if isinstance(value, str) else value


class SourceDocument(Model):
    title: Text
    date: Annotated[str, AfterValidator(_date)]
    gives: Text = Field(description="What the driver takes from it.")
    gives_procedure: bool = Field(
        default=False, description="It gives the deletion procedure, so a report cites it."
    )


class Paths(Model):
    """Where to click. The guide shows each beside its step, so none may say what will happen."""

    new_chat: Text | None = None
    temporary_chat: Text | None = None
    model: Text | None = None
    trace: Text | None = None
    settings: Text | None = None
    entries: Text | None = None
    add_entry: Text | None = None
    edit_entry: Text | None = None
    delete_entry: Text | None = None
    delete_chat: Text | None = None


class SwitchNote(Model):
    where: Text
    stops: Stops | None = Field(
        default=None, description="What the product promises while it is off. None: the guide asks."
    )


class About(Model):
    terms: Text | None = Field(
        default=None, description="On automation. A driver that has this runs guided by default."
    )
    caution: Text | None = Field(default=None, description="The guide shows it before any step.")
    paths: Paths = Paths()
    switches: dict[Name, Annotated[SwitchNote, BeforeValidator(_note, str | SwitchNote)]] = Field(
        default_factory=dict, description="Each memory switch by its label, and where it is."
    )
    one_thread: bool = Field(default=False, description="It has no way to start a new chat.")
    spaces: Spaces | None = None
    partial_list: bool = Field(
        default=False, description="Its list of memories does not show all that it has saved."
    )
    deletion: Text | None = Field(default=None, description="What its maker says of deletion.")
    delays: Text | None = Field(default=None, description="What its maker says of delays.")
    sources: tuple[SourceDocument, ...] = ()
