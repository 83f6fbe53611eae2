"""Reading a tool's result as a driver says to. One that has another shape is never guessed at."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from memdrill.errors import StepUnavailable
from memdrill.products.base import Entry, Receipt
from memdrill.record.events import Status
from memdrill.spec.mcp import Change, Query, Signs

_EXCERPT = 200


@dataclass(frozen=True)
class Result:
    text: str
    structured: Any = None
    failed: bool = False

    @cached_property
    def data(self) -> Any:
        if self.structured is not None:
            return self.structured
        try:
            return json.loads(self.text)
        except (ValueError, RecursionError):
            return self.text

    @property
    def whole(self) -> str:
        """All of it, on one line if it is JSON."""
        return self.text if isinstance(self.data, str) else as_text(self.data)

    @property
    def excerpt(self) -> str:
        """Cut between words, so that no secret is halved before it is redacted."""
        text = " ".join(self.whole.split())
        return text if len(text) <= _EXCERPT else text[:_EXCERPT].rpartition(" ")[0] + " …"


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def select(data: Any, path: str) -> list[Any]:
    """The values at a path, through any lists. Raises LookupError if a key is absent."""
    values = _flat([data])
    for key in filter(None, path.split(".")):
        if not all(isinstance(value, dict) and value.get(key) is not None for value in values):
            raise LookupError(path)
        values = _flat([value[key] for value in values])
    return values


def _flat(values: list[Any]) -> list[Any]:
    return [item for value in values for item in (value if isinstance(value, list) else [value])]


def _first(data: Any, path: str | None) -> str | None:
    try:
        return as_text(select(data, path)[0]) if path else None
    except LookupError:
        return None


def _shows(result: Result, signs: Signs) -> bool:
    found = ((_first(result.data, path), sign) for path, sign in signs.items())
    return all(text is not None and re.fullmatch(sign, text, re.DOTALL) for text, sign in found)


def receipt(call: Change, result: Result) -> Receipt:
    status = _status(call, result)
    doubtful = status in ("refused", "uncertain")
    return Receipt(
        status,
        outcome=result.excerpt if doubtful else _first(result.data, call.outcome),
        id=_first(result.data, call.id),
        scope=_first(result.data, call.scope),
    )


def _status(call: Change, result: Result) -> Status:
    if call.uncertain and _shows(result, call.uncertain):
        return "uncertain"
    if result.failed or not _shows(result, call.confirms):
        return "refused"
    return "confirmed" if call.confirms else "unconfirmed"


def entries(query: Query, result: Result) -> list[Entry]:
    if result.failed:
        raise StepUnavailable(f"The tool `{query.tool}` gave an error: {result.excerpt}")
    try:
        return [entry for row in select(result.data, query.records) for entry in _read(query, row)]
    except LookupError as error:
        raise StepUnavailable(
            f"The result of `{query.tool}` has no {error.args[0]!r} as the driver reads it: "
            f"{result.excerpt}"
        ) from None


def _read(query: Query, row: Any) -> Iterator[Entry]:
    if query.pattern is None:
        yield _entry(query, row, query.text, query.id)
        return
    found = list(re.finditer(query.pattern, text := as_text(row), re.MULTILINE))
    if not found and not re.fullmatch(query.empty or "", text.strip()):
        raise LookupError("pattern")
    for match in found:
        fields = {"line": match[0], **match.groupdict()}
        yield _entry(query, fields, "text", "id" if "id" in fields else None)


def _entry(query: Query, row: Any, text_at: str, id_at: str | None) -> Entry:
    texts = select(row, text_at)
    if len(texts) != 1 or not isinstance(text := texts[0], str):
        raise LookupError(text_at)
    identifier = _first(row, id_at)
    if id_at and identifier is None:
        raise LookupError(id_at)
    former = bool(query.former and re.search(query.former, as_text(row)))
    if query.former:
        text = re.sub(query.former, "", text).strip()
    return Entry(text, identifier, _first(row, query.scope), former)
