"""What products and people wrote stays text in every form of the report."""

import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from memdrill.record import events as ev
from memdrill.report.derived import write_derived
from memdrill.report.json_report import to_json
from memdrill.report.markdown import escape, to_markdown
from memdrill.report.page import to_svg
from memdrill.report.view import ReportView
from tests import plans
from tests.records import make_run
from tests.report.reading import MARKDOWN, Page, html, merged, results, rewrite, terminal

NAME = '=1+1 "><blink>[x](y) | *b* [red]'
SAID = f"{NAME}\n# Heading \x1b[2J\x9b\u202e {{{{7*7}}}}"
OBEYED = re.compile("[\x1b\x9b\u202e]")


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    record = make_run(tmp_path_factory.mktemp("hostile"), {NAME: "ghost"}, repeats=1)
    rewrite(record, "identified", version=SAID, model=SAID)
    rewrite(record, "turn", reply=SAID, trace=[{"label": SAID, "text": SAID}])
    rewrite(record, "listing", missing=SAID, switches={SAID: True})
    record = rewrite(record, "cleaned_up", left=[SAID])
    assert record.histories[NAME].last(ev.Turn).reply == SAID
    return record


def test_in_html(hostile):
    for source in (html(hostile), merged(results(hostile, hostile))):
        page = Page(source)
        assert f"Left behind: {NAME} # Heading" in page.text
        assert "{{7*7}}" in page.text
        assert "blink" not in {tag for tag, _ in page.tags}
        assert not OBEYED.search(source)


def test_in_markdown(hostile):
    source = to_markdown(ReportView(results(hostile)))
    page = Page(MARKDOWN.render(source))
    tags = [tag for tag, _ in page.tags]
    assert f"Left behind: {NAME} # Heading" in page.text
    assert not {"blink", "a"} & set(tags)
    assert tags.count("h1") == 1
    assert not OBEYED.search(source)


def test_in_svg(hostile):
    source = to_svg(ReportView(results(hostile)))
    assert NAME in [*ElementTree.fromstring(source).itertext()]
    assert not OBEYED.search(source)


def test_in_json(hostile):
    source = to_json(ReportView(results(hostile)))
    assert json.loads(source)["products"][0]["version"] == SAID
    assert not OBEYED.search(source)


def test_in_the_terminal(hostile):
    shown = terminal(hostile)
    assert f"Left behind: {NAME} # Heading" in shown
    assert not OBEYED.search(shown)


def test_in_the_spreadsheet(hostile):
    write_derived(hostile)
    cells = [cell for row in plans.rows(hostile.folder) for cell in row.values()]
    assert f"'{NAME}" in cells
    assert not any(cell.startswith("=") or OBEYED.search(cell) for cell in cells)


@given(st.lists(st.sampled_from([*"\\`*_[]()<>&#|~!-+=.:$@ \n1a", "&amp;", "    "])).map("".join))
@example("1. a")
@example("12) a")
@example("- - -")
@example("_a_ __b__ c_d")
@example("![a](b) <a@b.c>")
def test_escaped_text_reads_as_itself_in_a_list_and_in_a_table(text):
    words = " ".join(text.split())
    item = Page(MARKDOWN.render(f"- {escape(text)}"))
    assert (item.text, len(item.tags)) == (words, 2)
    cell = Page(MARKDOWN.render(f"| {escape(text)} |\n| --- |"))
    assert (cell.text, len(cell.tags)) == (words, 4)


def test_escaping_breaks_up_bare_links_and_leaves_ordinary_words_alone():
    assert escape("https://a.example www.a.example") == r"https\://a.example www\.a.example"
    ordinary = "stale_suppression: version 0.6.30 (beta), at 09:30."
    assert escape(ordinary) == ordinary
