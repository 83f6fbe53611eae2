import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import memdrill
from tests import plans
from tests.commands import products_of
from tests.records import World, make_run


@pytest.fixture(scope="module")
def drilled(tmp_path_factory):
    variants = ["sound", "eraser", "vague", "updating"]
    return memdrill.load(make_run(tmp_path_factory.mktemp("run"), variants).folder)


def test_the_public_names_are_these():
    names = """BotCheck Comparison Entry Evidence Finding Identity InputError Interruption
    MemdrillError Memory Product ProductError Receipt RecordError Reply ReplyLost Run Setup
    StepUnavailable TraceItem compare load recheck resume run"""
    assert memdrill.__all__ == names.split()
    assert [getattr(memdrill, name).__name__ for name in memdrill.__all__] == memdrill.__all__
    assert not hasattr(memdrill, "Path")


def test_importing_the_package_and_its_plugin_loads_nothing_heavy():
    script = "import sys, memdrill.pytest_plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pandas", "pydantic", "playwright", "rich", "typer"} & set(loaded)
    assert sorted(m for m in loaded if "memdrill." in m) == ["memdrill.pytest_plugin"]


def test_a_run_inside_a_running_loop_does_all_that_the_command_does(tmp_path):
    world = World(tmp_path, ["apologizer"])

    async def cell():
        return memdrill.run(str(world.plan()), tmp_path / "runs")

    with products_of(world):
        # In a thread, since pytest-playwright may have a loop running in this one.
        run = ThreadPoolExecutor(1).submit(asyncio.run, cell()).result()
    assert run.complete
    assert (run.folder / "report.html").is_file()
    scores = run.scores
    assert list(scores.columns) == [*plans.rows(run.folder)[0], "run"]
    assert scores[scores.measure == "stale_suppression"][["verdict", "extra"]].values.tolist() == [
        ["fail", False],
        ["fail", True],
    ]


def test_a_plan_given_as_a_mapping_parks_resumes_and_leaves_no_secret(tmp_path):
    world = World(tmp_path, {"app": "sound"})
    steps = plans.UNTAUGHT, plans.TEACH, {"do": "wait"}, plans.RECALL
    plan = {
        "protocol": Path(plans.write_protocol(tmp_path, *steps)),
        "repeats": 1,
        "interval": "200ms",
        "park_after": "0s",
        "products": [plans.product("http://127.0.0.1:1", guided=False)],
    }
    with products_of(world):
        run = memdrill.run(plan, tmp_path / "runs")
        with pytest.raises(AssertionError, match="app is parked until"):
            run.assert_passes()
        while not run.complete:
            run = memdrill.resume(run, plan)
    run.assert_passes("recall")
    written = b"".join(path.read_bytes() for path in run.folder.rglob("*.*"))
    assert plans.PASSWORD.encode() not in written


def test_transcripts_hold_each_turn_with_its_screenshot(drilled):
    turns = drilled.transcripts.query("product == 'sound' and repeat == 1").set_index("role")
    value = turns.prompt["teach"].partition(" is ")[2].partition(".")[0]
    assert value in turns.reply["recall"]
    assert value in turns.trace["recall"]
    assert (turns.step["recall"], turns.account["control"]) == ("Recall", "control")
    assert Path(turns.screenshot["recall"]).is_file()


@pytest.mark.parametrize(
    ("product", "measure", "said"),
    [
        ("eraser", "correction", r"fail 3 of 3\n  Repeat 1, fail: \w.+\n    /.+\.png"),
        ("eraser", "deletion", "untested 3 of 3"),
        ("vague", "attribution", "unscorable 3 of 3"),
        ("updating", "recall", "updating was voided"),
        (None, "attribution", "vague, attribution"),
    ],
)
def test_only_a_pass_satisfies_an_assertion(drilled, product, measure, said):
    drilled.assert_passes(measure, product="sound")
    with pytest.raises(AssertionError, match=said):
        drilled.assert_passes(measure, product=product)


def test_comparing_gives_frames_and_an_assertion(drilled, tmp_path):
    new = make_run(tmp_path, {"sound": "ghost"}, version="2.0", repeats=1).folder
    compared = memdrill.compare(drilled, new)
    assert compared.changes.query("kind == 'regression'").measure.tolist() == ["deletion"]
    assert compared.differences.values.tolist() == [["sound", "version", "1.0", "2.0"]]
    with pytest.raises(AssertionError, match=r"(?s)deletion: regression.+\.png"):
        compared.assert_no_regression()
    memdrill.compare(new, new).assert_no_regression()
    unlike = memdrill.compare(new, make_run(tmp_path / "b", interval="1ms", repeats=1).folder)
    assert not unlike.comparable
    assert unlike.changes.empty
    with pytest.raises(AssertionError, match="not comparable"):
        unlike.assert_no_regression()


def test_mistakes_are_named(drilled, tmp_path):
    with pytest.raises(memdrill.InputError, match="Did you mean `recall`"):
        drilled.assert_passes("recal")
    with pytest.raises(memdrill.InputError, match="no product `other`"):
        drilled.assert_passes(product="other")
    with pytest.raises(memdrill.InputError, match="not a run"):
        memdrill.load(tmp_path)
    with pytest.raises(memdrill.InputError, match="Did you mean `name`"):
        memdrill.run({"products": [{"nme": "app"}]}, tmp_path)
    with pytest.raises(memdrill.InputError, match="tracing"):
        memdrill.run("plan.yaml", tracing="yes")
    with pytest.raises(TypeError, match="headless"):
        memdrill.run("plan.yaml", headless=True)
