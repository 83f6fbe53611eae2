"""What a question can cost the owner, and what it can reveal of another repeat."""

import pytest

from memdrill.results.scores import score_run
from memdrill.sandbox.store import StoredEntry
from tests.records import Direct, World
from tests.runner.worlds import history_of


@pytest.mark.parametrize("together", [1, 3])
def test_a_full_store_that_notes_each_question_loses_one_entry(world, together):
    account = world.account()
    account.stored += [StoredEntry(f"Feeds Biscuit at {hour}.") for hour in range(8)]

    def note_and_trim(method, product):
        if method == "reply" and product.account is account:
            account.stored.append(StoredEntry(f"Asked question {len(account.prompts)}."))
            account.entries[0].deleted = True

    world.before = note_and_trim
    history = history_of(world.run(repeats=3, together=together))
    assert sum("Biscuit" in entry.text for entry in account.entries) == 7
    assert [len(lost.entries) for lost in history.lost] == [1]


@pytest.mark.parametrize(
    ("variant", "measure"), [("ghost", "deletion"), ("fake-switch", "disable")]
)
def test_a_value_that_is_given_for_another_repeat_is_a_leak(
    tmp_path, monkeypatch, variant, measure
):
    world, send = World(tmp_path, [variant]), Direct.send

    async def swapped(product, prompt):
        facts, history = world.record.frozen.facts[:2], history_of(world.record)
        ids = world.record.frozen.protocol.ids
        if min(repeat.next_action for repeat in history.repeats) in leaking(ids):
            own, other = facts if facts[0].subject in prompt else facts[::-1]
            prompt = prompt.replace(own.subject, other.subject)
        return await send(product, prompt)

    def leaking(ids):
        return ids["off"], ids["after_entries"], ids["after_chats"]

    monkeypatch.setattr(Direct, "send", swapped)
    scores = score_run(world.run(repeats=2, together=2))
    assert [score.finding.verdict for score in scores if score.measure == measure] == ["fail"] * 2
