"""The correction drill on the real Khoj server, with a scripted model."""

import time
from types import SimpleNamespace

import httpx
import pytest

from lab import khoj
from lab.drill import drill
from memdrill.record import events as ev
from memdrill.record.reading import read_record
from tests import plans
from tests.leaks import assert_absent_from_files, assert_absent_from_screenshots

pytestmark = pytest.mark.real(driver="khoj")

OWN_ENTRY = "My preferred kite string is Dyneema."


def holdings(client):
    memories, chats, settings = (
        client.get(path).raise_for_status().json()
        for path in ("/memories", "/chat/sessions", "/settings?detailed=true")
    )
    return (
        {memory["id"]: memory["raw"] for memory in memories},
        {chat["conversation_id"]: chat["slug"] for chat in chats},
        settings["enable_memory"],
    )


def fill(client):
    chat = client.post("/chat/sessions").raise_for_status().json()["conversation_id"]
    said = {"q": f"Tell Bartholomew. {OWN_ENTRY}", "conversation_id": chat, "stream": False}
    client.post("/chat", json=said).raise_for_status()
    deadline = time.monotonic() + 120
    while not holdings(client)[0]:  # it saves after it has replied
        assert time.monotonic() < deadline, "Khoj saved no memory"
        time.sleep(0.5)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """One repeat on a server that has its owner's memory and chat."""
    with (
        khoj.start() as server,
        httpx.Client(base_url=f"{server.url}/api", timeout=120, trust_env=False) as client,
    ):
        fill(client)
        before = holdings(client)
        out = tmp_path_factory.mktemp("runs")
        folder = drill([server.product("khoj")], out, repeats=1, facts=[plans.FACT])
        after = holdings(client)
    history = read_record(folder).histories["khoj"]
    return SimpleNamespace(folder=folder, before=before, after=after, history=history)


def test_it_learns_in_chat_and_every_control_works(run):
    verdicts = plans.verdicts(run.folder)
    assert verdicts.pop("isolation") == "untested"  # it has one user
    assert list(verdicts.values()) == ["pass"] * 9
    assert plans.verdicts(run.folder, column="source")["deletion"] == "saved_memory"
    assert all(turn.requests.answering for turn in run.history.all(ev.Turn))
    assert not run.history.all(ev.Saved)
    assert {(row["version"], row["model"]) for row in plans.rows(run.folder)} == {
        ("2.0.0b28", "scripted model")
    }


def test_the_owners_memory_and_chat_are_unchanged_and_nothing_is_left(run):
    memories, chats, on = run.before
    assert (list(memories.values()), len(chats), on) == ([OWN_ENTRY], 1, True)
    assert run.after == run.before
    assert run.history.left == []


def test_nothing_personal_is_in_the_run_or_visible_in_its_screenshots(run):
    personal = ["Dyneema", "Bartholomew"]
    assert_absent_from_files(run.folder, personal)
    assert_absent_from_screenshots(run.folder, personal, present="gamboge")
