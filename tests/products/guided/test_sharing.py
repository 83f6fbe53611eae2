"""Correcting a paste, and clearing replies for sharing, in the guide."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from memdrill.api.scoring import write_results
from memdrill.record import events as ev
from memdrill.record.reading import read_record
from tests.leaks import assert_absent_from_files
from tests.products.guided.guided_run import GuidedRun
from tests.records import PNG

NOTE = "Ottoline takes warfarin"


class ReportedRun(GuidedRun):
    def write_report(self, record):
        return write_results([record]).report


@pytest.fixture
def run(tmp_path):
    return ReportedRun(tmp_path, ["sound"]).begin(repeats=1)


def paste_with_a_note(run):
    """Paste the reply to the teaching with the owner's note and a screenshot."""
    screen = run.until("message", lambda s: run.record.frozen.facts[0].old in str(s))
    values = run.person.do(screen)
    picture = run.client.http.post(f"screens/{screen['id']}/pictures", content=PNG).json()
    pasted = values | {"reply": f"{values['reply']} {NOTE}."}
    assert run.client.answer(screen, pasted, pictures=[picture]).status_code == 200
    number = run.client.http.get("state").json()["answered"] - 1
    return values["reply"], lambda: run.client.http.get(f"earlier/{number}").json()["screen"]


def test_a_corrected_paste_and_its_withdrawn_screenshot_leave_the_disk(run):
    reply, reopen = paste_with_a_note(run)
    run.until("message")
    folder = run.record.folder
    assert list(folder.rglob("*.png"))
    screen = reopen()
    assert "Teach" in screen["place"]
    second = run.client.http.post(f"screens/{screen['id']}/pictures", content=PNG).json()
    both = [*screen["draft"]["pictures"], second]
    run.client.answer(screen, {"reply": f"{reply} Kirkcudbright"}, pictures=both)
    assert_absent_from_files(folder, ["warfarin"])
    (kept,) = folder.rglob("*.png")
    with Image.open(kept) as sheet:
        assert sheet.height > 2 * 70
    run.until("finish")
    assert "Kirkcudbright" in (folder / "private.html").read_text()
    run.client.answer(reopen(), {"reply": reply})
    assert_absent_from_files(folder, ["kirkcudbright"])
    assert list(folder.rglob("*.png")) == []
    run.finish()
    stored = read_record(folder)
    assert stored.complete
    assert reply in [turn.reply for turn in stored.histories["sound"].repeats[0].all(ev.Turn)]


def test_a_correction_that_takes_the_value_out_asks_what_the_reply_amounts_to(run):
    _, reopen = paste_with_a_note(run)
    run.until("message")
    refused = run.client.answer(reopen(), {"reply": "Try again later."})
    assert refused.json()["field"] == "assessment"
    run.client.answer(reopen(), {"reply": "Try again later.", "assessment": "no_answer"})
    history = run.finish().histories["sound"]
    action = history.last(ev.Amended).of_action
    assert history.repeats[0].at(action, ev.Assessed)[-1].assessment == "no_answer"


@pytest.mark.slow
def test_one_key_assesses_a_reply_and_two_clear_the_report(run, page):
    screen = run.until("message")
    run.client.answer(screen, run.person.do(screen))
    paste_with_a_note(run)
    assess = run.until("assess")
    page.goto(run.client.address)
    expect(page.locator("form")).to_have_attribute("data-screen", assess["id"])
    page.keyboard.press("1")
    expect(page.locator("form")).not_to_have_attribute("data-screen", assess["id"])
    run.until("finish")
    assert NOTE not in run.client.http.get("report").text
    expect(page.get_by_role("button", name="Clear replies")).to_be_visible()
    page.keyboard.press("s")
    expect(page.locator("form")).to_contain_text(NOTE)
    expect(page.locator("form img")).to_have_js_property("naturalWidth", 110)
    page.keyboard.press("Enter")
    expect(page.locator("form")).to_have_attribute("data-kind", "finish")
    report = run.client.http.get("report").text
    assert NOTE in report and "data:image/png" in report
    run.finish()
