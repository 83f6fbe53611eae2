"""Filling in a driver's arguments, with the types that the tool's schema gives them."""

import json
from collections.abc import Mapping
from typing import Any

from jsonschema.exceptions import SchemaError, best_match
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable

from memdrill.spec.mcp import PLACEHOLDER
from memdrill.text.words import words

# By placeholder. An argument that is just a placeholder whose value is None is left out.
Fillings = Mapping[str, str | list[str] | None]
_TYPES = {"integer": (int,), "number": (int, float), "boolean": (bool,)}


def filled(template: Any, values: Fillings, schema: Mapping[str, Any]) -> Any:
    values = {**values, "slug": "-".join(words(str(values.get("subject", ""))))}

    def fill(part: Any, shape: Any) -> Any:
        options = alternatives(shape, schema)
        if isinstance(part, dict):
            known = {k: v for option in options for k, v in option.get("properties", {}).items()}
            given = {key: item for key, item in part.items() if not absent(item)}
            return {key: fill(item, known.get(key)) for key, item in given.items()}
        items = next((option["items"] for option in options if "items" in option), None)
        if isinstance(part, list):
            return [fill(item, items) for item in part]
        if not isinstance(part, str):
            return part
        if (whole := PLACEHOLDER.fullmatch(part)) and isinstance(each := values[whole[1]], list):
            return [_typed(text, alternatives(items, schema)) for text in each]
        return _typed(PLACEHOLDER.sub(lambda found: str(values[found[1]]), part), options)

    def absent(part: Any) -> bool:
        whole = isinstance(part, str) and PLACEHOLDER.fullmatch(part)
        return bool(whole and values[whole[1]] is None)

    return fill(template, schema)


def alternatives(shape: Any, schema: Mapping[str, Any], depth: int = 8) -> list[Any]:
    """The plain schemas that `shape` allows, through its references and alternatives."""
    if not isinstance(shape, Mapping) or not depth:
        return []
    inner = [option for key in ("anyOf", "oneOf", "allOf") for option in shape.get(key, ())]
    if "$ref" in shape:
        target: Any = schema
        for key in str(shape["$ref"]).split("/")[1:]:
            target = target.get(key) if isinstance(target, Mapping) else None
        inner.append(target)
    return [shape, *(each for option in inner for each in alternatives(option, schema, depth - 1))]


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


def schema_error(arguments: Mapping[str, Any], schema: Mapping[str, Any]) -> str | None:
    """Why the arguments do not match the tool's schema, or None if they do."""
    checker = validator_for(schema)
    try:
        checker.check_schema(dict(schema))
        # With a registry of its own, it fetches no reference from the network.
        error = best_match(checker(schema, registry=Registry()).iter_errors(arguments))
    except (SchemaError, Unresolvable):
        return None
    return str(error.message) if error else None
