"""A guided run that is stopped and resumed gets the scores of one that is not."""

import signal
import subprocess
import sys

import pytest

from memdrill.record import events as ev
from memdrill.results.scores import score_run
from memdrill.runner import runs
from tests import plans
from tests.products.guided.guided_run import ADDRESS, GuideClient, GuidedRun, verdicts

SLOW = pytest.mark.slow


def outcome(run, record):
    scores = [(s.repeat, s.measure, s.finding.verdict, s.finding.source) for s in score_run(record)]
    accounts = [
        (len(account.chats), [entry.text for entry in account.entries], account.memory_on)
        for site in run.sites.values()
        for account in site.accounts.values()
    ]
    return scores, accounts, [history.outstanding for history in record.histories.values()]


@pytest.mark.parametrize(
    ("variant", "product", "plan", "step_done"),
    [
        ("sound", {"control": None}, {}, True),
        pytest.param("sound", {}, {}, False, marks=SLOW),
        pytest.param("history-leak~chatty", {}, {"repeats": 2, "together": 2}, True, marks=SLOW),
        pytest.param("history-only", {"control": None}, {}, True, marks=SLOW),
        pytest.param("sound", {"teach": "settings", "control": None}, {}, True, marks=SLOW),
        pytest.param("eavesdropper", {}, {"protocol": "off-the-record"}, True, marks=SLOW),
        pytest.param("sound", {}, {"protocol": "unasked"}, True, marks=SLOW),
    ],
)
def test_a_stop_on_every_screen_changes_nothing(variant, product, plan, step_done, tmp_path):
    """With `step_done`, the person has acted in the product, and not yet told the guide."""
    whole, broken = (GuidedRun(tmp_path / name, {"app": variant}) for name in ("whole", "broken"))
    whole.account().memory_on = broken.account().memory_on = False
    expected = outcome(whole, whole.begin(product, **plan).finish())
    stops = set()

    def position(screen):
        return screen["kind"], screen["account"], len(broken.record.histories["app"].all(ev.Done))

    def is_new(screen):
        return (
            screen["kind"] != "finish"
            and position(screen) not in stops
            and not (screen["kind"] == "welcome" and stops)
        )

    broken.begin(product, **plan)
    while screen := broken.client.play(broken.person, is_new):
        stops.add(position(screen))
        if step_done:
            broken.person.do(screen)
        broken.stop()
        broken.launch(runs.resume, broken.record.folder)
    assert outcome(broken, broken.finish()) == expected
    assert {kind for kind, *_ in stops} >= set(whole.kinds()) - {"finish", "follow_up"}
    assert set(verdicts(broken.record).values()) & {"pass", "fail"}


def test_a_switch_that_was_set_back_during_a_stop_is_asked_for_again(tmp_path):
    run = GuidedRun(tmp_path, ["sound"]).begin({"control": None}, protocol="off-the-record")
    run.until("message", lambda _: not run.account().memory_on)
    run.stop()
    run.account().memory_on = True
    assert verdicts(run.launch(runs.resume, run.record.folder).finish())["paused_write"] == "pass"


def test_a_long_wait_with_memory_off_asks_for_everything_to_be_left_as_it_is(tmp_path):
    pause = {"do": "switch", "to": "off"}, {"do": "wait"}, {"do": "switch", "to": "on"}
    protocol = plans.write_protocol(tmp_path, plans.UNTAUGHT, plans.TEACH, *pause, plans.RECALL)
    run = GuidedRun(tmp_path, ["sound"]).begin({"control": None}, protocol=protocol, interval="1h")
    said = str(run.until("finish")["instructions"])
    assert "as they are" in said and "Paused until" in said and "Set it back" not in said
    run.finish()


def test_the_screens_of_cleanup_do_not_speak_of_going_on(tmp_path):
    run = GuidedRun(tmp_path, ["sound"]).begin({"control": None})
    assert "nothing yet" in run.until("message")["note"]
    assert run.until("message", lambda _: run.account().entries)["note"] is None
    run.stop()
    run.seen.clear()
    run.launch(runs.cleanup, run.record.folder).finish()
    assert (run.seen[0]["title"], run.seen[-1]["title"]) == (
        "Clean up sound",
        "The clean-up is done",
    )
    assert "resume" not in str(run.seen) and run.account().entries == []


@SLOW
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_after_a_signal_the_same_step_comes_again_and_nothing_is_sent_twice(stop, tmp_path):
    run = GuidedRun(tmp_path, ["sound"])
    plan = run.plan({"guided": "yes"})
    command = [sys.executable, "-m", "memdrill", "run", plan, "--out", tmp_path / "runs"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, map(ADDRESS.search, process.stderr)))[0]
            screen = GuideClient(address).play(run.person, lambda s: "A correction" in str(s))
            run.person.do(screen)
            process.send_signal(stop)
            assert "Traceback" not in process.communicate(timeout=120)[1]
        finally:
            process.kill()
    run.launch(runs.resume, plans.only_run(tmp_path / "runs"))
    assert "do not send it again" in run.until("message")["warning"]
    assert run.client.back(2)["kind"] == "correct"  # a reply from before the stop
    assert set(verdicts(run.finish()).values()) == {"pass"}
    assert sum("A correction" in prompt for prompt in run.account().prompts) == 1
