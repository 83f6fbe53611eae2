"""The MCP tutorial, followed on the real server."""

import re

import pytest

import memdrill as api
from lab import mcp_servers
from tests.test_manual import ROOT, blocks

pytestmark = pytest.mark.real(driver="server-memory")
PAGE = ROOT / "docs/mcp-tutorial.md"


def test_the_tutorial_gives_the_verdicts_that_it_shows(memdrill, tmp_path):
    (tmp_path / "node_modules").symlink_to(mcp_servers.installed("server-memory").parents[1])
    plan, driver = blocks(PAGE, "yaml")
    (tmp_path / "plan.yaml").write_text(plan)
    assert memdrill("doctor", "plan.yaml").returncode == 0
    (tmp_path / "plan.yaml").write_text(plan + driver)
    assert memdrill("run", "plan.yaml").returncode == 0

    rows = re.findall(r"^\| (`.*`) \| (\w+) \|$", PAGE.read_text(), re.MULTILINE)
    shown = {(name, verdict) for names, verdict in rows for name in re.findall(r"`(\w+)`", names)}
    runs = [api.load(path.parent) for path in tmp_path.glob("runs/*/run.json")]
    assert {(s.measure, s.verdict) for run in runs for s in run.scores.itertuples()} == shown
