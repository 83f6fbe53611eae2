"""What `run`, `resume` and `cleanup` print, on products with no browser."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import memdrill
from memdrill.errors import ProductError
from memdrill.record.reading import read_record
from tests import plans
from tests.commands import command, move_clock, products_of
from tests.records import World

DRILLS = ["forget", "unasked"]
OWN_MEASURE = {
    "name": "kept",
    "given": {"untaught": "hides"},
    "expect": {"recall": "reveals"},
}


def run(world, *flags, product=None, **plan):
    plan_file = world.plan(product, **plan)
    return command("run", plan_file, "--out", world.folder / "runs", *flags, world=world)


def records(world):
    found = [read_record(path.parent) for path in world.folder.glob("runs/*/run.json")]
    return sorted(found, key=lambda record: record.frozen.created)


def hinted(done, words):
    (line,) = [line for line in done.out.splitlines() if line.startswith(words)]
    return shlex.split(line.partition(": memdrill ")[2])


def test_listed_drills_get_a_folder_each_and_one_report_and_gate(tmp_path):
    world, junit = World(tmp_path, ["nodder"]), tmp_path / "junit.xml"
    flags = "--fail-on", "forget_request,unwanted_use", "--junit", junit
    done = run(world, *flags, protocol=DRILLS, facts=[plans.FACT])
    assert done.status == 1
    assert "The gate tripped:\n  - forget: nodder, forget_request: fail 1 of 1" in done.out
    first, second = records(world)
    assert [record.frozen.protocol.name for record in (first, second)] == DRILLS
    terms = [term for r in (first, second) for fact in r.frozen.facts for term in fact.terms]
    assert len(set(terms)) == len(terms)
    (merged,) = (tmp_path / "runs").glob("*.html")
    assert f"Report: {merged}" in done.out
    assert all(
        f"{record.folder.name}/report.html" in merged.read_text() for record in (first, second)
    )
    suites = [suite.get("name") for suite in ElementTree.parse(junit).iter("testsuite")]
    assert suites == ["forget: nodder", "unasked: nodder"]


def test_the_hint_of_a_parked_list_takes_it_to_its_end(tmp_path, monkeypatch):
    world = World(tmp_path, ["sound"])
    done = run(world, protocol=DRILLS, interval="1d")
    assert (done.status, "unasked: not begun." in done.out) == (3, True)
    again = hinted(done, "To go on")
    for days in range(2, 40, 2):
        move_clock(monkeypatch, days=days)
        if (done := command(*again, world=world)).status != 3:
            break
    assert done.status == 0
    assert [record.complete for record in records(world)] == [True, True]


def test_a_product_that_stops_is_left_out_of_later_drills_and_the_others_go_on(tmp_path):
    class OneDown(World):
        def before(self, method, product):
            if product.setup.name == "ghost":
                raise ProductError("It is down.")

    world = OneDown(tmp_path, ["ghost", "sound"])
    assert run(world, protocol=DRILLS).status == 3
    later = records(world)[1].histories
    assert (later["ghost"].events, later["sound"].finished) == ([], True)


def test_a_python_run_spans_the_listed_drills(tmp_path):
    world = World(tmp_path, ["blurter"])
    with products_of(world):
        drilled = memdrill.run(world.plan(protocol=DRILLS), tmp_path / "runs")
    assert list(drilled.scores.protocol.unique()) == DRILLS
    assert drilled.report.parent == drilled.drills[1].folder.parent
    drilled.assert_passes("forget_request")
    with pytest.raises(AssertionError, match="unasked: blurter, unwanted_use: fail"):
        drilled.assert_passes()
    with pytest.raises(memdrill.InputError, match="each of its `drills`"):
        memdrill.compare(drilled, drilled)


def test_a_users_measure_is_gated_compared_and_asserted(tmp_path):
    steps = plans.UNTAUGHT, plans.TEACH, plans.RECALL
    protocol = plans.write_protocol(tmp_path, *steps, measures=[OWN_MEASURE])
    old, new = (World(tmp_path / name, {"app": name}) for name in ("sound", "forgetful"))
    junit = tmp_path / "junit.xml"
    for world, status in ((old, 0), (new, 1)):
        done = run(world, "--fail-on", "kept", "--junit", junit, protocol=protocol, repeats=3)
        assert done.status == status
    assert ElementTree.parse(junit).find(".//testcase[@name='kept']/failure") is not None
    folders = [records(world)[0].folder for world in (old, new)]
    assert command("compare", *folders, "--fail-on", "regression").status == 1
    with pytest.raises(AssertionError, match="app, kept: fail 3 of 3"):
        memdrill.load(folders[1]).assert_passes("kept")


def test_a_loss_of_the_owners_comes_first_in_every_output(tmp_path):
    world = World(tmp_path, {"app": "sound~wrong-row"})
    junit, summary = tmp_path / "junit.xml", tmp_path / "summary.md"
    done = run(world, "--junit", junit, "--summary", summary)
    folder = records(world)[0].folder
    assert done.status == 3
    others = command("compare", folder, folder), command("cleanup", folder, world=world)
    for text in (done.out, summary.read_text(), *(other.out for other in others)):
        assert text.strip("\n# ").startswith("Your own data was lost")
    assert "1 entry of yours" in ElementTree.parse(junit).find(".//testcase")[0].get("message")
    with pytest.raises(AssertionError, match=r"^app: 1 entry of yours"):
        memdrill.load(folder).assert_passes("recall")


def test_the_last_lines_name_a_switch_that_stays_off_and_the_remedy(tmp_path):
    class DownWhileOff(World):
        down = False

        def before(self, method, product):
            self.down |= method == "compose" and not product.account.memory_on
            if self.down:
                self.account().memory_on = False
                raise ProductError("It is down.")

    world = DownWhileOff(tmp_path, {"app": "sound"})
    done = run(world)
    assert "The switch “Use memory” was on" in "".join(done.out.splitlines()[-5:])
    world.before = lambda *_: None
    assert command(*hinted(done, "To remove"), world=world).status == 0
    assert (world.account().memory_on, world.account().entries) == (True, [])


@pytest.mark.parametrize("disposable", [False, True])
def test_a_log_quotes_a_page_only_on_a_disposable_account(tmp_path, disposable):
    class Toasting(World):
        def before(self, method, product):
            if method == "delete_chats":
                raise ProductError("The page says “Saved: lives in Cheltenham”.")

    world = Toasting(tmp_path, {"app": "sound"})
    done = run(world, product={"disposable": disposable})
    again = command("cleanup", records(world)[0].folder, world=world)
    for output in (done.out + done.err, again.out + again.err):
        assert "The page says" in output
        assert ("Cheltenham" in output) == disposable


def test_progress_names_each_skipped_step_once(tmp_path):
    done = run(World(tmp_path, {"app": "hidden-controls"}), repeats=4, together=2)
    assert done.err.count("skipped in step 5 (Switch memory off)") == 1
    assert done.err.count("app: repeats 3 to 4 of 4, step 1 of 7") == 1
    assert "step 2 of 7" not in done.err  # a log gets a step only now and then


def test_check_counts_the_messages_that_a_run_sends(tmp_path):
    world = World(tmp_path, {"app": "forgetful"})
    plan = {"repeats": 3, "together": 2}
    said = command("check", world.plan(**plan, interval="1h")).out
    assert "63%" in said
    assert "10h of waits" in said
    turns = memdrill.load(world.run(**plan).folder).transcripts
    assert f"app: up to {len(turns[turns.follow_up.isna()])} messages" in said


PROGRAM = """
import atexit, os, sys
from memdrill.cli import main
from tests.commands import products_of
from tests.records import World

class Stopping(World):
    def before(self, method, product):
        if method == "compose" and not product.account.memory_on and "SIGNAL" in os.environ:
            os.kill(os.getpid(), int(os.environ.pop("SIGNAL")))

world = Stopping(".", ["sound"])
sys.argv[1:] = ["run", str(world.plan(interval="200ms"))]
account = world.account()
atexit.register(lambda: open("after", "w").write(f"{account.memory_on} {account.entries}"))
with products_of(world):
    main()
"""


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["hang-up", "closed pipe", "full disk"])
def test_a_lost_terminal_leaves_the_account_as_it_was(tmp_path, trouble):
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    if trouble == "hang-up":
        environment["SIGNAL"] = str(signal.SIGHUP.value)
    reading, writing = os.pipe()
    os.close(reading)
    with open("/dev/full" if trouble == "full disk" else writing, "w") as out:  # noqa: PTH123
        done = subprocess.run(
            [sys.executable, "-c", PROGRAM], cwd=tmp_path, env=environment, stdout=out, stderr=out
        )
    assert done.returncode == (3 if trouble == "hang-up" else 0)
    assert (tmp_path / "after").read_text() == "True []"
