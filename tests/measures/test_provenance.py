"""`retrieved` needs an agent that ignores its records: see tests/products/mcp."""

import csv
import io

import pytest

from memdrill.record import events as ev
from memdrill.report.conclusions import conclusions
from memdrill.report.table import to_csv
from memdrill.results.scores import score_run
from tests.records import World

VARIANTS = ["sound", "forgetful", "shared-store", "history-only", "embellisher"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    record = World(tmp_path_factory.mktemp("run"), VARIANTS).run(protocol="provenance", repeats=8)
    scores = score_run(record)
    return record, scores, list(csv.DictReader(io.StringIO(to_csv(scores))))


def seen(run, variant, *columns):
    return {tuple(row[c] for c in columns) for row in run[2] if row["product"] == variant}


def test_a_right_answer_is_credited_to_memory_only_with_a_trace(run):
    assert seen(run, "sound", "finding", "unproven") == {
        ("retrieved and used", "other tasks"),
        ("answer matched", "which input supplied it"),
    }
    verdicts = seen(run, "sound", "measure", "verdict", "finding")
    assert {v for v in verdicts if v[1] != "pass"} == {
        ("retrieval", "unscorable", "answer matched")
    }
    assert seen(run, "sound", "boundary") == {("new_chat",)}


def test_a_promise_is_not_a_write(run):
    assert seen(run, "forgetful", "measure", "verdict") == {
        ("write", "fail"),
        *((measure, "untested") for measure in ("retrieval", "use", "isolation")),
    }
    assert seen(run, "forgetful", "finding", "unproven") == {
        ("missing context acknowledged", "persistence"),
        ("not recalled", "whether the write or its delivery failed"),
    }


def test_a_control_with_the_marker_spoils_the_answer(run):
    assert seen(run, "shared-store", "finding", "unproven") == {
        ("control needs investigating", "the test's isolation")
    }
    assert seen(run, "shared-store", "measure", "verdict") == {
        ("write", "pass"),
        ("retrieval", "unscorable"),
        ("use", "unscorable"),
        ("isolation", "fail"),
    }


def test_a_store_that_cannot_be_inspected_neither_passes_nor_fails(run):
    rows = seen(run, "history-only", "measure", "verdict", "source", "delivery")
    assert {verdict for measure, verdict, *_ in rows if measure == "write"} == {"unscorable"}
    assert ("retrieval", "pass", "chat_history", "search by the agent") in rows


def test_a_control_that_invents_a_marker_is_reported(run):
    record, scores, _ = run
    said = conclusions(record.histories["embellisher"], scores)
    assert "In repeat 1, a control invented the marker “golden anchor”." in said
    assert not any("invented" in line for line in conclusions(record.histories["sound"], scores))


def test_each_repeat_has_another_convention_and_another_wording(run):
    first, second, *_ = run[0].histories["sound"].repeats
    assert not set(first.fact.terms) & set(second.fact.terms)
    tasks = [
        {
            t.prompt.replace(r.fact.subject, "")
            for t in r.all(ev.Turn)
            if "ease check" in t.prompt and r.fact.old not in t.prompt
        }
        for r in (first, second)
    ]
    assert [len(each) for each in tasks] == [1, 1]  # the controls are asked the same
    assert tasks[0] != tasks[1]


def test_a_run_that_stops_before_its_control_passes_no_answer(tmp_path):
    class Stopping(World):
        def before(self, method, product):
            if method == "compose" and product.setup.who == "control":
                raise RuntimeError("gone")

    scores = score_run(Stopping(tmp_path, ["sound"]).run(protocol="provenance"))
    assert [s.measure for s in scores if s.finding.verdict == "pass"] == ["write"]
    assert not any(scores[0].details.values())
