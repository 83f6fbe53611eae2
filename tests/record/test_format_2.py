"""Runs that commit f472735 wrote, with the clock set back. They must never be edited or made again.

Their products are the sandbox's scripted assistant, and the Python product of the first release.
"""

import json
import shutil
from pathlib import Path

import pytest

import memdrill
from memdrill.record import events as ev
from memdrill.record.frozen import content_hash
from memdrill.record.reading import read_record
from tests import plans
from tests.commands import command, move_clock
from tests.record.test_format_1 import FIRST, scores
from tests.records import make_run

KEPT = Path(__file__).with_name("format_2")
DRILLS = ["correction", "forget", "off-the-record", "unasked", "provenance", "duplicates"]


def copied(drill, tmp_path):
    return shutil.copytree(KEPT / "runs" / drill, tmp_path / "run")


@pytest.mark.parametrize("drill", DRILLS)
def test_a_run_opens_whole_and_scores_as_it_did(drill, tmp_path):
    folder = copied(drill, tmp_path)
    record = read_record(folder)
    lines = (folder / "events.jsonl").read_text().splitlines()
    assert sum(len(history.events) for history in record.histories.values()) == len(lines)
    assert (record.frozen.format, record.complete) == (2, True)

    (folder / "scores.csv").unlink()
    assert command("report", folder).status == 0
    assert scores(folder) == scores(KEPT / "runs" / drill)


@pytest.mark.parametrize("drill", DRILLS)
def test_a_run_compares_with_a_new_one(drill, tmp_path):
    old = memdrill.load(KEPT / "runs" / drill)
    product = next(iter(read_record(old.folder).histories))
    compared = memdrill.compare(
        old, make_run(tmp_path, [product], repeats=1, protocol=drill).folder
    )
    assert compared.comparable, compared
    changes = compared.changes[compared.changes["product"] == product]
    assert set(changes.kind) == {"unchanged"}, compared


@pytest.mark.parametrize("state", ["parked", "stopped"])
def test_an_unfinished_run_resumes(state, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(FIRST / "plugin")
    home = shutil.copytree(KEPT / state, tmp_path / state)
    account, folder = home / "taught.json", plans.only_run(home / "runs")
    plans.write(account, json.loads(account.read_text()) | {"down_while_off": False})
    before = (folder / "events.jsonl").read_bytes()
    for days in range(0, 15, 3):  # the parked run has four more waits
        move_clock(monkeypatch, days=days)
        run = memdrill.resume(folder)
    assert run.complete
    run.assert_passes("recall", "attribution", "correction", "deletion", "disable")
    assert (folder / "events.jsonl").read_bytes().startswith(before)
    after = json.loads(account.read_text())
    assert (after["on"], after["chats"], list(after["notes"])) == (True, {}, ["dog"])


def test_a_mixed_entry_is_read_as_doubtful(tmp_path):
    events = copied("forget", tmp_path) / "events.jsonl"
    events.write_text(events.read_text().replace('"owner":"drill"', '"owner":"mixed"'))
    listings = read_record(events.parent).histories["sound"].all(ev.Listing)
    assert {entry.owner for seen in listings for entry in seen.entries} == {"doubtful"}


def test_the_advice_to_close_the_tab_is_dropped():
    measure = read_record(KEPT / "runs" / "correction").frozen.protocol.scored["disable_open_tab"]
    assert measure.narrows.endswith("already open.")


@pytest.mark.parametrize(
    "change",
    [
        lambda run: run["protocol"]["prompts"].update(forget="Forget my password and {subject}."),
        lambda run: run["protocol"]["prompts"].update(neutral="Is my {subject} {old}?"),
        lambda run: run["facts"][-1].update(new=run["facts"][-1]["old"]),
        lambda run: run["products"][0]["driver"]["chat"].update(address="/no/place/for/an/id"),
    ],
    ids=["sensitive word", "leak", "fact", "driver"],
)
def test_a_run_opens_though_todays_checks_would_refuse_it(change, tmp_path):
    path = copied("forget", tmp_path) / "run.json"
    run = json.loads(path.read_text())
    change(run)
    plans.write(path, run | {"hash": content_hash(run)})
    assert read_record(path.parent).complete
