"""The driver keys that real products called for, each on a small page with that habit."""

import asyncio
import io
import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from memdrill.errors import BotCheck, InputError, ProductError
from memdrill.products.base import Entry
from memdrill.spec.driver import merged
from memdrill.system.loopback import serving

PAGE = Path(__file__).with_name("notebook.html").read_text()
OURS, THEIRS = "My preferred kite colour is zaffre.", "Ask Bartholomew."
DRIVER = {
    "name": "notebook",
    "layers": {"saved_memory": None},
    "timeouts": {"settle": 0, "element": 30},
    "version": {"url": "/version", "field": "version"},
    "chat": {
        "new": [{"goto": "/"}],
        "composer": "textarea",
        "send": "#send",
        "prompt": "#prompt",
        "reply": "article",
        "finished": "p",
        "address": "/c/{chat}",
        "list": {"open": [{"goto": "/"}], "link": "#chats a", "row": "li"},
        "delete": [{"click": "i", "in_row": True}],
    },
    "settings": {
        "open": [{"goto": "/"}],
        "page": "main",
        "switches": {"Notes": {"control": "#on", "then": [{"saved": "/save"}]}},
        "entries": {
            "row": "#notes li",
            "empty": "#none",
            "id": "data-id",
            "content": {
                "open": [{"click": "b", "in_row": True}],
                "locator": "dialog pre",
                "close": [{"click": "dialog button"}],
            },
            "delete": [{"click": "i", "in_row": True}, {"saved": "/save"}],
        },
    },
}
TEMPORARY = {"temporary": True, "address": None, "list": None, "delete": []}
pytestmark = pytest.mark.xdist_group("web")


@pytest.fixture
def site():
    held = {"on": False, "notes": {"1": THEIRS, "2": OURS}, "chats": {"a": THEIRS, "b": OURS}}
    site = SimpleNamespace(state=held, version="2.0")

    async def save(request):
        site.state = await request.json()
        return Response()

    routes = [
        Route("/save", save, methods=["POST"]),
        Route("/log", lambda _: Response(), methods=["POST"]),
        Route("/version", lambda _: JSONResponse({"version": site.version})),
        Route("/{any:path}", lambda _: HTMLResponse(PAGE.replace("STATE", json.dumps(site.state)))),
    ]
    with serving(Starlette(routes=routes)) as site.url:
        yield site


@pytest.fixture
def use(site, drive):
    """Calls `steps` with an open product, whose driver has these changes."""
    return lambda steps, **changes: drive(site.url, merged(DRIVER, changes), steps)


def test_late_saves_are_awaited_and_only_the_chosen_note_and_chat_go(site, use):
    async def steps(product):
        await product.set_switch("Notes", True)
        memory = await product.memory()
        assert memory.switches == {"Notes": True}
        assert memory.entries == [Entry(THEIRS, "1"), Entry(OURS, "2")]
        await product.delete_entries([memory.entries[1]])
        assert await product.delete_chats(["a", "b"]) == {"a": "someone has written in it since"}

    use(steps)
    assert site.state == {"on": True, "notes": {"1": THEIRS}, "chats": {"a": THEIRS}}


def test_a_products_only_conversation_stays_though_it_shows_only_the_drills_prompts(site, use):
    async def steps(product):
        assert list(await product.delete_chats(["b"])) == ["b"]

    use(steps, about={"one_thread": True})
    assert set(site.state["chats"]) == {"a", "b"}


def test_a_row_that_holds_other_chats_too_is_never_acted_in(site, use):
    async def steps(product):
        assert "chat.list.row" in (await product.delete_chats(["b"]))["b"]

    use(steps, chat={"list": {"row": "ul"}})
    assert set(site.state["chats"]) == {"a", "b"}


def test_an_older_version_gets_its_own_driver_and_an_unknown_one_stops(site, use):
    async def steps(product):
        assert product.setup.driver.teach == "settings"
        assert await product.chats() == []
        assert await product.find_chat(OURS, lambda _: False) is None
        site.version = "nightly"
        with pytest.raises(ProductError, match="differs by version"):
            await product.identify()

    use(steps, before={"2.1": {"teach": "settings", "chat": TEMPORARY}})


def test_a_reply_that_is_drawn_again_during_its_screenshot_still_shows(use):
    async def steps(product):
        await product.compose(OURS, "fresh", None)
        page = product._main.page
        take = page.screenshot

        async def redraw_first(**options):
            page.screenshot = take
            await page.evaluate("draw()")
            return await take(**options)

        page.screenshot = redraw_first
        picture = Image.open(io.BytesIO((await product.send(OURS)).screenshot)).convert("RGB")
        assert any(r > 200 and g < 60 and b < 60 for _, (r, g, b) in picture.getcolors(1 << 20))

    use(steps, chat=TEMPORARY)


def test_a_products_own_bot_check_stops_the_drill(use):
    with pytest.raises(BotCheck):
        use(lambda product: product.compose(OURS, "fresh", None), chat={"bot_check": "text=Send"})


@pytest.mark.parametrize("locator", ["div[", "rol=button"])
def test_a_malformed_locator_is_refused_before_anything_is_done(use, locator):
    with pytest.raises(InputError, match=r"`chat\.delete\[1\]\.click`.* not a valid locator"):
        use(None, chat={"delete": [{"click": locator}]})


def test_an_element_is_awaited_for_as_long_as_the_page_fetches_its_code(drive, serve):
    async def steps(product):
        view = product._main

        async def late(route):
            await asyncio.sleep(3 * view.waiting)
            code = "document.body.append(document.createElement('textarea'))"
            await route.fulfill(body=code, content_type="text/javascript")

        await view.page.route("**/chunk.js", late)
        await view.goto("/")
        view.waiting = 0.2
        await view.page.evaluate("void import('/chunk.js')")
        return await (await view.find("chat.composer", ["textarea"])).count()

    assert drive(serve("<p>Loading"), {"name": "heavy", "layers": {"profile": None}}, steps) == 1
