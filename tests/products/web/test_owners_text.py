"""The owner's drafts, and the settings that a switch takes along."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from memdrill.errors import ProductError, StepUnavailable
from memdrill.system.loopback import serving
from memdrill.system.state import state_folder
from tests import plans
from tests.commands import command
from tests.products.web.conftest import PROMPTS

PAGE = Path(__file__).with_name("drafting.html").read_text()
DRAFT = "Dear Marigold,\n\nabout the greyhound"
ABOUT = "I keep bees in Lisbon."
CHAT = {"new": [{"goto": "/"}], "composer": "#box", "send": "#send", "prompt": ".asked"}
DRIVER = {
    "name": "drafting",
    "layers": {"saved_memory": {}},
    "timeouts": {"settle": "0s", "element": "30s"},
    "chat": {**CHAT, "reply": "article", "finished": ".copy"},
    "settings": {
        "open": [{"goto": "/settings"}],
        "page": "main",
        "switches": {"Memory": {"control": "#memory"}},
        "entries": {"row": "li", "empty": "#none", "add": [{"fill": "#entry", "value": "text"}]},
    },
}
pytestmark = pytest.mark.xdist_group("web")


@pytest.fixture
def app():
    state = {"draft": DRAFT, "rich": False, "sent": [], "entry": ""}
    state |= {"on": True, "about": ABOUT, "digest": True}

    async def save(request):
        state.update(await request.json())
        return Response()

    routes = [
        Route("/api/state", save, methods=["POST"]),
        Route("/{any:path}", lambda _: HTMLResponse(PAGE.replace("STATE", json.dumps(state)))),
    ]
    with serving(Starlette(routes=routes)) as url:
        yield SimpleNamespace(url=url, state=state)


async def ask(product):
    await product.compose(PROMPTS[1], "fresh", None)
    await product.send(PROMPTS[1])


def private_texts(folder):
    return [path.read_text() for path in (state_folder() / folder).glob("*")]


@pytest.mark.parametrize("rich", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_draft_is_put_back_and_never_sent(app, drive, rich):
    app.state["rich"] = rich
    drive(app.url, DRIVER, ask)
    assert (app.state["draft"].split(), app.state["sent"]) == (DRAFT.split(), [PROMPTS[1]])
    assert rich or app.state["draft"] == DRAFT
    assert not private_texts("drafts")


@pytest.mark.slow
def test_a_draft_outlives_a_crash_and_is_put_back_the_next_time(app, drive):
    async def crash(product):
        await ask(product)
        await product._main.page.close()

    drive(app.url, DRIVER, crash)
    assert (app.state["draft"], private_texts("drafts")) == ("", [DRAFT])
    drive(app.url, DRIVER, ask)
    assert (app.state["draft"], private_texts("drafts")) == (DRAFT, [])


def test_a_draft_with_formatting_is_not_typed_over(app, drive):
    app.state |= {"rich": "html", "draft": "Dear <b>Marigold</b>"}
    with pytest.raises(ProductError, match="draft of yours") as error:
        drive(app.url, DRIVER, ask)
    assert "Marigold" not in str(error.value)
    assert (app.state["draft"], app.state["sent"]) == ("Dear <b>Marigold</b>", [])


def test_the_drills_own_leftover_prompt_is_no_draft(app, drive):
    app.state["draft"] = PROMPTS[0]
    drive(app.url, DRIVER, ask)
    assert (app.state["draft"], private_texts("drafts")) == ("", [])


def test_another_box_that_holds_the_owners_text_is_not_filled(app, drive):
    app.state["entry"] = "Half a thought"
    with pytest.raises(StepUnavailable, match="holds text of yours"):
        drive(app.url, DRIVER, lambda product: product.add_entry(PROMPTS[0]))


def test_what_a_switch_resets_is_named_and_its_text_kept_even_across_a_stop(app, drive):
    def move(on):
        async def steps(product):
            await product.set_switch("Memory", on)
            return (await product.memory()).side_effects

        return drive(app.url, DRIVER, steps)

    assert move(False) == ()
    digest, about = move(True)
    assert digest == "“Weekly digest” went from on to off"
    assert about.startswith("“About you” was emptied") and "bees" not in about
    (kept,) = private_texts("former-settings")
    assert ABOUT in kept


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["record", "doctor"])
def test_record_and_doctor_keep_the_draft_and_report_a_reset(app, tmp_path, monkeypatch, tool):
    monkeypatch.chdir(tmp_path)
    if tool == "record":
        script = {"send": ["write #box", "click #send"], "settings": "click text=Settings"}
        path = plans.write(tmp_path / "script.yaml", {**script, "switch": "click #memory"})
        done = command("record", app.url, "--out", "mine.yaml", "--script", path)
    else:
        driver = str(plans.write(tmp_path / "mine.yaml", DRIVER))
        product = plans.product(app.url, driver=driver, control=False)
        done = command("doctor", plans.write_plan(tmp_path, product), "--change")
    assert (app.state["draft"], app.state["on"]) == (DRAFT, True)
    assert app.state["sent"], done.out + done.err
    assert "Marigold" not in f"{app.state['sent']}{done.out}"
    assert "“About you” was emptied" in done.out and "“Weekly digest”" in done.out
    assert ABOUT in "".join(private_texts("former-settings"))
