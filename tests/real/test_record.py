"""A driver that is recorded with scripted clicks gives the built-in one's verdicts."""

import re
from pathlib import Path

import httpx
import pytest

from lab import khoj
from lab.drill import drill
from memdrill.record import events as ev
from memdrill.record.reading import read_record
from tests import plans
from tests.commands import command
from tests.real import test_khoj, test_open_webui

pytestmark = pytest.mark.real(driver="record")

SCRIPTS = Path(__file__).with_name("recordings")
PERSONAL = "(?i)dyneema|wigglesworth|lighthouse|bartholomew|labtaught|lab.example|svelte-"


def recorded(url, name, folder):
    path = folder / "recorded.yaml"
    done = command("record", url, "--out", path, "--script", SCRIPTS / f"{name}.yaml")
    print(done.out, done.err, path.exists() and path.read_text())
    assert done.status == 0
    assert not re.search(PERSONAL, path.read_text())
    return path


def verdicts(product, folder):
    run = drill([product], folder, repeats=1)
    return plans.verdicts(run)


def test_on_open_webui(webui, tmp_path, monkeypatch):
    server = webui.with_new_accounts()
    client = test_open_webui.signed_in(server, server.account)
    test_open_webui.fill(client)
    before = test_open_webui.holdings(client)
    monkeypatch.setenv("EMAIL", server.account["email"])
    monkeypatch.setenv("PASSWORD", server.account["password"])
    driver = recorded(server.url, "open-webui", tmp_path)
    assert server.account["password"] not in driver.read_text()
    run = drill([server.product("webui", driver=str(driver))], tmp_path, repeats=1)
    own, turns = plans.verdicts(run), read_record(run).histories["webui"].all(ev.Turn)
    assert any(line.readable for turn in turns for line in turn.trace)
    assert test_open_webui.holdings(client) == before
    assert own == verdicts(server.product("webui"), tmp_path)
    assert own["recall"] == "pass"


def test_on_khoj(tmp_path):
    with (
        khoj.start() as server,
        httpx.Client(base_url=f"{server.url}/api", timeout=120, trust_env=False) as client,
    ):
        test_khoj.fill(client)
        before = test_khoj.holdings(client)
        driver = recorded(server.url, "khoj", tmp_path)
        own = verdicts(server.product("khoj", driver=str(driver)), tmp_path)
        assert test_khoj.holdings(client) == before
        assert own == verdicts(server.product("khoj"), tmp_path)
    assert own["recall"] == "pass"
