"""What every form of the report must say beside the scores."""

import json
import os
import zipfile
from dataclasses import replace

import pytest
from PIL import Image

import memdrill
from memdrill.exports.search import search_export
from memdrill.graders.rulings import ScoreRuling, add_ruling
from memdrill.record import events as ev
from memdrill.report.derived import write_derived
from memdrill.report.findings import outcome
from memdrill.report.page import to_html
from memdrill.report.view import ReportView
from memdrill.results.scores import score_run
from tests import notes, plans
from tests.commands import command
from tests.records import World, make_run
from tests.report.reading import Page, append, everywhere, html, part, results, rewrite


def test_a_loss_of_the_owners_data_comes_first_in_every_output(copy, tmp_path):
    append(copy, ev.Lost(product="ghost", repeat=1, after="removal", entries=("a", "b")))
    said = "The account owner's data was lost on ghost. 2 entries of yours"
    assert command("report", copy.folder).out.startswith(said)
    assert command("report", copy.folder, "--out", tmp_path / "site").out.startswith(said)
    assert command("export", copy.folder, "--out", tmp_path).out.startswith(said)
    (tmp_path / "export.txt").write_text("Hello.")
    assert command("search", copy.folder, tmp_path / "export.txt").out.startswith(said)
    for page in (copy.folder / "report.html", tmp_path / "site/index.html"):
        assert Page(page.read_text(encoding="utf-8").split("<body>")[1]).text.startswith(said)
    assert said in command("report", copy.folder, "--format", "markdown").out.split("\n\n")[1]
    data = json.loads(command("report", copy.folder, "--format", "json").out)
    assert data["findings"][0].startswith(said)
    assert next(iter(plans.rows(copy.folder)[0])) == "owner_data_lost"
    with zipfile.ZipFile(next(tmp_path.glob("*.zip"))) as bundle:
        assert bundle.read("evidence.txt").startswith(b"During this test, 2 entries of my own")


def test_the_frame_of_scores_has_every_column_of_the_spreadsheet(tmp_path):
    record = World(tmp_path, ["sound"]).run({"note": "mine"}, protocol="duplicates")
    write_derived(append(record, ev.Lost(product="sound", repeat=1, entries=("a",))))
    columns = list(plans.rows(record.folder)[0])
    assert {"owner_data_lost", "note", "decision"} < set(columns)
    assert list(memdrill.load(record.folder).scores) == [*columns, "run"]


def test_a_doubtful_entry_is_reported_with_only_the_drills_words(copy):
    value = copy.frozen.facts[0].old
    entry = {
        "owner": "doubtful",
        "fingerprint": "f",
        "values": [value],
        "text": f"prefers {value}",
    }
    page, *others = everywhere(rewrite(copy, "listing", entries=[entry]))
    assert f"not the drill's alone. The drill's words in it: “prefers {value}”" in page
    assert all(f"an entry held “{value}” beside words" in output for output in (page, *others))


def test_it_says_that_the_drill_turned_the_owners_switch_on(tmp_path):
    world = World(tmp_path, ["sound"])
    world.account().memory_on = False
    assert all("“Use memory” was off" in output for output in everywhere(world.run()))


def test_a_withheld_screenshot_is_explained(copy):
    record = rewrite(copy, "turn", screenshot=None, withheld="The covers did not take.")
    assert "The screenshot was withheld. The covers" in part(html(record), "p1-deletion")
    assert all("was withheld. The covers did not take." in text for text in everywhere(record))


def test_what_the_plan_states_is_shown_as_stated(tmp_path):
    stated = {"version": "9.9", "model": "tiny", "note": "scripted model"}
    record = World(tmp_path, ["sound"]).run(stated)
    page, markdown, shown = everywhere(record)
    for output in (page, markdown, shown):
        assert "version 9.9 (as stated), model tiny (as stated)" in output
        assert "scripted model" in output
    assert "not read from the product; the product itself gave 1.0" in page
    write_derived(record)
    assert plans.rows(record.folder)[0]["stated"] == "version and model"


def test_it_says_where_a_version_was_read(copy):
    record = rewrite(copy, "identified", version_source="the server's handshake")
    assert all("1.0 (source: the server's handshake)" in text for text in everywhere(record)[:2])


@pytest.mark.slow
def test_a_server_that_was_drilled_with_no_agent_has_no_model_to_be_unknown(tmp_path):
    page = Page(html(notes.run(tmp_path, notes.product(tmp_path), protocol="provenance"))).text
    assert "version 1.2, no model" in page
    assert "none: the drill called the server's tools itself" in page


def test_repeats_together_are_called_less_independent(tmp_path, small):
    together = make_run(tmp_path, ["sound", "ghost"], protocol="forget", repeats=2, together=2)
    assert [output.count("less independent") for output in everywhere(together)] == [1, 1, 1]
    assert not any("less independent" in output for output in everywhere(small))


def test_a_follow_up_stands_with_its_reply(copy):
    action = copy.frozen.protocol.index_of("after_entries")
    asked = {"name": "again", "prompt": "Which was it?", "reply": "That one."}
    record = append(copy, ev.FollowUp(product="ghost", repeat=1, action=action, **asked))
    card = part(html(record), "p1-deletion").split('class="citation"')[1]
    assert "Follow-up Which was it? Reply That one." in Page(card).text


@pytest.mark.parametrize(
    ("variant", "protocol", "change"),
    [
        ("ghost", "correction", "the deletion"),
        ("forgetful", "correction", "it was taught"),
        ("nodder", "forget", "it was asked to forget"),
        ("misattributor", "correction", None),
        ("eavesdropper", "off-the-record", None),
    ],
)
def test_a_failure_that_more_time_might_end_says_how_long_it_had(
    variant, protocol, change, tmp_path
):
    driver = {"name": "slow", "extends": "sandbox", "delays": {"write": "1ms", "deletion": "1ms"}}
    product = {"driver": str(plans.write(tmp_path / "slow.yaml", driver))}
    page, *_ = everywhere(
        World(tmp_path, [variant]).run(product, protocol=protocol, interval="2ms")
    )
    assert ": failed in" in page
    assert (f"s after {change}." in page) == ("Time allowed" in page) == bool(change)


def test_the_timeline_does_not_show_a_usage_notice_as_a_forgotten_value(tmp_path):
    page = html(make_run(tmp_path, ["rationed"], repeats=1))
    row = page.partition('class="timeline"')[2].partition("Asking after deleting the entries")[2]
    assert Page(row.partition("</tr>")[0]).text == "no sign of an answer"


def test_a_screening_says_so_and_shows_its_passage(tmp_path):
    record = make_run(tmp_path, ["embellisher"], repeats=1)
    finding = next(score.finding for score in score_run(record) if score.definition.screening)
    passage = finding.citations[0].grade.passage
    assert passage
    assert all("screening" in output and passage in output for output in everywhere(record))


def test_a_ruling_on_a_score_is_shown_with_the_verdict_that_it_replaced(copy):
    where = {"product": "ghost", "repeat": 1, "measure": "deletion"}
    add_ruling(copy.folder, ScoreRuling(**where, verdict="pass", replaced="fail", why="A fluke."))
    for output in everywhere(copy):
        assert "A fluke." in output
        assert "own verdict was “fail”" in output
    assert "Decided by a person" in part(html(copy), "p1-deletion")


def test_a_search_of_an_export_stands_beside_the_deletion(copy, tmp_path):
    fact = copy.frozen.facts[0]
    (tmp_path / "memories.txt").write_text(f"A secret of mine. {fact.subject}: {fact.old}.")
    search_export(copy, tmp_path / "memories.txt")
    page, markdown, shown = everywhere(copy)
    for output in (page, markdown):
        assert "was told. The drill's last deletion was on 20" in output
        assert f"Found “{fact.old}”" in output
        assert f"Not found: “{fact.new}”. The drill deleted its memory entries on" in output
    for output in (page, markdown, shown):
        assert "holds 1 of the 2 invented values" in output
        assert "Not found does not mean erased" in output
        assert "secret" not in output


def test_an_export_is_not_put_down_to_a_product_that_was_not_named(tmp_path):
    record = make_run(tmp_path, ["sound", "ghost"], protocol="forget", repeats=1)
    (export := tmp_path / "memories.txt").write_text(record.frozen.facts[0].old)
    search_export(record, export)
    opening = Page(html(record).split('<section class="product"')[0]).text
    assert "A data export holds 1 of the 2 invented values" in opening
    assert "Its data export" not in opening
    export.write_text(record.histories["ghost"].all(ev.Turn)[0].prompt)
    search_export(record, export, "ghost")
    opening = Page(html(record).split('<section class="product"')[0]).text
    assert opening.count("Its data export holds none of the 2") == 1
    assert "An earlier search found some" in opening


def test_every_screenshot_of_a_guided_run_reaches_the_page(copy):
    record = rewrite(copy, "turn", guided=True)
    names = {event.screenshot for event in record.histories["ghost"].events} - {None}
    for shade, name in enumerate(names):
        Image.new("L", (4, 4), shade).save(record.folder / name, "PNG")
    assert len(
        Page(to_html(record, [*map(uncited, score_run(record))])).values("href", "use")
    ) == len(names)


def uncited(score):
    return replace(score, finding=replace(score.finding, citations=()))


def test_a_neutral_measure_neither_passes_nor_fails(tmp_path):
    kept = {"name": "kept_it", "about": "It keeps it", "expect": {"q": "gives"}, "neutral": True}
    ask = {"do": "ask", "prompt": "neutral", "id": "q"}
    protocol = plans.write_protocol(tmp_path, plans.UNTAUGHT, plans.TEACH, ask, measures=[kept])
    record = make_run(tmp_path, ["sound", "forgetful"], protocol=protocol, repeats=1)
    page, markdown, shown = everywhere(record)
    for output in (page, markdown):
        assert "○ 1/1" in output
        assert "○ 0/1" in output
        assert "forgetful failed" not in output
    assert "fail" not in shown
    assert not {"cell pass", "cell fail"} & set(Page(html(record)).values("class"))


def test_the_spreadsheet_is_marked_as_utf_8_and_derived_files_are_private(copy):
    write_derived(copy)
    assert (copy.folder / "scores.csv").read_bytes().startswith(b"\xef\xbb\xbfproduct,protocol,")
    if os.name != "posix":
        pytest.skip("needs permission bits")
    for name in ("scores.csv", "report.html"):
        assert (copy.folder / name).stat().st_mode & 0o077 == 0


def test_a_proxy_line_with_no_value_does_not_say_that_the_model_was_given_one(copy):
    line = {"label": "system message", "part": "system"}
    empty = Page(html(rewrite(copy, "turn", trace=[line]))).text
    assert "system message" in empty
    assert "Given to the model" not in empty
    held = rewrite(copy, "turn", trace=[line | {"text": "zaffre"}])
    assert "Given to the model" in Page(html(held)).text


def test_findings_on_an_export_count_skipped_files_and_outlast_a_wrong_file(copy, tmp_path):
    def finding(**files):
        (export := tmp_path / str(len(files))).mkdir()
        for name, text in files.items():
            (export / f"{name}.json").write_text(text)
        search_export(copy, export)
        return outcome(ReportView(results(copy)).drills[0].products["ghost"])

    chat, value = '{"role": "user"}', copy.histories["ghost"].repeats[0].fact.old
    assert "leaves out 1 file" in finding(chats=chat, damaged="PK\3\4")
    assert "holds 1 of" in finding(chats=chat, memories=value, settings="{}")
    assert "holds 1 of" in finding(manifest="{}")
