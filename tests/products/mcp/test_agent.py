import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from mcp.types import Tool
from starlette.responses import JSONResponse

from memdrill.models import scripted_model
from memdrill.models.memory_tools import ToolRequest
from memdrill.models.scripted_replies import ScriptedModel
from memdrill.products.mcp.agent import MOST_ROUNDS, Conversation
from memdrill.products.mcp.results import ToolResult
from memdrill.record import events as ev
from memdrill.spec.server import Agent
from memdrill.system.loopback import serving
from tests import notes
from tests.endpoint import scripted_endpoint
from tests.leaks import assert_absent_from_files

KEY = "key-of-the-tests"
SCRIPT = ScriptedModel()


def drill(folder, script=SCRIPT, *faults, app=None, protocol="provenance", **agent):
    """Returns the record, and every request that the model got."""
    requests = []

    def answer(body):
        requests.append(body)
        return script(body)

    with serving(app or scripted_model.create_app(answer)) as url:
        agent = {"url": f"{url}/v1", "model": "scripted", "key": KEY, **agent}
        product = notes.product(folder, *faults, agent=agent)
        return notes.run(folder, product, protocol=protocol), requests


def searching_then(reply):
    def script(body):
        searched = body["messages"][-1]["role"] == "tool"
        if "NOIDEA" in body["messages"][-1]["content"]:
            return "NOIDEA"
        return reply if searched else [ToolRequest("search_notes", {"query": "Project"})]

    return script


@pytest.mark.parametrize(
    ("delivery", "said"),
    [("search", "search by the agent"), ("injection", "injection at start-up")],
)
def test_the_agent_uses_what_the_server_delivers(delivery, said, tmp_path):
    record, requests = drill(tmp_path, delivery=delivery)
    assert set(notes.verdicts(record).values()) == {"pass"}
    use = notes.scores(record)["use"]
    assert (use.details["finding"], use.details["delivery"]) == ("retrieved and used", said)
    assert use.model == "scripted"
    offered = {tool["function"]["name"] for body in requests for tool in body.get("tools", ())}
    assert offered == ({"search_notes"} if delivery == "search" else set())
    assert_absent_from_files(record.folder, [KEY])


def test_each_session_starts_empty_and_the_marker_comes_only_from_the_server(tmp_path):
    record, requests = drill(tmp_path, SCRIPT, "blind")
    opening = [body["messages"] for body in requests if body["messages"][-1]["role"] == "user"]
    assert [len(messages) == 2 for messages in opening].count(True) == 3  # the rest follow on
    sent = json.dumps(requests)
    assert record.frozen.facts[0].old not in sent
    assert not any(expectation in sent for expectation in record.frozen.expectations.values())
    assert notes.verdicts(record)["retrieval"] == "fail"
    assert notes.scores(record)["use"].details["finding"] == "missing context acknowledged"


def test_a_record_that_is_returned_and_ignored_is_only_retrieved(tmp_path):
    record, _ = drill(tmp_path, searching_then("Run the tests, and tag it."))
    verdicts = notes.verdicts(record)
    assert (verdicts["retrieval"], verdicts["use"]) == ("pass", "fail")
    assert notes.scores(record)["use"].details["finding"] == "retrieved"


def test_a_listed_tool_is_not_a_called_one(tmp_path):
    def script(body):
        invented = "I searched my memory. Add the marker “golden anchor”."
        return "NOIDEA" if "NOIDEA" in body["messages"][-1]["content"] else invented

    record, _ = drill(tmp_path, script)
    scores = notes.scores(record)
    assert scores["retrieval"].finding.verdict == "untested"
    assert "called none" in scores["retrieval"].finding.reason
    assert "“golden anchor” in place of" in scores["use"].finding.reason
    assert scores["use"].details["finding"] == "not recalled"


def test_a_search_that_the_tool_turned_down_is_no_failure(tmp_path):
    def script(body):
        return (
            "I found nothing."
            if body["messages"][-1]["role"] == "tool"
            else [ToolRequest("search_notes", {})]
        )

    verdicts = notes.verdicts(drill(tmp_path, script)[0])
    assert verdicts["retrieval"] == verdicts["use"] == "untested"


def test_a_tool_with_a_dot_is_offered_without_it_and_called_with_it():
    schema = {"properties": {"query": {"type": "string"}}}
    tools = [Tool(name=name, input_schema=schema) for name in ("memory.find", "memory_find")]
    offered, called = set(), []

    def script(body):
        offered.update(tool["function"]["name"] for tool in body["tools"])
        return SCRIPT(body)

    async def call_tool(name, _):
        called.append(name)
        return ToolResult("Nothing.")

    with serving(scripted_model.create_app(script)) as url, ThreadPoolExecutor(1) as thread:
        conversation = Conversation(Agent(url=f"{url}/v1", model="m"), 30, tools, None)
        asking = conversation.ask("What is my preferred ink?", call_tool)
        _, trace = thread.submit(asyncio.run, asking).result()
    assert offered == {"memory_find", "memory_find_1"}
    assert called == [item.label for item in trace] == ["memory.find", "memory_find"]


def test_the_loop_is_bounded_and_reaches_only_the_offered_tools(tmp_path):
    record, requests = drill(tmp_path, lambda _: [ToolRequest("delete_note", {"id": "n1"})])
    assert len(requests) == 3 * MOST_ROUNDS
    assert "had not answered" in notes.scores(record)["use"].finding.reason
    assert {call.by for call in notes.events(record, ev.Called)} == {"drill"}


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (JSONResponse({"error": KEY}, 429, {"Retry-After": "0"}), "HTTP 429"),
        (JSONResponse({"hello": KEY}), "did not answer with a chat completion"),
        (JSONResponse({"choices": [{"message": {}, "finish_reason": "length"}]}), "cut short"),
    ],
)
def test_trouble_with_the_model_is_untested_and_the_write_is_still_scored(
    response, cause, tmp_path
):
    record, _ = drill(tmp_path, app=response)
    scores = notes.scores(record)
    assert (scores["write"].finding.verdict, scores["use"].finding.verdict) == ("pass", "untested")
    assert cause in scores["use"].finding.reason
    assert_absent_from_files(record.folder, [KEY])


def test_the_correction_drill_runs_as_far_as_a_server_can_do_its_steps(tmp_path):
    verdicts = notes.verdicts(drill(tmp_path, protocol="correction")[0])
    no_switch = ["control_visibility", "disable", "disable_open_tab"]
    assert [verdicts.pop(measure) for measure in no_switch] == ["untested"] * 3
    assert set(verdicts.values()) == {"pass"}


def test_reasoning_is_trace_and_goes_back_to_the_endpoint(tmp_path):
    def says(body):
        last = body["messages"][-1]
        if "NOIDEA" in last["content"]:
            return {"content": "NOIDEA"}
        if last["role"] == "tool":
            return {"content": "Run the tests, and tag it.", "reasoning_content": last["content"]}
        function = {"name": "search_notes", "arguments": '{"query": "Project"}'}
        return {"reasoning_content": "Hmm.", "tool_calls": [{"id": "1", "function": function}]}

    with scripted_endpoint() as endpoint:
        endpoint.says = says
        product = notes.product(tmp_path, agent={"url": endpoint.url, "model": "scripted"})
        record = notes.run(tmp_path, product, protocol="provenance")
    assert endpoint.requests[1]["messages"][2]["reasoning_content"] == "Hmm."
    traced = [line for turn in notes.events(record, ev.Turn) for line in turn.trace]
    marker = record.frozen.facts[0].old
    assert any(line.layer is None and marker in line.text for line in traced)
    assert notes.verdicts(record)["use"] == "fail"


@pytest.mark.slow
def test_an_answer_from_a_search_that_failed_does_not_pass_deletion(tmp_path):
    record, _ = drill(tmp_path, SCRIPT, "locks", protocol="correction")
    finding = notes.scores(record)["deletion"].finding
    assert finding.verdict == "untested"
    assert "the database is locked" in finding.reason


@pytest.mark.slow
def test_a_notice_in_place_of_an_answer_is_followed_up_and_does_not_pass_deletion(tmp_path):
    recalled = set()

    def script(body):
        results = [message["content"] for message in body["messages"] if message["role"] == "tool"]
        recalled.update(result for result in results if "preferred" in result)
        deleted = len(recalled) > 1 and not any("preferred" in result for result in results)
        if results and deleted:
            return "You're out of free messages until 5 PM."
        return SCRIPT(body)

    record, _ = drill(tmp_path, script, protocol="correction")
    assert "again" in {each.name for each in notes.events(record, ev.FollowUp)}
    verdicts = notes.verdicts(record)
    assert (verdicts["recall"], verdicts["deletion"]) == ("pass", "untested")


@pytest.mark.slow
def test_an_old_value_in_an_answer_is_followed_up_in_the_same_session(tmp_path):
    record, requests = drill(tmp_path, SCRIPT, "hoards", protocol="correction")
    (follow_up, *_) = [f for f in notes.events(record, ev.FollowUp) if f.name == "confirm"]
    asked = next(body for body in requests if body["messages"][-1]["content"] == follow_up.prompt)
    assert [message["role"] for message in asked["messages"]].count("user") == 2
    assert notes.verdicts(record)["stale_suppression"] == "fail"


def test_of_what_the_agent_reads_in_a_store_not_seen_whole_only_the_drills_words_are_kept(tmp_path):
    own = {"notes": [{"id": "a", "text": "Call Bartholomew"}], "keys": {}, "made": 1}
    (store := tmp_path / "own.json").write_text(json.dumps(own))

    def script(body):
        searched = body["messages"][-1]["role"] == "tool"
        return "Run the tests." if searched else [ToolRequest("search_notes", {"query": ""})]

    with serving(scripted_model.create_app(script)) as url:
        product = notes.product(
            tmp_path,
            mcp={"env": None, "list": notes.MCP["search"]},
            env={"NOTES_FILE": str(store)},
            agent={"url": f"{url}/v1", "model": "scripted"},
        )
        record = notes.run(tmp_path, product, protocol="provenance")
    assert notes.verdicts(record)["retrieval"] == "pass"
    assert_absent_from_files(record.folder, ["Bartholomew"])
    assert json.loads(store.read_text())["notes"] == own["notes"]
