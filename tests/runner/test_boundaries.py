import sys
from unittest import mock

import pytest

from memdrill.errors import InputError
from memdrill.record import events as ev
from memdrill.runner.steps import cross
from tests import notes
from tests.leaks import assert_absent_from_files
from tests.records import World


class Watching(World):
    def __init__(self, folder):
        super().__init__(folder, ["sound"])
        self.opened = []

    def before(self, method, product):
        if method == "open":
            self.opened.append(product.setup.who)

    def cross(self, boundary, **product):
        return self.run(product, protocol="provenance", boundary=boundary)


def test_a_new_session_opens_the_product_again_and_is_not_pooled_with_a_new_chat(tmp_path):
    chat, session = Watching(tmp_path / "chat"), Watching(tmp_path / "session")
    records = chat.cross("new_chat"), session.cross("new_session")
    assert (chat.opened.count("taught"), session.opened.count("taught")) == (1, 2)
    assert [notes.verdicts(record)["use"] for record in records] == ["pass", "pass"]
    assert records[0].frozen.conditions() != records[1].frozen.conditions()


def test_a_restart_runs_the_plans_command_with_no_shell_and_does_not_record_it(tmp_path):
    script = "import sys; open('restarted', 'w').write(sys.argv[1])"
    world = Watching(tmp_path)
    record = world.cross("restart", restart=[sys.executable, "-c", script, "$HOME; echo quince"])
    assert (tmp_path / "restarted").read_text() == "$HOME; echo quince"
    assert "Across a restarted server" in notes.scores(record)["use"].finding.reason
    assert [a.what for a in notes.events(record, ev.Attempt)].count("restart") == 1
    assert_absent_from_files(record.folder, ["echo quince", "import sys"])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ([sys.executable, "-c", "raise SystemExit(4)"], "ended with status 4"),
        ([sys.executable, "-c", "import time; time.sleep(600)"], "did not end within"),
        (["./no-such-program"], "could not be run"),
    ],
)
def test_a_boundary_that_was_not_crossed_gets_no_verdict_and_no_finding(command, cause, tmp_path):
    timeouts = {"reply": "100ms" if "within" in cause else "60s"}
    scores = notes.scores(Watching(tmp_path).cross("restart", restart=command, timeouts=timeouts))
    assert scores["use"].finding.verdict == scores["retrieval"].finding.verdict == "untested"
    assert cause in scores["use"].finding.reason
    assert not any(scores["use"].details.values())


def test_a_restart_with_nothing_to_do_it_is_refused_beforehand(tmp_path):
    with pytest.raises(InputError, match="nothing restarts this product"):
        Watching(tmp_path).cross("restart")


def test_another_machine_parks_the_run_until_it_is_resumed_on_one(tmp_path):
    world = Watching(tmp_path)
    assert world.cross("other_machine").histories["sound"].parked_until
    assert notes.verdicts(world.resume())["use"] == "untested"
    with mock.patch.object(cross, "this_machine", return_value="elsewhere"):
        record = world.resume()
    assert record.complete
    assert "Across another machine" in notes.scores(record)["use"].finding.reason
    assert world.account().entries == []
