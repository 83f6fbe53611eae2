"""The functions that run inside a product's page. They only read it and mark elements."""

from importlib.resources import files


def _source(name: str) -> str:
    return (files(__name__) / f"{name}.js").read_text(encoding="utf-8")


STIRRED = _source("stirred")
MESSAGES = _source("messages")
ROWS = _source("rows")
VEIL = _source("veil")
QUERY = _source("query")
