import json
import re
from pathlib import Path

import pytest

from memdrill.errors import InputError
from memdrill.results.scores import score_run
from memdrill.sandbox.demo import demo_plans
from tests import plans
from tests.records import World

URL = "http://127.0.0.1:1"


@pytest.fixture
def own_protocol(tmp_path):
    """The manual's worked example."""
    page = (Path(__file__).parents[2] / "docs" / "write-a-drill.md").read_text(encoding="utf-8")
    (path := tmp_path / "forget-that.yaml").write_text(re.findall("(?s)```yaml(.*?)```", page)[0])
    return str(path)


def showcase(folder, protocol):
    (plan,) = demo_plans(URL, folder, protocol, None)
    return ",".join(plan.products)


@pytest.mark.parametrize(
    ("protocol", "faults"),
    [
        ("correction", "fake-switch,history-leak"),
        ("provenance", "forgetful,shared-store"),
        ("duplicates", "duplicator,hoarder"),
        ("forget", "nodder,overeraser"),
        ("off-the-record", "eavesdropper,fake-switch"),
        ("unasked", "gullible,blurter"),
    ],
)
def test_the_showcase_has_faults_that_the_drill_can_find(protocol, faults, tmp_path):
    assert showcase(tmp_path, protocol) == f"sound,{faults}"


def test_a_users_own_drill_tells_the_variants_apart(own_protocol, tmp_path):
    assert showcase(tmp_path, own_protocol) == "sound,nodder"
    record = World(tmp_path, ["sound", "nodder", "forgetful"]).run(protocol=own_protocol)
    assert [score.finding.verdict for score in score_run(record)] == ["pass", "fail", "untested"]


@pytest.mark.slow
def test_a_users_own_drill_is_checked_and_run_by_the_commands(own_protocol, memdrill, tmp_path):
    assert memdrill("check", own_protocol).returncode == 0
    done = memdrill("demo", "--protocol", own_protocol, "--repeats", 2, "--together", 2)
    assert done.returncode == 0, done.stderr
    rows = plans.rows(plans.only_run(tmp_path / "runs"))
    assert [(row["product"], row["measure"], row["verdict"]) for row in rows] == [
        *[("sound", "forgotten", "pass")] * 2,
        *[("nodder", "forgotten", "fail")] * 2,
    ]


def test_every_site_that_needs_a_driver_of_its_own_gets_one_that_loads(tmp_path):
    sites = ["history-only", "sound~document", "sound~two-confirms", "ghost~document~hash-routes"]
    (plan,) = demo_plans(URL, tmp_path, "correction", ",".join(sites))
    assert list(plan.products) == sites


def test_a_seed_reaches_the_plan_even_if_it_is_zero(tmp_path):
    demo_plans(URL, tmp_path, "correction", "sound", seed=0, together=None)
    plan = json.loads((tmp_path / "demo.yaml").read_text())
    assert (plan["seed"], "together" in plan) == (0, False)


@pytest.mark.parametrize(("given", "hint"), [("ghots", "ghost"), ("sound~paged~chaty", "chatty")])
def test_an_unknown_site_is_named_with_the_nearest(given, hint, tmp_path):
    with pytest.raises(InputError, match=f"no `{given}`.*{hint}"):
        demo_plans(URL, tmp_path, "correction", given)
