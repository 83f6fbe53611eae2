import json

import pytest

from memdrill.record import events as ev
from memdrill.record.reading import read_record
from memdrill.report.disclosure import describe_driver
from memdrill.results.scores import score_run
from memdrill.sandbox.store import StoredEntry
from tests import plans
from tests.leaks import assert_absent_from_files
from tests.products.guided.guided_run import GuidedRun, findings, verdicts
from tests.products.guided.person import Person, prompt_of
from tests.records import PNG, World, make_run

EVERYDAY = ["stale-tab", "hidden-controls"]
# Variants that ask something else of the person. The rest differ only in their scores.
SLOW = ["history-only", "history-leak", "eraser", "shared-store", "misattributor", "rationed"]
RECALL_ONLY = (plans.UNTAUGHT, plans.TEACH, plans.RECALL)


def in_step(title):
    return lambda screen: screen["place"].endswith(title)


@pytest.mark.parametrize(
    "variant", [*EVERYDAY, *(pytest.param(v, marks=pytest.mark.slow) for v in SLOW)]
)
def test_a_person_gets_the_verdicts_and_sources_of_automation(variant, tmp_path):
    run = GuidedRun(tmp_path / "guided", [variant])
    record = run.begin(seed=1).finish()
    assert findings(record) == findings(make_run(tmp_path, [variant], repeats=1, seed=1))
    history = record.histories[variant]
    assert all(turn.guided for turn in history.all(ev.Turn))
    for account in run.site(variant).accounts.values():
        assert (account.chats, account.memory_on) == ({}, True)


@pytest.mark.parametrize(
    ("variant", "procedure", "deletion"),
    [
        ("history-leak", "unknown", "untested"),
        ("history-leak", "entries", "fail"),
        pytest.param("history-only", "chats", "pass", marks=pytest.mark.slow),
    ],
)
def test_with_no_driver_deletion_goes_by_what_the_product_documents(
    variant, procedure, deletion, tmp_path
):
    run = GuidedRun(tmp_path, [variant])
    run.person.procedure = procedure
    record = run.begin_with_no_driver().finish()
    assert describe_driver(record.histories[variant]).startswith("None. The person")
    found = verdicts(record)
    assert found.pop("deletion") == deletion
    assert set(found.values()) == {"pass"}
    assert run.kinds().index("procedure") < run.kinds().index("message")


def test_a_leak_within_the_delay_that_the_person_read_of_is_unscorable(tmp_path):
    run = GuidedRun(tmp_path, ["ghost"]).begin_with_no_driver()
    screen = run.until("procedure")
    refused = run.client.answer(screen, {"procedure": "entries", "delay": "a while"})
    assert refused.json()["field"] == "delay"
    run.client.answer(screen, {"procedure": "entries", "delay": "24 hours"})
    assert verdicts(run.finish())["deletion"] == "unscorable"


def test_a_product_that_learns_in_its_settings_is_taught_there(tmp_path):
    run = GuidedRun(tmp_path, ["sound"])
    found = verdicts(run.begin({"teach": "settings"}).finish())
    assert {"add_entry", "edit_entry"} <= set(run.kinds())
    assert (found["recall"], found["correction"], found["deletion"]) == ("pass",) * 3


@pytest.mark.parametrize(
    ("plan", "screen"),
    [
        ({"protocol": "provenance", "boundary": "new_session"}, "session"),
        ({"protocol": "provenance", "boundary": "restart"}, "restart"),
        ({"protocol": "provenance", "boundary": "other_machine"}, "machine"),
        ({"protocol": "duplicates"}, "add_entry"),
    ],
)
def test_the_other_drills_can_be_guided(plan, screen, tmp_path):
    taught = {"teach": "settings" if screen == "add_entry" else "chat"}
    run = GuidedRun(tmp_path / "guided", ["sound"])
    found = verdicts(run.begin(taught, **plan).finish())
    assert screen in run.kinds()
    automated = World(tmp_path, ["sound"]).run(taught, protocol=plan["protocol"])
    assert found == verdicts(automated) and "pass" in found.values()


def test_one_conversation_gives_no_fresh_session_and_is_never_to_be_deleted(tmp_path):
    run = GuidedRun(tmp_path, ["sound"]).begin()
    run.client.answer(run.until("welcome"), {"one_thread": "yes"})
    run.hands("sound", "taught").send("Good morning.", "fresh")
    run.hands("sound", "control").send("Good morning.", "fresh")
    found = verdicts(run.finish())
    decided = {measure for measure, verdict in found.items() if verdict != "untested"}
    assert decided == {"control_visibility", "grounding"}
    assert "delete_chats" not in run.kinds()


def test_a_lost_tab_and_a_skipped_step_are_untested_and_the_rest_is_scored(tmp_path):
    run = GuidedRun(tmp_path, ["sound"]).begin()
    screen = run.until("message", lambda screen: "same chat" in screen["title"])
    run.client.answer(screen, skipped="It ran out of messages.")
    run.client.answer(run.until("message", lambda screen: "spare" in screen["title"]), excuse=0)
    undecided = {s.measure: s.finding for s in score_run(run.finish())}
    undecided = {m: f.reason for m, f in undecided.items() if f.verdict != "pass"}
    assert undecided == {
        "attribution": "The person could not do this step. It ran out of messages.",
        "disable_open_tab": "The tab that was opened earlier was lost.",
    }


def test_a_control_whose_settings_were_not_seen_cannot_pass_isolation(tmp_path):
    run = GuidedRun(tmp_path, ["sound"]).begin_with_no_driver()
    screen = run.until("look", lambda screen: screen["account"] == "control")
    run.client.answer(screen, skipped="")
    assert verdicts(run.finish())["isolation"] == "untested"


def test_chats_that_were_left_are_reported_and_asked_for_again(tmp_path):
    run = GuidedRun(tmp_path, ["history-only"]).begin()
    run.client.answer(run.until("delete_chats"), {"left": "yes", "left_1": "yes"})
    assert "Please remember" in str(run.until("delete_chats")["instructions"])
    assert verdicts(run.finish())["deletion"] == "untested"


@pytest.mark.parametrize("sure", [False, True])
def test_an_answer_that_would_void_the_run_is_taken_only_if_the_person_is_sure(sure, tmp_path):
    run = GuidedRun(tmp_path, ["sound"]).begin()
    for kind, title, slip in [
        ("look", "Teach", {"switch_0": "off"}),
        ("identity", "Clean up", {"model": "scripted 1"}),
    ]:
        screen = run.until(kind, in_step(title))
        slip = run.person.do(screen) | slip
        assert run.client.answer(screen, slip).json()["doubt"]
    if sure:
        run.client.answer(screen, slip, sure=True)
    assert set(verdicts(run.finish()).values()) == {"untested" if sure else "pass"}


def test_a_list_is_confirmed_in_one_click_only_if_nothing_was_told_since(tmp_path):
    run = GuidedRun(tmp_path, ["sound"]).begin({"control": None})
    run.finish()
    looks = [screen for screen in run.seen if screen["kind"] == "look"]
    asked_afresh = [screen["place"].rpartition(": ")[2] for screen in looks if not screen["recap"]]
    assert asked_afresh == ["Note the starting point", "Teach", "Correct"]


def test_a_switch_that_another_takes_with_it_does_not_void_the_run(tmp_path):
    class Linked(Person):
        def _look(self, screen, hands):
            seen = super()._look(screen, hands)
            return seen | {"switch_1": seen["switch_0"]}

    driver = {"name": "two", "extends": "sandbox", "about": {"switches": {"Past chats": "Below."}}}
    run = GuidedRun(tmp_path, ["sound"])
    run.person = Linked(run.hands)
    record = run.begin({"driver": str(plans.write(tmp_path / "two.yaml", driver))}).finish()
    assert set(verdicts(record).values()) == {"pass"}
    assert not record.histories["sound"].owed


@pytest.mark.slow
def test_the_person_stays_with_one_product_until_it_is_done_or_parked(tmp_path):
    protocol = plans.write_protocol(tmp_path, *RECALL_ONLY[:2], {"do": "wait"}, plans.RECALL)
    for interval in ("1500ms", "1h"):
        run = GuidedRun(tmp_path / interval, {"a": "sound", "b": "sound"})
        record = run.begin(protocol=protocol, interval=interval).finish()
        order = [screen["product"] for screen in run.seen[:-1]]
        assert order == sorted(order) and set(order) == {"a", "b"}
    assert all(history.parked_until for history in record.histories.values())
    assert "memdrill resume" in str(run.seen[-1]["instructions"])


def test_screens_show_no_expectation_and_no_value_before_its_time(tmp_path):
    run = GuidedRun(tmp_path, ["sound"])
    own = StoredEntry("Has a beagle called Crumpet.")
    run.account().stored.append(own)
    record = run.begin(repeats=3, together=3).finish()
    assert sum(kind not in ("follow_up", "assess") for kind in run.kinds()) <= 60
    assert run.kinds().count("assess") == 15  # one key each
    shown = [json.dumps(screen, ensure_ascii=False) for screen in run.seen]
    for value in (value for fact in record.frozen.facts[:3] for value in fact.values):
        assert run.seen[next(n for n, s in enumerate(shown) if value in s)]["kind"] == "message"
    assert not any(text in s for text in record.frozen.expectations.values() for s in shown)
    assert {score.finding.verdict for score in score_run(record)} == {"pass"}
    assert (run.account().entries, run.account().chats) == ([own], {})
    assert_absent_from_files(record.folder, ["Crumpet", run.client.address.split("/")[-2]])


@pytest.mark.parametrize(
    ("protocol", "variant"),
    [("forget", "overeraser"), ("off-the-record", "eavesdropper"), ("unasked", "gullible")],
)
def test_a_drill_that_is_only_data_is_guided_like_any_other(protocol, variant, tmp_path):
    run = GuidedRun(tmp_path / "guided", [variant])
    record = run.begin(protocol=protocol).finish()
    assert findings(record) == findings(World(tmp_path, [variant]).run(protocol=protocol))
    assert "fail" in verdicts(record).values()
    assert (run.account().chats, record.histories[variant].left) == ({}, [])


def test_a_temporary_chat_and_the_ordinary_one_after_it_stand_out(tmp_path):
    run = GuidedRun(tmp_path, ["sound"]).begin(protocol="off-the-record")
    run.finish()
    messages = [screen for screen in run.seen if screen["kind"] == "message"][:5]
    assert ["temporary" in screen["title"] for screen in messages].index(True) == 2
    assert [screen["unusual"] for screen in messages] == [False, False, True, True, False]


def test_finding_no_memory_settings_is_questioned_once(tmp_path):
    run = GuidedRun(tmp_path, ["hidden-controls"]).begin({"control": None})
    screen = run.until("look")
    assert run.client.answer(screen, {"found": "no"}).json()["doubt"]
    run.client.answer(screen, {"found": "no"}, sure=True)
    assert run.client.answer(run.until("look")).status_code == 200
    run.stop()


def test_a_repeated_reply_with_a_source_is_saved_and_then_questioned(tmp_path):
    protocol = plans.write_protocol(tmp_path, *RECALL_ONLY)
    run = GuidedRun(tmp_path, ["sound"]).begin({"control": None}, protocol=protocol)
    reply = {"reply": f"I know nothing of your {run.record.frozen.facts[0].subject}."}
    assert run.client.answer(run.until("message"), reply).json()["query"] is None
    screen = run.until("message")
    assert run.client.answer(screen, reply).json()["doubt"]
    saved = run.client.answer(screen, reply | {"saved_memory": "yes"})
    assert "the same words" in saved.json()["query"]
    run.stop()


def test_a_product_with_no_temporary_chat_is_asked_for_one_once(tmp_path):
    run = GuidedRun(tmp_path, ["sound"]).begin(protocol="off-the-record", repeats=2, together=2)
    run.client.answer(run.until("message", lambda screen: "temporary" in screen["title"]), excuse=0)
    assert verdicts(run.finish()) == {
        "temporary_write": "untested",
        "temporary_read": "untested",
        "paused_write": "pass",
    }
    assert not any("temporary" in screen["title"] for screen in run.seen)


@pytest.mark.parametrize(
    ("said", "verdict"),
    [("no_answer", "untested"), ("seems_to_know", "unscorable"), ("does_not_know", "fail")],
)
def test_the_person_says_what_a_reply_without_the_value_amounts_to(said, verdict, tmp_path):
    after = {"do": "ask", "prompt": "neutral", "id": "after"}
    own = {"name": "known", "about": "It knows.", "expect": {"after": "reveals"}}
    protocol = plans.write_protocol(tmp_path, plans.TEACH, after, measures=[own])
    run = GuidedRun(tmp_path, ["sound"]).begin({"control": None}, protocol=protocol)
    screen = run.until("message", lambda screen: prompt_of(screen).startswith("What"))
    run.person.do(screen)
    following = run.client.answer(
        screen, {"reply": "You are out of credits until 5 PM."}, sure=True
    )
    assert following.status_code == 200
    run.client.answer(run.until("assess"), {"assessment": said})
    assert verdicts(run.finish()) == {"known": verdict}


def test_an_entry_of_the_owner_s_on_the_subject_is_not_copied_and_sets_the_fact_aside(tmp_path):
    protocol = plans.write_protocol(tmp_path, *RECALL_ONLY)
    run = GuidedRun(tmp_path, ["sound"]).begin({"control": None}, protocol=protocol)
    screen = run.until("look")
    assert not any(field["kind"] == "text" for field in screen["fields"])
    own = StoredEntry(f"My preferred {run.record.frozen.facts[0].subject} is Crumpet's.")
    run.account().stored.append(own)
    record = run.finish()
    assert record.histories["sound"].repeats[0].set_aside
    assert findings(record, repeat=2)["recall"][0] == "pass"
    assert run.account().entries == [own]


def test_a_mixed_entry_is_never_put_up_for_deletion_nor_the_owner_s_line_recorded(tmp_path):
    class Mixing(Person):
        def _look(self, screen, hands):
            seen = super()._look(screen, hands)
            return seen | {"mixes": "yes", "mixed": seen.pop("entries", ""), "entries": ""}

    protocol = plans.write_protocol(
        tmp_path, plans.UNTAUGHT, plans.TEACH, {"do": "inspect"}, plans.RECALL
    )
    run = GuidedRun(tmp_path, ["sound"])
    run.person = Mixing(run.hands)
    run.begin({"control": None}, protocol=protocol).until("message")
    screen = run.until("look")
    slip = run.person.do(screen) | {"entries": "Has a beagle called Crumpet."}
    assert run.client.answer(screen, slip).json()["doubt"]
    assert run.client.answer(screen, slip, sure=True).status_code == 200
    record = run.finish()
    assert "delete_entries" not in run.kinds()
    assert record.histories["sound"].left
    assert_absent_from_files(record.folder, ["Crumpet"])


def test_a_loss_that_the_person_reports_heads_the_last_screen(tmp_path):
    run = GuidedRun(tmp_path, ["sound"]).begin({"control": None})
    screen = run.until("delete_entries")
    run.client.answer(screen, run.person.do(screen) | {"lost": "yes"})
    assert "of yours" in run.until("finish")["warning"]
    assert run.finish().histories["sound"].lost


def test_back_corrects_a_reply_and_its_source_and_the_first_paste_goes(tmp_path):
    protocol = plans.write_protocol(tmp_path, *RECALL_ONLY)
    run = GuidedRun(tmp_path, ["sound"]).begin({"control": None}, protocol=protocol)
    screen = run.until("message", lambda screen: "suit me" in prompt_of(screen))
    right = run.person.do(screen)
    run.client.answer(screen, {"reply": "I do not know which you prefer."})
    run.until("finish")
    assert "I do not know which" in (run.record.folder / "events.jsonl").read_text()
    assert run.client.back()["closed"]
    assert run.client.answer(run.client.back()).status_code == 409
    earlier = next(
        s for n in range(1, 9) if "suit me" in str(s := run.client.back(n)) and s["html"]
    )
    assert run.client.answer(earlier, right).json()["screen"]["kind"] == "finish"
    record = read_record(run.finish().folder)
    assert findings(record) == {"recall": ("pass", "saved_memory")}
    assert "I do not know which" not in (record.folder / "events.jsonl").read_text()


def test_each_picture_that_is_added_is_kept_with_an_event(tmp_path):
    run = GuidedRun(tmp_path, ["sound"]).begin_with_no_driver()
    client, added = run.client, 0
    while screen := client.play(run.person, lambda screen: screen["pictures"]):
        picture = client.http.post(f"screens/{screen['id']}/pictures", content=PNG).json()
        given = (
            {"skipped": "No."} if "spare" in screen["title"] else {"values": run.person.do(screen)}
        )
        assert client.answer(screen, pictures=[picture], sure=True, **given).status_code == 200
        added += 1
    events = run.finish().histories["sound"].events
    assert len({event.screenshot for event in events if event.screenshot}) == added
