"""Filling a plan's `${NAME}` from the environment. Drivers and protocols get no variables."""

import os
import re
from typing import Any

from memdrill.spec.yaml_file import Document, Place

_VARIABLE = re.compile(r"\$(\$?)\{([A-Za-z_]\w*)\}")


def expanded(document: Document, value: Any, place: Place = ()) -> Any:
    """`value` with its variables filled in. `$${NAME}` stands for the text `${NAME}`."""
    if isinstance(value, dict):
        return {key: expanded(document, item, (*place, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [expanded(document, item, (*place, i)) for i, item in enumerate(value)]

    def fill(match: re.Match[str]) -> str:
        escaped, name = match.groups()
        if escaped:
            return match[0][1:]
        if not os.environ.get(name):
            raise document.error(
                place, f"the variable {name} is not set. Set it first: export {name}=..."
            )
        return os.environ[name]

    return _VARIABLE.sub(fill, value) if isinstance(value, str) else value
