import subprocess
import sys
import zipfile
from pathlib import Path

import psutil
import pytest

from lab.processes import free_port
from tests import plans
from tests.leaks import assert_absent_from_files
from tests.soak import kill


@pytest.fixture
def plan(sandbox, tmp_path):
    protocol = plans.write_protocol(tmp_path, plans.TEACH, measures=["grounding"])
    product = plans.product(f"{sandbox.url}/sound", control=False)
    return plans.write_plan(tmp_path, product, protocol=protocol)


@pytest.mark.slow
def test_a_trace_is_kept_outside_the_run_folder(plan, memdrill, tmp_path):
    done = memdrill("run", plan, "--tracing", "on")
    trace = Path(done.stderr.partition("do not share it): ")[2].splitlines()[0])
    assert zipfile.is_zipfile(trace)
    assert tmp_path not in trace.parents
    assert_absent_from_files(plans.only_run(tmp_path / "runs"), [plans.PASSWORD, "trace.zip"])


@pytest.mark.slow
def test_a_run_can_use_a_remote_playwright_server(
    plan, memdrill, tmp_path, monkeypatch, browser_type_launch_args
):
    program = browser_type_launch_args["executable_path"]
    options = {
        "host": "127.0.0.1",
        "port": free_port(),
        **({"executablePath": program} if program else {}),
    }
    config = plans.write(tmp_path / "server.json", options)
    command = [
        sys.executable,
        "-m",
        "playwright",
        "launch-server",
        "--browser",
        "chromium",
        "--config",
        config,
    ]
    monkeypatch.setenv("MEMDRILL_BROWSER", "no-local-browser")
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            done = memdrill("run", plan, "--browser-server", server.stdout.readline().strip())
        finally:
            kill(server)
    assert done.returncode == 0, done.stderr
    assert plans.verdicts(plans.only_run(tmp_path / "runs")) == {"grounding": "pass"}


def test_a_browser_that_is_not_there_is_named(plan, memdrill, monkeypatch):
    monkeypatch.setenv("MEMDRILL_BROWSER", "no-such-browser")
    done = memdrill("run", plan)
    assert done.returncode == 2
    assert "MEMDRILL_BROWSER names no-such-browser" in done.stderr
