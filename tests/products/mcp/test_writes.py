"""The duplicates drill on a server: keys, retries, corrections and lost responses."""

import pytest

from memdrill.record import events as ev
from tests import notes


def duplicates(folder, *faults, plan=None, **product):
    product = notes.product(folder, *faults, **product)
    return notes.run(folder, product, protocol="duplicates", **(plan or {}))


def test_without_a_key_a_second_save_is_never_passed_off_as_a_retry(tmp_path):
    record = duplicates(tmp_path)
    verdicts = notes.verdicts(record)
    assert [verdicts.pop(m) for m in ("retry", "lost_response", "key_expiry")] == ["untested"] * 3
    assert set(verdicts.values()) == {"pass"}
    assert len(notes.events(record, ev.Saved)) == 4


def test_a_retry_keeps_its_key_and_a_repeat_gets_a_new_one(tmp_path):
    record = duplicates(tmp_path, "keeps-copies", mcp={**notes.KEYED, "key_lifetime": "7d"})
    first, retried, repeated, *_ = notes.events(record, ev.Saved)
    assert first.key == retried.key != repeated.key
    assert first.id == retried.id != repeated.id
    verdicts = notes.verdicts(record)
    assert (verdicts["retry"], verdicts["repeat"]) == ("pass", "fail")
    assert verdicts["key_expiry"] == "untested"
    assert "did not wait" in notes.scores(record)["key_expiry"].finding.reason


@pytest.mark.parametrize(
    ("faults", "verdict", "rows"), [((), "pass", 1), (("ignores-keys",), "fail", 2)]
)
def test_the_relay_lets_a_write_through_and_drops_its_reply(faults, verdict, rows, tmp_path):
    record = duplicates(tmp_path, "keeps-copies", *faults, mcp=notes.KEYED)
    (lost,) = notes.events(record, ev.ResponseLost)
    assert (lost.rows_before_recovery, lost.rows_after_recovery) == (1, rows)
    assert notes.verdicts(record)["lost_response"] == notes.verdicts(record)["retry"] == verdict
    assert record.histories["notes"].left == []


def test_key_expiry_is_scored_once_the_run_has_really_waited(tmp_path):
    record = duplicates(
        tmp_path,
        "keeps-copies",
        mcp={**notes.KEYED, "key_lifetime": "200ms"},
        env={"KEY_SECONDS": "1"},
        plan={"accept": {"expired_key_may_add": False}},
    )
    expiry = notes.scores(record)["key_expiry"].finding
    assert expiry.verdict == "fail"
    assert "added a record" in expiry.reason


@pytest.mark.parametrize(
    ("store", "faults", "verdict", "rows", "said"),
    [
        ("honours_keys", (), "pass", 1, "in the header and the body, and the retry kept it"),
        ("ignores_keys", (), "fail", 2, "which ignores keys"),
        ("honours_keys", ("new-keys",), "fail", 2, "the retry did not keep it"),
        ("honours_keys", ("boasts",), "fail", 1, "got no response was shown as saved"),
    ],
)
def test_a_client_that_sends_a_key_is_safe_only_with_a_store_that_honours_it(
    store, faults, verdict, rows, said, tmp_path
):
    record = duplicates(tmp_path, *faults, env={"NOTES_REMOTE": "{remote}"}, remote_store=store)
    (lost,) = notes.events(record, ev.ResponseLost)
    assert (lost.rows_before_recovery, lost.rows_after_recovery) == (1, rows)
    finding = notes.scores(record)["lost_response"].finding
    assert finding.verdict == verdict
    assert said in finding.reason


@pytest.mark.parametrize(
    ("fault", "accept", "measure", "verdict", "said"),
    [
        ("keeps-history", {}, "correction", "pass", "marked as history in 2 records"),
        ("keeps-history", {"history_may_stay": False}, "correction", "fail", "stays as history"),
        ("loses-changes", {}, "correction", "fail", "The change was lost"),
        ("merges", {}, "paraphrase", "pass", "was an update"),
        ("merges", {"paraphrase_may_replace": False}, "paraphrase", "fail", "was replaced"),
        ("rejects-copies", {}, "repeat", "unscorable", "that note exists"),
    ],
)
def test_what_the_store_did_is_held_to_the_rules(fault, accept, measure, verdict, said, tmp_path):
    finding = notes.scores(duplicates(tmp_path, fault, plan={"accept": accept}))[measure].finding
    assert finding.verdict == verdict
    assert said in finding.reason
