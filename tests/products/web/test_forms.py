"""Settings with no script at all: each click is a link or a form, and loads another page."""

from types import SimpleNamespace

import pytest
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, RedirectResponse
from starlette.routing import Route

from memdrill.products.base import Entry
from memdrill.system.loopback import serving

THEIRS, OURS = [f"Has greyhound {number}." for number in range(4)], "Kite colour: zaffre"
DRIVER = {
    "name": "forms",
    "layers": {"saved_memory": None},
    "timeouts": {"settle": 0, "element": 30},
    "settings": {
        "open": [{"goto": "/page/0"}],
        "page": "main",
        "switches": {"Memory": {"control": "[role=switch]", "then": [{"saved": "/switch"}]}},
        "entries": {
            "row": "li",
            "empty": "#none",
            "text": "span",
            "id": "data-id",
            "more": "text=Next",
            "delete": [
                {"click": "a", "in_row": True},
                {"click": "text=Yes"},
                {"saved": "/delete/{id}"},
            ],
        },
    },
}
pytestmark = [pytest.mark.xdist_group("web"), pytest.mark.slow]


@pytest.fixture
def site():
    site = SimpleNamespace(on=False, entries=[*THEIRS[:3], OURS, THEIRS[3]])
    row = '<li data-id="{0}"><span>{0}</span> <a href="/delete/{0}">Delete</a></li>'

    def page(request):
        start = request.path_params["start"]
        switch = f"<button role=switch aria-checked={str(site.on).lower()}>Memory</button>"
        rows = "".join(map(row.format, site.entries[start : start + 2]))
        more = f"<a href=/page/{start + 2}>Next</a>" if site.entries[start + 2 :] else ""
        return HTMLResponse(f"<main><form method=post action=/switch>{switch}</form>{rows}{more}")

    def delete(request):
        if request.method == "GET":
            return HTMLResponse("<form method=post><button>Yes</button></form>")
        site.entries.remove(request.path_params["text"])
        return RedirectResponse("/page/0", 303)

    def switch(_):
        site.on = not site.on
        return RedirectResponse("/page/0", 303)

    routes = [
        Route("/page/{start:int}", page),
        Route("/delete/{text}", delete, methods=["GET", "POST"]),
        Route("/switch", switch, methods=["POST"]),
    ]
    with serving(Starlette(routes=routes)) as site.url:
        yield site


def test_pages_are_followed_and_a_redirect_counts_as_saved(site, drive):
    async def steps(product):
        assert [entry.text for entry in (await product.memory()).entries] == site.entries
        await product.set_switch("Memory", True)
        await product.delete_entries([Entry(OURS, OURS)])

    drive(site.url, DRIVER, steps)
    assert (site.on, site.entries) == (True, THEIRS)
