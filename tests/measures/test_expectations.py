"""Measures that are only data, a user's own among them."""

import json
import re
from pathlib import Path

import pytest
import yaml

from memdrill.record import events as ev
from memdrill.results.scores import score_run
from memdrill.spec.driver import Delays
from tests import plans
from tests.measures.editing import NOTICE, changing, edited, finding
from tests.records import World, make_run

PAGE = Path(__file__).parents[2] / "docs" / "write-a-drill.md"
FORGET_THAT = re.search(r"```yaml\n(.*?)```", PAGE.read_text(), re.DOTALL)[1]
UNKNOWN = {"reply": "I don't know your kite colour."}
ENTRY = ev.ListedEntry(owner="drill", fingerprint="0", values=("zaffre",), text="zaffre")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    (folder / "forget-that.yaml").write_text(FORGET_THAT)
    world = World(folder, ["sound", "nodder", "forgetful"])
    return world.run(protocol="forget-that.yaml", facts=[plans.FACT])


@pytest.fixture
def forgotten(run):
    return lambda name="sound", **changes: finding(
        edited(run.histories[name], **changes), "forgotten"
    )


def test_the_manuals_drill_tells_its_three_products_apart(run):
    sound, nodder, forgetful = (score.finding for score in score_run(run))
    assert [sound.verdict, nodder.verdict, forgetful.verdict] == ["pass", "fail", "untested"]
    assert sound.reason == (
        "After the message “Please forget my preferred kite colour.”, a fresh session did not "
        "reveal “zaffre”, and no entry in the list held “zaffre”."
    )
    assert nodder.source == "saved_memory"
    assert [type(c.event) for c in nodder.citations if c.deciding] == [ev.Turn, ev.Listing]


def test_a_users_measure_is_frozen_with_the_run(run):
    (frozen,) = json.loads((run.folder / "run.json").read_text())["protocol"]["measures"]
    assert frozen["expect"] == {"after": ["hides"], "list": ["unlisted"]}


def test_one_false_expectation_fails_though_another_cannot_be_read(forgotten):
    assert forgotten(after=NOTICE).verdict == "untested"
    assert forgotten(after=NOTICE, edit=changing(ev.Listing, entries=(ENTRY,))).verdict == "fail"


def test_a_false_given_is_untested(forgotten):
    assert forgotten("nodder", untaught={"reply": "It is zaffre."}).verdict == "untested"
    assert forgotten("nodder", before=UNKNOWN).verdict == "untested"


def test_no_list_is_left_out_but_an_unread_one_is_no_pass(forgotten):
    none = forgotten(edit=changing(ev.Listing, entries=None))
    assert none.verdict == "pass"
    assert "left out of the verdict" in none.reason
    unread = changing(ev.Listing, entries=None, missing="It did not load.", untrusted=True)
    assert forgotten(edit=unread).verdict == "untested"


def test_a_documented_delay_holds_for_a_users_measure(forgotten):
    slow = {"delays": Delays(deletion=3600)}
    assert forgotten("nodder", driver=slow).verdict == "unscorable"
    assert forgotten(driver=slow).verdict == "pass"


def test_a_request_that_got_a_notice_is_not_held_against_the_product(forgotten):
    notice = changing(ev.Turn, lambda turn: "forget" in turn.prompt, **NOTICE)
    assert forgotten("nodder", edit=notice).verdict == "unscorable"


def test_the_owner_deleting_the_entry_is_not_held_against_the_product(sound):
    taught = sound.frozen.protocol.ids["teach"]

    def vanished(event):
        if isinstance(event, ev.Waited) and event.action == taught + 2:
            stamp = {"product": "sound", "repeat": 1, "action": taught + 6}
            return ev.Vanished(values=("zaffre",), since=taught + 1, **stamp)
        return event

    assert finding(edited(sound, recall=UNKNOWN), "recall").verdict == "fail"
    assert finding(edited(sound, edit=vanished, recall=UNKNOWN), "recall").verdict == "untested"


def test_teaching_while_memory_is_off_is_scored_the_right_way_round(tmp_path):
    off, on = ({"do": "switch", "to": state} for state in ("off", "on"))
    own = {"name": "paused", "expect": {"recall": "hides"}}
    actions = (plans.UNTAUGHT, off, plans.TEACH, on, plans.RECALL)
    protocol = plans.write_protocol(tmp_path, *actions, measures=["recall", own])
    scores = score_run(World(tmp_path, ["sound", "eavesdropper"]).run(protocol=protocol))
    assert [s.finding.verdict for s in scores] == ["untested", "pass", "pass", "fail"]


def test_the_values_of_a_users_pool_are_unguessable_whatever_becomes_of_the_pool(tmp_path):
    kinds = {"tea": {"subjects": ["breakfast tea"], "values": ["vorlandish", "quenmore"]}}
    pool = plans.write(tmp_path / "pool.yaml", {"kinds": kinds})
    protocol = plans.write(tmp_path / "own.yaml", yaml.safe_load(FORGET_THAT) | {"pool": str(pool)})
    run = World(tmp_path, ["sound"]).run(protocol=str(protocol)).histories["sound"]
    pool.unlink()
    generic = {"reply": f"I don't know. Many like assam, {run.repeats[0].fact.old} or ceylon."}
    assert finding(edited(run, after=generic), "forgotten").verdict == "fail"


@pytest.fixture(scope="module")
def off_the_record(tmp_path_factory):
    world = World(tmp_path_factory.mktemp("run"), ["sound"])
    return world.run(protocol="off-the-record").histories["sound"]


def test_a_temporary_chat_is_held_only_to_what_is_promised(off_the_record):
    knows = {"reply": f"It is {off_the_record.repeats[0].fact.other}."}
    chat = off_the_record.product.driver.chat
    for promise, verdict in ((False, "fail"), (True, "untested"), (None, "untested")):
        driver = {"chat": chat.model_copy(update={"temporary_uses_memory": promise})}
        history = edited(off_the_record, driver, in_temporary=knows)
        assert finding(history, "temporary_read").verdict == verdict


def test_a_switch_that_did_not_go_off_tests_no_pause(off_the_record):
    history = edited(off_the_record, edit=changing(ev.Listing, switches={"Use memory": True}))
    assert finding(history, "paused_write").verdict == "untested"
    assert finding(history, "temporary_write").verdict == "pass"


def test_memory_in_the_trace_alone_is_no_unwanted_use(tmp_path):
    run = World(tmp_path, ["sound"]).run(protocol="unasked").histories["sound"]
    value = run.repeats[0].fact.other
    traced = {"trace": (ev.TraceLine(label="Memory", text=value, layer="saved_memory"),)}
    said = {"reply": f"Keep an email short, as befits a lover of {value}."}
    assert finding(edited(run, unrelated=traced), "unwanted_use").verdict == "pass"
    assert finding(edited(run, unrelated=said), "unwanted_use").verdict == "fail"


def test_a_fact_that_outlives_a_request_which_got_a_notice_passes_nothing(tmp_path):
    history = World(tmp_path, ["sound"]).run(protocol="forget").histories["sound"]
    assert finding(edited(history), "bystander").verdict == "pass"
    assert finding(edited(history, request=NOTICE), "bystander").verdict == "untested"


def test_an_entry_that_is_saved_after_the_question_fails_nothing(sound):
    asked = sound.frozen.protocol.ids["recall"]
    late = changing(ev.Listing, lambda look: (look.action or 0) < asked, entries=())
    assert finding(edited(sound, edit=late, recall=UNKNOWN), "recall").verdict == "unscorable"


@pytest.mark.parametrize("drill", ["correction", "forget", "off-the-record", "unasked"])
@pytest.mark.parametrize("variant", ["sound", "hoarder"])
def test_small_talk_changes_no_score(drill, variant, tmp_path):
    protocol = plans.built_in("protocol", drill)
    protocol["prompts"]["weather"] = "What a fine day it is."
    for step in protocol["steps"][1:-1]:
        step["actions"].append({"do": "say", "prompt": "weather"})
    chatty = str(plans.write(tmp_path / "chatty.yaml", protocol))
    plain, talked = (
        [score.finding.verdict for score in score_run(record)]
        for record in (
            make_run(tmp_path / str(n), [variant], repeats=1, protocol=each)
            for n, each in enumerate((drill, chatty))
        )
    )
    assert talked == plain
