import pytest

from memdrill.errors import InputError
from memdrill.runner import runs
from memdrill.runner.locks import lock_accounts
from memdrill.spec.loading import load_plan
from memdrill.system.state import state_folder
from tests.records import SWITCH
from tests.runner.worlds import (
    assert_no_residue,
    long_wait_with_memory_off,
)


def test_a_parked_run_holds_its_accounts_until_it_is_cleaned_up(world):
    parked = long_wait_with_memory_off(world)
    with pytest.raises(InputError, match=f"in use by the parked run .*{parked.frozen.id}"):
        world.run()
    world.cleanup()
    assert world.account().memory_on
    assert_no_residue(world)
    assert world.run().complete


def test_a_second_run_on_an_account_in_use_is_refused(world):
    key = load_plan(world.plan()).products["sound"].keys["control"]
    with lock_accounts({key: "x"}, world.options.state), pytest.raises(InputError, match="in use"):
        world.run()
    assert not (world.folder / "runs").exists()


def test_the_next_run_on_an_account_uses_other_facts(world):
    first, second = (world.run(repeats=3, seed=1).frozen.facts for _ in range(2))
    used = {term for fact in first[:3] for term in fact.terms}
    assert not used & {term for fact in second for term in fact.terms}


def test_a_fault_that_also_stops_the_clean_up_is_recorded_and_the_next_run_warns(world):
    def before(method, product):
        if method == "memory" and not world.account().memory_on:
            raise KeyError("a bug")

    world.before = before
    first = world.run()
    assert "could not be finished" in first.histories["sound"].events[-1].reason
    world.before = lambda *_: None
    world.run()
    assert world.warnings[0].endswith(f"memdrill cleanup {first.folder}")
    assert f"“{SWITCH}” was on before the drill" in world.warnings[0]
    assert first.frozen.facts[0].subject in world.warnings[0]


def test_a_parked_run_that_was_moved_still_holds_its_accounts_and_can_be_ended(world):
    moved = long_wait_with_memory_off(world).folder.rename(world.folder / "runs" / "elsewhere")
    with pytest.raises(InputError, match=f"parked run .* no longer there.*“{SWITCH}” was on"):
        world.run()
    world.call(runs.cleanup, moved)
    assert world.run().complete
    assert world.warnings == []


def test_a_relative_state_folder_is_made_absolute(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MEMDRILL_STATE_DIR", "state")
    assert state_folder() == tmp_path / "state"
