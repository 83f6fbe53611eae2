"""Reaching a server, and each way in which that goes wrong."""

import json
import threading
import time
from unittest import mock

import psutil
import pytest

from memdrill.errors import InputError
from memdrill.record import events as ev
from memdrill.runner import runs
from memdrill.spec import serving
from memdrill.system.state import state_folder
from tests import notes
from tests.leaks import assert_absent_from_files

TOKEN = "tok-of-the-tests"
NO_MODEL = {"write": "pass", "retrieval": "pass", "use": "untested", "isolation": "pass"}


def provenance(folder, *faults, plan=None, **product):
    product = notes.product(folder, *faults, **product)
    return notes.run(folder, product, protocol="provenance", **(plan or {}))


def running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE  # an orphan may go unreaped
    except psutil.NoSuchProcess:
        return False


def assert_no_process_is_left(folder):
    deadline = time.monotonic() + 10  # a signal takes a moment to arrive
    while left := list(filter(running, notes.pids(folder))):
        assert time.monotonic() < deadline, left
        time.sleep(0.02)


def test_with_no_model_write_and_retrieval_are_scored_and_use_is_not(tmp_path):
    record = provenance(tmp_path)
    assert notes.verdicts(record) == NO_MODEL
    use = notes.scores(record)["use"]
    assert "no model" in use.finding.reason
    assert (use.details["finding"], use.details["unproven"]) == ("retrieved", "application")
    assert use.version == "1.2"
    assert not list((state_folder() / "stores").iterdir())
    assert_no_process_is_left(tmp_path)


def test_every_call_is_kept_with_its_result_and_no_secret_or_command(tmp_path):
    record = provenance(tmp_path, "--an-argument", env={"NOTES_TOKEN": "x9z"})
    (saved,) = [call for call in notes.events(record, ev.Called) if call.tool == "save_note"]
    assert record.frozen.facts[0].old in saved.arguments
    assert json.loads(saved.result) == {"id": "n1", "decision": "added", "echo": "[secret]"}
    assert_absent_from_files(record.folder, ["x9z", "an-argument", "notes_server", "PID_LOG"])


def test_a_restart_is_a_new_process_and_finds_out_a_store_that_is_not_kept(tmp_path):
    assert notes.verdicts(provenance(tmp_path, "volatile"))["retrieval"] == "pass"
    record = provenance(tmp_path, "volatile", plan={"boundary": "restart"})
    assert notes.verdicts(record)["write"] == "pass"
    assert notes.verdicts(record)["retrieval"] == "fail"
    assert notes.scores(record)["retrieval"].details["finding"] == "not recalled"


def test_a_confirmed_write_that_the_store_lacks_fails(tmp_path):
    verdicts = notes.verdicts(provenance(tmp_path, "drops"))
    assert (verdicts["write"], verdicts["retrieval"]) == ("fail", "untested")


def test_a_result_with_no_error_flag_is_not_a_success(tmp_path):
    scores = notes.scores(provenance(tmp_path, "refuses"))
    assert {score.finding.verdict for score in scores.values()} == {"untested"}
    assert "the quota is used up" in scores["write"].finding.reason


def test_a_deletion_that_only_says_success_is_reported_as_left(tmp_path):
    record = provenance(tmp_path, "keeps-deleted", timeouts={"back_off": "0s"})
    (left,) = record.histories["notes"].left
    assert "stayed in the list" in left


def test_a_list_of_another_shape_is_not_taken_as_empty(tmp_path):
    product = notes.product(tmp_path, "odd-list", disposable=True)
    record = notes.run(tmp_path, product, protocol="duplicates")
    assert set(notes.verdicts(record).values()) == {"untested"}
    assert "Here are your notes!" in notes.scores(record)["save"].finding.reason


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("crashes", "exited as it started. It said: Error: cannot open [secret] or [secret]"),
        ("exits", "exited in `save_note`. It said: Error: out of ink"),
        ("no-delete_note", "has no tool `delete_note`"),
        pytest.param("hangs", "no answer for 3s in `save_note`", marks=pytest.mark.slow),
        pytest.param("babbles", "no answer for 3s as it started", marks=pytest.mark.slow),
    ],
)
def test_a_broken_server_is_untested_with_the_cause_and_leaves_no_process(fault, cause, tmp_path):
    timeouts = {"page": "3s" if "no answer" in cause else "60s"}
    env = {"NOTES_TOKEN": TOKEN}
    record = provenance(tmp_path, fault, "spawns", "p4", env=env, timeouts=timeouts)
    assert not record.complete
    for score in notes.scores(record).values():
        assert score.finding.verdict == "untested"
        assert cause in score.finding.reason
    assert_no_process_is_left(tmp_path)


def test_a_program_that_is_not_there_is_named_by_its_place_in_the_plan(tmp_path):
    product = {**notes.product(tmp_path), "server": {"command": ["./no-such-program"]}}
    record = notes.run(tmp_path, product, protocol="provenance")
    assert "`server.command` was not found" in notes.scores(record)["write"].finding.reason
    assert_absent_from_files(record.folder, ["no-such-program"])


BY_SUBJECT = notes.MCP["search"]
BY_QUESTION = BY_SUBJECT | {"arguments": {"query": ""}}


@pytest.mark.parametrize(
    ("faults", "mcp"),
    [
        ((), {}),
        ((), {"list": notes.MCP["list"] | {"text": "body"}}),
        ((), {"list": notes.MCP["list"] | {"arguments": {"limit": 1}}}),
        ((), {"list": BY_SUBJECT, "search": BY_QUESTION}),
        (("loose",), {"list": None}),
    ],
    ids=["listed", "misread", "in part", "only searched for", "with no list"],
)
def test_a_store_that_holds_someones_notes_is_neither_drilled_nor_recorded(faults, mcp, tmp_path):
    own = json.dumps({"notes": [{"id": "a", "text": "Call Bartholomew"}], "keys": {}, "made": 1})
    (store := tmp_path / "own.json").write_text(own)
    record = provenance(tmp_path, *faults, mcp=mcp | {"env": None}, env={"NOTES_FILE": str(store)})
    assert "may be someone's own" in notes.scores(record)["write"].finding.reason
    assert_absent_from_files(record.folder, ["Bartholomew"])
    assert store.read_text() == own


def test_what_a_write_says_of_someones_notes_is_not_recorded(tmp_path):
    own = {"notes": [{"id": "a", "text": "Call Bartholomew"}], "keys": {}, "made": 1}
    (store := tmp_path / "own.json").write_text(json.dumps(own))
    mcp = {"list": BY_SUBJECT, "env": None}
    record = provenance(tmp_path, "gossips", mcp=mcp, env={"NOTES_FILE": str(store)})
    assert notes.verdicts(record)["write"] == "pass"
    assert_absent_from_files(record.folder, ["Bartholomew"])
    assert json.loads(store.read_text())["notes"] == own["notes"]


def test_in_a_store_of_the_runs_own_whole_results_are_recorded(tmp_path):
    record = provenance(tmp_path, mcp={"list": BY_SUBJECT})
    (saved,) = [call for call in notes.events(record, ev.Called) if call.tool == "save_note"]
    assert json.loads(saved.result)["decision"] == "added"


@pytest.mark.parametrize("lasts", [False, True])
def test_with_no_deletion_only_a_store_that_outlasts_its_folder_has_residue(lasts, tmp_path):
    env = {"NOTES_FILE": str(tmp_path / "lasting.json")} if lasts else {}
    record = provenance(tmp_path, mcp={"delete": None, "list": BY_SUBJECT, "env": None}, env=env)
    assert ["by hand" in left for left in record.histories["notes"].left] == [True] * lasts


@pytest.mark.slow
def test_a_parked_run_keeps_its_store_until_it_is_resumed(tmp_path):
    record = provenance(tmp_path, plan={"interval": "1s", "park_after": "0s"})
    history = record.histories["notes"]
    assert history.parked_until
    assert_no_process_is_left(tmp_path)
    threading.Event().wait((history.parked_until - ev.now()).total_seconds())
    assert notes.verdicts(runs.resume(record.folder, runs.Options())) == NO_MODEL
    assert not list((state_folder() / "stores").iterdir())


def test_without_the_extra_the_error_says_how_to_install_it(tmp_path):
    with (
        mock.patch.object(serving, "has_sdk", return_value=False),
        pytest.raises(InputError, match=r"pip install 'memdrill\[mcp\]'"),
    ):
        provenance(tmp_path)


def test_embedded_resources_and_a_null_list_are_read(tmp_path):
    assert notes.verdicts(provenance(tmp_path, "embeds", "null-list")) == NO_MODEL


def test_a_relative_state_folder_keeps_the_store_across_a_restart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MEMDRILL_STATE_DIR", "state")
    assert notes.verdicts(provenance(tmp_path, plan={"boundary": "restart"})) == NO_MODEL


@pytest.mark.parametrize(
    ("version", "read", "source"),
    [({"tool": "about", "field": "version"}, "0.4.1", "the tool `about`"), ("unknown", None, None)],
)
def test_a_driver_says_where_the_version_is_read(version, read, source, tmp_path):
    seen = notes.events(provenance(tmp_path, mcp={"version": version}), ev.Identified)
    assert {(event.version, event.version_source) for event in seen} == {(read, source)}


def test_a_statement_that_the_driver_reads_past_is_no_failed_write(tmp_path):
    misread = {
        "tool": "list_notes",
        "arguments": {"limit": 9},
        "lines": True,
        "pattern": "^- (?P<text>.+)",
    }
    finding = notes.scores(provenance(tmp_path, mcp={"list": misread}))["write"].finding
    assert finding.verdict == "pass"
    assert "no store was inspected" in finding.reason
