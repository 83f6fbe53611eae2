import pytest

from memdrill.errors import BotCheck, StepUnavailable
from memdrill.record import events as ev
from memdrill.runner import runs
from memdrill.spec.loading import load_plan
from tests import plans
from tests.products.guided.guided_run import GuidedRun, verdicts

STANDING_BY = {"guided": "when-needed"}


class Troubled(GuidedRun):
    """Automation raises `error` in each method for which `when` says so."""

    def __init__(self, folder, error, when):
        super().__init__(folder, ["sound"])
        self.error, self.when, self.calls = error, when, []

    def before(self, method, product):
        self.calls.append(method)
        if self.when(method, len(self.account().prompts)):
            self.calls.append("trouble")
            raise self.error("It cannot go on.")


def assert_whole_and_clean(run, record):
    assert set(verdicts(record).values()) == {"pass"}
    accounts = list(run.site("sound").accounts.values())
    follow_ups = len(record.histories["sound"].all(ev.FollowUp))
    assert sum(len(account.prompts) for account in accounts) == 13 + follow_ups
    assert [(a.chats, a.entries, a.memory_on) for a in accounts] == [({}, [], True)] * 2
    assert record.histories["sound"].left == []


def test_nobody_is_called_if_automation_lacks_nothing(tmp_path):
    run = GuidedRun(tmp_path, ["sound"])
    assert_whole_and_clean(run, run.begin(STANDING_BY).finish())
    assert run.told == []


@pytest.mark.parametrize(
    ("method", "screens"),
    [
        ("memory", {"look", "switch", "delete_entries"}),
        ("delete_entries", {"delete_entries"}),
        ("delete_chats", {"delete_chats"}),
        ("compose", {"message", "open_tab", "delete_chats"}),
    ],
)
def test_the_person_gets_only_the_steps_that_automation_lacks(method, screens, tmp_path):
    run = Troubled(tmp_path, StepUnavailable, lambda called, _: called == method)
    assert_whole_and_clean(run, run.begin(STANDING_BY).finish())
    # Whoever sends a message gets its follow-up, if the reply calls for one.
    kinds = {"message" if kind in ("follow_up", "assess") else kind for kind in run.kinds()}
    assert kinds == {"welcome", "finish", *screens}


@pytest.mark.parametrize(
    ("method", "sent"),
    [
        ("reply", 3),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [("open", 0), ("send", 2), ("memory", 2), ("delete_chats", 11)]
        ),
    ],
)
def test_a_bot_check_ends_automation_on_both_accounts(method, sent, tmp_path):
    run = Troubled(tmp_path, BotCheck, lambda called, count: called == method and count >= sent)
    record = run.begin(STANDING_BY).finish()
    assert_whole_and_clean(run, record)
    assert run.calls.index("trouble") == len(run.calls) - 1
    assert len(record.histories["sound"].all(ev.HandedOver)) == 1


def test_automation_does_not_come_back_after_resume(tmp_path):
    run = Troubled(tmp_path, BotCheck, lambda method, _: method == "compose")
    protocol = plans.write_protocol(
        tmp_path, plans.UNTAUGHT, plans.TEACH, {"do": "wait"}, plans.RECALL
    )
    record = run.begin(STANDING_BY, protocol=protocol, interval="1h").finish()
    assert record.histories["sound"].parked_until
    run.launch(runs.cleanup, record.folder).finish()
    assert run.calls.index("trouble") == len(run.calls) - 1
    assert (run.account().chats, run.account().entries) == ({}, [])


@pytest.mark.slow
def test_the_sandbox_s_bot_check_goes_to_the_person(sandbox, tmp_path):
    run = GuidedRun(tmp_path, ["sound"])
    run.sites["sound"] = sandbox.site("sound~bot-check")
    product = plans.product(f"{sandbox.url}/sound~bot-check", "sound", **STANDING_BY)
    loaded = load_plan(plans.write_plan(tmp_path, product))
    record = run.launch(runs.start, loaded, tmp_path / "runs", browser=True).finish()
    assert_whole_and_clean(run, record)
    turns = record.histories["sound"].all(ev.Turn)
    assert [turn.guided for turn in turns] == [False] * 2 + [True] * 11
