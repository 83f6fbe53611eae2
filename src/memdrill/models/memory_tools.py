"""Finding a product's memory tools among those that it offers, and calling them."""

import contextlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from memdrill.models.script import PLACEHOLDER, PLACEHOLDERS, ModelScript, ScriptedTool, ToolJob
from memdrill.models.shapes import Json, objects_in
from memdrill.text.words import words

_VERBS: dict[ToolJob, str] = {
    "delete": "delete|remove|forget",
    "replace": "replace|update|edit",
    "search": "search|recall|query|find|retrieve",
    "save": "add|save|store|create|write|insert|append|remember|memori[sz]e|learn",
    "list": "list|get|read",
}
_MEMORY = r"\b(?:memor\w*|facts?|remember|recall)\b"
CHATS = r"\b(?:chats?|conversations?|history|sessions?)\b"
_SEARCHED = rf"{_MEMORY}|{CHATS}|\b(?:notes|nodes)\b"
_ID = re.compile(r"(?:^|_)(?:uu)?id$|[a-z]Id$")
_TEXT = re.compile("content|text|query|memory|fact|statement")


@dataclass(frozen=True)
class ToolRequest:
    tool: str
    arguments: Json


def name_words(name: str) -> str:
    return " ".join(words(re.sub("(?<=[a-z])(?=[A-Z])", " ", name)))


class MemoryTools:
    """The memory tools that one request offers. For each job, the script's come before a guess."""

    def __init__(self, request: Json, script: ModelScript) -> None:
        functions = [tool.get("function") for tool in objects_in(request.get("tools"))]
        self._offered = {str(each.get("name")): each for each in objects_in(functions)}
        named = [tool for tool in script.tools if tool.tool in self._offered]
        # The shortest name is the most general: `list_memories`, and not `list_memory_paths`.
        guessed = filter(
            None, (_guess(n, self._offered[n]) for n in sorted(self._offered, key=len))
        )
        self._tools = [*named, *(t for t in guessed if all(t.job != n.job for n in named))]

    def names(self, job: ToolJob) -> list[str]:
        return [tool.tool for tool in self._tools if tool.job == job]

    def calls(self, job: ToolJob, **values: str) -> list[ToolRequest]:
        """One call of each tool that does the job."""
        return [self._call(tool, values) for tool in self._tools if tool.job == job]

    def _call(self, tool: ScriptedTool, values: Mapping[str, str]) -> ToolRequest:
        schema = self._offered[tool.tool].get("parameters") or {}
        return ToolRequest(tool.tool, _filled(tool.arguments, schema, values))


def _guess(name: str, function: Json) -> ScriptedTool | None:
    """A tool that changes anything must speak of memory in its name: it might write files."""
    spelt = name_words(name)
    job = next(
        (job for job, verbs in _VERBS.items() if re.search(rf"\b(?:{verbs})\b", spelt)), None
    )
    if job is None or (job == "delete" and "all" in spelt.split()):
        return None
    described = job == "search" and re.search(r"\bmemor", str(function.get("description")), re.I)
    if not (described or re.search(_SEARCHED if job == "search" else _MEMORY, spelt)):
        return None
    arguments = _arguments(job, function)
    return None if arguments is None else ScriptedTool(job=job, tool=name, arguments=arguments)


def _choice(job: ToolJob, name: str, schema: Json, description: str) -> Any:
    """The value of a parameter that picks one of several things, such as the tool's operation.

    They are in its `enum`, or in examples such as `op="search"`. The one for the job comes first.
    """
    listed = schema.get("enum") or []
    examples = re.findall(rf"""\b{re.escape(name)} ?[=:] ?["'](\w+)["']""", description)
    for_job = (value for value in listed or examples if re.fullmatch(_VERBS[job], str(value)))
    return next(for_job, listed[0] if listed else None)


def _arguments(job: ToolJob, function: Json) -> Json | None:
    """None if the tool lacks a parameter for its job, or requires one that cannot be guessed."""
    schema, description = function.get("parameters") or {}, str(function.get("description"))
    properties, required = schema.get("properties") or {}, schema.get("required") or []
    choices = {name: _choice(job, name, each, description) for name, each in properties.items()}
    arguments = {name: value for name, value in choices.items() if value is not None}
    for need in (name for name in PLACEHOLDERS[job] if name != "old"):
        free = [name for name in properties if name not in arguments]
        if need == "id":
            fitting = [name for name in free if _ID.search(name)]
        else:
            strings = [name for name in free if "string" in str(properties[name])]
            fitting = [name for name in strings if name in required or _TEXT.search(name)]
        if not fitting:
            return None
        arguments[min(fitting, key=lambda name: name not in required)] = f"{{{need}}}"
    arguments = {k: v for k, v in arguments.items() if k in required or choices[k] is None}
    return arguments if arguments.keys() >= set(required) else None


def _filled(template: Any, schema: Json, values: Mapping[str, str]) -> Any:
    """YAML gives only text, so the schema says which arguments are numbers or booleans."""
    if isinstance(template, dict):
        properties = schema.get("properties") or {}
        return {k: _filled(v, properties.get(k, {}), values) for k, v in template.items()}
    if isinstance(template, list):
        return [_filled(item, schema.get("items") or {}, values) for item in template]
    if not isinstance(template, str):
        return template
    text = PLACEHOLDER.sub(lambda found: values[found[1]], template)
    if schema.get("type") in ("integer", "number", "boolean"):
        with contextlib.suppress(ValueError):
            return json.loads({"yes": "true", "no": "false"}.get(text.lower(), text.lower()))
    return text


def entries_in(text: str) -> Iterator[tuple[str, str]]:
    """The id and the text of each JSON object that has an id. With none, each line is an entry."""
    objects = []
    for start in re.finditer(r'\{\s*"', text):
        with contextlib.suppress(ValueError, RecursionError):
            objects.append(json.JSONDecoder().raw_decode(text, start.start())[0])
    entries = [(each, key) for each in objects if (key := _id_key(each))]
    for each, key in entries:
        yield str(each[key]), "\n".join(v for v in each.values() if isinstance(v, str))
    if not entries:
        yield from (("", line) for line in text.splitlines())


def _id_key(entry: Json) -> str | None:
    return min(filter(_ID.search, entry), key=len, default=None)
