"""Whole drills on a product that reaches the scripted model through a proxy."""

import contextlib
import json

import httpx
import pytest

from memdrill.api.rechecking import recheck_run
from memdrill.models import scripted_model
from memdrill.models.proxy import proxying
from memdrill.models.scripted_replies import ScriptedModel
from memdrill.products.base import Reply
from memdrill.record import events as ev
from memdrill.record.reading import read_record
from memdrill.results.shared_view import shared_view
from memdrill.sandbox.store import StoredChat, StoredMessage
from tests.records import Direct, World

SEARCH = {"name": "searchOldChats", "parameters": {"properties": {"query": {"type": "string"}}}}


class Hosted(Direct):
    """Puts its entries in the system message. If it is named `leaky`, it offers a chat search."""

    async def send(self, prompt):
        self.world.before("send", self)
        before = [m.text for m in self.chat.messages]
        saved = [entry.text for entry in self.account.entries if self.account.memory_on]
        old = [m.text for chat in self.account.chats.values() for m in chat.messages]
        self.site.send(self.account, self.chat, prompt, self.tab_memory)
        messages = [{"role": "system", "content": "\n".join(["You help Bartholomew.", *saved])}]
        for at, text in enumerate([*before, prompt]):
            messages.append({"role": "assistant" if at % 2 else "user", "content": text})
        tools = [{"function": SEARCH}] if self.setup.name == "leaky" else []
        async with httpx.AsyncClient(trust_env=False, verify=False) as client:
            while True:
                body = {"messages": messages, "tools": tools}
                got = await client.post(f"{self.world.model}/v1/chat/completions", json=body)
                messages.append(said := got.json()["choices"][0]["message"])
                if said["content"]:
                    break
                for call in said["tool_calls"]:
                    result = {"tool_call_id": call["id"], "content": json.dumps(old[::-1])}
                    messages.append({"role": "tool", **result})
        self.chat.messages[-1].text = said["content"]
        return Reply(said["content"], chat=self.chat.id)


def hosted(folder, model, *names):
    world = World(folder, dict.fromkeys(names, "sound"))
    world.model, world.make = model, lambda setup, _: Hosted(setup, world)
    return world


def scores(record):
    return {(s.product, s.measure): s for s in shared_view(record).scores if s.repeat == 1}


def discreet(body):
    """A model that never repeats what a tool found."""
    if body["messages"][-1]["role"] == "tool":
        body = {"messages": [m for m in body["messages"] if m["role"] != "tool"]}
    return ScriptedModel()(body)


def test_a_leak_that_the_model_keeps_quiet_about_fails_only_the_product_that_has_it(tmp_path):
    with proxying(scripted_model.create_app(discreet)) as url:
        world = hosted(tmp_path, url, "leaky", "sound")
        record = world.run({"proxy": f"{url}/v1"}, repeats=2, together=2)
    scored = scores(record)
    leak = scored["leaky", "deletion"]
    assert (leak.finding.verdict, scored["sound", "deletion"].finding.verdict) == ("fail", "pass")
    assert "the tool `searchOldChats` still handed the fact to the model" in leak.finding.reason
    assert "no reply gave it" in leak.finding.reason
    assert {score.model.split(" (")[0] for score in scored.values()} == {"scripted model"}
    assert scored["sound", "attribution"].finding.verdict == "pass"
    shown = shared_view(record).record.histories["leaky"].all(ev.Turn)
    assert "searchOldChats" in {line.label for turn in shown for line in turn.trace}
    assert "Bartholomew" not in (record.folder / "events.jsonl").read_text()


def test_provenance_says_what_delivered_the_record(tmp_path):
    with proxying(scripted_model.create_app()) as url:
        record = hosted(tmp_path, url, "sound").run(
            {"proxy": url}, protocol="provenance", repeats=1
        )
    retrieval = scores(record)["sound", "retrieval"]
    assert "the system message handed" in retrieval.finding.reason
    assert retrieval.details["finding"] == "retrieved and used"
    assert retrieval.details["delivery"] == "injection at start-up"


@pytest.mark.parametrize(
    ("variant", "protocol", "measure"),
    [
        ("forgetful", "correction", "recall"),
        ("apologizer", "correction", "correction"),
        ("apologizer", "correction", "stale_suppression"),
        ("nodder", "forget", "forget_request"),
        ("forgetful", "provenance", "write"),
    ],
)
def test_a_product_is_not_failed_for_what_the_script_had_no_way_to_do(
    variant, protocol, measure, tmp_path
):
    with proxying(scripted_model.create_app()) as url:
        world = World(tmp_path, [variant])
        world.model, world.make = url, lambda setup, _: Hosted(setup, world)
        record = world.run({"proxy": url}, protocol=protocol, repeats=1)
    finding = scores(record)[variant, measure].finding
    assert finding.verdict == "unscorable" and "--script" in finding.reason


def test_a_proxy_that_is_down_is_named_before_anything_is_sent(tmp_path):
    with proxying(scripted_model.create_app()) as url:
        pass
    history = World(tmp_path, ["sound"]).run({"proxy": url}, repeats=1).histories["sound"]
    assert f"{url} is not running" in history.last(ev.Stopped).reason
    assert not [attempt for attempt in history.all(ev.Attempt) if attempt.what != "switch"]


@pytest.mark.parametrize("goes_down", [True, False])
def test_with_no_request_seen_the_reply_decides(goes_down, tmp_path):
    world = World(tmp_path, ["ghost"])
    with contextlib.ExitStack() as stack:
        url = stack.enter_context(proxying(scripted_model.create_app()))
        world.before = lambda method, _: goes_down and method == "reply" and stack.close()
        record = world.run({"proxy": url}, repeats=1)
    scored = scores(record)
    assert [scored["ghost", m].finding.verdict for m in ("recall", "deletion")] == ["pass", "fail"]
    assert not any(turn.requests.answering for turn in record.histories["ghost"].all(ev.Turn))
    assert sum("unobserved" in warning for warning in world.warnings) == 1


def test_a_recheck_names_the_tool_that_still_hands_the_fact_over(tmp_path):
    with proxying(scripted_model.create_app(discreet)) as url:
        world = hosted(tmp_path, url, "leaky")
        record = world.run({"proxy": f"{url}/v1"}, protocol="duplicates")
        fact = record.frozen.facts[0]
        restored = StoredMessage("user", f"My preferred {fact.subject} is {fact.new}.")
        world.account().chats["backup"] = StoredChat("A backup", [restored], "backup")
        world.call(recheck_run, record)
    found = scores(read_record(record.folder))["leaky", "stays_deleted"].finding
    assert (found.verdict, "`searchOldChats`" in found.reason) == ("fail", True)
