"""From what a person did to a driver's keys, with no browser."""

import pytest

from memdrill.authoring import driver_data
from memdrill.authoring.asking.actions import (
    Demonstration,
    PageAction,
    routes,
    row_moves,
    sign_in_moves,
)
from memdrill.authoring.page.sample_chat import chat_address
from memdrill.authoring.samples import is_test_entry
from memdrill.spec import yaml_file
from memdrill.spec.driver_writing import difference, driver_text, plain_data
from memdrill.spec.products import load_driver, parse_driver

SITE = "http://127.0.0.1:8080"


def did(kind, locator="", path="/", **more):
    return PageAction(kind=kind, locator=locator, url=SITE + path, **more)


def shown(*actions, end="/"):
    return Demonstration(actions, f"{SITE}/", SITE + end)


@pytest.mark.parametrize(
    ("empty", "used", "expected"),
    [
        ("/", "/c/9f3a", "/c/{chat}"),
        ("/", "/chat?id=9f3a&v=x", "/chat?id={chat}"),
        ("/#/", "/#/v2/t/41/view", "/#/v2/t/{chat}/view"),
        ("/c/77", "/c/77", "/c/{chat}"),
        ("/", "/chat", None),
        ("/#/new", "/#/chat/web%3A7f3a9c21", "/#/chat/web%3A{chat}"),
    ],
)
def test_a_chats_address(empty, used, expected):
    found = chat_address(SITE + empty, SITE + used)
    assert found == (expected and SITE + expected)


def test_a_second_try_at_the_password_is_not_recorded():
    form = {"path": "/in?next=/u/7", "signing_in": True}
    password, button = did("fill", "#p", password=True, **form), did("click", "#go", **form)
    banner = did("click", "#got-it")
    moves, later = sign_in_moves(
        shown(did("fill", "#e", **form), password, button, password, button, banner), SITE
    )
    assert moves == [
        {"goto": f"{SITE}/in"},
        {"fill": "#e", "value": "email"},
        {"fill": "#p", "value": "password"},
        {"click": "#go"},
    ]
    assert later == [banner]


def test_a_sign_in_with_a_code_is_left_to_login():
    steps = did("fill", "#e"), did("fill", "#p", password=True), did("fill", "#code")
    assert sign_in_moves(shown(*steps), SITE)[0] == []


def test_a_route_takes_no_address_with_an_id_and_moves_no_switch():
    steps = did("click", "#me"), did("click", "#dark", "/u/71", toggles=True)
    assert routes(shown(*steps, end="/u/71"), [{"goto": "/"}]) == [
        [{"goto": "/"}, {"click": "#me"}]
    ]
    assert routes(shown(steps[0], end="/me"), [])[0] == [{"goto": f"{SITE}/me"}]


def test_a_route_that_begins_with_an_address_loads_no_other_page_first():
    typed = shown(did("goto", path="/new"), end="/new")
    assert routes(typed, [{"goto": "/"}])[-1] == [{"goto": f"{SITE}/new"}]


def test_a_deletion_that_never_touched_the_row_is_not_kept():
    assert row_moves([did("click", "#clear"), did("click", "#yes")]) is None


def test_an_entry_that_says_something_else_too_is_not_the_tests():
    assert is_test_entry("User prefers quillomar as their memdrill pebble.")
    assert not is_test_entry("Works nights, and prefers quillomar as a memdrill pebble.")
    assert not is_test_entry("My preferred memdrill pebble is")


def test_a_driver_is_rooted_where_all_its_pages_are():
    blank = {"url": f"{SITE}/app", "chat": {"new": [{"goto": f"{SITE}/app/"}]}}
    first = driver_data.recorded(blank, {"chat.address": f"{SITE}/app/c/{{chat}}"})
    assert first["chat"]["address"] == "/c/{chat}"
    wider = driver_data.recorded(first, {"settings.open": [{"goto": f"{SITE}/me"}]})
    assert wider["url"] == SITE
    assert wider["chat"] == {"new": [{"goto": "/app/"}], "address": "/app/c/{chat}"}


def test_a_switch_that_is_shown_replaces_only_the_one_that_missed():
    old = {"Memory": {"control": "#a"}, "History": {"control": "#gone", "stops": "recall"}}
    new = {"Use memory": {"control": "#a"}, "Past chats": {"control": "#b"}}
    found = driver_data.with_switches(old, ["settings.switches.History.control"], new)
    assert found == {"Memory": {"control": "#a"}, "History": {"control": "#b", "stops": "recall"}}


@pytest.mark.parametrize("name", ["sandbox", "open-webui", "khoj", "sillytavern"])
def test_a_mended_driver_differs_from_the_built_in_one_only_as_was_learned(name, tmp_path):
    base = load_driver(name)
    older = base.at("0.1")
    learned = {"chat.busy": "#new", "chat.text": None, "settings.entries": None}
    learned |= {"settings.document.text": "textarea"}
    wanted = driver_data.fixed(plain_data(older), SITE, learned)
    path = tmp_path / "mended.yaml"
    path.write_text(driver_text({"extends": name, **difference(plain_data(base), wanted)}, "", {}))
    mended = plain_data(parse_driver(yaml_file.read(path)))
    assert mended.pop("extends") == name
    assert {**mended, "verified": None} == {**wanted, "verified": None}
    assert "entries" not in mended["settings"]


def test_a_key_that_is_no_is_written():
    learned = {"chat.watch_request": False, "chat.temporary_uses_memory": False, "chat.busy": None}
    chat = driver_data.recorded({"url": SITE}, learned)["chat"]
    assert chat == {"watch_request": False, "temporary_uses_memory": False}
