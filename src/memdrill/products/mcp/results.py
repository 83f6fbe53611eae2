"""A tool's result, in each of the forms that a server may give it."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

_EXCERPT = 200
_FAILURE = re.compile(r"\W*(error|fail(ed|ure)|cannot|could not|unable to)\b", re.IGNORECASE)


@dataclass(frozen=True)
class ToolResult:
    text: str = ""
    structured: Any = None
    failed: bool = False
    more: tuple[str, ...] = ()  # the blocks of text after the first, and embedded resources
    unread: bool = False  # it links to a resource that could not be read

    @cached_property
    def _blocks(self) -> list[str]:
        return [block for block in (self.text, *self.more) if block]

    @cached_property
    def forms(self) -> list[Any]:
        """Each way to read the result as data, the likeliest first."""
        forms = []
        if self.structured is not None:
            # The official SDKs wrap any value that is not an object.
            if isinstance(self.structured, dict) and list(self.structured) == ["result"]:
                forms.append(decoded(self.structured["result"]))
            forms.append(self.structured)
        blocks = [decoded(block) for block in self._blocks]
        data = [block for block in blocks if not isinstance(block, str)]
        if len(blocks) > 1 and data == blocks:
            forms.append(data)  # a list that was sent as one block for each item
        if len(data) == 1:
            forms.append(data[0])
        return [*forms, "\n".join(self._blocks)]

    @property
    def data(self) -> Any:
        return self.forms[0]

    @property
    def reports_failure(self) -> bool:
        """Whether it says that the call failed. Many servers do so without the error flag."""
        if isinstance(data := self.data, dict):
            denied = any(data.get(key) is False for key in ("success", "ok"))
            return denied or bool(data.get("error")) or data.get("status") in ("error", "failed")
        return isinstance(data, str) and bool(_FAILURE.match(data))

    @cached_property
    def whole(self) -> str:
        """The whole result as text, without repeated blocks. JSON is put on one line."""
        if self.data == (text := "\n".join(self._blocks)):
            return text
        said = [self.data, self.structured, *(self.data if isinstance(self.data, list) else ())]
        rest = [block for block in self._blocks if block not in said and decoded(block) not in said]
        return "\n".join([as_text(self.data), *rest])

    @property
    def excerpt(self) -> str:
        """The beginning, cut between words so that no secret is halved before it is redacted."""
        text = " ".join(self.whole.split())
        return text if len(text) <= _EXCERPT else text[:_EXCERPT].rpartition(" ")[0] + " …"


def decoded(value: Any) -> Any:
    """The data in a text that is JSON. Anything else is returned as it is."""
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return value


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def select(data: Any, path: str) -> list[Any]:
    """The values at a path, through any lists. Raises LookupError if a key is absent.

    A null stands for an empty list, as Go and others write one.
    """
    values = _flat([data])
    for key in filter(None, path.split(".")):
        values = _flat([decoded(value) for value in values])
        if decoded(data) is None or not all(
            isinstance(value, dict) and key in value for value in values
        ):
            raise LookupError(path)
        values = _flat([value[key] for value in values])
    return values


def _flat(values: list[Any]) -> list[Any]:
    items = (item for value in values for item in (value if isinstance(value, list) else [value]))
    return [item for item in items if item is not None]


def first(data: Any, path: str | None) -> str | None:
    """The first value at a path, as text."""
    try:
        return as_text(select(data, path)[0]) if path else None
    except LookupError:
        return None


def field(result: ToolResult, path: str | None) -> str | None:
    """The first value at a path, in the first form of the result that has one."""
    return next((text for form in result.forms if (text := first(form, path)) is not None), None)
