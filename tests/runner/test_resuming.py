import itertools
from unittest import mock

import pytest

from memdrill.errors import RecordError
from memdrill.products.guided.product import GuidedProduct
from memdrill.record import events as ev
from memdrill.record import journal
from memdrill.record.reading import read_record
from memdrill.sandbox.store import StoredEntry
from tests.records import SWITCH, Direct, World
from tests.runner.worlds import (
    counted_verdicts,
    history_of,
    not_passed,
)


class Killed(BaseException):
    """Ends the run with no chance to put anything back."""


FULL_DISK = RecordError("No space left on device.")


def stop_at(point, error, tear=True):
    """Makes the write of that number fail, and every later one."""
    written, real = itertools.count(), journal.append_line

    def append(path, lines):
        if (number := next(written)) < point:
            return real(path, lines)
        if number == point and tear:
            path.write_bytes(path.read_bytes() + lines[: len(lines) * 2 // 3].encode())
        raise error

    return mock.patch.object(journal, "append_line", append)


def stopped_worlds(tmp_path, error, stride, *, on=True, product=None, **plan):
    """A world whose run was stopped at each `stride`th write, until one ends unstopped."""
    for point in itertools.count(stride // 2, stride):
        world = World(tmp_path / str(point), ["sound"])
        world.account().memory_on = on
        world.account().stored.append(StoredEntry("Lives in Oslo."))
        try:
            with stop_at(point, error):
                world.run(product, **plan)
        except type(error):
            yield world
        else:
            return


def assert_as_found(world, on=True):
    account = world.account()
    assert ([e.text for e in account.entries], account.memory_on) == (["Lives in Oslo."], on)


def strides(quick, slow):
    return pytest.mark.parametrize("stride", [quick, pytest.param(slow, marks=pytest.mark.slow)])


@strides(23, 7)
@pytest.mark.parametrize(
    ("error", "on", "together"), [(FULL_DISK, True, 1), (FULL_DISK, False, 1), (Killed(), True, 2)]
)
def test_a_stop_at_any_write_loses_nothing_after_resume(tmp_path, stride, error, on, together):
    for world in stopped_worlds(
        tmp_path, error, stride, on=on, repeats=together, together=together
    ):
        assert isinstance(error, Killed) or world.account().memory_on is on
        before = history_of(read_record(world.record.folder)).events
        history = history_of(world.resume())

        assert history.events[: len(before)] == before
        assert read_record(world.record.folder).complete, world.folder
        assert len(counted_verdicts(world.record)) == 10 * together
        assert not_passed(world.record) in ({}, {"disable_open_tab": "untested"}), world.folder
        sent = [(a.repeat, a.action, a.what) for a in history.all(ev.Attempt, "taught") if a.prompt]
        assert len(world.account().prompts) <= len(sent) == len(set(sent))
        assert (history.lost, history.outstanding, world.account().chats) == ([], [], {})
        assert_as_found(world, on)


def test_a_kill_during_a_follow_up_costs_no_measure(world):
    def before(method, _):
        if method == "reply" and "NOIDEA" in world.account().prompts[-1]:
            raise Killed

    world.before = before
    with pytest.raises(Killed):
        world.run()
    world.before = lambda *_: None
    assert [bool(repeat.set_aside) for repeat in history_of(world.resume()).repeats] == [
        True,
        False,
    ]
    assert not_passed(world.record) == {}


@strides(29, 11)
@pytest.mark.parametrize("teach", ["chat", "settings"])
def test_by_hand_no_stop_sets_a_repeat_aside(tmp_path, monkeypatch, stride, teach):
    tabs = {}

    async def open_product(self):
        self.tabs = tabs.setdefault(self.world, {})  # a person's tabs outlive the process

    async def open_tabs(self, repeats):
        self.tabs.update(dict.fromkeys(repeats, True))

    monkeypatch.setattr(Direct, "abilities", GuidedProduct.abilities)
    monkeypatch.setattr(Direct, "open", open_product)
    monkeypatch.setattr(Direct, "open_tabs", open_tabs)
    plan = {"product": {"teach": teach}, "repeats": 2, "together": 2}
    for world in stopped_worlds(tmp_path, Killed(), stride, **plan):
        assert not any(repeat.set_aside for repeat in history_of(world.resume()).repeats)
        assert counted_verdicts(world.record) == ["pass"] * 20, world.folder
        assert_as_found(world)


def test_a_switch_that_the_owner_set_back_after_a_kill_voids_nothing(world):
    def before(method, product):
        if method == "compose" and not world.account().memory_on:
            raise Killed

    world.before = before
    with pytest.raises(Killed):
        world.run()
    assert f"“{SWITCH}” was on before the drill" in history_of(world.record).outstanding[0]
    world.before, world.account().memory_on = lambda *_: None, True
    assert counted_verdicts(world.resume()) == ["pass"] * 10
