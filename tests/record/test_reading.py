import json

import pytest

from memdrill.errors import InputError
from memdrill.record.reading import read_record
from tests.records import World, make_run


@pytest.fixture
def folder(tmp_path):
    return make_run(tmp_path, repeats=1).folder


def test_everything_is_frozen_before_a_product_is_opened(tmp_path):
    world, seen = World(tmp_path, ["sound"]), []
    world.before = lambda *_: seen.append((world.record.folder / "run.json").read_bytes())
    record = world.run()
    assert set(seen) == {(record.folder / "run.json").read_bytes()}
    frozen = json.loads(seen[0])
    assert len(frozen["facts"]) > frozen["repeats"]
    assert list(frozen["expectations"]) == [m["name"] for m in frozen["protocol"]["measures"]]


def test_a_torn_last_line_is_not_an_event(folder):
    whole = read_record(folder).histories["sound"].events
    path = folder / "events.jsonl"
    path.write_bytes(path.read_bytes()[:-9])
    assert read_record(folder).histories["sound"].events == whole[:-1]


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        ("events.jsonl", '"baseline"', '"basel', r"events.jsonl, line \d+: this line is damaged"),
        ("events.jsonl", '"evidence/', '"../../', r"line \d+: this line is damaged"),
        ("events.jsonl", '"product":"sound"', '"product":"other"', "line 1: this line is damaged"),
        ("run.json", '"repeats": 1', '"repeats": 2', "changed after the run began"),
        ("run.json", '"format": 3', '"format": 99', "Upgrade memdrill"),
        ("run.json", "{", "[", "damaged"),
    ],
)
def test_damage_is_named(folder, name, old, new, says):
    (folder / name).write_text((folder / name).read_text().replace(old, new))
    with pytest.raises(InputError, match=says):
        read_record(folder)


@pytest.mark.parametrize("number", [1, 20])
def test_a_doubled_line_is_named(folder, number):
    lines = (folder / "events.jsonl").read_text().splitlines(keepends=True)
    (folder / "events.jsonl").write_text("".join(lines[:number] + lines[number - 1 :]))
    with pytest.raises(InputError, match=f"line {number + 1}: this is a copy of line {number}"):
        read_record(folder)


def test_only_its_owner_can_read_a_run(folder):
    assert {path.stat().st_mode & 0o77 for path in (folder, *folder.rglob("*"))} == {0}


def test_a_folder_that_is_no_run_is_named(tmp_path):
    with pytest.raises(InputError, match="this is not a run"):
        read_record(tmp_path)
