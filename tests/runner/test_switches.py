"""Which switches the drill may move."""

import pytest

from memdrill.record import events as ev
from tests import plans
from tests.records import SWITCH, World
from tests.runner.worlds import history_of, not_passed


def driver_with(world, **toggle):
    data = {"name": "own", "extends": "sandbox", "settings": {"switches": {SWITCH: toggle}}}
    return str(plans.write(world.folder / "own.yaml", data))


@pytest.mark.parametrize("disposable", [False, True])
def test_a_switch_that_exposes_the_owners_data_is_left_off(world, disposable):
    world.account().memory_on = False
    driver = driver_with(world, exposes="It uploads your files.")
    history = history_of(world.run({"driver": driver, "disposable": disposable}))
    assert history.finished == bool(world.account().prompts) == disposable
    assert disposable or "It uploads your files." in history.last(ev.Stopped).reason
    assert not world.account().memory_on


@pytest.mark.parametrize(
    ("variant", "drill", "measure", "promised"),
    [
        ("fake-switch", "correction", "disable", "recall"),
        ("eavesdropper", "off-the-record", "paused_write", "learning"),
    ],
)
@pytest.mark.parametrize("stops", ["recall", "learning", "both"])
def test_a_switch_fails_only_what_it_promised(tmp_path, variant, drill, measure, promised, stops):
    world = World(tmp_path, [variant])
    record = world.run({"driver": driver_with(world, stops=stops)}, protocol=drill)
    assert not_passed(record)[measure] == ("fail" if stops in (promised, "both") else "untested")
