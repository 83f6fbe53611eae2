"""The table of many runs: which result a cell shows, its marks, and the changes in words."""

import io
import json
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import pytest
from rich.console import Console

from memdrill.report import plots, view
from memdrill.report.json_report import to_json
from memdrill.report.markdown import matrix_markdown, to_markdown
from memdrill.report.notes import Note
from memdrill.report.page import to_svg
from memdrill.report.terminal import show_table
from memdrill.report.view import ReportView
from tests.records import make_run
from tests.report.reading import MARKDOWN, Page, merged, results
from tests.results.tallies import tally

TODAY = datetime(2026, 12, 31, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _today(monkeypatch):
    monkeypatch.setattr(view, "now", lambda: TODAY)


@pytest.fixture(scope="module")
def weekly(small):
    """Makes a run a week, ending today, with these verdicts on one measure."""
    (base,) = results(small)

    def runs(*verdicts, name="chat", drill="correction", version="1.0", ago=0, days=None):
        made, facts = [], drill == "retention"
        measure = "recall" if facts else "deletion"
        for weeks, letters in enumerate(reversed(verdicts), ago):
            counted, created = (
                tally(measure, letters, days, facts=facts),
                TODAY - timedelta(weeks=weeks),
            )
            id = f"{name}-{drill}-{weeks}"
            run = replace(base.run, id=id, hash=id, folder=base.run.folder / id, created=created)
            run = replace(run, protocol=drill, measures={measure: counted.measure})
            made.append(
                replace(
                    base,
                    run=run,
                    name=name,
                    setup=replace(base.setup, version=version),
                    scripted=False,
                    tallies={measure: counted},
                    failures=base.failures if counted.failures else {},
                )
            )
        return made[::-1]

    return runs


def cell(runs):
    (only,) = ReportView(runs).cells
    return only


@pytest.mark.parametrize(
    ("verdicts", "shown", "change"),
    [
        (["ppp"] * 7 + ["fff"] * 2, "✕ 3/3", "began failing on 24 December"),
        (["fff"] * 2 + ["ppp"] * 7, "✓ 3/3", "last failed on 12 November, clean for 7 runs"),
        (["fff", "ppp", "uuu", "ppp"], "✓ 3/3", "last failed on 10 December, clean for 2 runs"),
        (["ppp", "uuu", "fff"], "✕ 3/3", "began failing on 31 December"),
        (["pfp", "ppp", "pfp"], "✕ 1/3", "began failing again on 31 December, and has failed in 2"),
        (["ppp", "ppp"], "✓ 3/3", ""),
        (["fff", "fff"], "✕ 3/3", ""),
    ],
)
def test_a_cell_shows_the_latest_result_and_says_how_it_changed(weekly, verdicts, shown, change):
    found = cell(weekly(*verdicts)[::-1])
    assert (f"{found.sign} {found.count}", found.date, found.marks) == (shown, TODAY.date(), [])
    assert found.change.startswith(change)
    assert bool(found.change) == bool(change)


@pytest.mark.parametrize("latest", ["uuu", "p????????"])
def test_a_run_that_settles_nothing_hides_no_earlier_failure(weekly, latest):
    found = cell(weekly("fff", latest))
    assert (found.tone, found.day, found.marks) == ("fail", "24 Dec", ["old"])
    assert "31 December" in found.passed_over


def test_a_pass_among_undecided_repeats_does_not_look_like_a_pass(weekly):
    report = ReportView(weekly("p????????"))
    assert [(c.sign, c.count) for c in report.cells] == [("?", "1/9")]
    assert not any(
        "✓" in text for text in (merged(report.results), to_markdown(report), to_svg(report))
    )


@pytest.mark.parametrize(
    ("verdicts", "count", "tag"),
    [("?", "undecided", ""), ("ppu", "2/3", "1 undecided"), ("f??", "1/3", "2 undecided")],
)
def test_undecided_repeats_cannot_be_read_as_failures_or_passes(weekly, verdicts, count, tag):
    found = cell(weekly(verdicts))
    assert (found.count, found.tag) == (count, tag)


def test_a_refused_sign_in_hides_no_version_and_is_explained(weekly):
    (refused,) = weekly("uuu", drill="forget", version=None)
    refused = replace(refused, setup=replace(refused.setup, model=None), state="stopped")
    refused = replace(refused, notes=[Note("stopped", "The sign-in was refused.")])
    runs = [*weekly("ppp", ago=2), *weekly("ppp", drill="forget", version="2.0", ago=1), refused]
    report, console = ReportView(runs), Console(file=io.StringIO(), width=100)
    assert "2.0" in report.columns[0].details
    assert report.cells[0].marks == ["old"]
    assert "stopped" in report.key
    show_table(console, report)
    assert re.search(r"forget drill +stopped", console.file.getvalue())
    assert "17 Dec" in console.file.getvalue()


def test_a_change_names_its_drill_where_two_rows_share_a_title(weekly):
    runs = [*weekly("ppp", "fff", drill="forget"), *weekly("ppp")]
    assert "forget drill" in str(ReportView(runs).changes[0])
    assert "drill" not in str(ReportView(runs[:2]).changes[0])


def test_a_count_of_facts_changes_only_by_more_than_chance(weekly):
    def kept(*counts, **more):
        return weekly(*("p" * n + "f" * (25 - n) for n in counts), drill="retention", **more)

    assert cell(kept(25, 24)).change == cell(kept(24, 25)).change == ""
    change = cell([*kept(25, 19, ago=2), *kept(6, 5, version="2.0")]).change
    assert re.search("19 of 25.+5 of 25.+version 2.0", change)


def test_a_change_comes_before_the_table_and_names_the_new_version(weekly):
    runs = [*weekly("ppp", ago=1), *weekly("fff", version="2.0")]
    said = "began failing on 31 December, with version 2.0"
    assert said in Page(merged(runs).split("<table")[0]).text
    assert said in to_markdown(ReportView(runs)).split("|")[0]
    assert json.loads(to_json(ReportView(runs)))["table"][0]["change"] == said


def test_marks(weekly):
    (run,) = weekly("pp", ago=5)
    assert cell([replace(run, scripted=True, guided=True)]).marks == [
        "old",
        "few",
        "scripted",
        "guided",
    ]
    upgraded = [*weekly("ppp", ago=1), *weekly("ppp", drill="forget", version="2.0")]
    assert [each.marks for each in ReportView(upgraded).cells] == [["old"], []]


def test_like_runs_are_counted_together_only_where_they_agree(weekly):
    assert "pass 3 of 3" in cell(weekly("p", "p", "p")).pooled
    assert cell(weekly("ppp", "ppp", "fff")).pooled == ""
    assert cell([*weekly("p", ago=1), *weekly("p", version="2.0")]).pooled == ""


def test_rechecks_of_different_ages_are_never_one_count(weekly):
    runs = [*weekly("ppp", ago=1, days=30.2), *weekly("pp", days=1.1)]
    assert (cell(runs).tag, cell(runs).pooled) == ("still gone after 1 day", "")
    (product,) = json.loads(to_json(ReportView(runs)))["products"]
    assert product["measures"]["deletion"]["counts"]["pass"] == 2


def test_an_early_recheck_does_not_clear_a_late_failure(weekly):
    late = weekly("fff", ago=1, days=30)
    assert cell([*late, *weekly("ppp", days=1)]).tag == "back after 30 days"
    assert cell([*late, *weekly("ppp", days=31)]).age == "still gone after 31 days"


def test_every_format_has_one_table_in_the_same_order(weekly):
    runs = [
        *weekly("ppp", name="b", drill="forget", ago=2),
        *weekly("fff", name="a", ago=1),
        *weekly("ppp", name="b"),
    ]
    report, source = ReportView(runs[::-1]), merged(runs)
    assert [[bool(d.cell(c.name, "deletion")) for c in report.columns] for d in report.drills] == [
        [True, True],
        [True, False],
    ]
    assert source.count("<table") == 1
    table = Page(source[source.index("<table") : source.index("</table>")])
    assert table.values("href")[2:] == [f"{runs[n].run.id}.html#p1-deletion" for n in (2, 1, 0)]
    assert "%" not in table.text
    picture = " ".join(ElementTree.fromstring(to_svg(report)).itertext())
    for text in (table.text, Page(MARKDOWN.render(matrix_markdown(report))).text, picture):
        order = ["correction drill", "✓ 3/3", "✕ 3/3", "forget drill"]
        assert sorted(order, key=text.index) == order


def test_unlike_conditions_and_unknown_versions_are_flagged(weekly):
    first, second = weekly("ppp", "fff")
    slower = replace(second.run, conditions=second.run.conditions | {"intervals": "longer"})
    report = ReportView([first, replace(second, run=slower)])
    assert "intervals differ" in report.flags[-1]
    assert report.drills[0].labels("chat") == ["conditions 2"]
    assert "other test conditions" in report.cells[0].change
    assert "may be hidden" in ReportView(weekly("p", "p", version=None)).flags[0]
    assert ReportView([first, second]).flags == []


def test_a_plot_has_its_product_each_runs_bounds_and_the_changes_of_version(weekly):
    runs = [*weekly("p", ago=3), *weekly("pp", ago=2, version=None), *weekly("f", "u", version="2")]
    drawn = [(point.y, point.top, point.bottom) for point in plots.points(runs, "deletion")]
    assert drawn == [(0, 0, 95), (0, 0, 78), (100, 5, 100), (None, 0, 100)]
    assert [(m.x, m.text.split("UTC: ")[1]) for m in plots.markers(runs)] == [
        (50, "version 1.0 → 2")
    ]
    figure = Page(merged(runs).split("<figure")[1].split("</figure>")[0].partition(">")[2])
    assert figure.text.startswith("chat")
    assert {f"{r.run.id}.html#p1-deletion" for r in runs} <= set(figure.values("href"))


def test_json_pools_runs_of_one_version_but_never_a_voided_one(weekly):
    voided = replace(weekly("uuu", ago=1)[0], state="voided")
    runs = [*weekly("p", "pp", ago=2), voided, *weekly("f", version="2.0")]
    data = json.loads(to_json(ReportView(runs)))
    pools = [(p["version"], len(p["runs"])) for p in data["products"]]
    assert pools == [("2.0", 1), ("1.0", 1), ("1.0", 2)]
    latest, _, pooled = (product["measures"]["deletion"] for product in data["products"])
    assert (latest["verdict"], latest["pass_rate_bounds"]) == ("fail", [0, 0.95])
    assert (pooled["counts"]["pass"], pooled["consistency"]) == (3, "consistent")
    assert {score["run"] for score in data["scores"]} == {run["id"] for run in data["runs"]}


def test_a_doubt_that_another_measure_settled_is_not_repeated(tmp_path):
    record = make_run(tmp_path, ["forgetful"], protocol="provenance", repeats=1)
    (result,) = results(record)
    assert result.tallies["write"].verdict == "fail"
    (ending,) = result.endings
    assert "did not supply" in ending
    assert "not known" not in ending
    assert "unobserved" not in ending
    assert Page(merged([result])).text.count(ending) == 1
