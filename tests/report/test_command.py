import json
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest

from memdrill.api import reports
from memdrill.errors import RecordError
from memdrill.report import derived
from tests import plans
from tests.commands import command
from tests.records import make_run
from tests.report.reading import Page

DATA = {"scores.csv", "report.json", "table.md", "table.svg"}


@pytest.fixture(autouse=True)
def _in_the_test_s_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    """A second run to merge with, which has its own page."""
    record = make_run(tmp_path_factory.mktemp("other"), ["sound", "ghost"], repeats=1)
    derived.write_derived(record)
    return record


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_one_run_gets_its_scores_and_its_page_again(copy):
    (copy.folder / "scores.csv").write_text("old")
    done = command("report", "copy")
    assert done.status == 0
    assert "fail 1 of 1" in done.out
    assert plans.verdicts(copy.folder)["deletion"] == "fail"
    assert copy.hash in (copy.folder / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "start"), [("a.html", "<!doctype"), ("a.MD", "<!-- memdrill"), ("new/a.json", "{")]
)
def test_the_suffix_picks_the_format_and_a_report_may_be_replaced(copy, tmp_path, name, start):
    before = files(copy.folder)
    assert [command("report", "copy", "--out", name).status for _ in range(2)] == [0, 0]
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)
    assert files(copy.folder) == before


def test_markdown_and_json_are_printed_with_nothing_around_them(copy):
    assert json.loads(command("report", "copy", "--format", "json").out)["runs"][0]["hash"]
    markdown = command("report", "copy", "--format", "markdown").out
    assert "**ghost** failed 1 of 10" in markdown


def test_a_merged_page_embeds_nothing_and_each_of_its_links_arrives(other, copy, tmp_path):
    odd = copy.folder.rename(tmp_path / "a #1 100%")
    assert command("report", other.folder, odd, "--out", "site/all.html").status == 0
    page = Page((tmp_path / "site/all.html").read_text(encoding="utf-8"))
    assert not page.values("href", "image")
    links = [link.partition("#")[::2] for link in page.values("href", "a")]
    ids = {
        file: Page((tmp_path / "site" / unquote(file)).read_text(encoding="utf-8")).values("id")
        for file in {file for file, _ in links if file}
    }
    assert len(ids) == 2
    assert all(anchor in ids.get(file, page.values("id")) for file, anchor in links if anchor)


def test_a_merge_renews_only_the_pages_that_are_out_of_date(other, copy, tmp_path):
    for name in ("scores.csv", "report.html"):
        (copy.folder / name).write_text("from an older grader")
    written = (other.folder / "report.html").stat().st_mtime_ns
    assert command("report", other.folder, "copy", "--out", "all.html").status == 0
    assert copy.hash in (copy.folder / "report.html").read_text(encoding="utf-8")
    assert (other.folder / "report.html").stat().st_mtime_ns == written


def test_a_run_that_cannot_be_written_is_merged_with_a_warning(other, copy, monkeypatch):
    def refuse(path, *_):
        raise RecordError(f"Cannot write {path}.")

    monkeypatch.setattr(derived, "replace_file", refuse)
    done = command("report", other.folder, "copy", "--out", "all.html")
    assert done.status == 0
    assert "the links to copy may be dead" in done.err


def test_a_run_given_twice_counts_once_by_the_copy_that_got_further(copy, tmp_path):
    events = shutil.copytree(copy.folder, tmp_path / "early") / "events.jsonl"
    events.write_bytes(b"".join(events.read_bytes().splitlines(keepends=True)[:9]))
    done = command("report", "early", "copy", copy.folder, "early", "--format", "json")
    (product,) = json.loads(done.out)["products"]
    assert product["measures"]["deletion"]["counts"] == {
        "pass": 0,
        "fail": 1,
        "unscorable": 0,
        "untested": 0,
    }
    assert "counts once" in done.err


@pytest.mark.slow
def test_many_runs_are_scored_in_other_processes_to_the_same_report(other, copy, monkeypatch):
    folders = [other.folder, copy.folder]
    alone = reports.write_report(folders, Path("site"))
    pages = files(alone.path.parent)
    shutil.rmtree("site")
    monkeypatch.setattr(reports, "_MANY", 2)
    assert files(reports.write_report(folders, Path("site")).path.parent) == pages


def test_every_bad_folder_is_named_and_nothing_is_written(copy, tmp_path):
    (tmp_path / "empty").mkdir()
    damaged, newer = (shutil.copytree(copy.folder, tmp_path / n) for n in ("damaged", "newer"))
    (damaged / "events.jsonl").write_text("{oops\n")
    (newer / "run.json").write_text('{"format": 99}')
    before = files(tmp_path)
    done = command("report", "copy", "empty", "damaged", "newer", "absent")
    assert done.status == 2
    empty, torn, later, absent = done.err.splitlines()
    assert "empty: this is not a run" in empty
    assert "damaged" in torn
    assert "line 1" in torn
    assert "newer" in later
    assert "Upgrade memdrill" in later
    assert absent.startswith("absent")
    assert command("report", "damaged").status == 2
    assert files(tmp_path) == before


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--out", "notes.md"], "not a memdrill report"),
        (["--out", "copy/run.json"], "belongs to a run"),
        (["--out", "copy/report.html"], "belongs to a run"),
        (["--out", "copy", "--format", "html"], "this is a folder"),
        (["--out", "copy"], "belongs to a run"),
        (["--out", "."], "has other files"),
        (["--out", "notes.md/"], "not a folder"),
        (["--out", "notes.md/a.html"], "a file is in the way"),
        (["--out", "a.pdf"], "ends in .html, .md or .json"),
        (["--out", "a.html", "--format", "json"], "does not suit"),
        (["--out", "a" * 300 + ".html"], "another name"),
    ],
)
def test_a_wrong_destination_is_refused_untouched(other, copy, tmp_path, arguments, said):
    (tmp_path / "notes.md").write_text("My notes on the memdrill report")
    before = files(tmp_path)
    done = command("report", other.folder, "copy", *arguments)
    assert done.status == 2
    assert said in done.err
    assert files(tmp_path) == before


def test_the_default_is_a_folder_that_stands_alone_without_the_record(other, copy, tmp_path):
    before = files(copy.folder)
    assert command("report", other.folder, "copy").status == 0
    assert files(copy.folder) == before
    site = (tmp_path / "memdrill-report").rename(tmp_path / "moved")
    pages = {path.name: Page(path.read_text(encoding="utf-8")) for path in site.glob("*.html")}
    assert {path.name for path in site.iterdir()} - set(pages) == DATA
    assert sum(bool(page.values("href", "image")) for page in pages.values()) == 2
    for name, page in pages.items():
        for file, _, anchor in (link.partition("#") for link in page.values("href", "a")):
            assert (site / (file or name)).parent == site
            assert (site / (file or name)).is_file()
            assert not anchor or anchor in pages[file or name].values("id")
    assert copy.hash in pages["index.html"].text
    assert {row["run"] for row in plans.rows(site)} == {other.frozen.id, copy.frozen.id}


def test_a_folder_written_again_drops_the_runs_left_out_and_keeps_other_files(
    other, copy, tmp_path
):
    site = tmp_path / "site.v2"
    assert command("report", other.folder, "copy", "--out", "site.v2/").status == 0
    (site / "CNAME").write_text("mine")
    assert command("report", "copy", "--out", "site.v2/", "--title", "Our <test>").status == 0
    assert {path.name for path in site.iterdir()} == {"CNAME", "index.html", *DATA}
    assert "Our <test>" in Page((site / "index.html").read_text(encoding="utf-8")).text


def test_earlier_reports_among_the_runs_are_passed_over(copy):
    for out in ("all.html", "site"):
        assert command("report", "copy", "--out", out).status == 0
    assert command("report", "all.html", "copy", "site").status == 0
    assert command("report", "all.html").status == 2
