"""Writing a driver as YAML that a person can go on editing."""

from collections.abc import Callable, Mapping
from typing import Any

import yaml

from memdrill.spec.driver import Driver, merged

_WIDTH = 10_000
_ADDRESSES = ("goto", "address", "saved", "request")
_MOVES = {"goto", "click", "hover", "fill", "press", "wait", "gone", "saved"}
_LISTS = ("origins", "called", "deletion", "expand", "dismiss", "mask")  # even of one item


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_mapping(self, tag: str, mapping: Any, flow_style: bool | None = None) -> Any:
        """Only a move stands on one line."""
        is_move = not _MOVES.isdisjoint(mapping)
        return super().represent_mapping(tag, mapping, is_move or not mapping)

    def represent_data(self, data: Any) -> Any:
        """A file that was read has `yes` and `no` as texts, which need no quotes."""
        return super().represent_data(data == "yes" if data in ("yes", "no") else data)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


_Dumper.add_representer(
    bool,
    lambda dumper, on: dumper.represent_scalar("tag:yaml.org,2002:bool", "yes" if on else "no"),
)
_Dumper.add_representer(
    type(None), lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:null", "")
)


def driver_text(data: Mapping[str, Any], heading: str, comments: Mapping[str, str]) -> str:
    """The driver under a heading. Each comment goes above its key, such as `chat.delete[2]`."""

    def dumped(key: str) -> str:
        part = {key: data[key]}
        return yaml.dump(
            part,
            Dumper=_Dumper,
            sort_keys=False,
            allow_unicode=True,
            default_flow_style=None,
            width=_WIDTH,  # a locator is easier to edit on one line
        )

    text = "".join(f"\n{part}" if part.count("\n") > 1 else part for part in map(dumped, data))
    lines = text.split("\n")
    places = {_line_of(yaml.compose(text), key): comment for key, comment in comments.items()}
    for number in sorted((line for line in places if line is not None), reverse=True):
        indent = lines[number].removesuffix(lines[number].lstrip())
        lines.insert(number, f"{indent}# {places[number]}")
    return "".join(f"# {line}\n" for line in heading.splitlines()) + "\n".join(lines)


def _line_of(node: yaml.Node | None, key: str) -> int | None:
    """The line of a key, or of the list that holds a numbered move. None if it is absent."""
    line = None
    for name in key.partition("[")[0].split("."):
        pairs = node.value if isinstance(node, yaml.MappingNode) else ()
        if not (found := [pair for pair in pairs if pair[0].value == name]):
            return None
        line, node = found[0][0].start_mark.line, found[0][1]
    return line


def with_keys(data: dict[str, Any], keys: Mapping[str, Any]) -> dict[str, Any]:
    """Set dotted keys, such as `chat.reply`, in a driver's data. None removes one."""
    for key, value in keys.items():
        *around, last = key.split(".")
        part = data
        for name in around:
            if not part.get(name) and value is not None:
                part[name] = {}
            part = {} if part.get(name) is None else part[name]
        part[last] = without_empty(value)
        if value is None:
            del part[last]
    return data


def without_empty(value: Any) -> Any:
    """A part of a driver without the keys that have no value."""
    if not isinstance(value, dict):
        return value
    return {key: without_empty(each) for key, each in value.items() if each is not None}


def plain_data(driver: Driver) -> dict[str, Any]:
    """The driver as a file would give it."""

    def plain(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: plain(name, each) for name, each in value.items()}
        if isinstance(value, list) and key not in _LISTS:
            single = len(value) == 1 and isinstance(value[0], str)
            return value[0] if single else [plain(key, each) for each in value]
        return value

    return dict(plain("", driver.model_dump(mode="json", exclude_defaults=True)))


def difference(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """What a driver that extends `old` has to say, to be `new`."""
    changed = {}
    for key in {**old, **new}:
        was, wanted = old.get(key), new.get(key)
        if was != wanted:
            both = isinstance(was, dict) and isinstance(wanted, dict)
            changed[key] = difference(old[key], new[key]) if both else wanted
    return changed


def nested(keys: Mapping[str, Any]) -> dict[str, Any]:
    """Dotted keys as a file would give them. One that is to be removed has no value."""
    data: dict[str, Any] = {}
    for key, value in keys.items():
        for name in reversed(key.split(".")):
            value = {name: value}
        data = merged(data, value)
    return data


def relative(part: Any, base: str) -> Any:
    """A part of a driver with each address under `base` written as a path."""

    def path(url: str) -> str:
        rest = url.removeprefix(base)
        return url if rest == url or rest[:1] not in "/?#" else f"/{rest.removeprefix('/')}"

    return _with_addresses(part, path)


def absolute(part: Any, base: str) -> Any:
    """A part of a driver with each path written as a whole address."""
    return _with_addresses(part, lambda url: base + url if url.startswith("/") else url)


def _with_addresses(part: Any, change: Callable[[str], str]) -> Any:
    if isinstance(part, list):
        return [_with_addresses(item, change) for item in part]
    if not isinstance(part, dict):
        return part
    return {
        key: change(value) if key in _ADDRESSES and value else _with_addresses(value, change)
        for key, value in part.items()
    }
