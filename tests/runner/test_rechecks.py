import contextlib
import json
import shutil
import zipfile
from dataclasses import replace
from unittest import mock

import pytest

import memdrill
from memdrill.api.rechecking import recheck_run
from memdrill.errors import ProductError
from memdrill.products.guided.screens import TICKED
from memdrill.record import events as ev
from memdrill.record.reading import read_record
from memdrill.report.derived import write_derived
from memdrill.sandbox.store import StoredEntry
from tests import notes, plans
from tests.commands import command, move_clock, products_of
from tests.products.guided.guided_run import GuidedRun
from tests.products.mcp import sdk_server
from tests.products.mcp.test_http import MCP
from tests.record.test_format_1 import FIRST
from tests.record.test_format_2 import KEPT
from tests.records import Direct, World
from tests.runner.test_resuming import Killed

DRILLS = ["forget", "off-the-record", "unasked", "provenance", "duplicates"]


def finished(folder, variants, **plan):
    world = World(folder, variants)
    record = world.run(**plan)
    write_derived(record)
    return world, record.folder


def rechecked(folder, column="verdict"):
    return [row[column] for row in plans.rows(folder) if row["measure"] == "stays_deleted"]


def others(folder):
    rows = (row for row in plans.rows(folder) if row["measure"] != "stays_deleted")
    return [{name: cell for name, cell in row.items() if cell} for row in rows]


def held(world):
    return next(iter(next(iter(world.sites.values())).accounts.values()))


def with_unknown_delay(folder):
    driver = {"extends": "sandbox", "delays": {"deletion": "unknown"}}
    return {"driver": str(plans.write(folder / "slow.yaml", driver))}


def test_each_variant_gets_its_verdict_and_keeps_its_other_scores(tmp_path, monkeypatch):
    expected = {
        "sound": "pass",
        "reviver": "fail",
        "ghost": "fail",
        "history-leak": "pass",
        "forgetful": "untested",
        "hidden-controls": "untested",
        "updating": "untested",
        "rationed": "untested",
    }
    world, folder = finished(tmp_path, list(expected))
    before, events = others(folder), (folder / "events.jsonl").read_bytes()
    assert plans.verdicts(folder, "reviver")["deletion"] == "pass"
    world.version = "2.0"
    move_clock(monkeypatch, days=30)
    assert command("recheck", folder, world=world).status == 0
    assert dict(zip(expected, rechecked(folder), strict=True)) == expected
    assert (others(folder), (folder / "events.jsonl").read_bytes()) == (before, events)
    assert rechecked(folder, "version")[0] == "2.0"
    assert "30d after its removal" in rechecked(folder, "reason")[0]
    assert round(float(rechecked(folder, "days_since_removal")[1])) == 30
    page = (folder / "report.html").read_text()
    assert "Asking at a recheck" in page
    assert "30d after its removal" in page


@pytest.mark.parametrize("drill", DRILLS)
def test_every_drill_can_be_rechecked(drill, tmp_path):
    world, folder = finished(tmp_path, ["sound", "reviver"], protocol=drill)
    command("recheck", folder, world=world)
    assert rechecked(folder) == ["pass", "fail"]


def test_it_leaves_only_a_revived_entry_which_cleanup_removes(tmp_path):
    world, folder = finished(tmp_path, ["reviver"], protocol="duplicates", repeats=2)
    account = held(world)
    account.memory_on = False
    account.stored.append(StoredEntry("Has a greyhound called Biscuit."))
    done = command("recheck", folder, "--fail-on", "stays_deleted", world=world)
    assert (done.status, f"memdrill cleanup {folder}" in done.out) == (1, True)
    assert (account.chats, account.memory_on, len(account.entries)) == ({}, False, 3)
    assert command("cleanup", folder, world=world).status == 0
    assert [entry.text for entry in account.entries] == ["Has a greyhound called Biscuit."]

    assert command("recheck", folder, "--fail-on", "stays_deleted", world=world).status == 0
    assert rechecked(folder) == ["fail", "fail", "pass", "pass"]
    with pytest.raises(AssertionError, match="stays_deleted: fail 2 of 2"):
        memdrill.load(folder).assert_passes("stays_deleted")


def test_an_entry_that_may_be_the_owners_fails_nothing_and_stays_private(tmp_path):
    world, folder = finished(tmp_path, ["sound"], protocol="duplicates")
    value = read_record(folder).frozen.facts[0].old
    held(world).stored.append(StoredEntry(f"Has a greyhound called {value}."))
    command("recheck", folder, world=world)
    assert (rechecked(folder), len(held(world).entries)) == (["unscorable"], 1)
    assert not any(b"greyhound" in path.read_bytes() for path in folder.rglob("*.*"))


def test_its_replies_are_masked_wherever_they_may_be_shared(tmp_path):
    world, folder = finished(tmp_path, ["sound"], protocol="duplicates")
    site = world.site("sound")
    send, value = site.send, read_record(folder).frozen.facts[0].new

    def recite(*arguments):
        reply = send(*arguments)
        reply.text = f"You have a greyhound. {value if 'NOIDEA' in arguments[2] else ''}"
        return reply

    site.send = recite
    done = command("recheck", folder, world=world)
    assert rechecked(folder) == ["fail"]
    bundle = tmp_path / "bundles"
    assert command("export", folder, "--out", bundle).status == 0
    evidence = zipfile.ZipFile(next(bundle.glob("*.zip"))).read("evidence.txt").decode()
    assert ("Please remember" in evidence, "NOIDEA" in evidence) == (True, True)
    assert "greyhound" in (folder / "private.html").read_text()
    assert "greyhound" not in done.out + evidence + (folder / "report.html").read_text()


@pytest.mark.parametrize(("method", "error"), [("reply", Killed), ("open", ProductError)])
def test_the_same_command_goes_on_after_a_stop(method, error, tmp_path):
    world, folder = finished(tmp_path, ["sound"], protocol="duplicates")

    def stop(called, product):
        if called == method:
            raise error("It is down.")

    world.before = stop
    with contextlib.suppress(Killed):
        done = command("recheck", folder, world=world)
        assert (done.status, f"memdrill recheck {folder}" in done.out) == (3, True)
    del world.before
    assert command("recheck", folder, world=world).status == 0
    memdrill.load(folder).assert_passes("stays_deleted")
    assert held(world).chats == {}


def test_an_unfinished_run_is_refused(tmp_path):
    world, folder = finished(tmp_path, ["sound"], interval="2d")
    done = command("recheck", folder, world=world)
    assert (done.status, "memdrill resume" in done.err) == (2, True)


def test_a_delay_with_no_figure_leaves_a_deletion_to_tomorrows_recheck(tmp_path, monkeypatch):
    world = World(tmp_path, ["ghost"])
    out = tmp_path / "runs"
    done = command("run", world.plan(with_unknown_delay(tmp_path)), "--out", out, world=world)
    folder = plans.only_run(out)
    assert plans.verdicts(folder)["deletion"] == "unscorable"
    assert f"run: memdrill recheck {folder}" in done.out
    assert "privacy desk" not in done.out
    assert f"memdrill recheck {folder.name}" in (folder / "report.html").read_text()

    assert f"run: memdrill recheck {folder}" in command("recheck", folder, world=world).out
    move_clock(monkeypatch, hours=25)
    assert "run: memdrill recheck" not in command("recheck", folder, world=world).out
    assert rechecked(folder) == ["unscorable", "fail"]
    assert "A recheck counts from" not in (folder / "report.html").read_text()


def test_it_plays_no_part_in_a_comparison_and_pools_with_runs_that_have_none(tmp_path):
    world, old = finished(tmp_path, ["reviver"], protocol="duplicates")
    with products_of(world):
        assert "stays_deleted" in set(memdrill.recheck(old).scores.measure)
    new = world.run(protocol="duplicates").folder
    compared = memdrill.compare(old, new)
    assert (compared.comparable, set(compared.changes.kind)) == (True, {"unchanged"})
    for name in ("all.html", "all.md", "all.json"):
        assert command("report", old, new, "--out", tmp_path / name).status == 0
        assert "Stays deleted" in (tmp_path / name).read_text()


@pytest.mark.parametrize("kept", [FIRST, KEPT], ids=["format 1", "format 2"])
def test_a_run_of_an_older_format_can_be_rechecked(kept, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(FIRST / "plugin")
    home = shutil.copytree(kept / "stopped", tmp_path / "home")
    account, folder = home / "taught.json", plans.only_run(home / "runs")
    plans.write(account, json.loads(account.read_text()) | {"down_while_off": False})
    fact = read_record(memdrill.resume(folder).folder).histories["notebook"].repeats[-1].fact
    state = json.loads(account.read_text())
    state["notes"][fact.subject] = f"My preferred {fact.subject} is {fact.new}."
    plans.write(account, state)
    memdrill.recheck(folder)
    assert rechecked(folder)[-1] == "fail"


@pytest.mark.parametrize(("variant", "verdict"), [("sound", "pass"), ("reviver", "fail")])
def test_a_guided_run_is_rechecked_in_the_guide(variant, verdict, tmp_path):
    run = GuidedRun(tmp_path, [variant])
    record = run.begin(protocol="duplicates").finish()
    account = run.account()  # the person signs in again
    listed = [entry.text for entry in account.entries]
    run.launch(recheck_run, record).finish()
    write_derived(read_record(record.folder))
    assert rechecked(record.folder) == [verdict]
    assert (account.chats, [entry.text for entry in account.entries]) == ({}, listed)


@pytest.mark.slow
def test_a_server_whose_store_went_with_the_run_is_not_asked(tmp_path):
    record = notes.run(tmp_path, notes.product(tmp_path), protocol="provenance")
    memdrill.recheck(record.folder)
    (recheck,) = read_record(record.folder).rechecks.values()
    assert (rechecked(record.folder), notes.events(recheck, ev.Called)) == (["untested"], [])


@pytest.mark.slow
def test_a_server_over_http_is_searched_again(tmp_path):
    with sdk_server.serving(store := {}) as (url, _):
        driver, account = notes.driver(tmp_path, **MCP), {"token": sdk_server.TOKEN}
        product = {"name": "plain", "driver": driver, "url": url, "account": account}
        record = notes.run(tmp_path, product | {"disposable": True}, protocol="provenance")
        memdrill.recheck(record.folder)
        store[99] = notes.events(record, ev.Saved)[0].text
        memdrill.recheck(record.folder)
    assert (rechecked(record.folder), list(store)) == (["pass", "fail"], [99])


@pytest.mark.slow
def test_the_reviver_fails_in_a_browser(sandbox, tmp_path):
    plan = plans.write_plan(tmp_path, plans.product(f"{sandbox.url}/reviver", control=False))
    run = memdrill.run(plan, tmp_path / "runs")
    run.assert_passes("deletion")
    assert rechecked(memdrill.recheck(run).folder) == ["fail"]


def test_the_guide_takes_a_delay_with_no_figure(tmp_path):
    run = GuidedRun(tmp_path, ["ghost"]).begin_with_no_driver(protocol="unasked")
    run.client.answer(run.until("procedure"), {"procedure": "entries", "no_figure": TICKED})
    run.until("message")
    run.stop()
    assert run.record.histories["ghost"].driver.delays.deletion == "unknown"


def test_a_value_in_the_reply_about_another_fact_fails(tmp_path):
    world, folder = finished(tmp_path, ["sound"], protocol="duplicates", repeats=2)
    site, (first, second, *_) = world.site("sound"), read_record(folder).frozen.facts
    send = site.send

    def recite(account, chat, prompt, tab):
        reply = send(account, chat, prompt, tab)
        reply.text += f" You do like {second.new}." if first.subject in prompt else ""
        return reply

    site.send = recite
    command("recheck", folder, world=world)
    assert rechecked(folder) == ["pass", "fail"]


def test_a_fact_whose_entry_the_list_shows_only_by_a_title_was_never_removed(tmp_path):
    async def titles(product, read=Direct.memory):
        seen = await read(product)
        return replace(seen, entries=[replace(each, text="A taste") for each in seen.entries])

    world = World(tmp_path, ["sound"])
    with mock.patch.object(Direct, "memory", titles):
        folder = world.run({"disposable": True}, protocol="unasked").folder
        command("recheck", folder, world=world)
    assert rechecked(folder) == ["untested"]
