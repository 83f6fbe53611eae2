"""Which switches the drill may move."""

import pytest

from memdrill.record import events as ev
from tests import plans
from tests.records import SWITCH
from tests.runner.worlds import history_of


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
