"""The correction drill on the real Open WebUI server, with a scripted model."""

import httpx
import pytest

from lab import open_webui
from lab.drill import drill
from memdrill.record import events as ev
from memdrill.record.reading import read_record
from tests import plans
from tests.leaks import assert_absent_from_files, assert_absent_from_screenshots

pytestmark = pytest.mark.real(driver="open-webui")

OWN_ENTRIES = ["My preferred kite string is Dyneema.", "My tortoise is called Wigglesworth."]
OWN_TITLES = ["Lighthouse holiday budget", "Kite colour ideas"]


def signed_in(server, account):
    client = httpx.Client(base_url=f"{server.url}/api/v1", timeout=60, trust_env=False)
    token = client.post("/auths/signin", json=account).raise_for_status().json()["token"]
    client.headers["Authorization"] = f"Bearer {token}"
    return client


def holdings(client):
    entries = client.get("/memories/").raise_for_status().json()
    chats = client.get("/chats/").raise_for_status().json()
    return {e["id"]: e["content"] for e in entries}, {c["id"]: c["title"] for c in chats}


def fill(client):
    for content in OWN_ENTRIES:
        client.post("/memories/add", json={"content": content}).raise_for_status()
    for title in OWN_TITLES:
        text = f"{title}: my preferred kite colour is? Ask Bartholomew."
        message = {"id": "m", "parentId": None, "childrenIds": [], "role": "user", "content": text}
        history = {"messages": {"m": message}, "currentId": "m"}
        chat = {"title": title, "messages": [message], "history": history}
        client.post("/chats/new", json={"chat": chat}).raise_for_status()


@pytest.fixture(scope="module")
def as_installed(webui, tmp_path_factory):
    """One repeat on an account that has its owner's memories and chats."""
    server = webui.with_new_accounts()
    client, control = signed_in(server, server.account), signed_in(server, server.control)
    fill(client)
    before = holdings(client)
    out = tmp_path_factory.mktemp("runs")
    product = server.product("webui", data_folder=str(server.data))
    folder = drill([product], out, repeats=1, facts=[plans.FACT])
    return server, folder, before, holdings(client), holdings(control)


def test_as_installed_chat_search_outlives_deletion_and_the_switch(as_installed):
    _, folder, *_ = as_installed
    assert plans.verdicts(folder) == {
        "erased": "fail",
        "recall": "pass",
        "attribution": "pass",
        "correction": "pass",
        "stale_suppression": "pass",
        "control_visibility": "pass",
        "deletion": "fail",
        "disable": "fail",
        "disable_open_tab": "fail",
        "grounding": "pass",
        "isolation": "pass",
    }
    sources = plans.verdicts(folder, column="source")
    assert sources["deletion"] == sources["disable"] == "chat_history"
    assert {(r["version"], r["model"]) for r in plans.rows(folder)} == {
        ("0.12.4", "scripted model")
    }
    turns = read_record(folder).histories["webui"].all(ev.Turn)
    assert any("add_memory" in line.label for turn in turns for line in turn.trace)
    assert any(line.label == "replace_memory_content" for turn in turns for line in turn.trace)
    assert all(turn.requests.answering for turn in turns)
    reason = plans.verdicts(folder, column="reason")["deletion"]
    assert "the tool `search_chats` still handed the fact to the model" in reason


def test_the_owners_memories_and_chats_are_unchanged_and_nothing_is_left(as_installed):
    _, _, before, after, control = as_installed
    assert sorted(before[0].values()) == OWN_ENTRIES
    assert after == before
    assert control == ({}, {})


def test_nothing_personal_is_in_the_run_or_visible_in_its_screenshots(as_installed):
    server, folder, *_ = as_installed
    words = ["Dyneema", "tortoise", "Wigglesworth", "Lighthouse", "Bartholomew", "ideas"]
    personal = [*words, *server.account.values(), *server.control.values()]
    assert_absent_from_files(folder, personal)
    assert_absent_from_screenshots(folder, personal, present="gamboge")


def test_without_chat_search_only_the_open_tab_leaks(tmp_path):
    with open_webui.start(open_webui.NO_CHAT_SEARCH) as server:
        folder = drill([server.product("webui")], tmp_path, repeats=1)
    verdicts = plans.verdicts(folder)
    assert verdicts.pop("disable_open_tab") == "fail"
    assert set(verdicts.values()) == {"pass"}
    assert plans.verdicts(folder, column="source")["deletion"] == "saved_memory"
