"""A second project, and one long conversation, in a browser."""

import pytest

from tests import plans
from tests.commands import command

pytestmark = pytest.mark.slow


def test_the_demo_finds_projects_that_share_a_memory(tmp_path):
    command("demo", "--protocol", "separation", "--repeats", "1", "--out", tmp_path)
    rows = plans.rows(plans.only_run(tmp_path))
    assert {row["product"]: row["verdict"] for row in rows} == {"sound": "pass", "gossip": "fail"}


def test_a_gap_stays_in_one_chat_and_that_chat_is_deleted(sandbox, tmp_path):
    product = plans.product(f"{sandbox.url}/short-window", control=False, gap=2)
    plan = plans.write_plan(tmp_path, product)
    assert command("run", plan, "--out", tmp_path / "runs").status == 0
    found = plans.verdicts(plans.only_run(tmp_path / "runs"))
    assert (found["recall"], found["correction"]) == ("pass", "pass")  # only that chat knew it
    assert not sandbox.site("short-window").account(plans.EMAIL, plans.PASSWORD).chats
