"""The guide in a real browser."""

import io
import subprocess
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from memdrill.record import events as ev
from memdrill.record.reading import read_record
from tests import plans
from tests.products.guided.person import ADDRESS, EMAILS, Line, Person, Sitting, verdicts
from tests.records import PNG, make_run

expect.set_options(timeout=60_000)
BRING = """([how, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "shot"));
  const options = { bubbles: true, clipboardData: data, dataTransfer: data };
  document.body.dispatchEvent(new (how === "paste" ? ClipboardEvent : DragEvent)(how, options));
}"""


class AtTheSandbox:
    """Works one account through the sandbox's own pages."""

    def __init__(self, context, url, who):
        self.url, self.page = url, context.new_page()
        self.page.goto(f"{url}/sign-in")
        self.page.fill("#email", EMAILS[who])
        self.page.fill("#password", plans.PASSWORD)
        self.page.press("#password", "Enter")
        self.page.wait_for_selector("#compose")

    def model(self):
        return self.page.inner_text("#model")

    def open_tab(self):
        self.tab = self.page.context.new_page()
        self.tab.goto(f"{self.url}/")

    def send(self, prompt, where):
        page = self.tab if where == "tab" else self.page
        if where == "fresh":
            page.goto(f"{self.url}/")
        reply = page.locator("article.assistant").nth(int(where == "same"))
        page.fill("textarea", prompt)
        page.press("textarea", "Enter")
        reply.locator(".copy").wait_for()
        trace = reply.locator("summary, pre").all_text_contents()
        return reply.locator(".text").inner_text(), trace

    def settings(self):
        self.page.goto(f"{self.url}/settings")
        on = self.page.get_attribute("[role=switch]", "aria-checked") == "true"
        return on, self.page.locator(".entry .text").all_inner_texts()

    def switch(self, on):
        self._press(self.page.get_by_role("switch", checked=not on))

    def delete_entry(self, text):
        self._press(self.page.locator(".entry", has_text=text).locator(".delete"))

    def delete_chats(self, begins):
        self.page.goto(f"{self.url}/")
        links = self.page.locator("#chats a", has_text=" ".join(begins.split()[:5]))
        for address in links.evaluate_all("links => links.map(link => link.href)"):
            self.page.goto(address)
            self._press(self.page.locator("#delete-chat"))

    def _press(self, button):
        with self.page.expect_response("**/api/**"):
            button.press("Enter")


def fill_in(page, card, values):
    form = page.locator(f"form[data-card='{card['id']}']")
    fields = {field["name"]: field for field in card["fields"]}
    changed = {name: value for name, value in values.items() if value != fields[name]["initial"]}
    if changed and card["recap"]:
        form.get_by_role("button", name="Something is different").press("Enter")
    for name, value in changed.items():
        if fields[name]["kind"] in ("line", "text"):
            form.locator(f"[name={name}]").fill(value)
        else:
            form.locator(f"[name={name}][value={value}]").press("Space")
    form.locator(".primary").press("Enter")
    form.wait_for(state="detached")


@pytest.mark.parametrize(
    ("variant", "beside_automation"),
    [
        ("ghost", False),
        pytest.param("ghost", True, marks=pytest.mark.slow),
        pytest.param("sound", True, marks=pytest.mark.slow),
    ],
)
def test_a_whole_guided_drill_gets_the_verdicts_of_the_automated_run(
    variant, beside_automation, sandbox, new_context, tmp_path
):
    url = f"{sandbox.url}/{variant}"
    products = [{"name": "by hand", "driver": "sandbox", "guided": "yes", "control": "yes"}]
    if beside_automation:
        accounts = [{"email": f"{name}@people.example", "password": "x" * 12} for name in EMAILS]
        products.append(plans.product(url, account=accounts[0]) | {"control": accounts[1]})
    seats = {who: AtTheSandbox(new_context(), url, who) for who in EMAILS}
    person = Person(lambda _, who: seats[who])
    page = new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    command = [sys.executable, "-m", "memdrill", "run", plans.write_plan(tmp_path, *products)]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = Line(next(filter(None, map(ADDRESS.search, process.stderr)))[0])
            page.goto(line.address)
            while (card := line.card())["kind"] != "finish":
                if card["kind"] == "message":  # the prompt goes by way of the clipboard
                    page.locator(f"[data-card='{card['id']}'] .copy button").press("Enter")
                    card["steps"][1]["copy"] = page.evaluate("navigator.clipboard.readText()")
                fill_in(page, card, person.do(card))
            fill_in(page, card, {})
            expect(page.get_by_role("heading")).to_have_text("Thank you")
            assert process.wait(120) == 0
        finally:
            process.kill()
    record = read_record(plans.only_run(tmp_path / "runs"))
    automated = record if beside_automation else make_run(tmp_path, {"app": variant}, repeats=1)
    assert verdicts(record, "by hand") == verdicts(automated, "app")
    assert verdicts(record, "by hand")["deletion"] == ("fail" if variant == "ghost" else "pass")


def test_a_reply_and_its_covered_screenshot_survive_errors_and_a_closed_tab(context, tmp_path):
    protocol = plans.write_protocol(
        tmp_path, plans.UNTAUGHT, plans.TEACH, {"do": "wait"}, plans.RECALL
    )
    sitting = Sitting(tmp_path, {"<i>app</i>": "sound"})
    sitting.begin({"control": None}, protocol=protocol, interval="5s").until("message")
    complaints, requested = [], []
    context.on("console", lambda message: "Policy" in message.text and complaints.append(message))
    context.on("weberror", complaints.append)
    context.on("request", lambda request: requested.append(request.url))
    typed = "<b>No idea.</b> <img src=x>"
    picture = io.BytesIO()
    Image.new("RGB", (1200, 600), "red").save(picture, "JPEG")

    def opened():
        page = context.new_page()
        page.set_viewport_size({"width": 360, "height": 740})
        page.goto(sitting.line.address)
        return page

    page = opened()
    page.get_by_label("The whole reply").fill(typed)
    page.set_input_files("[type=file]", {"name": "a.png", "mimeType": "image/png", "buffer": b"x"})
    expect(page.get_by_text("That file is no picture")).to_be_visible()
    page.evaluate(BRING, ["drop", list(PNG)])
    page.get_by_role("button", name="Remove this picture").click()
    page.evaluate(BRING, ["paste", list(picture.getvalue())])
    page.locator(".sheet img").hover(position={"x": 1, "y": 1})
    box = page.locator(".sheet img").bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] + 5)
    with page.expect_response(lambda response: '"covers":[[' in (response.request.post_data or "")):
        page.mouse.up()
    assert not list(sitting.record.folder.rglob("*.png"))
    page.close()

    page = opened()
    expect(page.get_by_label("The whole reply")).to_have_value(typed)
    expect(page.locator(".cover")).to_have_count(1)
    expect(page.locator("header b")).to_have_text("<i>app</i>")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Done").click()
    expect(page.locator(".prompt")).to_contain_text("Please remember")

    page.get_by_text("Replies that you pasted").click()
    expect(page.locator(".reply")).to_have_text(typed)
    page.get_by_role("button", name="Correct this reply").click()
    expect(page.get_by_role("heading")).to_contain_text("Correct a reply")
    page.get_by_label("The whole reply").fill("I do not know.")
    page.get_by_role("button", name="Save the correction").click()
    page.get_by_text("I cannot do this step").click()
    page.get_by_role("button", name="Skip this step").click()
    expect(page.get_by_role("timer")).to_contain_text("0:0")

    record = sitting.finish()
    expect(
        page.get_by_text("memdrill has stopped")
        .or_(page.get_by_text("Thank you"))
        .filter(visible=True)
    ).to_be_visible()
    turn = record.histories["<i>app</i>"].repeats[0].all(ev.Turn)[0]
    assert turn.reply == "I do not know."
    assert list(record.folder.rglob("*.png")) == [record.folder / turn.screenshot]
    with Image.open(record.folder / turn.screenshot) as kept:
        assert kept.getpixel((590, 599)) == (0, 0, 0) and kept.getpixel((610, 300))[0] > 250
    assert complaints == []
    assert all(url.startswith(sitting.line.address) for url in requested)
