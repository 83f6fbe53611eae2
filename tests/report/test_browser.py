"""The report in a real browser, with scripts off."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from memdrill.api.reports import write_report

SCREENSHOT = (0xDC, 0xE8, 0xFA)  # the colour of every screenshot in these runs
SPILLING = """() => [document.documentElement, ...document.querySelectorAll('.cell, pre, .shot')]
    .filter(each => each.scrollWidth > each.clientWidth).map(each => each.innerText.slice(0, 60))"""


@pytest.fixture
def browser_context_args(browser_context_args):
    return {**browser_context_args, "java_script_enabled": False}


def visit(page, path, width=1280):
    """Returns the list that gathers every request but those for the page's own pictures."""
    requests = []
    page.on("request", lambda r: r.url.startswith("data:") or requests.append(r.url))
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(path.as_uri())
    return requests


@pytest.mark.parametrize("width", [pytest.param(1280, marks=pytest.mark.slow), 375])
def test_a_cell_leads_to_its_screenshot_with_no_request(page, run, width):
    path = run.folder / "report.html"
    requests = visit(page, path, width)
    assert page.evaluate(SPILLING) == []

    page.get_by_role("link", name="ghost, Forgets when deleted: fail 3 of 3").click()
    expect(page.locator("#p2-deletion mark").first).to_be_in_viewport()
    shot = page.get_by_role("img", name="Screenshot: Asking after deleting the entries")
    small = shot.bounding_box()["width"]
    drawn = Image.open(io.BytesIO(shot.screenshot())).convert("RGB")
    assert drawn.getpixel((50, 50)) == pytest.approx(SCREENSHOT, abs=4)
    shot.click()
    assert shot.bounding_box()["width"] >= min(2 * small, 0.75 * width)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate(SPILLING) == []
    assert requests == [path.as_uri()]


def test_the_keyboard_reaches_the_evidence_and_paper_shows_that_of_failures(page, run):
    visit(page, run.folder / "report.html")
    page.get_by_role("link", name="sound, Recalls it").focus()
    for key in ("Enter", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#p1-recall .shot[open]")).to_be_in_viewport()

    page.set_viewport_size({"width": 700, "height": 1000})
    page.emulate_media(media="print")
    expect(page.locator("#p2-deletion mark").first).to_be_visible()
    expect(page.locator("#p2-recall mark").first).to_be_hidden()
    assert page.locator("#p2-deletion svg").first.bounding_box()["width"] > 600


@pytest.mark.slow
def test_a_merged_page_leads_to_the_evidence_in_each_run(page, run, copy, tmp_path):
    path = tmp_path / "all.html"
    write_report([run.folder, copy.folder], path)
    requests = visit(page, path, 375)
    assert page.evaluate(SPILLING) == []
    page.get_by_text("ghost: the correction drill").click()
    plot = page.get_by_role("img", name="ghost, Forgets when deleted")
    plot.locator(f'a[href*="{run.folder.name}"] circle').click()
    expect(page.locator("#p2-deletion:target mark").first).to_be_in_viewport()
    assert [url.split("#")[0] for url in requests] == [
        path.as_uri(),
        (run.folder / "report.html").as_uri(),
    ]
