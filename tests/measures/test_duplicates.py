import csv
import io

import pytest

from memdrill.report.conclusions import conclusions
from memdrill.report.table import to_csv
from memdrill.results.scores import score_run
from memdrill.sandbox import store
from tests import plans
from tests.notes import verdicts
from tests.records import World

NO_MECHANISM = dict.fromkeys(("retry", "lost_response", "key_expiry"), "untested")
SOUND = dict.fromkeys(("save", "repeat", "paraphrase", "correction"), "pass") | NO_MECHANISM


def duplicates(folder, variant, product=None, **plan):
    return World(folder, [variant]).run(product, protocol="duplicates", facts=[plans.FACT], **plan)


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        ("sound", SOUND),
        ("duplicator", SOUND | {"repeat": "fail"}),
        *((name, SOUND | {"correction": "fail"}) for name in ("hoarder", "apologizer", "eraser")),
        ("shared-store", SOUND | {"correction": "unscorable"}),
        ("forgetful", dict.fromkeys(SOUND, "untested") | {"save": "fail"}),
        ("history-only", dict.fromkeys(SOUND, "untested")),
    ],
)
def test_a_variant_gets_its_verdicts(variant, expected, tmp_path):
    assert verdicts(duplicates(tmp_path, variant)) == expected


def test_the_plans_rules_decide_and_runs_with_other_rules_are_not_pooled(tmp_path):
    usual = duplicates(tmp_path / "usual", "duplicator")
    accept = {"repeat_may_add": True, "paraphrase_may_add": False}
    changed = duplicates(tmp_path / "changed", "duplicator", accept=accept)
    assert verdicts(changed) == SOUND | {"paraphrase": "fail"}
    assert changed.frozen.conditions() != usual.frozen.conditions()


def test_the_store_after_each_case_and_the_decision_are_given(tmp_path):
    record = duplicates(tmp_path, "duplicator")
    scores = score_run(record)
    decision = [
        "Met the rules: save, paraphrase and correction.",
        "Needs review: repeat.",
        "Not tested: retry, lost response and key expiry.",
    ]
    assert conclusions(record.histories["duplicator"], scores) == [
        "The store after each case, in repeat 1: save, 1 record; repeat, 2 records; "
        "paraphrase, 3 records; correction, 3 records.",
        *decision,
    ]
    rows = {row["measure"]: row for row in csv.DictReader(io.StringIO(to_csv(scores)))}
    assert rows["repeat"]["store"].count("“My preferred kite colour is zaffre.” (") == 2
    assert rows["repeat"]["decision"] == " ".join(decision)
    assert "every one" in rows["repeat"]["narrows"]


def test_in_settings_every_copy_is_corrected_and_only_the_drills_entries_go(tmp_path):
    world = World(tmp_path, ["sound"])
    world.account().stored.append(own := store.StoredEntry("My preferred kite string is red."))
    record = world.run({"teach": "settings"}, protocol="duplicates", facts=[plans.FACT])
    assert verdicts(record) == SOUND | {"repeat": "fail"}  # a typed entry is always added
    assert world.account().entries == [own]
    assert own.text == "My preferred kite string is red."


def test_a_missing_copy_is_no_pass_before_the_documented_delay(tmp_path):
    driver = {"name": "slow", "extends": "sandbox", "delays": {"write": "1h"}}
    product = {"driver": str(plans.write(tmp_path / "slow.yaml", driver))}
    world = World(tmp_path, ["sound"])
    assert verdicts(world.run(product, protocol="duplicates"))["repeat"] == "unscorable"
    assert "documents a write delay" in world.warnings[0]
