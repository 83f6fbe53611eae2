"""Lists that fail to load, come in parts, or put the owner's entries in the way of a click."""

import asyncio
import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute

from memdrill.errors import Interruption, StepUnavailable
from memdrill.products.base import Entry
from memdrill.products.web import settings
from memdrill.system.loopback import serving

PAGE = Path(__file__).with_name("memories.html").read_text()
OURS = 'My preferred kite colour is "zaffre", isn\'t it?'
DELETE = {"click": "button", "in_row": True}
WORKER = """
onactivate = () => clients.claim();
onfetch = (e) => { if (e.request.url.endsWith("/memories")) e.respondWith(kept(e)) };
async function kept({ request }) {
  const cache = await caches.open("api");
  if (!(await cache.match(request))) await cache.add(request);
  return cache.match(request);
}"""
pytestmark = pytest.mark.xdist_group("web")
slow = pytest.mark.slow


@pytest.fixture(scope="module")
def server():
    site = SimpleNamespace()

    def items():
        return [{"id": key, "text": text} for key, text in site.entries.items()]

    def listing(_):
        return site.faults.pop(0) if site.faults else JSONResponse({"items": items()})

    def delete(request):
        del site.entries[request.path_params["id"]]
        return Response()

    async def live(socket):
        await socket.accept()
        await socket.send_json({"hello": True})
        await asyncio.sleep(1.5)  # the product's own delay
        await socket.send_json({"memories": items()})
        await socket.receive()

    routes = [
        Route("/api/memories", listing),
        Route("/api/memories/{id:int}", delete, methods=["DELETE"]),
        Route("/worker.js", lambda _: Response(WORKER, media_type="text/javascript")),
        Route("/framed", lambda _: HTMLResponse("<iframe src=/ height=400></iframe>")),
        Route("/failed", lambda _: HTMLResponse("<main><p id=none>Nothing</p></main>", 500)),
        WebSocketRoute("/live", live),
        Route("/", lambda _: HTMLResponse(PAGE.replace("HABIT", json.dumps(site.habit)))),
    ]
    with serving(Starlette(routes=routes)) as site.url:
        yield site


@pytest.fixture
def site(server, drive):
    def use(habit, steps, *, size=3, faults=(), path="/", **entries):
        texts = [f"Has a greyhound called Biscuit {number}." for number in range(size - 1)]
        server.before = [*texts[:-1], OURS, *texts[-1:]] if size else []
        server.entries, server.habit = dict(enumerate(server.before)), habit
        server.faults = list(faults)
        spec = {"row": "li", "empty": "#none", "text": "span", "delete": [DELETE], **entries}
        driver = {
            "name": "list",
            "layers": {"saved_memory": None},
            "timeouts": {"settle": 0, "element": 30, "back_off": 0},
            "settings": {"open": [{"goto": path}], "page": "main", "entries": spec},
        }
        return drive(server.url, driver, steps)

    server.use = use
    return server


async def read(product):
    return await product.memory()


async def read_and_delete(product):
    memory = await product.memory()
    await product.delete_entries([Entry(OURS)])
    return [entry.text for entry in memory.entries]


def test_a_virtual_list_is_back_at_its_start_once_it_has_been_read(site):
    async def first_row(product):
        await product.memory()
        return await product._main.page.locator("li span").first.inner_text()

    assert site.use("lagging", first_row, size=14) == site.before[0]


def test_a_list_whose_request_failed_is_loaded_again(site):
    faults = [Response(status_code=500), JSONResponse({"error": "busy"}), RedirectResponse("/")]
    assert len(site.use("plain", read, faults=faults, size=2).entries) == 2


@slow
def test_a_list_is_never_taken_from_the_browsers_cache(site):
    async def twice(product):
        return [len((await product.memory()).entries) for _ in range(2)]

    cached = JSONResponse({"items": []}, headers={"cache-control": "max-age=600"})
    assert site.use("plain", twice, faults=[cached]) == [0, 3]


@pytest.mark.parametrize("habit", ["worker", "kept"])
def test_a_list_is_never_taken_from_the_pages_own_copy(site, habit):
    async def around_a_change(product):
        before = await product.memory()
        del site.entries[0]
        return len(before.entries), len((await product.memory()).entries)

    assert site.use(habit, around_a_change) == (3, 2)


def test_the_notice_of_an_empty_list_is_no_row(serve, drive):
    page = "<main><ul><li id=none>Nothing yet</li></ul></main>"
    entries = {"row": "li", "empty": "#none", "text": "span", "delete": [DELETE]}
    driver = {
        "name": "list",
        "layers": {"saved_memory": None},
        "timeouts": {"settle": 0, "element": 1, "back_off": 0},
        "settings": {"open": [{"goto": "/"}], "page": "main", "entries": entries},
    }
    assert not len(drive(serve(page), driver, read).entries)


@pytest.mark.parametrize(
    ("named", "trusted"), [(None, False), ("/api/things", False), ("/api/notes", True)]
)
def test_an_empty_list_beside_a_failure_needs_its_own_request_to_succeed(
    serve, drive, monkeypatch, named, trusted
):
    monkeypatch.setattr(settings, "_RELOAD_PAUSES", ())
    page = "<main><p>Nothing yet</p></main><script>fetch('/api/things');"
    page += "fetch('/api/notes').then(answer => answer.json())</script>"
    url = serve(page, {"/api/things": Response(status_code=500), "/api/notes": JSONResponse([])})
    entries = {"row": "li", "empty": "p", "request": named}
    place = {"open": [{"goto": "/"}], "page": "main", "entries": entries}
    driver = {"name": "list", "layers": {"saved_memory": None}, "settings": place}
    driver["timeouts"] = {"settle": 0}
    memory = drive(url, driver, read)
    assert (memory.entries, "error 500" in str(memory.missing)) == (
        ([], False) if trusted else (None, True)
    )


def test_a_rows_age_is_no_part_of_its_entry(serve, drive):
    rows = {
        "Keeps bees. · 5 seconds ago": "Keeps bees.",
        "Keeps hens.<small>Updated just now</small>": "Keeps hens.",
        "<div>Yesterday at 9:41 PM</div>Keeps goats.": "Keeps goats.",
        "Keeps ducks. (used 3 times)": "Keeps ducks.",
        "Keeps geese.<div>Last used Dec 26, 14:02</div>": "Keeps geese.",
        "Keeps pigs. <time>vor 2 Minuten</time>": "Keeps pigs.",
        "Runs 100m | 3h": "Runs 100m",
        "Is at home today, and now has 2 cats": "Is at home today, and now has 2 cats",
    }
    page = "".join(f"<li>{row}</li>" for row in rows)
    place = {"open": [{"goto": "/"}], "page": "main", "entries": {"row": "li", "empty": "p"}}
    driver = {"name": "list", "layers": {"saved_memory": None}, "settings": place}
    memory = drive(serve(f"<main>{page}</main>"), driver, read)
    assert [entry.text for entry in memory.entries] == list(rows.values())


@slow
def test_a_page_that_came_with_an_error_is_not_an_empty_list(site):
    with pytest.raises(Interruption, match="error 500"):
        site.use("plain", read, path="/failed")


@slow
def test_a_list_in_a_frame_is_read_and_its_deletion_confirmed(site):
    assert site.use("confirm", read_and_delete, path="/framed") == site.before
    assert list(site.entries.values()) == [text for text in site.before if text != OURS]


@slow
def test_a_list_that_never_loads_is_not_an_empty_list(site):
    memory = site.use("plain", read, faults=[Response(status_code=503)] * 9)
    assert memory.entries is None and "error 503" in memory.missing
    assert site.use("plain", read, size=0).entries == []


@slow
@pytest.mark.parametrize(("habit", "said"), [("alert", "an error"), ("undrawn", "shows none")])
def test_a_page_that_did_not_draw_its_entries_is_not_an_empty_list(site, habit, said, monkeypatch):
    monkeypatch.setattr(settings, "_RELOAD_PAUSES", ())
    memory = site.use(habit, read)
    assert memory.entries is None and said in memory.missing


@pytest.mark.parametrize(
    ("habit", "size"),
    [
        ("paged", 12),
        ("reordered", 3),
        ("confirm", 3),
        pytest.param("load-more", 12, marks=slow),
        pytest.param("growing", 25, marks=slow),
        pytest.param("virtual", 25, marks=slow),
        pytest.param("redrawn", 3, marks=slow),
        pytest.param("socket", 3, marks=slow),
        pytest.param("late", 3, marks=slow),
        pytest.param("undo", 3, marks=slow),
        pytest.param("cut", 3, marks=slow),
    ],
)
def test_the_whole_list_is_read_and_only_the_chosen_entry_goes(site, habit, size):
    assert site.use(habit, read_and_delete, size=size, more="#more") == site.before
    assert list(site.entries.values()) == [text for text in site.before if text != OURS]


@pytest.mark.parametrize("habit", ["paged", pytest.param("folded", marks=slow)])
def test_an_unread_rest_is_noticed_when_the_driver_has_no_more(site, habit):
    memory = site.use(habit, read, size=7)
    assert memory.entries is None and "settings.entries.more" in memory.missing


@pytest.mark.parametrize(
    ("habit", "said"),
    [
        pytest.param("two-matches", "matched 2 elements", marks=slow),
        ("other-row", "another entry's row"),
        pytest.param("confirm-other", "about other entries", marks=slow),
        pytest.param("confirm-all", "about other entries", marks=slow),
        pytest.param("late-dialog", "matched 2 elements", marks=slow),
        pytest.param("no-dialog", "deletes everything", marks=slow),
    ],
)
def test_a_move_that_could_reach_another_entry_is_not_made(site, habit, said):
    moves = [DELETE] if habit.startswith("confirm") else [DELETE, {"click": "text=Sure"}]
    with pytest.raises(StepUnavailable, match=said):
        site.use(habit, read_and_delete, delete=moves)
    assert list(site.entries.values()) == site.before


@pytest.mark.parametrize(
    "locator",
    [
        'role=button[name="Forget {text}"]',
        pytest.param("#asking :has-text('{text}')", marks=slow),
        pytest.param('text="Forget {text}"', marks=slow),
    ],
)
def test_a_move_can_name_its_rows_text_and_wait_for_a_write_by_pattern(site, locator):
    moves = [DELETE, {"click": locator}, {"saved": "/api/memories/{id}"}]
    site.use("named", read_and_delete, delete=moves)
    assert list(site.entries.values()) == [text for text in site.before if text != OURS]


def test_a_switch_that_is_drawn_before_its_state_is_known_is_read_afterwards(serve, drive):
    page = "<main><input type=checkbox id=on></main>"
    page += "<script>setTimeout(() => (on.checked = true), 900)</script>"
    place = {"open": [{"goto": "/"}], "page": "main", "switches": {"Memory": {"control": "#on"}}}
    driver = {"name": "switch", "layers": {"saved_memory": None}, "settings": place}
    assert drive(serve(page), driver, read).switches == {"Memory": True}
