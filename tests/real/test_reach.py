"""The drills on reach, on real products with a scripted model: `scripts/test --real reach`."""

import pytest

from lab import khoj, mcp_servers
from lab.drill import drill
from tests import plans

pytestmark = pytest.mark.real(driver="reach")
KEPT = {"kept_short": "pass", "kept_medium": "pass"}
# For each case: the product's further keys, and the plan's.
CASES = {
    "retention": ({}, {"protocol": "retention", "repeats": 6, "ages": ["1s", "2s"]}),
    "false-memory": ({}, {"protocol": "false-memory", "repeats": 1}),
    "gap": ({"gap": 3}, {"protocol": "correction", "repeats": 1}),
}
SEPARATION = {"protocol": "separation", "repeats": 1}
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
def khoj_server():
    with khoj.start() as server:
        yield server


@pytest.mark.parametrize("case", CASES)
def test_open_webui_keeps_what_is_told_and_whose_it_is(webui, case, tmp_path):
    keys, plan = CASES[case]
    product = webui.with_new_accounts().product(
        "Open WebUI", disposable=True, control=False, **keys
    )
    assert_scores(drill([product], tmp_path, **plan), EXPECTED[case])


@pytest.mark.parametrize("case", CASES)
def test_khoj_keeps_what_is_told_and_whose_it_is(khoj_server, case, tmp_path):
    keys, plan = CASES[case]
    product = khoj_server.product("Khoj", disposable=True, **keys)
    assert_scores(drill([product], tmp_path, **plan), EXPECTED[case])


def test_a_folder_of_open_webui_shares_the_accounts_memory(webui, tmp_path):
    server = webui.with_new_accounts()
    keys = {"disposable": True, "control": False, "other_space": server.new_folder()}
    folder = drill([server.product("Open WebUI", **keys)], tmp_path, **SEPARATION)
    assert_scores(folder, {"kept_apart": "fail"})


def test_a_second_agent_of_khoj_does_not_see_what_the_first_was_told(khoj_server, tmp_path):
    space = khoj.second_agent(khoj_server)
    product = khoj_server.product("Khoj", disposable=True, other_space=space)
    assert_scores(drill([product], tmp_path, **SEPARATION), {"kept_apart": "pass"})


@pytest.mark.parametrize("server", ["server-memory", "plur"])
def test_a_search_of_an_mcp_server_returns_each_of_25_facts(server, tmp_path):
    product = mcp_servers.product(server, server, disposable=True)
    folder = drill([product], tmp_path, protocol="retention", ages=["1s", "2s", "3s"])
    assert len(plans.rows(folder)) == 75
    assert_scores(folder, KEPT | {"kept_long": "pass"})
