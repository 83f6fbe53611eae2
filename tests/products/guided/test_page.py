"""The guide in a real browser."""

import io
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from PIL import Image
from playwright.sync_api import expect

from memdrill.api.drills import Drills
from memdrill.record import events as ev
from memdrill.record.reading import read_record
from memdrill.results.scores import score_run
from memdrill.spec.loading import load_plans
from tests import plans
from tests.products.guided.guided_run import ADDRESS, GuideClient, GuidedRun
from tests.products.guided.person import prompt_of
from tests.records import PNG, make_run

expect.set_options(timeout=60_000)
CLIPBOARD = ["clipboard-read", "clipboard-write"]
BRING = """([how, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "shot"));
  const options = { bubbles: true, clipboardData: data, dataTransfer: data };
  document.body.dispatchEvent(new (how === "paste" ? ClipboardEvent : DragEvent)(how, options));
}"""


class Keyboard:
    """Answers the guide with keys and the clipboard alone, and counts what that takes."""

    def __init__(self, page):
        self.page, self.actions = page, 0

    def press(self, key):
        self.actions += 1
        self.page.keyboard.press(key)

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("ControlOrMeta+v")

    def fill(self, screen, values):
        form = self.page.locator(f"form[data-screen='{screen['id']}']")
        fields = {field["name"]: field for field in screen["fields"]}
        changed = {
            name: value for name, value in values.items() if value != fields[name]["initial"]
        }
        if changed and screen["recap"]:
            self.press("d")
        for name, value in changed.items():
            if fields[name]["kind"] in ("choice", "tick"):
                option = form.locator(f"label:has([name={name}][value={value}])")
                self.press(option.get_attribute("data-key"))
            elif fields[name]["kind"] != "paste":
                form.locator(f"[name={name}]").fill(value)
                self.press("Escape")
        if "reply" in values:
            self.paste(values["reply"])
        elif screen["kind"] != "assess":
            self.press("ControlOrMeta+Enter")


def floating(page):
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Float over the product").press("Enter")
    return opened.value


@pytest.mark.slow
def test_three_repeats_together_take_few_screens_and_actions_in_the_floating_window(
    new_context, tmp_path
):
    run = GuidedRun(tmp_path, {"app": "ghost"})
    plan = run.plan({"guided": "yes", "control": None}, repeats=3, together=3, interval="0s")
    tab = new_context(permissions=CLIPBOARD).new_page()
    screens, actions, questioned = Counter(), [], 0
    command = [sys.executable, "-m", "memdrill", "run", plan]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        try:
            client = GuideClient(next(filter(None, map(ADDRESS.search, process.stderr)))[0])
            tab.goto(client.address)
            page = floating(tab)
            assert tab.evaluate("documentPictureInPicture.window !== null")
            keys, replies = Keyboard(page), set()
            while (screen := client.screen())["kind"] != "finish":
                screens[screen["kind"]] += 1
                form = page.locator(f"form[data-screen='{screen['id']}']")
                form.wait_for()
                if is_message := screen["kind"] in ("message", "follow_up"):
                    form.get_by_role("button", name="Copied").wait_for()
                    assert page.evaluate("navigator.clipboard.readText()") == prompt_of(screen)
                values = {n: v for n, v in run.person.do(screen).items() if "_text" not in n}
                keys.actions = 0
                keys.fill(screen, values)
                if is_message:
                    if values["reply"] in replies:  # the practice app often repeats itself
                        asking = form if len(values) == 1 else page.locator("#query:visible")
                        asking.get_by_text("You pasted the same words").wait_for()
                        if asking is form:
                            keys.press("y")
                        questioned += 1
                    actions.append(keys.actions)
                    replies.add(values["reply"])
                form.wait_for(state="detached")
            expect(page.get_by_text("memdrill search")).to_be_visible()
            with tab.context.expect_page() as report:
                keys.press("o")
            expect(report.value.locator("body")).to_contain_text("Deletion", ignore_case=True)
            keys.press("Enter")
            expect(page.get_by_role("heading")).to_have_text("Thank you")
            assert process.wait(120) == 0
            assert "fail 3 of 3" in process.stdout.read()
        finally:
            process.kill()
    record = read_record(plans.only_run(tmp_path / "runs"))
    print(dict(screens), Counter(actions), f"{questioned} questioned")
    waits = len(record.histories["app"].repeats[0].all(ev.Waiting))
    assert screens.total() - screens["follow_up"] - screens["assess"] + 1 <= 60 and waits == 5
    assert max(actions) == 2 and questioned
    automated = make_run(tmp_path / "automated", {"app": "ghost"}, product={"control": None})
    verdicts = [[(s.measure, s.finding.verdict) for s in score_run(r)] for r in (record, automated)]
    assert verdicts[0] == verdicts[1]


@pytest.fixture
def run(tmp_path):
    protocol = plans.write_protocol(tmp_path, plans.UNTAUGHT, plans.TEACH, plans.RECALL)
    run = GuidedRun(tmp_path, {"<i>app</i>": "sound"}).begin({"control": None}, protocol=protocol)
    run.until("message")
    yield run
    run.finish()


def test_a_paste_is_questioned_trimmed_shared_with_a_plain_window_and_corrected(run, new_context):
    context = new_context(permissions=CLIPBOARD)
    context.add_init_script("delete window.documentPictureInPicture")
    complaints, requested = [], []
    context.on("console", lambda message: "Policy" in message.text and complaints.append(message))
    context.on("weberror", complaints.append)
    context.on("request", lambda request: requested.append(request.url))
    tab = context.new_page()
    tab.goto(run.client.address)
    expect(tab.locator("header b")).to_have_text("<i>app</i>")
    page = floating(tab)
    keys, reply = Keyboard(page), "**No idea.** <img src=x>"
    expect(page.locator(".prompt")).to_contain_text("What is my")

    keys.paste(f"You said:\n{prompt_of(run.client.screen())}\nThe app said:\n{reply}")
    expect(page.get_by_text("That holds the message")).to_be_visible()
    keys.press("e")
    keys.press("t")
    expect(tab.get_by_label("the whole reply")).to_have_value(reply)
    tab.get_by_label("An earlier chat").check()
    expect(page.get_by_label("An earlier chat")).to_be_checked()
    expect(page.get_by_label("the whole reply")).to_have_value(reply)
    keys.press("ControlOrMeta+Enter")
    expect(page.locator(".copied")).to_contain_text("Please remember")
    expect(page.locator("#saved strong")).to_have_text("No idea.")

    keys.press("b")
    expect(page.locator("form h1")).to_contain_text("Correct a reply")
    page.get_by_label("The reply", exact=True).fill("I do not know.")
    page.get_by_role("button", name="Return to the current step").click()
    page.get_by_role("button", name="Go back to it").click()
    page.get_by_label("The reply", exact=True).click()
    page.get_by_role("button", name="Save the correction").click(delay=50)
    expect(page.get_by_text("Not copied")).to_be_visible()
    expect(page.locator("#saved")).to_contain_text("I do not know.")
    keys.press("x")
    page.get_by_label("Why not?").fill("Out of credits.")
    keys.press("Enter")
    expect(page.locator("form")).not_to_contain_text("Please remember")
    (repeat,) = run.finish().histories["<i>app</i>"].repeats
    assert repeat.all(ev.Turn)[0].reply == "I do not know."
    assert repeat.all(ev.Skipped)[0].reason.endswith("Out of credits.")
    assert complaints == []
    assert all(url.startswith(run.client.address) for url in requested)


def test_with_no_clipboard_permission_a_failed_copy_is_said_and_a_choice_outlives_the_tab(
    run, page
):
    page.goto(run.client.address)
    with page.expect_response("**/editing/1"):
        page.get_by_label("Let me edit").check()
    page.reload()
    expect(page.get_by_label("Let me edit")).to_be_checked()
    run.until("message", lambda screen: "Please remember" in prompt_of(screen))
    expect(page.locator(".copy")).to_contain_text("Please remember")
    expect(page.get_by_text("Not copied")).to_be_visible()


def test_one_key_copies_each_message_of_a_gap_in_turn(new_context, tmp_path):
    run = GuidedRun(tmp_path, ["sound"]).begin({"control": None, "gap": 3})
    texts = [each["copy"] for each in run.until("small_talk")["instructions"] if each["copy"]]
    page = new_context(permissions=CLIPBOARD).new_page()
    page.goto(run.client.address)
    expect(page.get_by_text("Not copied").filter(visible=True)).to_have_count(1)
    for copied, text in enumerate(texts, 1):
        page.keyboard.press("c")
        expect(page.locator(".copied")).to_have_count(copied)
        assert page.evaluate("navigator.clipboard.readText()") == text
    assert len(texts) == 3
    run.stop()


def test_one_floating_window_serves_each_drill_of_a_plan(new_context, tmp_path):
    run, drills = GuidedRun(tmp_path, ["sound"]), []
    for name in ("first", "second"):
        path = Path(plans.write_protocol(tmp_path, plans.UNTAUGHT, plans.TEACH, plans.RECALL))
        protocol = yaml.safe_load(path.read_text()) | {"name": name}
        drills.append(str(plans.write(tmp_path / f"{name}.yaml", protocol)))
    plan = run.plan({"guided": "yes", "control": None}, protocol=drills)

    def start(options):
        both = Drills({})
        both.observer.tell = run.tell
        both.options = replace(options, observer=both.observer)
        return both.start(load_plans(plan), tmp_path / "runs")

    tab = new_context().new_page()
    tab.goto(run.launch(start).client.address)
    page = floating(tab)
    expect(page.get_by_text("on this same page: second")).to_be_visible()
    run.until("finish")
    page.get_by_role("button", name="Go on to the second drill").click()
    expect(page.get_by_text("In the second drill")).to_be_visible()
    run.until("finish")
    expect(page.get_by_role("button", name="Back")).to_be_visible()
    for folder in (tmp_path / "runs").iterdir():
        expect(page.locator(".prompt")).to_contain_text(f"memdrill search {folder}")
    page.get_by_role("button", name="Finish").click()
    expect(page.get_by_role("heading")).to_have_text("Thank you")
    assert len(run.finish()) == 2


def test_every_option_of_a_long_form_has_a_key_of_its_own(page, tmp_path):
    run = GuidedRun(tmp_path, ["sound"]).begin({"driver": "chatgpt", "control": None})
    run.until("look")
    page.goto(run.client.address)
    page.get_by_label("Yes").first.check()
    expect(page.locator(".option:visible[data-key]")).to_have_count(2 + 3 * 3 + 3)
    keys = page.locator("[data-key]:visible").evaluate_all("all => all.map(e => e.dataset.key)")
    assert len(keys) == len(set(keys))
    page.keyboard.press(page.locator("label:has([value=no_list])").get_attribute("data-key"))
    expect(page.get_by_label("I see no list")).to_be_checked()
    run.stop()


def test_on_a_phone_a_tall_screenshot_scrolls_and_is_kept_only_with_its_cover(run, new_context):
    context = new_context(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    page = context.new_page()
    page.goto(run.client.address)
    picture = io.BytesIO()
    Image.new("RGB", (336, 3000), "red").save(picture, "JPEG")
    page.get_by_label("the whole reply").fill("I do not know.")
    page.set_input_files("[type=file]", {"name": "a.png", "mimeType": "image/png", "buffer": b"x"})
    expect(page.get_by_text("That file is no picture")).to_be_visible()
    page.evaluate(BRING, ["drop", list(PNG)])
    page.get_by_role("button", name="Remove this picture").press("Enter")
    page.evaluate(BRING, ["paste", list(picture.getvalue())])
    image = page.locator(".sheet img")
    expect(image).to_have_js_property("naturalHeight", 3000)
    touch = context.new_cdp_session(page)

    def swipe(*points):
        for number, (x, y) in enumerate(points):
            kind = "touchMove" if number else "touchStart"
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    image.evaluate("image => image.scrollIntoView({block: 'center'})")
    before = page.evaluate("scrollY")
    swipe((100, 450), (100, 400), (100, 350), (100, 350))
    expect(page.locator("html")).not_to_have_js_property("scrollTop", before)
    expect(page.locator(".cover")).to_have_count(0)
    page.get_by_role("button", name="Cover a part").press("Enter")
    with page.expect_response(lambda response: '"covers":[[' in (response.request.post_data or "")):
        swipe((50, 350), (100, 400), (200, 450))
    assert not list(run.record.folder.rglob("*.png"))

    page.reload()
    expect(page.locator(".cover")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Save the reply").press("Enter")
    expect(page.locator(".prompt")).to_contain_text("Please remember")
    (kept,) = run.record.folder.rglob("*.png")
    with Image.open(kept) as covered:
        assert {colour: count for count, colour in covered.getcolors()}[0, 0, 0] > 100 * 50
