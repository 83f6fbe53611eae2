"""The values that the built-in pools held when runs had format 1."""

from importlib.resources import files


def pooled_values() -> frozenset[str]:
    listed = files(__package__).joinpath("format_1_values.txt").read_text("utf-8")
    return frozenset(value.strip() for value in listed.split(","))
