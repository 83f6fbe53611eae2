"""Filling a driver's arguments, and reading results."""

import pytest

from memdrill.errors import StepUnavailable
from memdrill.products.base import Entry
from memdrill.products.mcp.arguments import filled
from memdrill.products.mcp.results import Result, entries
from memdrill.spec.mcp import Query

SCHEMA = {
    "properties": {
        "text": {"type": "string"},
        "limit": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
        "ids": {"type": "array", "items": {"type": "integer"}},
        "options": {"$ref": "#/$defs/Options"},
    },
    "$defs": {"Options": {"properties": {"deep": {"type": "boolean"}}}},
}
QUERY = Query(tool="find", records="groups.rows", text="body", id="id")


def test_arguments_take_the_types_of_the_tools_schema():
    template = {"text": "12", "limit": "12", "ids": "{ids}", "options": {"deep": "yes"}, "x": "1"}
    assert filled(template, {"ids": ["3", "4"]}, SCHEMA) == {
        "text": "12",
        "limit": 12,
        "ids": [3, 4],
        "options": {"deep": True},
        "x": "1",
    }


def test_a_value_is_never_read_as_a_template():
    text = 'a "quote", {key} and \\1'
    assert filled({"text": "{text}"}, {"text": text, "key": "k"}, SCHEMA) == {"text": text}


def test_a_path_goes_through_lists():
    groups = [
        {"rows": [{"id": 1, "body": "one"}]},
        {"rows": []},
        {"rows": [{"id": 2, "body": "two"}]},
    ]
    assert entries(QUERY, Result("", {"groups": groups})) == [Entry("one", "1"), Entry("two", "2")]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "null",
        "[" * 5000,
        '{"success": false}',
        '{"groups": [{"rows": [{"id": 1}]}]}',
        '{"groups": [{"rows": [{"id": 1, "body": 7}]}]}',
        '{"groups": [{"rows": [{"body": "no id"}]}]}',
    ],
    ids=lambda text: text[:40],
)
def test_a_result_of_another_shape_is_not_an_empty_store(text):
    with pytest.raises(StepUnavailable, match="The result of `find` has no"):
        entries(QUERY, Result(text))
