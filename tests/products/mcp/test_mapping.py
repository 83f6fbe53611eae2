"""Filling a driver's arguments, and reading results."""

import json

import pytest

from memdrill.errors import StepUnavailable
from memdrill.products import documents
from memdrill.products.base import Entry
from memdrill.products.mcp.arguments import filled
from memdrill.products.mcp.records import has_more, records
from memdrill.products.mcp.results import ToolResult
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
    assert records(QUERY, ToolResult("", {"groups": groups})) == [
        Entry("one", "1"),
        Entry("two", "2"),
    ]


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
        records(QUERY, ToolResult(text))


ROWS = [{"id": 1, "body": "one"}, {"id": 2, "body": "two"}]
BLOCKS = tuple(map(json.dumps, ROWS))


@pytest.mark.parametrize(
    ("path", "result"),
    [
        (".", ToolResult(BLOCKS[0], {"result": ROWS}, more=BLOCKS[1:])),
        ("result", ToolResult(BLOCKS[0], {"result": ROWS}, more=BLOCKS[1:])),
        (".", ToolResult(BLOCKS[0], more=BLOCKS[1:])),
        ("rows", ToolResult("", {"result": json.dumps({"rows": ROWS})})),
        ("result.rows", ToolResult("", {"result": json.dumps({"rows": ROWS})})),
        ("rows", ToolResult("Found 2.", {"count": 2}, more=(json.dumps({"rows": ROWS}),))),
    ],
)
def test_records_are_found_however_the_result_is_wrapped(path, result):
    query = Query(tool="find", records=path, text="body", id="id")
    assert records(query, result) == [Entry("one", "1"), Entry("two", "2")]
    assert result.whole.count("two") == 1


@pytest.mark.parametrize(
    ("path", "result"),
    [
        ("rows", ToolResult('{"rows": null}')),
        (".", ToolResult("null")),
        (".", ToolResult("")),
        (".", ToolResult("", {"result": None})),
        ("result", ToolResult("", {"result": None})),
    ],
)
def test_a_null_list_is_empty(path, result):
    assert records(Query(tool="find", records=path, text="body"), result) == []


@pytest.mark.parametrize(
    "result",
    [
        ToolResult('{"groups": null, "error": "the database is locked"}'),
        ToolResult('{"groups": [], "success": false}'),
        ToolResult('{"groups": []}', unread=True),
    ],
)
def test_an_empty_list_beside_a_failure_is_not_an_empty_store(result):
    with pytest.raises(StepUnavailable):
        records(QUERY, result)


@pytest.mark.parametrize(
    ("beside", "more"),
    [
        ({"nextCursor": "abc"}, True),
        ({"paging": {"has_more": True}}, True),
        ({"total": 3}, True),
        ({"total": 2, "has_more": False, "next": None}, False),
        ({"next": "Call read_note for the text."}, False),
    ],
)
def test_signs_of_a_further_page(beside, more):
    query = Query(tool="find", records="rows")
    assert has_more(query, ToolResult("", {"rows": ROWS, **beside}), 2) == more


def test_one_line_of_a_document_changes_and_every_other_byte_stays():
    kept = "---\r\ntitle: tea\r\n---\r\n# Tea \r\n\r\n  * tea, and more\r\n"
    document = f"{kept}- tea\r\n- tea\r\nlast"
    assert documents.entries(document) == ["* tea, and more", "- tea", "- tea", "last"]
    assert documents.rewritten(document, "- tea", None) == f"{kept}- tea\r\nlast"
    assert documents.rewritten(document, "- tea", "mate") == f"{kept}- tea\r\n- mate\r\nlast"
