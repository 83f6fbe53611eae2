"""Describing a result, and working out from a known statement how a driver reads it."""

import re
from collections.abc import Iterator
from typing import Any

from memdrill.authoring.mcp.guesses import name_words
from memdrill.products import documents
from memdrill.products.mcp.results import ToolResult, as_text, decoded
from memdrill.text.words import holds

KeyPath = tuple[str | int, ...]
_ID_KEYS = ("id", "uuid", "identifier", "permalink", "hash", "key", "path", "name", "title")
_VARYING = r"[\w:.+/-]*[\d/][\w:.+/-]*"
_EXCERPTS = {"title", "name", "id", "path", "snippet", "snippets", "excerpt", "preview", "summary"}
_EXCERPTS |= {"description", "chunk", "highlight", "highlights"}
_REMARKS = {"error", "message", "query", "hint", "hints", "suggestions", "warnings", "tips", "help"}
_ID = r"[\w-]+"
_IDS_IN_TEXT = (
    re.compile(r"(?P<label>\b\w*(?:id|hash|key)\W{1,4})(?P<id>[\w-]*\d[\w-]*)(?![\w:.])", re.I),
    re.compile(r"(?P<label>#|\[)(?P<id>[\w-]*\d[\w-]*)(?![\w:.])"),
    re.compile(r"(?P<label>)\b(?P<id>(?=[\w-]*\d)(?=[\w-]*[a-z])[\w-]{8,})(?![\w:.])", re.I),
)
_PAST = "superseded|archived|deprecated|outdated|obsolete|retired|inactive|deleted|forgotten"
_HISTORY_FIELD = re.compile(
    rf'"\w+": "({_PAST})"|"(is_)?({_PAST})": (true|1)|"(is_)?(latest|current|active)": (false|0)|'
    rf'"(({_PAST}|replaced|invalid)_?(by|at)|valid_?(to|until))": "',
    re.IGNORECASE,
)
_HISTORY_NOTE = re.compile(rf"[\[(]({_PAST})[^\])]*[\])]", re.IGNORECASE)
_MISSING = re.compile(r"not[ _]found|no such file|does not exist", re.IGNORECASE)
_SAYS_EMPTY = re.compile(
    r"^\W*(nothing|none|empty)\b|\bis empty|not found|not exist|[(:] ?0\b|"
    r"\b(no|0)\b.{0,24}\b(memor|result|entr|note|record|item|fact|match|file|activity|yet|found)",
    re.IGNORECASE,
)
_VERSION = re.compile(r"([\w ]*version\W{0,6}(?:[a-z_-]+: )?v?|\A[a-z -]*)\d+\.\d", re.IGNORECASE)
_NOT_ITS_OWN = re.compile(r"python|node|sqlite|schema|api|protocol|sdk|fastmcp|format", re.I)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def shape(value: Any, depth: int = 0) -> str:
    """The keys and types of a value, with none of its content."""
    value = decoded(value) if isinstance(value, str) and value[:1] in ("{", "[") else value
    if isinstance(value, dict):
        inner = (f"{key}: {shape(item, depth + 1)}" for key, item in list(value.items())[:12])
        return f"{{{', '.join(inner)}}}" if depth < 5 else "{…}"
    if isinstance(value, list):
        return f"[{shape(value[0], depth + 1)}]" if value and depth < 5 else "[]"
    return {str: "text", bool: "yes/no", type(None): "null"}.get(type(value), "number")


def _leaves(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    value = decoded(value) if isinstance(value, str) and value[:1] in ("{", "[") else value
    if isinstance(value, dict | list) and len(path) < 8:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, (*path, key))
    else:
        yield path, value


def _dotted(path: KeyPath) -> str:
    return ".".join(key for key in path if isinstance(key, str)) or "."


def _id_rank(key: str | int) -> int | None:
    said = name_words(str(key))
    owner = {"user", "agent", "project", "session", "run", "request"}.intersection(said)
    if not said or said[-1] not in _ID_KEYS or owner:
        return None
    return _ID_KEYS.index(said[-1]) + 4 * (len(said) > 1)  # `entity_id` may be another thing's


def _ids_under(data: Any, row: KeyPath) -> list[str]:
    """The paths of a record's likely identifiers, the likeliest first."""
    ranked = [
        (len(path), rank, len(str(path[-1])), _dotted(path[len(row) :]))
        for path, value in _leaves(data)
        if path[: len(row)] == row and len(row) < len(path) <= len(row) + 2
        if type(value) in (str, int) and (rank := _id_rank(path[-1])) is not None
    ]
    return [found[-1] for found in sorted(ranked)]


def _places(result: ToolResult, text: str) -> list[tuple[Any, KeyPath, str]]:
    """Where the result holds the text. A title or an excerpt comes after what may be the whole."""
    for form in () if result.failed else result.forms:
        found = [(form, path, v) for path, v in _leaves(form) if isinstance(v, str) and text in v]
        if found:
            return sorted(found, key=lambda at: (is_excerpt(_dotted(at[1])), at[2] != text))
    return []


def is_excerpt(path: str) -> bool:
    return bool(_EXCERPTS.intersection(name_words(path.rpartition(".")[2])))


def _row_of(path: KeyPath) -> KeyPath:
    return path[: max((n for n, key in enumerate(path, 1) if isinstance(key, int)), default=0)]


def readings(result: ToolResult, statement: str, subject: str) -> Iterator[dict[str, Any]]:
    """The keys of each `list` or `search` that might find the statement in this result."""
    for data, path, text in _places(result, statement):
        row = _row_of(path)
        keys: dict[str, Any] = {"records": _dotted(row or path)}
        if row:
            ids = [each for each in _ids_under(data, row) if each != _dotted(path[len(row) :])]
            keys |= {"text": _dotted(path[len(row) :]), "id": next(iter(ids), None)}
        is_record = row and (keys["id"] or text == statement)
        for way in [{}] if is_record else list(_in_text(text, statement, subject)):
            yield {key: value for key, value in (keys | way).items() if value not in (None, ".")}


def _in_text(text: str, statement: str, subject: str) -> Iterator[dict[str, Any]]:
    """The ways to find each statement in a text that holds other things too."""
    lines = text.split("\n")
    for at in (number for number, line in enumerate(lines) if statement in line):
        before, _, after = lines[at].strip().partition(statement)
        head, tail = general(before, subject), general(after, subject)
        line = rf"^\s*{head}(?P<text>.+?){tail}$"
        if found := _identifier(before):
            yield {"pattern": rf"^\s*{_with_id(before, found, subject)}(?P<text>.+?){tail}$"}
        elif found := _identifier(after):
            yield {"pattern": rf"^\s*{head}(?P<text>.+?){_with_id(after, found, subject)}$"}
        for near in (*range(at - 1, max(at - 7, -1), -1), *range(at + 1, min(at + 7, len(lines)))):
            if found := _identifier(lines[near]):
                label = rf"{general(found['label'] or '', subject)}(?P<id>{_ID})"
                if not found["label"]:
                    label = rf"^\s*{general(lines[near][: found.start()].lstrip(), subject)}{label}"
                skipped = r".*\n" * (abs(near - at) - 1)
                if near > at:
                    yield {"pattern": rf"{line}\n{skipped}.*?{label}"}
                    continue
                yield {"pattern": rf"{label}.*\n{skipped}{line}"}
                if head:  # a record may have more lines than this one had
                    yield {"pattern": rf"{label}.*\n(?:.*\n)*?{line}"}
        if before.strip("-*+• ") or after.strip():
            yield {"lines": True, "pattern": rf"^{head}(?P<text>.+?){tail}$"}
    # A line that repeats the query is no record.
    echoes = [e for e in documents.entries(text) if holds(e, subject) and statement not in e]
    apart = "".join(f"(?!{general(echo, subject)}$)" for echo in echoes)
    yield {"lines": True, "pattern": rf"^{apart}(?P<text>[^#].*)$" if echoes else None}


def _identifier(text: str) -> re.Match[str] | None:
    found = (each for sign in _IDS_IN_TEXT for each in sign.finditer(text))
    return next((each for each in found if not _DATE.match(each["id"])), None)


def _with_id(text: str, found: re.Match[str], subject: str) -> str:
    parts = (text[: found.start("id")], text[found.end("id") :])
    return f"(?P<id>{_ID})".join(general(part, subject) for part in parts)


def general(text: str, subject: str) -> str:
    """A pattern for the text, with any subject, number, date, identifier or bracketed note."""
    named = r"\W".join(map(re.escape, subject.split()))
    parts = re.split(rf"(\[[^][\n]*\]|\([^()\n]*\)|(?i:{named})|{_VARYING})", text)
    return "".join(
        _any(part) if number % 2 else _escaped(part) for number, part in enumerate(parts)
    )


def _any(part: str) -> str:
    if part[0] in "[(":
        return rf"\{part[0]}.*?\{part[-1]}"
    return r"[\w:.+/-]+" if re.search(r"[\d/]", part) else ".+?"


def _escaped(text: str) -> str:
    return re.sub(r"([][\\.^$*+?{}()|])", r"\\\1", text).replace("\n", r"\n")


def emptiness(result: ToolResult, subject: str) -> str | None:
    """The `empty` pattern for what a store with no records gave."""
    line, *rest = as_text(result.data).strip().split("\n")
    if missing := _MISSING.search(line):
        return rf"[\s\S]*{missing[0]}[\s\S]*"
    return general(line, subject) + (r"[\s\S]*" if rest else "") if line else None


def holds_something(result: ToolResult) -> bool:
    """Whether a list that is not understood yet seems to have records."""
    if result.failed or result.reports_failure:
        return False
    for path, value in _leaves(result.data):
        remark = _REMARKS.intersection(name_words(_dotted(path)))
        lines = documents.entries(value) if isinstance(value, str) and not remark else []
        in_record = bool(_row_of(path)) and any(" " in line for line in lines)
        is_document = len(lines) > (len(path) > 0)  # beside other fields, one line is a message
        if in_record or (is_document and not _SAYS_EMPTY.search(lines[0])):
            return True
    return False


def has_rows(result: ToolResult) -> bool:
    """Whether it has a list with anything in it, be that one word."""
    return not result.failed and any(_row_of(path) for path, _ in _leaves(result.data))


def history_marks(result: str) -> list[str]:
    """The patterns of what may mark a record in this result as history."""
    fields = (_escaped(found[0]) for found in _HISTORY_FIELD.finditer(result))
    notes = (rf"[\[(]{found[1]}[^\])]*[\])]" for found in _HISTORY_NOTE.finditer(result))
    return list(dict.fromkeys([*notes, *fields]))


def listed_ids(result: ToolResult, *signs: str) -> Iterator[dict[str, Any]]:
    """The keys that may give identifiers, from a list whose one record has one of these signs."""
    for data, path, text in [place for sign in signs for place in _places(result, sign)][:2]:
        if not (row := _row_of(path)):
            line = next(line.strip() for line in text.split("\n") if any(s in line for s in signs))
            if found := _identifier(line):
                head = general(line[: found.start("id")], signs[0])
                place = {"records": _dotted(path)} if path else {}
                yield {**place, "pattern": rf"^\s*{head}(?P<id>{_ID})(?P<text>.*)$"}
        elif sum(type(key) is int for key in row) == 1:
            for each in _ids_under(data, row)[:3] if row != path else ["."]:
                yield {"records": _dotted(row), "id": each}


def text_path(result: ToolResult, statement: str) -> str | None:
    places = _places(result, statement)
    return _dotted(places[0][1]) if places and not result.failed else None


def receipt_keys(result: ToolResult) -> dict[str, Any]:
    """The `confirms` and `id` of a write that is known to have worked."""
    if not isinstance(data := result.data, dict):
        return {}
    signs = {key: "true" for key in ("success", "ok") if data.get(key) is True}
    identifier = next(iter(_ids_under(data, ())), None)
    confirms = signs or ({identifier: ".+"} if identifier else None)
    return {key: value for key, value in {"confirms": confirms, "id": identifier}.items() if value}


def cursor_path(result: ToolResult) -> str | None:
    """Where a result gives its next cursor. A last page may not show that."""
    paths = (_dotted(path) for path, _ in _leaves(result.data) if not _row_of(path))
    return next((path for path in paths if re.search("next|cursor", path, re.I)), None)


def version_keys(result: ToolResult) -> dict[str, str] | None:
    """The keys that read the server's own version from this result, if it names one."""
    for path, value in () if result.failed else _leaves(result.data):
        if path and re.fullmatch(r"(server_?)?version", str(path[-1]), re.IGNORECASE):
            if re.match(r"v?\d+\.\d", str(value)) and not _NOT_ITS_OWN.search(_dotted(path)):
                return {"field": _dotted(path)}
        elif not path:
            for found in _VERSION.finditer(str(value)):
                if not _NOT_ITS_OWN.search(found[1]):
                    label = _escaped(found[1].lstrip())
                    if len(re.findall(label, str(value))) > 1:  # as in "Python version"
                        label = rf"(?<!\w)(?<!\w ){label}"
                    return {"pattern": rf"{label}(\d+\.[\w.+-]*\w)"}
    return None
