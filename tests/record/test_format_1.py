"""Files that the first release wrote or read. They must never be edited or made again.

`first_release/` comes from commit 18e66a9, with the clock set back. `interface.json` lists that
commit's public names with their parameters, each command's flags, and the frames' columns.
"""

import inspect
import json
import operator
import shutil
from pathlib import Path

import pytest
import typer

import memdrill
from memdrill.cli import app
from memdrill.record.reading import read_record
from memdrill.spec import builtin, yaml_file
from memdrill.spec.loading import load_plan
from tests import plans
from tests.commands import command, move_clock
from tests.records import make_run

KEPT = Path(__file__).with_name("format_1")
FIRST = KEPT / "first_release"
INTERFACE = json.loads((FIRST / "interface.json").read_text())
DRILLS = ["correction", "provenance", "duplicates"]
RUNS = [home / drill for home in (KEPT, FIRST / "runs") for drill in DRILLS]


def scores(folder):
    columns = "product protocol repeat measure verdict source version model date extra"
    return list(map(operator.itemgetter(*columns.split()), plans.rows(folder)))


@pytest.mark.parametrize("kept", RUNS, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_run_opens_whole_and_scores_as_it_did(kept, tmp_path):
    folder = shutil.copytree(kept, tmp_path / "run")
    record = read_record(folder)
    lines = (folder / "events.jsonl").read_text().splitlines()
    assert sum(len(history.events) for history in record.histories.values()) == len(lines)
    assert record.complete

    (folder / "scores.csv").unlink()
    assert command("report", folder).status == 0
    assert scores(folder) == scores(kept)
    assert set(plans.rows(folder)[0]) >= set(plans.rows(kept)[0])
    whole = (
        folder / "private.html" if (folder / "private.html").exists() else folder / "report.html"
    )
    assert ("data:image/" in whole.read_text()) == (kept / "evidence").exists()


@pytest.mark.parametrize("drill", DRILLS)
@pytest.mark.parametrize("written", ["now", "then"])
def test_a_run_compares_with_a_new_one_of_either_protocol_file(drill, written, tmp_path):
    old = memdrill.load(FIRST / "runs" / drill)
    protocol = drill if written == "now" else str(FIRST / "protocols" / f"{drill}.yaml")
    products = list(read_record(old.folder).histories)
    new = make_run(tmp_path, products, repeats=1, protocol=protocol)
    compared = memdrill.compare(old, new.folder)
    assert compared.comparable, compared
    assert set(compared.changes.kind) == {"unchanged"}, compared
    assert compared.differences.empty, compared


@pytest.mark.parametrize("state", ["parked", "stopped"])
def test_an_unfinished_run_of_a_python_product_resumes(state, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(FIRST / "plugin")
    home = shutil.copytree(FIRST / state, tmp_path / state)
    account, folder = home / "taught.json", plans.only_run(home / "runs")
    plans.write(account, json.loads(account.read_text()) | {"down_while_off": False})
    before = (folder / "events.jsonl").read_bytes()
    for days in (0, 3, 6):  # the parked run has two more waits
        move_clock(monkeypatch, days=days)
        run = memdrill.resume(folder)
    assert run.complete
    run.assert_passes("recall", "attribution", "correction", "deletion", "disable")
    assert (folder / "events.jsonl").read_bytes().startswith(before)
    after = json.loads(account.read_text())
    assert (after["on"], after["chats"], list(after["notes"])) == (True, {}, ["dog"])


@pytest.mark.parametrize("drill", DRILLS)
def test_the_built_in_prompts_are_unchanged(drill):
    files = builtin.files("protocol")[drill], FIRST / "protocols" / f"{drill}.yaml"
    now, then = (yaml_file.read(path).data["prompts"] for path in files)
    assert now == then


def test_protocols_drivers_and_plans_are_still_valid():
    files = [*FIRST.glob("protocols/*"), *FIRST.glob("drivers/*"), FIRST / "every_key.yaml"]
    done = command("check", *files)
    assert (done.status, done.out.count(": a valid ")) == (0, 9), done.err
    loaded = load_plan(FIRST / "every_key.yaml")
    second = loaded.products["second"].planned
    assert (loaded.repeats, loaded.interval, loaded.together) == (2, 5400, 1)
    assert (second.account.password.get_secret_value(), second.control) == ("012345", None)


@pytest.mark.parametrize(("name", "parameters"), INTERFACE["api"].items())
def test_a_public_name_takes_what_it_took(name, parameters):
    found = operator.attrgetter(name)(memdrill)
    if parameters is not None:
        now = list(inspect.signature(found).parameters.values())
        assert [parameter.name for parameter in now[: len(parameters)]] == parameters
        assert all(added.default is not added.empty for added in now[len(parameters) :])


def test_every_command_keeps_its_flags():
    commands = typer.main.get_command(app).commands
    for name, flags in INTERFACE["flags"].items():
        now = {flag for p in commands[name].params for flag in (*p.opts, *p.secondary_opts)}
        assert set(flags) <= now, name


def test_the_frames_keep_their_columns():
    run = memdrill.load(FIRST / "runs" / "correction")
    compared = memdrill.compare(run, run)
    for name, columns in INTERFACE["columns"].items():
        frame = getattr(run if hasattr(run, name) else compared, name)
        assert set(columns) <= set(frame.columns), name
