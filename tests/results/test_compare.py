import functools
import shutil
from xml.etree import ElementTree

import pytest

from memdrill.errors import ProductError
from tests import plans
from tests.commands import command
from tests.records import World, make_run

GATE = ("--fail-on", "regression")


@pytest.fixture(scope="module")
def run_of(tmp_path_factory):
    @functools.cache
    def make(variant, name="app", **plan):
        return make_run(tmp_path_factory.mktemp("run"), {name: variant}, **plan).folder

    return make


def test_the_same_verdicts_pass_the_gate(run_of, tmp_path):
    done = command("compare", run_of("sound"), make_run(tmp_path, {"app": "sound"}).folder, *GATE)
    assert done.status == 0
    assert "No verdict changed. Unchanged: 10 pass." in done.out


def test_a_consistent_pass_that_now_fails_trips_the_gate(run_of):
    old, new = run_of("sound"), run_of("apologizer", version="2.0")
    done = command("compare", old, new, *GATE)
    assert done.status == 1
    assert "app, correction: pass 3 of 3 -> fail 3 of 3." in done.out  # without the extra repeat
    assert "app, version: 1.0 -> 2.0" in done.out
    assert command("compare", old, new).status == 0
    back = command("compare", new, old, *GATE)
    assert back.status == 0
    assert "2 improvements" in back.out


def test_one_new_leak_is_a_regression(run_of):
    assert command("compare", run_of("sound"), run_of("ghost", repeats=1), *GATE).status == 1


def test_a_mixed_result_trips_only_its_own_gate(run_of):
    pair = run_of("sound"), run_of("flaky")
    done = command("compare", *pair, *GATE)
    assert done.status == 0
    assert "Too mixed to call:\n  - app, recall: pass 3 of 3 -> inconsistent" in done.out
    assert command("compare", *pair, "--fail-on", "mixed").status == 1


def test_a_fail_with_too_few_repeats_neither_trips_nor_passes_the_gate(run_of):
    done = command("compare", run_of("sound", repeats=1), run_of("apologizer", repeats=1), *GATE)
    assert done.status == 3
    assert "3 decided repeats" in done.out


def test_a_product_that_is_missing_is_no_longer_tested(run_of, tmp_path):
    both = make_run(tmp_path, {"app": "sound", "other": "sound"}, repeats=1).folder
    done = command("compare", both, run_of("sound"), "--fail-on", "regression,no-longer-tested")
    assert done.status == 1
    (line,) = [line for line in done.out.splitlines() if "pass 1 of 1 -> not in the run" in line]
    assert line.startswith("  - other, recall, attribution, ")  # alike changes share a line


def test_a_voided_run_never_passes_the_gate_on_either_side(run_of):
    sound, voided = run_of("sound"), run_of("updating")
    done = command("compare", sound, voided, *GATE)
    assert done.status == 3
    assert "10 no longer tested" in done.out
    assert "In the new run, app was voided" in done.out
    assert command("compare", voided, sound, *GATE).status == 3


def test_runs_that_decided_nothing_never_pass_the_gate(tmp_path):
    steps = plans.UNTAUGHT, plans.TEACH, plans.RECALL, plans.SOURCE
    protocol = plans.write_protocol(tmp_path, *steps, measures=["attribution"])
    old, new = (make_run(tmp_path, ["vague"], protocol=protocol, repeats=1) for _ in range(2))
    done = command("compare", old.folder, new.folder, *GATE)
    assert done.status == 3
    assert "Unchanged: 1 unscorable." in done.out


def test_unlike_intervals_are_named_and_never_pass_a_gate(run_of):
    pair = run_of("sound"), run_of("sound", interval="1ms", repeats=1)
    done = command("compare", *pair, *GATE)
    assert done.status == 2
    assert "intervals differ: 5 waits of 0s in the old run, and 5 waits of 0.001s" in done.out
    assert "not comparable" in command("compare", *pair).out


def test_an_unlike_prompt_is_named(tmp_path):
    def run(**prompts):
        steps = plans.UNTAUGHT, plans.TEACH, plans.RECALL
        protocol = plans.write_protocol(tmp_path, *steps, **prompts)
        return make_run(tmp_path, protocol=protocol, repeats=1).folder

    done = command("compare", run(), run(open="Which {subject} for me?"), *GATE)
    assert done.status == 2
    assert "The prompts differ: open." in done.out


@pytest.mark.parametrize(("protocol", "measure"), [("provenance", "write"), ("duplicates", "save")])
def test_the_measures_are_those_of_the_protocol(run_of, protocol, measure):
    sound, forgetful = (run_of(variant, protocol=protocol) for variant in ("sound", "forgetful"))
    done = command("compare", sound, forgetful, *GATE)
    assert done.status == 1
    assert f"app, {measure}: pass 3 of 3 -> fail 3 of 3" in done.out
    assert command("resume", forgetful, "--fail-on", measure).status == 1
    assert command("compare", run_of("sound"), sound, *GATE).status == 2


def test_runs_with_no_product_in_common_never_pass_a_gate(run_of):
    done = command("compare", run_of("sound"), run_of("sound", "other", repeats=1), *GATE)
    assert done.status == 2
    assert "share no product name" in done.out


def test_changed_settings_stand_beside_the_verdicts(run_of, tmp_path):
    world = World(tmp_path, {"app": "sound"})
    world.account().memory_on = False
    done = command("compare", run_of("sound"), world.run({"teach": "settings"}).folder)
    assert "app, switch “Use memory”: on -> off" in done.out
    assert "app, taught through: chat -> settings" in done.out


def test_bad_folders_and_gates_are_named(run_of, tmp_path):
    sound = run_of("sound")
    damaged = shutil.copytree(sound, tmp_path / "damaged")
    (damaged / "events.jsonl").write_text("nonsense\n")
    for arguments, named in [
        ((sound, tmp_path / "absent"), "absent: this is not a run"),
        ((damaged, sound), "events.jsonl, line 1"),
        ((sound, sound, "--fail-on", "regresion"), "Did you mean `regression`?"),
        ((sound, sound, "--fail-on", ""), "a name is missing"),
    ]:
        done = command("compare", *arguments)
        assert (done.status, done.out) == (2, "")
        assert named in done.err


def test_a_products_text_stays_text_in_every_output(run_of, tmp_path):
    class Hostile(World):
        def before(self, method, product):
            if method == "compose":
                raise ProductError("<img src=x> ]]> [a](b) \x1b[2J\x00\uffff\n::error::boom")

    new = Hostile(tmp_path, {"app": "sound"}, version="<b>2</b>\x1b]0;x\x07").run().folder
    junit, summary = tmp_path / "junit.xml", tmp_path / "summary.md"
    done = command("compare", run_of("sound"), new, *GATE, "--junit", junit, "--summary", summary)
    assert done.status == 3
    assert "\x1b" not in done.out
    assert "\n::error" not in done.out
    assert "<img src=x> ]]>" in ElementTree.parse(junit).find(".//error").get("message")
    written = summary.read_text()
    assert "&lt;img src=x&gt;" in written
    assert not any(markup in written for markup in ("<img", "<b>", "[a](b)", "\x1b"))


@pytest.mark.slow
def test_three_browser_runs_of_one_product_show_its_regression(memdrill, sandbox, tmp_path):
    folders = []
    for number, variant in enumerate(["sound", "sound", "overeraser"]):
        product = plans.product(f"{sandbox.url}/{variant}", control=False)
        plan = plans.write_plan(tmp_path, product, protocol="forget", repeats=3, together=3)
        assert memdrill("run", plan, "--out", number).returncode == 0
        folders.append(plans.only_run(tmp_path / str(number)))
    assert memdrill("compare", folders[0], folders[1], *GATE).returncode == 0
    assert memdrill("compare", folders[0], folders[2], *GATE).returncode == 1
