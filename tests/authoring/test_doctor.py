import copy
import json
import re
import stat
from pathlib import Path

import pytest
import yaml

from memdrill.sandbox.store import StoredEntry
from memdrill.system.state import state_folder
from tests import notes, plans
from tests.commands import command
from tests.products.web.test_own_data import IDENTIFIERS, WORDS, filled


@pytest.fixture(autouse=True)
def _in_own_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def plan_for(url, driver="mine.yaml"):
    return plans.write_plan(Path(), plans.product(url, control=False, driver=driver))


def outcomes(done):
    found = re.findall(r"^(ok|miss|absent|not tried) +(.+?)(?:  |$)", done.out, re.MULTILINE)
    return {key: outcome for outcome, key in found}


def missed(done):
    return [key for key, outcome in outcomes(done).items() if outcome == "miss"]


def suggested(done):
    return yaml.safe_load(done.out.partition("# The page suggests these keys:")[2])


def holdings(account):
    return copy.deepcopy((account.entries, account.chats, account.memory_on))


def test_without_change_it_names_each_miss_and_touches_nothing(sandbox):
    account = filled(sandbox, "sound")
    before = holdings(account)
    broken = {"chat": {"composer": "#ask"}, "settings": {"entries": {"row": ".saved-item"}}}
    Path("mine.yaml").write_text(f"extends: sandbox\nversion:\n{yaml.safe_dump(broken)}")
    done = command("doctor", plan_for(f"{sandbox.url}/sound"), "--out", "shots")
    assert done.status == 3
    assert (account.prompts, holdings(account)) == ([], before)
    assert missed(done) == ["chat.composer", "settings.entries.row"]
    assert outcomes(done)["version"] == "absent"
    assert re.search(r"^miss +chat.composer .*`#ask`", done.out, re.MULTILINE)
    assert suggested(done) == {
        "settings": {"entries": {"row": "#entries li.entry"}},
        "chat": {"composer": 'role=textbox[name="Message"]'},
    }
    assert not [word for word in [*WORDS, *IDENTIFIERS] if word in done.out]

    (folder,) = (state_folder() / "doctor").iterdir()
    assert '- switch "Use memory" [checked]' in (folder / "settings.txt").read_text()
    assert (folder / "chat-composer.png").exists()
    assert {stat.S_IMODE(path.stat().st_mode) for path in [folder, *folder.iterdir()]} == {
        0o700,
        0o600,
    }
    assert len(list(Path("shots").glob("*.png"))) == 2


@pytest.mark.slow
def test_one_pass_finds_the_templates_placeholders_and_the_order_of_messages(sandbox):
    account = filled(sandbox, "sound~newest-first")
    entries = copy.deepcopy(account.entries)
    command("init", "--driver", "mine.yaml")
    done = command("doctor", plan_for(f"{sandbox.url}/sound~newest-first"), "--change")
    assert done.status == 3
    chat = suggested(done)["chat"]
    assert (chat["prompt"], chat["reply"]) == ("article.user", "article.assistant"), done.out
    assert (chat["newest"], chat["address"]) == ("first", "/c/{chat}")
    assert "placeholders" not in outcomes(done)
    assert outcomes(done)["settings.entries.delete"] == "ok"
    assert "settings.switches.Memory" not in outcomes(done)  # a guessed switch is not moved
    assert account.entries == entries
    assert "Delete the test chat by hand" in done.out


@pytest.mark.slow
def test_it_finds_the_sign_in_form_and_the_lists_next_part(sandbox):
    account = filled(sandbox, "sound~paged")
    account.stored += [StoredEntry(f"Owns {number} teapots.") for number in range(6)]
    Path("mine.yaml").write_text(
        "extends: sandbox\n"
        "sign_in: {moves: [{fill: '#todo', value: email}]}\n"
        "settings: {entries: {more: }}\n"
    )
    done = command("doctor", plan_for(f"{sandbox.url}/sound~paged"))
    assert missed(done) == ["sign_in.moves", "settings.entries.more"], done.out
    keys = suggested(done)
    assert [move.get("value") for move in keys["sign_in"]["moves"][1:3]] == ["email", "password"]
    assert keys["settings"] == {"entries": {"more": 'role=button[name="Next"]'}}
    assert f"{len(account.entries)} entries, read to the end" in done.out


@pytest.mark.slow
def test_fix_asks_only_for_what_broke(sandbox):
    account = filled(sandbox, "sound")
    before = holdings(account)
    broken = {
        "chat": {"reply": ".bubble"},
        "settings": {"entries": {"delete": [{"click": ".bin", "in_row": "yes"}]}},
    }
    original = plans.write("mine.yaml", {"extends": "sandbox", **broken}).read_text()
    script = {
        "delete": 'click li:has-text("{text}") >> text="Delete"',
        "settings": "look",
        "add": "look",
    }
    plans.write("script.yaml", script)
    done = command("doctor", plan_for(f"{sandbox.url}/sound"), "--fix", "--script", "script.yaml")
    assert done.status == 0, done.out
    assert re.findall(r"^\? (\w+)", done.out, re.MULTILINE) == ["delete"]
    mended = yaml.safe_load(Path("mine.yaml").read_text())
    assert (mended["extends"], mended["chat"]["reply"]) == ("sandbox", "article.assistant")
    assert list(mended["settings"]["entries"]) == ["delete"]
    assert Path("mine.yaml.bak").read_text() == original
    assert holdings(account) == before


@pytest.mark.slow
def test_fix_fills_in_the_template_with_nobody_to_ask(sandbox, memdrill):
    command("init", "--driver", "mine.yaml")
    plan = plan_for(f"{sandbox.url}/sound")
    done = memdrill("doctor", plan, "--fix", "--headless", input="")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "#todo" not in Path("mine.yaml").read_text()
    assert re.search(r"^ok +settings.switches.Memory  ", done.stdout, re.MULTILINE)


@pytest.mark.slow
def test_a_delete_that_takes_an_entry_of_the_owners_is_a_miss(sandbox):
    done = command("doctor", plan_for(f"{sandbox.url}/sound~wrong-row", "sandbox"), "--change")
    assert missed(done) == ["settings.entries.delete"]
    (copy,) = (state_folder() / "own-entries").iterdir()
    assert str(copy) in done.out
    assert len(json.loads(copy.read_text())["lost"]) == 1


def test_it_tries_a_servers_driver_and_drafts_one(tmp_path):
    product = notes.product(tmp_path)
    done = command("doctor", plans.write_plan(tmp_path, product))
    assert (done.status, outcomes(done)["mcp.write"]) == (0, "ok"), done.out

    done = command("doctor", plans.write_plan(tmp_path, {**product, "driver": "draft.yaml"}))
    assert outcomes(done)["a draft"] == "ok", done.out
    assert command("check", "draft.yaml").status == 0
