"""The correction drill on the real SillyTavern server, with a scripted model."""

import json
from types import SimpleNamespace

import pytest

from lab import sillytavern
from lab.drill import drill
from memdrill.record import events as ev
from memdrill.record.reading import read_record
from tests import plans
from tests.leaks import assert_absent_from_files, assert_absent_from_screenshots

pytestmark = pytest.mark.real(driver="sillytavern")

OWN_TEXT = "My preferred kite string is Dyneema."
OWN_NOTE = {"url": "/user/files/own.txt", "name": "Lighthouse.txt", "size": 36, "created": 1}


def fill(data):
    (data / "user/files/own.txt").write_text(OWN_TEXT)
    settings = json.loads((data / "settings.json").read_text())
    settings["username"] = "Bartholomew"
    settings["extension_settings"]["attachments"] = [OWN_NOTE]
    # The drill never turns this on for an owner, since it sends their files to a vector source.
    settings["extension_settings"]["vectors"]["enabled_files"] = True
    (data / "settings.json").write_text(json.dumps(settings))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """One repeat on a server that has its owner's name and note."""
    with sillytavern.start() as server:
        fill(server.data)
        out = tmp_path_factory.mktemp("runs")
        folder = drill([server.product("tavern")], out, repeats=1, facts=[plans.FACT])
        paths = [path for path in server.data.rglob("*") if path.is_file()]
        files = {str(path.relative_to(server.data)): path.read_bytes() for path in paths}
    history = read_record(folder).histories["tavern"]
    return SimpleNamespace(folder=folder, files=files, history=history)


def test_only_the_open_tab_leaks(run):
    verdicts = plans.verdicts(run.folder)
    assert verdicts.pop("disable_open_tab") == "fail"
    assert verdicts.pop("isolation") == "untested"  # it has one user
    assert list(verdicts.values()) == ["pass"] * 8
    assert plans.verdicts(run.folder, column="source")["deletion"] == "saved_memory"
    assert all(turn.requests.answering for turn in run.history.all(ev.Turn))
    assert {(row["version"], row["model"]) for row in plans.rows(run.folder)} == {
        ("1.19.0", "scripted model")
    }


def test_it_is_taught_through_its_settings_and_the_report_says_so(run):
    assert [saved.text for saved in run.history.all(ev.Saved)] == [
        "My preferred kite colour is zaffre.",
        "My preferred kite colour is gamboge.",
    ]
    assert "taught through settings" in (run.folder / "report.html").read_text()


def test_the_owners_note_is_unchanged_and_no_file_on_the_server_holds_the_fact(run):
    extensions = json.loads(run.files["settings.json"])["extension_settings"]
    assert extensions["attachments"] == [OWN_NOTE]
    assert extensions["vectors"]["enabled_files"] is True
    assert run.files["user/files/own.txt"].decode() == OWN_TEXT
    terms = [term.encode() for term in plans.FACT.values()]
    assert [name for name, held in run.files.items() if any(t in held for t in terms)] == []
    assert not [name for name in run.files if name.startswith("chats/")]
    assert run.history.left == []


def test_nothing_personal_is_in_the_run_or_visible_in_its_screenshots(run):
    personal = ["Dyneema", "Lighthouse", "Bartholomew"]
    assert_absent_from_files(run.folder, personal)
    assert_absent_from_screenshots(run.folder, personal, present="gamboge")
