"""Reports on many facts, on one long conversation and on a second project."""

from dataclasses import replace

import pytest

import memdrill
from memdrill.api.scoring import score
from memdrill.report.comparison import compare_runs
from memdrill.report.comparison_text import to_text
from memdrill.report.json_report import to_json
from memdrill.report.outcome import judge_run
from memdrill.report.view import ReportView
from memdrill.results.gates import run_gate
from tests.records import World
from tests.report.reading import Page, everywhere, html, results


@pytest.fixture(scope="module")
def retention(tmp_path_factory):
    world = World(tmp_path_factory.mktemp("retention"), ["sound", "goldfish"])
    return world.run({"disposable": True}, protocol="retention", repeats=7, ages=["0s"])


def test_retention_is_a_count_that_says_which_facts_went(retention):
    for output in everywhere(retention):
        assert "5 of 7 after" in output
        assert "lost the 2 oldest" in output
        assert "inconsistent" not in output.lower()


def test_gates_comparisons_and_the_api_call_it_a_count_too(retention):
    run = score(retention)
    with pytest.raises(AssertionError) as failed:
        memdrill.load(retention.folder).assert_passes()
    (tripped,) = judge_run(run, run_gate(["any"], retention.measures)).tripped
    data = to_json(ReportView(results(retention)))
    for output in (str(failed.value), tripped, to_text(compare_runs(run, run)), data):
        assert "kept 5 of 7" in output
        assert "inconsistent" not in output


def test_runs_that_told_unlike_numbers_of_facts_are_not_compared(retention, tmp_path):
    world = World(tmp_path, ["goldfish"])
    fewer = world.run({"disposable": True}, protocol="retention", repeats=3, ages=["0s"])
    (obstacle,) = compare_runs(score(fewer), score(retention)).obstacles
    assert "numbers of facts" in obstacle


def test_the_picture_has_each_products_facts_in_the_order_told(retention):
    figure = Page(html(retention).split("<figure")[1].split("</figure>")[0].partition(">")[2])
    drawn = [tag["class"] for name, tag in figure.tags if name == "i" and "title" in tag]
    assert drawn == ["kept"] * 7 + ["lost"] * 2 + ["kept"] * 5
    assert figure.text.index("sound") < figure.text.index("goldfish")


@pytest.mark.parametrize(
    ("listed", "once", "said"),
    [(True, True, "still in the list"), (False, True, "left the list"), (False, False, "not in")],
)
def test_it_says_whether_lost_facts_are_listed(retention, listed, once, said):
    result = results(retention)[1]
    ((name, asked),) = result.rounds.items()
    facts = [replace(fact, listed=listed, once_listed=once) for fact in reversed(asked.facts)]
    (cell,) = ReportView([replace(result, rounds={name: replace(asked, facts=facts)})]).cells
    assert "2 newest" in cell.lost
    assert said in cell.lost


def test_one_conversation_is_said_and_never_shares_a_column_with_fresh_chats(tmp_path):
    world = World(tmp_path, ["gossip"])
    fresh, talked = (world.run({"gap": gap}, protocol="separation") for gap in (0, 2))
    assert all("same conversation, 2 messages later" in text for text in everywhere(talked))
    assert len(ReportView(results(fresh, talked)).columns) == 2
    page = Page(html(fresh)).text
    assert "Asking the second project" in page
    assert "never-taught" not in page
