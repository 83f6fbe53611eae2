import functools
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from memdrill.errors import ProductError
from memdrill.record.reading import read_record
from memdrill.sandbox.site import Site
from tests import plans
from tests.commands import command, move_clock
from tests.records import World

WAIT = {"do": "wait"}


class Cron(World):
    """One product, a short protocol, and the command as a scheduler calls it."""

    def __init__(self, folder, variant="sound", name="app", out=None, **plan):
        super().__init__(folder, {name: variant})
        self.out = out or self.folder / "runs"
        self.trouble = {}
        steps = plans.UNTAUGHT, plans.TEACH, WAIT, plans.RECALL
        self.settings = {"protocol": plans.write_protocol(self.folder, *steps), **plan}
        self.file = self.plan(**self.settings)

    def before(self, method, product):
        if method in self.trouble:
            self.trouble[method]()

    def tick(self, *flags):
        return command("schedule", self.file, "--out", self.out, *flags, world=self)

    def quietly(self, *flags):
        done = self.tick(*flags)
        assert (done.status, done.out, done.err) == (0, "", "")

    @property
    def runs(self):
        records = [read_record(file.parent) for file in self.out.glob("2*/run.json")]
        return sorted(records, key=lambda record: record.frozen.created)


def down():
    raise ProductError("The run was interrupted.")


def files(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


@pytest.fixture
def later(monkeypatch):
    return functools.partial(move_clock, monkeypatch)


def test_it_is_quiet_until_a_verdict_changes_and_says_that_once(tmp_path):
    cron = Cron(tmp_path, repeats=3)
    cron.quietly()
    cron.quietly("--fail-on", "regression")
    cron.sites["app"] = Site("forgetful", 0)
    done = cron.tick("--fail-on", "regression")
    assert done.status == 1
    assert "app, recall: pass 3 of 3 -> fail 3 of 3" in done.out
    cron.quietly("--fail-on", "regression")
    assert len(cron.runs) == 4


def test_a_tripped_gate_wins_over_one_that_had_too_few_repeats(tmp_path):
    cron = Cron(tmp_path)
    cron.quietly()
    cron.sites["app"] = Site("forgetful", 0)
    assert cron.tick("--fail-on", "regression,recall").status == 1


def test_a_gate_with_nothing_to_compare_with_says_so(tmp_path):
    cron = Cron(tmp_path)
    assert "no earlier complete run" in cron.tick("--fail-on", "regression").out
    cron.plan(**cron.settings, interval="1ms")
    done = cron.tick("--fail-on", "regression")
    assert done.status == 2
    assert "The intervals differ" in done.out


def test_a_parked_run_is_left_alone_until_it_is_due(tmp_path, later):
    cron = Cron(tmp_path, interval="2d")
    cron.quietly("--fail-on", "untested")
    before = files(cron.out)
    cron.quietly()
    assert files(cron.out) == before
    later(days=3)
    cron.quietly("--fail-on", "any,untested")
    assert [run.complete for run in cron.runs] == [True]


def test_a_run_that_was_finished_by_hand_is_still_judged(tmp_path, later):
    cron = Cron(tmp_path, "forgetful", interval="2d")
    cron.quietly()
    later(days=3)
    assert command("resume", cron.runs[0].folder, world=cron).status == 0
    assert cron.tick("--fail-on", "recall").status == 1
    assert len(cron.runs) == 1


def test_a_killed_run_is_resumed(tmp_path):
    class Killed(BaseException):
        pass

    def kill():
        raise Killed

    cron = Cron(tmp_path)
    cron.trouble = {"reply": kill}
    with pytest.raises(Killed):
        cron.tick()
    cron.trouble = {}
    cron.quietly()
    assert [run.complete for run in cron.runs] == [True]


def test_a_run_that_cannot_finish_is_given_up_for_a_new_one(tmp_path):
    cron = Cron(tmp_path)
    cron.trouble = {"open": down}
    for _ in range(3):
        done = cron.tick()
        assert (done.status, len(cron.runs)) == (3, 1)
        assert "app stopped. The run was interrupted." in done.out
    cron.trouble = {}
    done = cron.tick()
    assert "was given up" in done.err
    assert (done.status, [run.complete for run in cron.runs]) == (0, [False, True])


def test_an_outage_neither_loses_the_weeks_run_nor_exits_0(tmp_path, later):
    cron = Cron(tmp_path)
    cron.trouble = {"open": down}
    for hours, runs in [(0, 1), (1, 1), (2, 1), (3, 1), (20, 1), (26, 2)]:
        later(hours=hours)
        assert (cron.tick("--every", "7d").status, len(cron.runs)) == (3, runs)
    cron.trouble = {}
    cron.quietly("--every", "7d")
    assert [run.complete for run in cron.runs] == [False, True]


@pytest.mark.slow
def test_a_long_wait_is_not_thrown_away_for_a_shorter_outage(tmp_path, later):
    cron = Cron(tmp_path, interval="7d")
    cron.quietly()
    cron.trouble = {"open": down}
    for days in (7.1, 7.2, 7.3, 12):
        later(days=days)
        assert cron.tick().status == 3
    cron.trouble = {}
    cron.tick()
    assert len(cron.runs) == 1


def test_every_residue_is_named(tmp_path):
    cron = Cron(tmp_path, "sound~mixed-entries")
    assert all("Left behind:\n  - app: " in cron.tick().out for _ in range(2))


def test_a_plans_own_fact_is_taught_once(tmp_path):
    cron = Cron(tmp_path, facts=[plans.FACT])
    cron.quietly()
    cron.quietly()
    assert sum(plans.FACT["old"] in prompt for prompt in cron.account().prompts) == 1


def test_no_run_follows_one_that_cost_the_owner_an_entry(tmp_path):
    cron = Cron(tmp_path, "sound~wrong-row")
    done = cron.tick()
    assert (done.status, done.out.splitlines()[0]) == (3, "Your own data was lost:")
    done = cron.tick()
    assert (done.status, len(cron.runs)) == (3, 1)
    assert "so none is started" in done.err


@pytest.mark.slow
def test_listed_drills_go_in_turn_and_each_is_compared_with_its_own(tmp_path, later):
    cron = Cron(tmp_path, repeats=3, together=3)
    second = {**json.loads(Path(cron.settings["protocol"]).read_text()), "name": "second"}
    listed = [cron.settings["protocol"], str(plans.write(tmp_path / "second.yaml", second))]
    cron.plan(**cron.settings | {"protocol": listed, "interval": "2d"})
    for days, complete in [(0, 0), (1, 0), (2.1, 1), (4.2, 2), (5, 2)]:
        later(days=days)
        cron.quietly("--every", "7d")
        assert (len(cron.runs), sum(run.complete for run in cron.runs)) == (2, complete)
    cron.sites["app"] = Site("forgetful", 0)
    for days in (7, 9.1, 11.2):
        later(days=days)
        done = cron.tick("--every", "7d", "--fail-on", "regression")
    assert done.status == 1
    assert "correction: app, recall: regression\n  - second: app, recall: regression" in done.out


def test_a_version_that_the_plan_states_anew_is_a_release(tmp_path):
    cron = Cron(tmp_path)
    cron.quietly("--when-changed")
    cron.plan({"model": "next"}, **cron.settings)
    assert " -> next" in cron.tick("--when-changed").out


def test_a_mended_plan_starts_anew_at_once(tmp_path):
    cron = Cron(tmp_path)
    cron.trouble = {"open": down}
    cron.tick()
    cron.trouble = {}
    cron.plan({"timeouts": {"page": "90s"}}, **cron.settings)
    assert cron.tick().status == 0
    assert [run.complete for run in cron.runs] == [False, True]


@pytest.mark.slow
def test_a_parked_run_that_cannot_be_resumed_frees_its_accounts(tmp_path, later):
    cron = Cron(tmp_path, interval="2d")
    cron.quietly()
    cron.plan({"control": False}, **cron.settings | {"interval": "0s"})
    later(days=3)
    assert [cron.tick().status for _ in range(2)] == [2, 2]
    done = cron.tick()
    assert "memdrill cleanup" in done.err
    assert (done.status, [run.complete for run in cron.runs]) == (0, [False, True])


@pytest.mark.slow
@pytest.mark.parametrize("first", ["schedule", "run"])
def test_a_second_call_leaves_a_run_that_is_going_alone(tmp_path, first):
    cron, seen = Cron(tmp_path), []

    def call_again():
        cron.trouble = {}
        arguments = [sys.executable, "-m", "memdrill", "schedule", cron.file, "--out", cron.out]
        seen.append(subprocess.run(arguments, capture_output=True, text=True))

    cron.trouble = {"reply": call_again}
    assert command(first, cron.file, "--out", cron.out, world=cron).status == 0
    assert (seen[0].returncode, seen[0].stdout, seen[0].stderr) == (0, "", "")
    assert [run.complete for run in cron.runs] == [True]


@pytest.mark.slow
def test_other_plans_copies_and_stray_folders_are_passed_over(tmp_path):
    out = tmp_path / "runs"
    cron = Cron(tmp_path / "ours", out=out)
    cron.quietly()
    Cron(tmp_path / "theirs", "forgetful", out=out).quietly()
    copy = shutil.copytree(cron.runs[0].folder, out / "copy")
    (copy / "events.jsonl").write_text("")
    (copy / "schedule.json").unlink()
    for name, text in [("notes", "not JSON"), ("list", "[]")]:
        (out / name).mkdir()
        (out / name / "run.json").write_text(text)
    cron.quietly("--fail-on", "regression")
    assert len(cron.runs) == 3


def test_a_damaged_run_is_named_and_passed_over(tmp_path):
    cron = Cron(tmp_path)
    cron.quietly()
    (cron.runs[0].folder / "events.jsonl").write_text("nonsense\n")
    done = cron.tick()
    assert done.status == 0
    assert done.err.count("events.jsonl, line 1") == 1


def test_every_spaces_the_runs_without_drifting(tmp_path, later):
    cron = Cron(tmp_path)
    for hours, count in [(0, 1), (23, 1), (23.99, 2)]:
        later(hours=hours)
        cron.quietly("--every", "1d")
        assert len(cron.runs) == count


@pytest.mark.slow
def test_a_run_can_wait_for_a_new_version(tmp_path, later):
    cron = Cron(tmp_path)
    cron.quietly("--when-changed")
    prompts = len(cron.account().prompts)
    cron.quietly("--when-changed")
    assert (len(cron.runs), len(cron.account().prompts)) == (1, prompts)
    cron.version = "2.0"
    assert "app, version: 1.0 -> 2.0" in cron.tick("--when-changed").out
    later(days=8)
    cron.quietly("--when-changed", "--every", "7d")
    assert len(cron.runs) == 3


def test_a_version_that_cannot_be_read_is_not_taken_as_unchanged(tmp_path, monkeypatch):
    cron = Cron(tmp_path)
    cron.version = None
    monkeypatch.setattr(type(cron.site("app")), "model", lambda *_: None)
    cron.quietly()
    done = cron.tick("--when-changed")
    assert (done.status, "no run would ever start" in done.err) == (2, True)
    cron.trouble = {"open": down}
    done = cron.tick("--when-changed")
    assert (done.status, "could not be read. The run was" in done.err) == (3, True)


@pytest.mark.slow
def test_pruning_removes_old_screenshots_and_nothing_else(tmp_path):
    cron = Cron(tmp_path)
    cron.quietly()
    old = cron.runs[0].folder
    kept = {name: (old / name).read_bytes() for name in ("run.json", "events.jsonl", "scores.csv")}
    assert "data:image/" in (old / "report.html").read_text()
    own = next(old.glob("evidence/*")) / "my-own.png"
    own.write_bytes(b"mine")
    cron.quietly("--keep-screenshots", "1")
    assert list(old.rglob("*.png")) == [own]
    assert list(cron.runs[1].folder.rglob("*.png"))
    assert "data:image/" not in (old / "report.html").read_text()
    assert command("report", old).status == 0
    assert kept == {name: (old / name).read_bytes() for name in kept}


def test_pruning_follows_no_link_out_of_the_run(tmp_path):
    cron = Cron(tmp_path)
    cron.quietly()
    evidence = cron.runs[0].folder / "evidence"
    evidence.symlink_to(evidence.rename(tmp_path / "archive"))
    cron.quietly("--keep-screenshots", "1")
    assert list((tmp_path / "archive").rglob("*.png"))


def test_a_plan_that_needs_a_second_machine_is_refused(tmp_path):
    cron = Cron(tmp_path, protocol="provenance", boundary="other_machine")
    done = cron.tick()
    assert (done.status, cron.runs) == (2, [])
    assert "another machine" in done.err


@pytest.mark.parametrize(
    ("product", "flags", "message"),
    [
        ({}, ["--every", "weekly"], "--every: `weekly` is not a length of time"),
        ({}, ["--fail-on", "regresion"], "Did you mean `regression`?"),
        ({}, ["--keep-screenshots", "0"], "--keep-screenshots"),
        ({"guided": "when-needed"}, [], "may wait for a person"),
    ],
)
def test_bad_input_starts_nothing(tmp_path, product, flags, message):
    cron = Cron(tmp_path)
    cron.plan(product, **cron.settings)
    done = cron.tick(*flags)
    assert (done.status, cron.runs) == (2, [])
    assert message in done.err


def test_it_rechecks_the_last_run_of_an_age_once_and_speaks_only_of_a_failure(tmp_path, later):
    flags = "--every", "30d", "--recheck-after", "1d", "--recheck-after", "7d"
    cron = Cron(tmp_path)
    for days, rechecks in [(0, 0), (0.5, 0), (2, 1), (3, 1)]:
        later(days=days)
        cron.quietly(*flags)
        assert [len(run.rechecks) for run in cron.runs] == [rechecks]
    cron.sites["app"].path = "reviver"
    later(days=8)
    done = cron.tick(*flags, "--fail-on", "stays_deleted")
    assert (done.status, "app, stays_deleted: fail 1 of 1" in done.out) == (1, True)
    assert plans.verdicts(cron.runs[0].folder)["stays_deleted"] == "fail"
    cron.quietly(*flags, "--fail-on", "stays_deleted")
