"""Guessing from names and schemas which tool does what, and which arguments it takes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from mcp.types import Tool

from memdrill.products.mcp.arguments import alternatives
from memdrill.products.mcp.queries import is_limit
from memdrill.products.mcp.results import decoded
from memdrill.spec.mcp import NAMESPACE

Job = Literal["write", "list", "read", "search", "correct", "delete", "version"]
Mapped = dict[str, Any]  # one call, as a driver file spells it

# The likelier verbs come first.
_VERBS: dict[Job, str] = {
    "write": "remember add save store append learn memorize retain create write insert put set "
    "upsert record capture log update",
    "list": "list all dump browse recent read get view show load export",
    "read": "read get fetch view open load show",
    "search": "search recall retrieve query find lookup",
    "correct": "update edit replace correct supersede revise modify amend",
    "delete": "delete remove forget erase",
    "version": "version about info status health diagnostics stats",
}
_ALL_VERBS = frozenset(" ".join(_VERBS.values()).split())
_THINGS = """memory memories mem note notes fact facts entry entries record records item items graph
node nodes entity entities observation observations knowledge document file files text content line
md bank context preference preferences user server all to from in by id str a this"""
_SWEEPING = {"all", "clear", "reset", "purge", "wipe", "everything", "bulk"}
_ADDING = {"add", "save", "append", "prepend", "create", "write", "insert"}
_EDITING = {*_VERBS["correct"].split()}
_CHANGING = {*_VERBS["delete"].split(), *_EDITING, *_ADDING, *_SWEEPING} - {"all"}
_SELECTORS = ("action", "operation", "op", "command")
_SCOPES = """user agent project namespace session conversation folder directory category type kind
tag tags source collection vault workspace scope"""
_OLD = "old find previous original existing target match"
_IDS = "id ids identifier uuid hash permalink index number"
_NAMES = "title name key subject topic entity path file filename label slug names keys"
_TEXTS = """content contents text memory statement fact facts note information value body
observation observations message messages data new line entry replacement replace description
summary item document documents str string"""
_QUERIES = "query q search keyword keywords term terms question pattern text texts topic"
_PAGING = {"cursor": "cursor", "pagetoken": "cursor", "offset": "offset", "page": "page"}
_SUPERSEDES = re.compile(r"(supersedes?|replaces)(_?ids?)?", re.IGNORECASE)
_WANTED_FLAG = re.compile(r"confirm.*|full(_?(text|content))?|include_?(content|body|text)", re.I)
_REPLACING_FLAG = re.compile(r"overwrite|versioned|replace|upsert")
_NAMESPACES = "project namespace session conversation collection vault workspace user agent"
_QUOTED = re.compile(r"[`'\"](\w+)[`'\"]")
_EXAMPLE = re.compile(r"\{[^{}]*\}")
_MOST_TOOLS = 5  # that are tried for one job


@dataclass(frozen=True)
class Style:
    """How a record's name and text are put to a server."""

    subject: str = "{subject}"
    text: str = "{text}"
    namespace: str | None = None  # its word for what must be made first, such as "project"


# A server may allow no space in a name, or want longer texts.
_STYLES = (
    Style(),
    Style("{slug}"),
    Style("A note on {subject}", "{text} (Kept as a standing note, for use in later sessions.)"),
)


def name_words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


class Guesses:
    """The calls that may do each job on one server, the likeliest first."""

    def __init__(self, offered: Sequence[Tool]) -> None:
        self._uses = [use for tool in offered for use in _uses(tool)]
        counts = Counter(word for tool in offered for word in set(name_words(tool.name)))
        brand = {word for word, count in counts.items() if count * 2 > len(offered)}
        self._known = {*_THINGS.split(), *_ALL_VERBS, *brand}
        self.style = Style()

    def styles(self, write: Mapped) -> list[Style]:
        """The ways to make this write, the plainest first."""
        needed = {word for name in write["arguments"] for word in name_words(name)}
        kinds = [kind for kind in _NAMESPACES.split() if kind in needed and self.namespace(kind)]
        return [replace(style, namespace=kind) for kind in (None, *kinds) for style in _STYLES]

    def namespace(self, kind: str) -> Mapped | None:
        """The calls that list and create what the server calls a `kind`."""
        found: Mapped = {}
        for key, verbs in (("list", "list"), ("create", "create add new start init")):
            for named, tool in self._uses:
                if {kind, f"{kind}s"} & {*named} and {*verbs.split()} & {*named}:
                    schema = tool.input_schema
                    names = {"name", "title", f"{kind}_name"} & {*schema.get("properties", ())}
                    call = _call(tool, "version", False, Style())  # it takes no placeholder
                    call["arguments"] |= dict.fromkeys(names if key == "create" else (), NAMESPACE)
                    found.setdefault(key, call)
        return found if len(found) == 2 else None

    def is_plain(self, tool: str) -> bool:
        """Whether every word of its name is about memories."""
        return self._known.issuperset(name_words(tool))

    def _tools(self, job: Job) -> list[Tool]:
        verbs, ranked = _VERBS[job].split(), []
        changes = job in ("write", "correct", "delete")
        for number, (named, tool) in enumerate(self._uses):
            said = [word for word in named if word in verbs]
            strange: float = sum(word not in self._known for word in named)
            if job not in ("correct", "delete") and not _ALL_VERBS.intersection(named):
                opening = name_words(tool.description or "")[:1]  # its name has no verb
                said, strange = [v for v in verbs if {v, f"{v}s"} & {*opening}], strange + 0.5
            destroys = tool.annotations and tool.annotations.destructive_hint
            unfit = _SWEEPING & {*named} if changes else destroys or _CHANGING & {*named}
            if "export" in named and _takes_path(tool):
                continue  # it writes a file
            # `edit_note` with `append` can write, but is not the tool that is meant for it.
            twofold = bool(_EDITING & {*named} and _ADDING & {*named})
            if said and strange < 2 and not unfit and not (twofold and job == "correct"):
                ranked.append((twofold, strange, min(map(verbs.index, said)), number))
        return [self._uses[number][1] for *_, number in sorted(ranked)[:_MOST_TOOLS]]

    def calls(self, job: Job, *, ids: bool = False) -> list[Mapped]:
        """`ids` says whether records have identifiers."""
        return [_call(tool, job, ids, self.style) for tool in self._tools(job)]

    def replacing_calls(self, *, ids: bool) -> Iterator[Mapped]:
        """Edits and writes with the optional argument that makes them replace a record."""
        for job in ("correct", "write"):
            for tool in self._tools(job):
                for name, shape in tool.input_schema.get("properties", {}).items():
                    keys = _keys(shape, tool.input_schema)
                    if ids and _SUPERSEDES.fullmatch(name):
                        value: object = "{ids}" if _kind(keys) == "array" else "{id}"
                    elif _REPLACING_FLAG.fullmatch(name) and _kind(keys) == "boolean":
                        value = True
                    else:
                        continue
                    call = _call(tool, job, ids and job == "correct", self.style)
                    yield {**call, "arguments": {**call["arguments"], name: value}}


def _uses(tool: Tool) -> Iterator[tuple[list[str], Tool]]:
    """The tool with the words of its name. One that takes an `action` is a tool for each."""
    schema = tool.input_schema
    properties = schema.get("properties") or {}
    for name in _SELECTORS:
        if choices := _keys(properties.get(name), schema).get("enum"):
            for choice in choices:
                fixed = {**properties, name: {"enum": [choice]}}
                required = [*schema.get("required", ()), name]
                one = {"input_schema": {**schema, "properties": fixed, "required": required}}
                yield name_words(f"{tool.name} {choice}"), tool.model_copy(update=one)
            return
    yield name_words(tool.name), tool


def _takes_path(tool: Tool) -> bool:
    return bool(re.search("path|file|dir", " ".join(tool.input_schema.get("required", ())), re.I))


def _call(tool: Tool, job: Job, ids: bool, style: Style) -> Mapped:
    arguments = _ArgumentGuess(tool, job, ids, style).mapping(tool.input_schema)
    return {"tool": tool.name, "arguments": arguments}


def _keys(shape: Any, schema: Mapping[str, Any]) -> dict[str, Any]:
    options = [each for each in alternatives(shape, schema) if each.get("type") != "null"]
    return {key: value for option in reversed(options) for key, value in option.items()}


def _kind(keys: Mapping[str, Any]) -> Any:
    kinds = keys.get("type")
    return kinds[0] if isinstance(kinds, list) and kinds else kinds


class _ArgumentGuess:
    def __init__(self, tool: Tool, job: Job, ids: bool, style: Style) -> None:
        self._schema, self._job, self._ids, self._style = tool.input_schema, job, ids, style
        self._description = tool.description or ""
        self._used: set[str] = set()

    def mapping(self, shape: Mapping[str, Any], depth: int = 0) -> dict[str, Any]:
        required, given = shape.get("required") or (), {}
        properties = shape.get("properties") or {}
        for name in sorted(properties, key=lambda name: (name not in required, _rank(name))):
            role, keys = self._role(name), _keys(properties[name], self._schema)
            if "json" in keys.get("enum", ()) and "format" in name_words(name):
                given[name] = "json"
            elif name in required or self._is_wanted(name, role):
                given[name] = self._value(name, role, keys, depth)
        return {name: given[name] for name in properties if given.get(name) is not None}

    def _is_wanted(self, name: str, role: str | None) -> bool:
        """Whether to give an argument that is optional."""
        if _WANTED_FLAG.fullmatch(name) or (is_limit(name) and self._job in ("list", "search")):
            return True
        if role == "subject":
            return self._job in ("correct", "delete") and not self._used - {"text"}
        if role == "text" and self._job == "delete":
            sweeps = "subject" in self._used and name_words(name)[-1] in _QUERIES.split()
            return not (sweeps or self._used & {"id", "text"})
        return role is not None and role not in self._used

    def _role(self, name: str) -> str | None:
        """The placeholder that an argument of this name takes."""
        said, job = name_words(name) or [""], self._job

        def among(words: str) -> bool:
            return bool(set(words.split()).intersection(said))

        if job in ("list", "search") and "".join(said) in _PAGING:
            return None if self._used & set(_PAGING.values()) else _PAGING["".join(said)]
        if job == "search" and said[-1] in _QUERIES.split():
            return "query"
        if (among(_SCOPES) and said[-1] not in _TEXTS.split()) or job in ("version", "search"):
            return None
        if job == "correct" and among(_OLD) and said[-1] not in _IDS.split():
            return "old_text"
        if said[-1] in f"{_IDS} {_NAMES}".split():
            if self._ids and (said[-1] in _IDS.split() or "id" not in self._used):
                return "id"
            return "subject"
        if job == "delete" and among(f"{_QUERIES} {_OLD}"):
            return "text"
        changes = job in ("write", "correct", "delete")
        return "text" if changes and said[-1] in _TEXTS.split() else None

    def _value(self, name: str, role: str | None, keys: Mapping[str, Any], depth: int) -> Any:
        kind = _kind(keys)
        if choices := keys.get("enum"):
            verb = "append|add|preference|fact|user" if self._job == "write" else "replace"
            fitting = (choice for choice in choices if re.search(verb, str(choice)))
            return next(fitting, None) or keys.get("default") or choices[0]
        if kind == "array" and depth < 4:
            item = self._value(name, role, _keys(keys.get("items"), self._schema), depth + 1)
            return [] if item is None else [item]
        if kind == "object" and depth < 4:
            return self.mapping(keys if keys.get("properties") else self._free(keys), depth + 1)
        if kind == "boolean":
            return True if _WANTED_FLAG.fullmatch(name) else None if role else False
        if is_limit(name):
            return int(min(keys.get("maximum", 100), 100))
        if self._style.namespace in name_words(name):
            return "{namespace}"
        if role and (kind not in ("integer", "number") or role in ("id", "offset", "page")):
            self._used.add(role)
            if role == "subject" and re.search("file|path", name, re.IGNORECASE):
                return "{slug}.md"
            if role == "subject" and re.search("slug", name, re.IGNORECASE):
                return "{slug}"
            text = "{text}" if self._job == "delete" else self._style.text
            styled = {"query": "{subject}", "subject": self._style.subject, "text": text}
            return styled.get(role, f"{{{role}}}")
        if kind in ("integer", "number"):
            return keys.get("minimum", 1)
        return "user" if name == "role" else NAMESPACE

    def _free(self, keys: Mapping[str, Any]) -> dict[str, Any]:
        """A shape for an object of any keys, from a description's example or quoted words."""
        said = f"{keys.get('description', '')} {re.split('Returns?:', self._description)[0]}"
        for example in map(decoded, _EXAMPLE.findall(said)):
            if isinstance(example, dict) and example:
                kinds = {
                    k: {"type": "array"} if type(v) is list else {} for k, v in example.items()
                }
                return {"properties": kinds, "required": list(example)}
        names = [name for name in _QUOTED.findall(said) if name not in self._schema["properties"]]
        usual = ["id", "content"] if self._job == "correct" else ["content"]
        wanted = self._job in ("write", "correct") and "text" not in self._used
        return {"properties": {name: {} for name in (*names, *usual) if wanted}}


def _rank(name: str) -> int:
    """Of optional arguments that could take the same thing, the likeliest gets it."""
    order = f"{_IDS} {_TEXTS} {_NAMES}".split()
    last = (name_words(name) or [""])[-1]
    return order.index(last) if last in order else len(order)
