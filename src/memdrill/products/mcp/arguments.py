"""Filling in a driver's arguments. A YAML file gives only text, so the tool's schema types them."""

import json
from collections.abc import Mapping
from typing import Any

from memdrill.spec.mcp import PLACEHOLDER

Values = Mapping[str, str | list[str]]
_TYPES = {"integer": (int,), "number": (int, float), "boolean": (bool,)}


def filled(template: Any, values: Values, schema: Mapping[str, Any]) -> Any:
    def fill(part: Any, shape: Any) -> Any:
        options = _options(shape, schema)
        if isinstance(part, dict):
            known = {k: v for option in options for k, v in option.get("properties", {}).items()}
            return {key: fill(item, known.get(key)) for key, item in part.items()}
        if isinstance(part, list):
            items = next((option["items"] for option in options if "items" in option), None)
            return [fill(item, items) for item in part]
        if not isinstance(part, str):
            return part
        if (whole := PLACEHOLDER.fullmatch(part)) and isinstance(each := values[whole[1]], list):
            return fill_values(each, options)
        return _typed(PLACEHOLDER.sub(lambda found: str(values[found[1]]), part), options)

    def fill_values(texts: list[str], options: list[Any]) -> list[Any]:
        items = next((option["items"] for option in options if "items" in option), None)
        return [_typed(text, _options(items, schema)) for text in texts]

    return fill(template, schema)


def _options(shape: Any, schema: Mapping[str, Any], depth: int = 8) -> list[Any]:
    """The plain schemas that `shape` allows, through its references and alternatives."""
    if not isinstance(shape, Mapping) or not depth:
        return []
    inner = [option for key in ("anyOf", "oneOf", "allOf") for option in shape.get(key, ())]
    if "$ref" in shape:
        target: Any = schema
        for key in str(shape["$ref"]).split("/")[1:]:
            target = target.get(key) if isinstance(target, Mapping) else None
        inner.append(target)
    return [shape, *(each for option in inner for each in _options(option, schema, depth - 1))]


def _typed(text: str, options: list[Any]) -> Any:
    given = [option.get("type") for option in options]
    names = {name for each in given for name in (each if isinstance(each, list) else [each])}
    if "string" in names:
        return text
    try:
        value = json.loads({"yes": "true", "no": "false"}.get(text, text))
    except ValueError:
        return text
    return value if any(type(value) in _TYPES.get(name, ()) for name in names) else text
