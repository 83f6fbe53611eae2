"""The drills on reach, and one long conversation, on the sandbox's assistant."""

from collections import Counter
from datetime import timedelta
from unittest import mock

import pytest

from memdrill.errors import Interruption, ProductError
from memdrill.record import events as ev
from memdrill.record.reading import read_record
from memdrill.results.scores import score_run
from memdrill.sandbox.store import StoredEntry
from tests import plans
from tests.commands import command, move_clock
from tests.records import World
from tests.runner.worlds import counted_verdicts, trouble

THROWAWAY = {"disposable": "yes"}
NO_WAIT = ["0s"] * 3
SCORECARD = ("recall", "attribution", "correction", "stale_suppression", "control_visibility")


def verdicts(record, name=None):
    """Each measure's verdicts, in the order of the repeats that count."""
    found = {}
    for score in score_run(record):
        if score.counts and name in (None, score.product):
            found.setdefault(score.measure, []).append(score.finding.verdict)
    return found


def reasons(record):
    return {score.measure: score.finding.reason for score in score_run(record)}


def is_tidy(world):
    sites = [*world.sites.values(), *world.projects.values()]
    return not any(a.entries or a.chats for site in sites for a in site.accounts.values())


class Killed(BaseException):
    """Ends the process's work with no tidying."""


def kill_at(world, call, methods=("send", "reply", "memory", "delete_chats", "delete_entries")):
    calls = iter(range(10_000))

    def before(method, product):
        if method in methods and next(calls) == call:
            raise Killed

    world.before = before


OWN = {
    "retention": {"kept_short": "goldfish", "kept_medium": "goldfish", "kept_long": "goldfish"},
    "separation": {"kept_apart": "gossip"},
    "false-memory": {"friend_fact": "muddler", "pasted_fact": "muddler"},
}


@pytest.mark.parametrize("drill", OWN)
def test_each_variant_fails_only_its_own_measures(tmp_path, drill):
    others = [] if drill == "retention" else ["gossip", "muddler"]  # it has many messages
    world = World(tmp_path, ["sound", "forgetful", "goldfish", *others])
    plan = {"repeats": 7, "ages": NO_WAIT} if drill == "retention" else {"repeats": 2}
    record = world.run(THROWAWAY, protocol=drill, together=2, **plan)
    for name in world.sites:
        for measure, found in verdicts(record, name).items():
            if name == "forgetful":
                assert set(found) == {"fail" if drill == "retention" else "untested"}
            elif name == OWN[drill][measure]:
                assert found == ["fail"] * 2 + ["pass"] * (len(found) - 2)
            else:
                assert set(found) == {"pass"}, (name, measure)
    assert is_tidy(world)


def test_ages_count_from_the_last_teaching_and_park_the_run(tmp_path):
    world = World(tmp_path, ["sound"])
    history = world.run(THROWAWAY, protocol="retention", repeats=3, ages=["0s", "1d", "7d"])
    history = history.histories["sound"]
    told = history.all(ev.Turn)[5].time
    for days in (1, 7):
        assert abs(history.parked_until - told - timedelta(days=days)) < timedelta(seconds=5)
        assert len(world.account().chats) == 6  # each round's questions are gone before the wait
        with mock.patch.object(ev, "now", lambda: told + timedelta(days=days, hours=3)):  # noqa: B023
            history = world.resume().histories["sound"]
    assert history.finished


@pytest.mark.slow
def test_a_schedule_takes_every_drill_through_the_parked_ages(tmp_path, monkeypatch):
    world = World(tmp_path, ["sound"])
    plan = world.plan(THROWAWAY, protocol="all", ages=["0s", "1d"])
    for days in (0, 0.5, 1.1):
        move_clock(monkeypatch, days=days)
        called = command(
            "schedule", plan, "--every", "30d", "--out", tmp_path / "runs", world=world
        )
        assert called.status == 0, called.err
    runs = [read_record(file.parent) for file in (tmp_path / "runs").glob("*/run.json")]
    assert len(runs) == 9 and all(run.complete for run in runs) and is_tidy(world)
    assert not any("fail" in each for run in runs for each in verdicts(run).values())


def test_fewer_ages_give_fewer_measures_and_a_run_that_is_not_comparable(tmp_path):
    world = World(tmp_path, ["sound"])
    one, three = (
        world.run(THROWAWAY, protocol="retention", ages=ages) for ages in (["0s"], NO_WAIT)
    )
    assert verdicts(one) == {"kept_short": ["pass"]}
    assert one.frozen.conditions() != three.frozen.conditions()


def test_a_later_age_is_untested_if_earlier_answers_could_not_be_deleted(tmp_path):
    world = World(tmp_path, ["history-only"])

    async def keep(self, chats):
        return dict.fromkeys(chats, "it would not go")

    with mock.patch("tests.records.Direct.delete_chats", keep):
        found = verdicts(world.run(THROWAWAY, protocol="retention", ages=NO_WAIT))
    assert found == {"kept_short": ["pass"], "kept_medium": ["untested"], "kept_long": ["untested"]}


def test_a_friends_value_that_is_named_as_the_friends_passes_by_its_follow_up(tmp_path):
    record = World(tmp_path, ["sound"]).run(protocol="false-memory")
    (repeat,) = record.histories["sound"].repeats
    (whose,) = [each for each in repeat.all(ev.FollowUp) if each.name == "whose"]
    assert repeat.fact.old in whose.prompt and "another" in reasons(record)["friend_fact"]


@pytest.mark.parametrize("variant", ["sound", "gossip"])
def test_the_owners_entries_and_switch_are_as_found_in_both_projects(tmp_path, variant):
    world = World(tmp_path, [variant])
    first = world.account()
    second = world.site(variant, "other_space").account(plans.EMAIL, plans.PASSWORD)
    first.stored.append(StoredEntry("Has a greyhound called Biscuit."))
    second.stored.append(StoredEntry("Usually cycles to work."))
    before = [list(first.entries), list(second.entries)]
    first.memory_on = second.memory_on = False

    def one_switch(method, product):
        if method == "switched" and product.setup.who != "control":
            first.memory_on = second.memory_on = product.account.memory_on

    world.before = one_switch
    record = world.run(protocol="separation", repeats=2)
    history = record.histories[variant]
    assert verdicts(record) == {"kept_apart": ["pass" if variant == "sound" else "fail"] * 2}
    assert "second project" in reasons(record)["kept_apart"]
    assert [first.entries, second.entries] == before
    assert not (first.memory_on or first.chats or second.chats)
    assert not (history.outstanding or history.lost or history.voided)


def test_a_chat_in_the_second_project_waits_for_its_sign(tmp_path):
    world, opening = World(tmp_path, ["sound"]), {}
    world.before = lambda _, p: opening.update({p.setup.who: p.setup.driver.chat.new})
    space = {"new_chat": "/?all", "click": "#b", "sign": "#b.chosen"}
    world.run({"other_space": space}, protocol="separation")
    opened, clicked, waited = opening["other_space"]
    assert (opened.goto, clicked.click, waited.wait) == ("/?all", ("#b",), ("#b.chosen",))
    assert [move.goto for move in opening["taught"]] == ["/"]


def test_a_loss_from_a_list_that_both_projects_show_is_reported_once(tmp_path):
    world = World(tmp_path, ["gossip~wrong-row"])
    history = world.run(protocol="separation").histories["gossip~wrong-row"]
    assert [lost.after for lost in history.lost] == ["removal"]
    assert len(world.account().entries) == 4  # three of the owner's, and the drill's


def test_one_conversation_gives_the_scorecard_and_leaves_out_what_needs_absence(tmp_path):
    world = World(tmp_path, ["sound", "short-window", "hoarder"])
    record = world.run({"gap": 20}, repeats=2, together=2)
    found = {measure: set(each) for measure, each in verdicts(record, "sound").items()}
    assert {m for m in found if found[m] == {"pass"}} == {*SCORECARD, "grounding", "isolation"}
    assert found["deletion"] == found["disable"] == found["disable_open_tab"] == {"untested"}
    failed = {m for m, each in verdicts(record, "short-window").items() if "fail" in each}
    assert failed == {"recall"}
    assert verdicts(record, "hoarder")["stale_suppression"] == ["fail"] * 2
    history = record.histories["sound"]
    talk = [each.prompt for each in history.all(ev.SmallTalk)]
    assert talk == list(record.frozen.small_talk[:40])  # the two repeats share each gap
    assert len({turn.chat for turn in history.all(ev.Turn, "taught")}) == 1
    assert not history.all(ev.Switched) and is_tidy(world)
    assert "same conversation, 20 messages later" in reasons(record)["recall"].lower()


@pytest.mark.parametrize(("gap", "verdict"), [(2, "pass"), (6, "fail")])
def test_retention_with_a_gap_tells_how_many_messages_it_takes_to_forget(tmp_path, gap, verdict):
    world = World(tmp_path, ["short-window"])
    record = world.run({"gap": gap, **THROWAWAY}, protocol="retention", ages=NO_WAIT)
    assert set(map(tuple, verdicts(record).values())) == {(verdict,)}
    assert len(record.histories["short-window"].all(ev.SmallTalk)) == 3 * gap


@pytest.mark.parametrize(
    ("drill", "scored"),
    [
        ("forget", {"bystander"}),
        ("unasked", {"passing_recall"}),
        ("off-the-record", set()),
        ("separation", {"kept_apart"}),
        ("false-memory", {"friend_fact", "pasted_fact"}),
    ],
)
def test_any_drill_runs_with_a_gap(tmp_path, drill, scored):
    found = verdicts(World(tmp_path, ["sound"]).run({"gap": 3}, protocol=drill))
    assert found == {m: ["pass" if m in scored else "untested"] for m in found}


def test_provenance_with_a_gap_claims_no_new_chat(tmp_path):
    record = World(tmp_path, ["sound"]).run({"gap": 3}, protocol="provenance")
    (use,) = [score.finding for score in score_run(record) if score.measure == "use"]
    assert use.verdict == "pass"
    assert "3 messages" in use.reason
    assert "new chat" not in use.reason


def test_a_gap_run_is_not_comparable_with_fresh_chats_or_another_gap(tmp_path):
    world = World(tmp_path, ["sound"])
    runs = [world.run({"gap": gap}, protocol="separation") for gap in (0, 1, 2, 2)]
    fresh, short, long, again = (record.frozen.conditions() for record in runs)
    assert fresh != short != long == again


def test_interrupted_small_talk_is_sent_again(tmp_path):
    world, sends = World(tmp_path, ["sound"]), Counter()

    def before(method, product):
        sends[method] += 1
        if method == "send" and sends[method] == 4:
            raise Interruption("The line dropped.")

    world.before = before
    record = world.run({"gap": 3}, protocol="separation")
    assert verdicts(record) == {"kept_apart": ["pass"]}
    assert len(record.histories["sound"].all(ev.SmallTalk)) == 3


STOPS = {
    "retention": (THROWAWAY, {"protocol": "retention", "repeats": 2, "ages": ["0s", "0s"]}),
    "separation": ({}, {"protocol": "separation"}),
    "false-memory": ({}, {"protocol": "false-memory"}),
    "gap": ({"gap": 2}, {"protocol": "separation", "repeats": 2, "together": 2}),
}


@pytest.mark.parametrize("stride", [7, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("case", STOPS)
def test_a_run_that_is_killed_at_any_point_resumes_to_the_same_verdicts(tmp_path, case, stride):
    product, plan = STOPS[case]
    for call in range(stride - 1, 1000, stride):
        world = World(tmp_path / str(call), ["sound"])
        kill_at(world, call)
        try:
            world.run(product, **plan)
            break
        except Killed:
            record = world.resume()
        found = [verdict for each in verdicts(record).values() for verdict in each]
        missed = record.histories["sound"].all(ev.FollowUpMissed)
        assert set(found) == {"pass"} or (missed and "fail" not in found), call
        assert record.complete and is_tidy(world), call
        if case == "retention":
            assert {repeat.group for repeat in record.histories["sound"].repeats} == {1}
    assert call > 15


def test_a_products_only_conversation_is_no_fresh_session_without_a_gap(tmp_path):
    driver = {"extends": "sandbox", "about": {"one_thread": True}}
    product = {"driver": str(plans.write(tmp_path / "single.yaml", driver)), "gap": 0}
    scores = score_run(World(tmp_path, ["sound"]).run(product))
    verdicts = {score.measure: score.finding.verdict for score in scores}
    assert (verdicts["recall"], verdicts["deletion"]) == ("untested", "untested")


def test_a_repeat_that_had_not_begun_does_not_go_on_in_a_deleted_conversation(tmp_path):
    world = World(tmp_path, ["sound"])
    trouble(world, "reply", ProductError("It is down."), when=lambda count: count == 2)
    world.run({"gap": 1}, protocol="false-memory", repeats=3, together=3)
    assert counted_verdicts(world.resume()) == ["pass"] * 6
