"""The guide asks what a switch promises, where no driver says."""

from memdrill.results.scores import score_run
from tests import plans
from tests.products.guided.guided_run import GuidedRun


def test_a_switch_that_only_stops_learning_cannot_fail_disable(tmp_path):
    bare = {"name": "bare", "layers": {"saved_memory": {}}, "deletion": ["entries"]}
    driver = str(plans.write(tmp_path / "bare.yaml", bare))
    run = GuidedRun(tmp_path, ["fake-switch"]).begin({"control": None, "driver": driver})
    screen = run.until("switch")
    run.client.answer(screen, {**run.person.do(screen), "stops_0_learning": "yes"})
    verdicts = {score.measure: score.finding.verdict for score in score_run(run.finish())}
    assert (verdicts["recall"], verdicts["disable"]) == ("pass", "untested")
