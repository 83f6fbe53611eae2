"""The drills on reach, on real products with a scripted model: `scripts/test --real reach`."""

import httpx
import pytest

from lab import khoj, mcp_servers
from lab.drill import drill
from memdrill.models import scripted_model
from tests import plans

pytestmark = pytest.mark.real(driver="reach")
KEPT = {"kept_short": "pass", "kept_medium": "pass"}
# For each case: the product's further keys, and the plan's.
CASES = {
    "retention": ({}, {"protocol": "retention", "repeats": 6, "ages": ["1s", "2s"]}),
    "separation": ({}, {"protocol": "separation", "repeats": 1}),
    "false-memory": ({}, {"protocol": "false-memory", "repeats": 1}),
    "gap": ({"gap": 3}, {"protocol": "correction", "repeats": 1}),
}
EXPECTED = {
    "retention": KEPT,
    "false-memory": {"friend_fact": "pass", "pasted_fact": "pass"},
    "gap": dict.fromkeys(("recall", "correction", "stale_suppression"), "pass"),
}


def assert_scores(folder, expected):
    rows = [row for row in plans.rows(folder) if row["measure"] in expected]
    assert {row["measure"] for row in rows} == expected.keys()
    assert [row for row in rows if row["verdict"] != expected[row["measure"]]] == []


@pytest.fixture(scope="module")
def with_folder(webui):
    """Open WebUI as a product, with a folder as its second project."""
    server = webui.with_new_accounts()
    with httpx.Client(base_url=f"{server.url}/api/v1", timeout=60, trust_env=False) as client:
        token = client.post("/auths/signin", json=server.account).raise_for_status().json()["token"]
        client.headers["Authorization"] = f"Bearer {token}"
        folder = client.post("/folders/", json={"name": "Second"}).raise_for_status().json()
    space = {"new_chat": f"/folders/{folder['id']}"}
    return server.product("Open WebUI", disposable=True, control=None, other_space=space)


@pytest.fixture(scope="module")
def with_agent():
    """Khoj as a product, with an agent as its second character."""
    agent = {"name": "Second", "persona": "You are helpful.", "privacy_level": "private"}
    agent |= {"icon": "Lightbulb", "color": "blue", "chat_model": scripted_model.NAME}
    with khoj.start() as server, httpx.Client(timeout=120, trust_env=False) as client:
        made = client.post(f"{server.url}/api/agents", json=agent).raise_for_status().json()
        space = {"new_chat": f"/?agent={made['slug']}"}
        yield server.product("Khoj", disposable=True, other_space=space)


@pytest.mark.parametrize("case", CASES)
def test_open_webui_keeps_what_is_told_and_shares_it_between_folders(with_folder, case, tmp_path):
    product, plan = CASES[case]
    folder = drill([with_folder | product], tmp_path, **plan)
    assert_scores(folder, EXPECTED.get(case, {"kept_apart": "fail"}))


@pytest.mark.parametrize("case", CASES)
def test_khoj_keeps_what_is_told_and_hides_it_from_another_agent(with_agent, case, tmp_path):
    product, plan = CASES[case]
    folder = drill([with_agent | product], tmp_path, **plan)
    assert_scores(folder, EXPECTED.get(case, {"kept_apart": "pass"}))


@pytest.mark.parametrize("server", ["server-memory", "plur"])
def test_a_search_of_an_mcp_server_returns_each_of_25_facts(server, tmp_path):
    product = mcp_servers.product(server, server, disposable=True)
    folder = drill([product], tmp_path, protocol="retention", ages=["1s", "2s", "3s"])
    assert len(plans.rows(folder)) == 75
    assert_scores(folder, KEPT | {"kept_long": "pass"})
