"""Reading YAML as people save it, keeping the line of every key.

Every scalar stays the text that was typed (`no`, `012345`); the models decide what is a number.
No message repeats a value, since any value may be a password.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from memdrill.errors import InputError
from memdrill.spec.text_file import read_text

MAX_BYTES = 256 * 1024
MAX_DEPTH = 32
MAX_VALUES = 50_000
_TOO_DEEP = f"this is nested over {MAX_DEPTH} levels deep. Flatten it."
QUOTE_IT = "If this is text, put it in single quotes."

Place = tuple[str | int, ...]


@dataclass
class Document:
    path: Path
    data: Any = None
    lines: dict[Place, int] = field(default_factory=dict)

    def where(self, place: Place = ()) -> str:
        """The file and the line of `place`, or of the nearest thing around it."""
        while place and place not in self.lines:
            place = place[:-1]
        return f"{self.path}, line {self.lines.get(place, 1)}"

    def error(self, place: Place, message: str) -> InputError:
        return InputError(f"{self.where(place)}: {message}")


def read(path: Path) -> Document:
    text = read_text(path, MAX_BYTES)
    if control := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise InputError(f"{path}, line {line}: there is a control character here. Remove it.")
    try:
        document = _Builder(path, text).build()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(path, text, error) from None
    if document.data is None:
        raise document.error((), "the file is empty. `memdrill init` writes a plan to start from.")
    if not isinstance(document.data, dict):
        raise document.error((), "expected lines of `key: value`. See `memdrill init` for a plan.")
    return document


def _syntax_error(path: Path, text: str, error: yaml.MarkedYAMLError) -> InputError:
    lines = text.split("\n")
    unclosed = error.context_mark and re.search("simple key|quoted|flow", error.context or "")
    mark = error.context_mark if unclosed else error.problem_mark
    index = min(mark.line if mark else 0, len(lines) - 1)
    if "\t" in lines[index]:
        remedy = "YAML does not allow a tab here. Use spaces."
    elif "nesting depth" in (error.problem or ""):
        remedy = _TOO_DEEP
    elif "\xa0" in "".join(lines[max(index - 1, 0) : index + 1]):
        remedy = "there is a no-break space here or just above. Use ordinary spaces."
    else:
        problem = re.sub(r" ?(['\"]).*\1", "", error.problem or "")
        remedy = (
            f"this is not valid YAML ({problem}). Check the indentation and the `: ` after each "
            "key, and put text with special characters in single quotes."
        )
    return InputError(f"{path}, line {index + 1}: {remedy}")


class _Builder:
    """Builds values from the parser's events, so that limits apply before anything expands."""

    def __init__(self, path: Path, text: str) -> None:
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        self.events: Iterator[Any] = yaml.parse(text, Loader=loader)
        self.document = Document(path)
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # value, size, height
        self.size = 0
        self.deepest = 0

    def build(self) -> Document:
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self.value(event, ())
                if value is not None and self.document.data is not None:
                    raise self.error(event, "a second document starts here. Keep one in a file.")
                self.document.data = self.document.data or value
        return self.document

    def error(self, event: Any, message: str) -> InputError:
        return InputError(f"{self.document.path}, line {event.start_mark.line + 1}: {message}")

    def count(self, event: Any, size: int, depth: int) -> None:
        self.size += size
        self.deepest = max(self.deepest, depth)
        if depth > MAX_DEPTH:
            raise self.error(event, _TOO_DEEP)
        if self.size > MAX_VALUES:
            raise self.error(
                event, f"the file holds over {MAX_VALUES:,} values, aliases included. Use fewer."
            )

    def value(self, event: Any, place: Place) -> Any:
        self.document.lines.setdefault(place, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error(event, f"`*` starts an alias, and this one is unknown. {QUOTE_IT}")
            value, size, height = self.anchors[str(event.anchor)]
            self.count(event, size, len(place) + height)
            return value
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self.error(event, f"`!` starts a tag, and tags are not allowed. {QUOTE_IT}")
        size, deepest, self.deepest = self.size, self.deepest, 0
        value = self.content(event, place)
        if event.anchor:
            if value is None:
                raise self.error(event, f"`&` starts an anchor, and this one is empty. {QUOTE_IT}")
            self.anchors[event.anchor] = value, self.size - size, self.deepest - len(place)
        self.deepest = max(self.deepest, deepest)
        return value

    def content(self, event: Any, place: Place) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            # Long text counts as several values, so that aliases cannot multiply it unseen.
            self.count(event, 1 + len(event.value) // 100, len(place))
            return event.value if event.value or event.style else None
        self.count(event, 1, len(place))
        if isinstance(event, yaml.SequenceStartEvent):
            return [self.value(item, (*place, i)) for i, item in enumerate(self.children())]
        return self.mapping(place)

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def mapping(self, place: Place) -> dict[str, Any]:
        own: dict[str, Any] = {}
        for event in self.children():
            if not isinstance(event, yaml.ScalarEvent):
                raise self.error(event, f"a key must be plain text. {QUOTE_IT}")
            key = (*place, event.value)
            if event.value in own:
                first = self.document.lines[key]
                name = f"`{event.value}`" if event.value.isidentifier() else "this key"
                raise self.error(event, f"{name} is already set on line {first}. Keep one of them.")
            self.document.lines[key] = event.start_mark.line + 1 if event.start_mark else 1
            own[event.value] = self.value(next(self.events), key)
        merged = own.pop("<<", {})
        for source in merged if isinstance(merged, list) else [merged]:
            if not isinstance(source, dict):
                raise self.document.error((*place, "<<"), "`<<` needs an alias of a mapping.")
            own = {**source, **own}
        return own
