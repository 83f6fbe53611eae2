"""From a plan with no driver, through `doctor`, to a drill's verdicts."""

import json
import sys
from pathlib import Path

import pytest
import yaml
from mcp.types import Tool

from memdrill.api import server_doctor
from memdrill.authoring.mcp.guesses import Guesses
from memdrill.errors import ProductError
from memdrill.runner.setups import planned_setup
from memdrill.spec.loading import load_plan
from memdrill.spec.plan import PlannedProduct
from memdrill.system.state import state_folder
from tests import notes, plans
from tests.commands import command
from tests.products.mcp import sdk_server

DIALECTS = Path(__file__).parents[1] / "products" / "mcp" / "dialects.py"
CASES = ("save", "repeat", "paraphrase", "correction")


def undriven(*arguments, program=DIALECTS, **env):
    started = [sys.executable, "-I", "-S", str(program), *arguments]
    return {"name": "new", "server": {"command": started, "env": env}}


def draft(folder, product, *, change=False):
    """The findings by key, and the draft's `mcp` part if one was written."""
    plan, planned, found = plans.write_plan(folder, product), PlannedProduct(**product), []
    path = server_doctor.draft_path(plan, planned)
    server_doctor.draft_driver(plan, planned, path, found.append, change=change)
    drafted = yaml.safe_load(path.read_text())["mcp"] if path.exists() else None
    return {each.key: each for each in found}, drafted


def examine(folder, *faults, **product):
    loaded = load_plan(plans.write_plan(folder, notes.product(folder, *faults, **product)))
    setup, found = planned_setup(loaded, "notes", "taught", state_folder()), []
    server_doctor.examine_server(setup, setup.driver.mcp, found.append, change=False)
    return {each.key: each for each in found}


def missed(found):
    return [key for key, each in found.items() if each.outcome == "miss"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("product", "verdicts"),
    [
        (undriven("pages", program=notes.SERVER), "pass pass pass pass"),
        (undriven("document", program=notes.SERVER), "pass fail pass pass"),
        (undriven("titles"), "pass fail pass fail"),
        (undriven("prose"), "pass pass pass fail"),
        (undriven("graph"), "pass pass pass fail"),
        (undriven("files"), "pass pass pass pass"),
        (undriven("actions"), "pass fail pass pass"),
        (undriven("projects"), "pass fail pass fail"),
        (undriven("examples"), "pass pass pass fail"),
        (undriven("slugs"), "pass pass pass pass"),
        (undriven("wordy"), "pass fail pass fail"),
    ],
    ids=lambda each: each["server"]["command"][-1] if isinstance(each, dict) else "",
)
def test_a_drafted_driver_gives_the_verdicts_that_the_store_earns(product, verdicts, tmp_path):
    found, _ = draft(tmp_path, product)
    assert missed(found) == []
    assert not list((state_folder() / "stores").iterdir())
    product = {**product, "driver": "new-driver.yaml"}
    record = notes.run(tmp_path, product, protocol="duplicates")
    assert " ".join(notes.verdicts(record)[case] for case in CASES) == verdicts
    assert record.histories["new"].left == []


def test_the_command_drafts_a_driver_and_the_report_says_where_the_version_was_read(tmp_path):
    plan = plans.write_plan(tmp_path, undriven("prose"), protocol="provenance")
    done = command("doctor", plan)
    assert (done.status, "Add `driver: new-driver.yaml`" in done.out) == (0, True)
    assert "Add `driver: new-driver.yaml`" in command("doctor", plan).err
    product = undriven("prose") | {"driver": "new-driver.yaml"}
    plans.write_plan(tmp_path, product, protocol="provenance")
    assert command("run", plan, "--out", tmp_path / "runs").status == 0
    folder = plans.only_run(tmp_path / "runs")
    assert {row["version"] for row in plans.rows(folder)} == {"0.24.1"}
    assert "diagnostics" in (folder / "report.html").read_text()


def test_tools_are_listed_with_their_schemas_and_the_servers_own_version_is_found(tmp_path):
    found, _ = draft(tmp_path, undriven("prose"))
    assert "recall {query: string}" in found["server"].notes
    assert found["mcp.version"].detail == "0.24.1, from the tool `diagnostics`"


def test_a_deletion_that_takes_other_statements_is_not_drafted(tmp_path):
    found, drafted = draft(tmp_path, undriven("sweeping"))
    assert "delete" not in drafted
    assert found["mcp.delete"].outcome == "absent"


@pytest.mark.slow
def test_a_list_of_only_part_of_the_store_is_neither_drafted_nor_passed(tmp_path):
    found, drafted = draft(tmp_path, undriven("digest"))
    assert (drafted, "only part of the store" in found["a draft"].detail) == (None, True)
    partial = notes.MCP["search"] | {"arguments": {"query": "preferred"}}
    assert "only part of the store" in examine(tmp_path, mcp={"list": partial})["mcp.list"].detail


def test_a_store_with_someones_notes_is_not_written_to(tmp_path):
    own = json.dumps({"notes": [{"id": "a", "text": "Do not call Bart"}], "keys": {}, "made": 1})
    (store := tmp_path / "own.json").write_text(own)
    with pytest.raises(ProductError, match="not empty"):
        draft(tmp_path, undriven(program=notes.SERVER, NOTES_FILE=str(store)))
    assert store.read_text() == own


def test_a_store_with_someones_projects_is_not_written_to_or_shown(tmp_path):
    own = json.dumps({"notes": [], "keys": {}, "made": 0, "files": {"p1": "Divorce"}})
    (store := tmp_path / "own.json").write_text(own)
    with pytest.raises(ProductError, match="not empty") as raised:
        draft(tmp_path, undriven("projects", NOTES_FILE=str(store)))
    assert "Divorce" not in str(raised.value)
    assert store.read_text() == own


def test_a_tool_that_exports_to_a_path_is_never_tried():
    tool = Tool(name="export_memories", input_schema={"required": ["output_path"]})
    assert Guesses([tool]).calls("list") == []
    assert Guesses([tool.model_copy(update={"input_schema": {}})]).calls("list")


def test_a_store_outside_the_throwaway_folder_is_found_out_and_left_as_it_was(tmp_path):
    store = tmp_path / "elsewhere.json"
    found, drafted = draft(tmp_path, undriven(program=notes.SERVER, NOTES_FILE=str(store)))
    assert (missed(found), drafted) == (["the store"], None)
    assert json.loads(store.read_text())["notes"] == []


def test_with_no_write_that_can_be_read_back_each_try_is_shown(tmp_path):
    found, drafted = draft(tmp_path, undriven("refuses", program=notes.SERVER))
    assert drafted is None
    assert any("the quota is used up" in line for line in found["a draft"].notes)


@pytest.mark.slow
def test_over_http_a_draft_needs_change_and_cleans_up(tmp_path):
    with sdk_server.serving(held := {}) as (url, _):
        account = {"token": sdk_server.TOKEN}
        product = {"name": "new", "url": url, "account": account, "disposable": True}
        assert "--change" in draft(tmp_path, product)[0]["a draft"].detail
        found, drafted = draft(tmp_path, product, change=True)
    assert (missed(found), drafted["delete"]["arguments"], held) == ([], {"number": "{id}"}, {})


def test_a_sound_driver_has_no_miss_and_each_result_has_its_shape(tmp_path):
    found = examine(tmp_path)
    assert {each.outcome for each in found.values()} == {"ok"}
    assert found["mcp.list"].notes == ["Result: {notes: [{id: text, text: text}]}"]


def test_a_wrong_path_is_given_the_keys_that_would_read_it(tmp_path):
    found = examine(tmp_path, mcp={"search": notes.MCP["search"] | {"text": "body"}})
    assert missed(found) == ["mcp.search"]
    assert '{"records": "notes", "text": "text", "id": "id"}' in found["mcp.search"].notes[-1]


def test_a_misspelt_tool_is_given_the_nearest(tmp_path):
    found = examine(tmp_path, mcp={"delete": notes.MCP["delete"] | {"tool": "delete_notes"}})
    assert "`delete_note`" in found["mcp.delete"].detail
