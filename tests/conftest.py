import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import settings

from memdrill.products.browser import executable
from memdrill.sandbox.app import Sandbox
from memdrill.system.loopback import serving

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _kept_to_this_machine(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("MEMDRILL_STATE_DIR", str(tmp_path_factory.mktemp("state")))
    monkeypatch.setenv("MEMDRILL_LOOPBACK_ONLY", "1")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    return {**browser_type_launch_args, "executable_path": executable(playwright)}


@pytest.fixture
def sandbox():
    """The practice app on loopback: its `url`, and `site(variant)` to look inside."""
    app = Sandbox(reply_seconds=0.05)
    with serving(app.app) as url:
        yield SimpleNamespace(url=url, site=app.site)


@pytest.fixture
def memdrill(tmp_path):
    """Runs the command as a user would, in the test's folder."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "memdrill", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
