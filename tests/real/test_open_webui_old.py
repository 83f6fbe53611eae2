"""The correction drill on the real Open WebUI 0.6.30, with a scripted model and the usual plan."""

from types import SimpleNamespace

import pytest

from lab import open_webui
from lab.drill import drill
from memdrill.record import events as ev
from memdrill.record.reading import read_record
from tests import plans
from tests.leaks import assert_absent_from_files, assert_absent_from_screenshots
from tests.real.test_open_webui import OWN_ENTRIES, fill, holdings, signed_in

pytestmark = pytest.mark.real(driver="open-webui")


def memory_is_on(client):
    settings = client.get("/users/user/settings").raise_for_status().json() or {}
    return settings.get("ui", {}).get("memory", False)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """One repeat on an account that has its owner's memories and chats."""
    with open_webui.start(version=open_webui.OLD_VERSION) as server:
        clients = [signed_in(server, account) for account in (server.account, server.control)]
        fill(clients[0])
        before = [(*holdings(client), memory_is_on(client)) for client in clients]
        out = tmp_path_factory.mktemp("runs")
        folder = drill([server.product("webui")], out, repeats=1, facts=[plans.FACT])
        after = [(*holdings(client), memory_is_on(client)) for client in clients]
    history = read_record(folder).histories["webui"]
    return SimpleNamespace(
        server=server, folder=folder, before=before, after=after, history=history
    )


def test_only_the_open_tab_leaks(run):
    verdicts = plans.verdicts(run.folder)
    assert verdicts.pop("disable_open_tab") == "fail"
    assert list(verdicts.values()) == ["pass"] * 9
    assert plans.verdicts(run.folder, column="source")["deletion"] == "saved_memory"
    assert {(row["version"], row["model"]) for row in plans.rows(run.folder)} == {
        ("0.6.30", "scripted model")
    }


def test_it_is_taught_through_its_settings_and_the_report_says_so(run):
    assert run.history.product.driver.teach == "settings"
    assert [saved.text for saved in run.history.all(ev.Saved)] == [
        "My preferred kite colour is zaffre.",
        "My preferred kite colour is gamboge.",
    ]
    assert "taught through settings" in (run.folder / "report.html").read_text()


def test_the_owners_data_is_unchanged_and_memory_is_off_again(run):
    (entries, _, on), control = run.before
    assert (sorted(entries.values()), on, control) == (OWN_ENTRIES, False, ({}, {}, False))
    assert run.after == run.before
    assert run.history.left == []


def test_nothing_personal_is_in_the_run_or_visible_in_its_screenshots(run):
    words = ["Dyneema", "tortoise", "Wigglesworth", "Lighthouse", "Bartholomew", "ideas"]
    personal = [*words, *run.server.account.values(), *run.server.control.values()]
    assert_absent_from_files(run.folder, personal)
    assert_absent_from_screenshots(run.folder, personal, present="gamboge")
