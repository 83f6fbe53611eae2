"""Screenshots of pages that draw text in every way, read back by OCR."""

import io

import pytest
from PIL import Image

from memdrill.products.base import Entry, Withheld
from memdrill.record.picture import MaskedPng
from memdrill.spec.driver import merged
from memdrill.spec.plan import Account
from tests.leaks import read_screenshots

OURS = "My preferred kite colour is zaffre."
DRIVER = {
    "name": "settings",
    "layers": {"saved_memory": None},
    "timeouts": {"settle": 0, "element": 30},
    "settings": {
        "open": [{"goto": "/"}],
        "page": "main",
        "entries": {"row": "li", "empty": "#none"},
    },
}
STYLE = """body { font: 20px sans-serif } .row { display: flex; gap: 30px; align-items: center }
.gradient { background: linear-gradient(red, blue); background-clip: text; color: transparent }
.outline { -webkit-text-stroke: 1px black } .shadow { text-shadow: 0 0 0 black }
#forced#forced { -webkit-text-fill-color: black !important } .after::after { content: "Walrus" }
.marked { display: list-item; list-style: "Otter " inside } select { font: inherit }"""
SCRIPT = """const pen = document.querySelector("canvas").getContext("2d");
pen.font = "24px sans-serif"; pen.fillText("Pelican", 5, 25);
getSelection().selectAllChildren(document.querySelector("#chosen"));"""
SVG = "<svg width=150 height=40><text y=25>{}</text></svg>"
DRAWN = f"""<link rel=stylesheet href=/style.css><script src=/script.js defer></script><main>
<p class=row><span>marigold@people.example</span><span class=gradient>Biscuit</span>
<span class=outline>Lighthouse</span><span class=shadow>Dyneema</span><span id=forced>Bakery</span>
<span class=after></span><span id=chosen>Heliotrope</span></p>
<div class=row>{SVG.format("Marigold")}<canvas width=150 height=40></canvas>
<input value=Greyhound><select><option>Bartholomew</select></div>
<div class=row><div><template shadowrootmode=closed>{SVG.format("Ferryman")}</template></div>
<iframe src=/inner height=60></iframe>
<iframe src="data:text/html,Trombone" height=60></iframe></div>
<div class=row><div class=marked>my</div><select size=2><option label=Narwhal>my</select></div>
<ul><li>{OURS}</li><li>User likes the new theme</li></ul></main>"""
POLICY = "default-src 'self'; frame-src 'self' data:; require-trusted-types-for 'script'"
PERSONAL = """marigold biscuit lighthouse dyneema bakery walrus heliotrope pelican greyhound
bartholomew ferryman trombone saxophone theme otter narwhal"""
pytestmark = pytest.mark.xdist_group("web")


@pytest.fixture
def picture(drive, tmp_path):
    async def steps(product):
        await product.memory()
        return await product.screenshot([Entry(OURS)])

    def take(url, driver=DRIVER, **options):
        taken = drive(url, driver, steps, Account(email="marigold@people.example"), **options)
        if isinstance(taken, Withheld):
            return taken
        (path := tmp_path / "picture.png").write_bytes(taken)
        return read_screenshots([path]).lower()

    return take


@pytest.fixture
def drawn(serve):
    others = {"/style.css": STYLE, "/script.js": SCRIPT, "/inner": SVG.format("Saxophone")}
    policy = {"content-security-policy": POLICY}
    return serve(DRAWN, others, policy)


def test_no_way_of_drawing_text_shows_it_under_a_strict_policy(picture, drawn):
    seen = picture(drawn)
    assert "zaffre" in seen
    assert [word for word in PERSONAL.split() if word in seen] == []


@pytest.mark.slow
def test_a_disposable_account_hides_only_its_name(picture, drawn):
    seen = picture(drawn, disposable=True)
    assert "lighthouse" in seen or "dyneema" in seen
    assert "marigold" not in seen


def test_a_page_that_overrules_the_mask_gets_no_screenshot(picture, serve):
    forced = "<p style='-webkit-text-fill-color: black !important'>Biscuit</p>"
    assert isinstance(picture(serve(f"<main>{forced}<li>{OURS}</li></main>")), Withheld)


@pytest.mark.slow
def test_the_drills_row_is_shown_among_500(picture, serve):
    rows = "<li>Has a greyhound called Biscuit.</li>" * 250
    seen = picture(serve(f"<main style='font: 20px sans-serif'>{rows}<li>{OURS}</li>{rows}</main>"))
    assert "zaffre" in seen and "biscuit" not in seen


@pytest.mark.slow
def test_only_the_drills_line_of_a_document_is_shown(picture, serve):
    driver = merged(DRIVER, {"settings": {"entries": None, "document": {"text": "main"}}})
    lines = "<p>User likes the new theme</p>" * 40
    seen = picture(
        serve(f"<main style='font: 20px sans-serif'>{lines}<p>{OURS}</p></main>"), driver
    )
    assert "zaffre" in seen and "theme" not in seen


RED = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='40' height='40'%3E%3Crect width='40' height='40' fill='red'/%3E%3C/svg%3E"  # noqa: E501
AVATARS = f"""<style>i {{ display: inline-block; width: 40px; height: 40px; --a: url("{RED}") }}
#a {{ content: var(--a) }} #b::before {{ content: var(--a) }} #c::after {{ content: "" var(--a) }}
#d {{ border: 9px solid; border-image: var(--a) 9 }} #e {{ background: var(--a) }}
#f {{ display: list-item; list-style: inside var(--a) }}
#g {{ display: list-item; list-style: inside }} #g::marker {{ content: var(--a) }}</style>
<main><i id=a></i><i id=b></i><i id=c></i><i id=d></i><i id=e></i><i id=f></i><i id=g></i>
<svg width=40 height=40><circle r=30 fill=red /></svg><img src="{RED}">
<div><template shadowrootmode=closed><svg><circle r=30 fill=red /></svg></template></div>
<iframe srcdoc="<svg><circle r=30 fill=red /></svg>"></iframe><li>{OURS}</li></main>"""


def test_no_way_of_drawing_a_picture_shows_it(drive, serve):
    async def steps(product):
        await product.memory()
        return await product.screenshot([Entry(OURS)])

    taken = drive(serve(AVATARS), DRIVER, steps, Account(email="marigold@people.example"))
    colours = Image.open(io.BytesIO(taken)).convert("RGB").getcolors(2**24)
    assert isinstance(taken, MaskedPng)
    assert [c for _, c in colours if c[0] > 240 and c[1] < 20 and c[2] < 20] == []


CHAT = """<main style="font: 24px sans-serif"><div id=log></div><textarea></textarea>
<button onclick="log.innerHTML = `<p class=mine>${box.value}</p>` + reply.innerHTML; box.value = ''"
>Send</button></main><script>const box = document.querySelector("textarea")</script>
<template id=reply><div class=reply><p>It is <b><span>zaf</span><span>fre</span></b>, and you take
warfarin.</p><p>Your greyhound is Biscuit. You are disabled.</p></div></template>"""


def test_a_reply_shows_only_the_drills_words_and_neutral_ones(drive, serve, tmp_path):
    chat = {"new": [{"goto": "/"}], "composer": "textarea", "send": "button"}
    driver = merged(DRIVER, {"chat": chat | {"reply": ".reply", "finished": "b"}})

    async def steps(product):
        await product.compose("What is it?", "fresh", None)
        await product.send("What is it?")
        return await product.screenshot([Entry(OURS)])

    (path := tmp_path / "reply.png").write_bytes(
        drive(serve(CHAT), driver, steps, Account(email="marigold@people.example"))
    )
    seen = read_screenshots([path]).lower()
    assert "zaffre" in seen
    assert [word for word in ("warfarin", "greyhound", "biscuit", "disabled") if word in seen] == []
