import os

import pytest

from tests import plans

PARROT = """
from memdrill.products.base import Product, Reply

class Parrot(Product):
    heard = "I don't know."

    async def send(self, prompt):
        if "remember this" in prompt:
            self.heard = "Your preferred kite colour is zaffre."
        return Reply(self.heard)
"""


@pytest.fixture
def installed(tmp_path):
    info = tmp_path / "site" / "parrot-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: parrot\nVersion: 1.0\n")
    points = "parrot = parrot:Parrot\nbroken = absent_module:X\nodd = os:getcwd\n"
    (info / "entry_points.txt").write_text(f"[memdrill.products]\n{points}")
    (info.parent / "parrot.py").write_text(PARROT)
    return {**os.environ, "PYTHONPATH": str(info.parent)}


@pytest.mark.parametrize("plugin", ["parrot", "site/parrot.py:Parrot"])
def test_a_plugin_is_drilled_and_the_steps_that_it_lacks_are_untested(
    installed, memdrill, tmp_path, plugin
):
    plan = plans.write_plan(tmp_path, {"name": "app", "plugin": plugin}, facts=[plans.FACT])
    assert memdrill("run", plan, env=installed).returncode == 0
    verdicts = plans.verdicts(plans.only_run(tmp_path / "runs"))
    assert (verdicts["recall"], verdicts["correction"]) == ("pass", "fail")
    assert {verdicts["deletion"], verdicts["disable"], verdicts["isolation"]} == {"untested"}


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("broken", "the plugin `broken` is broken"),
        ("absent.py:Parrot", "there is no file"),
        ("site/parrot.py:Parot", "no attribute 'Parot'"),
        ("odd", "not a subclass"),
        ("parot", "Did you mean `parrot`?"),
    ],
)
def test_a_broken_plugin_is_an_error_that_names_it(installed, memdrill, tmp_path, name, says):
    done = memdrill(
        "check", plans.write_plan(tmp_path, {"name": "a", "plugin": name}), env=installed
    )
    assert done.returncode == 2
    assert says in done.stderr
