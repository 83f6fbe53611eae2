import functools
from xml.etree import ElementTree

import pytest

from memdrill.errors import ProductError
from tests import plans
from tests.commands import command
from tests.records import World, make_run


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    @functools.cache
    def make(variant):
        return make_run(tmp_path_factory.mktemp("run"), [variant], repeats=2).folder

    return make


def run(world, *flags, **plan):
    return command("run", world.plan(**plan), "--out", world.folder / "runs", *flags, world=world)


def results(junit):
    cases = ElementTree.parse(junit).iter("testcase")
    return {case.get("name"): case[0].tag.replace("system-out", "passed") for case in cases}


@pytest.mark.parametrize(
    ("variant", "gates", "status"),
    [
        ("sound", ["any,untested,unscorable"], 0),
        ("ghost", [], 0),
        ("ghost", ["any"], 1),
        ("ghost", ["fail"], 1),
        ("ghost", ["recall, correction", "untested"], 0),
        ("ghost", ["deletion", "recall"], 1),
        ("flaky", ["recall"], 1),
        ("eraser", ["untested"], 1),
        ("eraser", ["untested:recall"], 0),
        ("eraser", ["untested:deletion"], 1),
        ("vague", ["unscorable"], 1),
    ],
)
def test_a_gate_trips_on_what_it_names(finished, variant, gates, status):
    flags = [part for gate in gates for part in ("--fail-on", gate)]
    done = command("resume", finished(variant), *flags)
    assert done.status == status
    assert ("The gate tripped" in done.out) == bool(status)


def test_a_gate_says_when_its_measure_was_not_tested(finished):
    done = command("resume", finished("eraser"), "--fail-on", "deletion")
    assert "The gate cannot judge:\n  - eraser, deletion: untested 2 of 2" in done.out


def test_junit_passes_only_what_passed_and_the_summary_is_appended(tmp_path):
    junit, summary = tmp_path / "new" / "junit.xml", tmp_path / "summary.md"
    summary.write_text("An earlier step")
    done = run(
        World(tmp_path, ["eraser"]), "--fail-on", "any", "--junit", junit, "--summary", summary
    )
    assert done.status == 1
    found = results(junit)
    assert [found[m] for m in ("recall", "correction", "deletion")] == [
        "passed",
        "failure",
        "skipped",
    ]
    root = ElementTree.parse(junit).getroot()
    assert (root.get("tests"), root.get("failures")) == ("10", "1")
    assert root.find(".//failure").text.endswith(".png")
    assert summary.read_text().startswith("An earlier step\n## The gate tripped\n\n- eraser, corr")
    assert "| Recalls it |" in summary.read_text()
    # All that junit-10.xsd allows, or demands, of these two elements.
    assert set(root.attrib) <= {"name", "time", "tests", "failures", "errors"}
    assert set(root[0].attrib) == {"name", "tests", "failures", "errors", "skipped"}


def test_an_incomplete_run_wins_over_a_tripped_gate_which_is_still_shown(tmp_path):
    class OneDown(World):
        def before(self, method, product):
            if product.setup.name == "sound":
                raise ProductError("The run was interrupted.")

    junit = tmp_path / "junit.xml"
    done = run(OneDown(tmp_path, ["ghost", "sound"]), "--fail-on", "any", "--junit", junit)
    assert done.status == 3
    assert "The gate tripped:\n  - ghost, deletion" in done.out
    assert (
        ElementTree.parse(junit).find(".//error").get("message")
        == "sound stopped. The run was interrupted."
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--fail-on", "recal"], "Did you mean `recall`?"),
        (["--fail-on", "deletion"], "`deletion` is not known here"),  # not in this protocol
        (["--fail-on", "regression"], "`regression` is not known here"),
        (["--junit", "."], "it is a folder"),
        (["--junit", "plan.yaml"], "exists and is not XML"),
        (["--summary", "plan.yaml/summary.md"], "is not a folder"),
        (["--summary", "events.jsonl"], "a run's record"),
        (["--junit", "both", "--summary", "both"], "Give two files"),
    ],
)
def test_a_wrong_flag_is_refused_before_the_run(tmp_path, monkeypatch, flags, message):
    monkeypatch.chdir(tmp_path)
    protocol = plans.write_protocol(tmp_path, plans.UNTAUGHT, plans.TEACH, plans.RECALL)
    done = run(World(tmp_path, ["sound"]), *flags, protocol=protocol)
    assert done.status == 2
    assert message in done.err
    assert not (tmp_path / "runs").exists()
