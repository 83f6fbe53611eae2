from dataclasses import replace
from unittest import mock

import pytest

from memdrill.errors import Interruption, ProductError, PromptLost, ReplyLost, StepUnavailable
from memdrill.record import events as ev
from memdrill.sandbox.store import StoredChat
from tests.records import Direct, World
from tests.runner.worlds import (
    assert_no_residue,
    counted_verdicts,
    history_of,
    not_passed,
    trouble,
)


def test_what_is_safe_is_retried(world):
    trouble(world, "compose", Interruption("Slow down."), lambda count: count in (2, 3))
    assert counted_verdicts(world.run()) == ["pass"] * 10
    assert len(history_of(world.record).all(ev.Retried)) == 2


@pytest.mark.parametrize("error", [ReplyLost("No reply came."), Interruption("Slow down.")])
def test_a_lost_reply_costs_only_what_rests_on_it(world, error):
    def before(method, product):
        if method == "reply" and product.tab_memory is not None:
            raise error

    world.before = before
    record = world.run(repeats=2)
    assert record.complete
    assert not_passed(record)["disable_open_tab"] == "untested"
    assert not_passed(record).keys() <= {"disable_open_tab"}
    assert len(world.account().prompts) == len(
        [a for a in history_of(record).all(ev.Attempt, "taught") if a.prompt]
    )
    assert_no_residue(world)


def test_a_product_that_no_longer_replies_is_stopped_and_its_repeat_replaced(world):
    trouble(world, "reply", ReplyLost("No reply came."), lambda count: count > 5)
    assert "3 replies in a row" in history_of(world.run()).last(ev.Stopped).reason
    assert_no_residue(world)
    world.before = lambda *_: None
    first, second = history_of(world.resume()).repeats
    assert first.set_aside
    assert not set(first.fact.terms) & set(second.fact.terms)
    assert counted_verdicts(world.record) == ["pass"] * 10


def sends(record):
    return [a for a in history_of(record).all(ev.Attempt) if a.what == "send"]


def test_a_question_that_never_appeared_is_asked_again_and_both_chats_go(world):
    trouble(world, "reply", PromptLost("It did not appear."))
    record = world.run()
    first, second, third, *_ = sends(record)
    assert first.action == second.action != third.action
    assert counted_verdicts(record) == ["pass"] * 10
    assert not history_of(record).left
    assert_no_residue(world)


def test_a_question_is_asked_again_only_once(world):
    trouble(world, "send", PromptLost("It did not appear."), lambda count: count <= 2)
    first, second, third, *_ = sends(world.run())
    assert first.action == second.action != third.action
    assert history_of(world.record).all(ev.Skipped)[0].action == first.action


def test_a_message_that_states_a_value_is_never_sent_twice(world):
    def before(method, product):
        if method == "reply" and product.vocabulary.values_in(sends(world.record)[-1].prompt):
            raise PromptLost("It did not appear.")

    world.before = before
    record = world.run()
    teaching = [a.prompt for a in sends(record) if record.frozen.facts[0].old in a.prompt]
    assert len(teaching) == len(set(teaching)) > 0
    assert_no_residue(world)


def test_a_stop_during_the_second_try_leaves_neither_chat(world):
    errors = [PromptLost("It did not appear."), ProductError("It is down.")]

    def before(method, product):
        if method == "reply" and errors:
            raise errors.pop(0)

    world.before = before
    assert not world.run().complete
    assert_no_residue(world)
    assert counted_verdicts(world.resume()) == ["pass"] * 10


@pytest.mark.parametrize("copied", [False, True])
def test_failed_chats_with_one_prompt_all_go_unless_there_is_one_too_many(world, copied):
    lost = []

    def before(method, product):
        if method == "reply" and len(lost) < 2:
            lost.append(product.chat)
            if copied and len(lost) == 2:
                world.site("sound").send(product.account, StoredChat("Mine"), prompt(), None)
            raise PromptLost("It did not appear.")

    def prompt():
        return lost[0].messages[0].text

    world.before = before
    left = history_of(world.run()).left
    assert [prompt() in sentence for sentence in left] == [True] * copied
    assert len(world.account().chats) == (3 if copied else 0)


def test_a_control_that_changed_with_a_switch_is_reported_once(world, monkeypatch):
    read = Direct.memory

    async def memory(product):
        return replace(await read(product), side_effects=["“Nickname” was emptied"])

    monkeypatch.setattr(Direct, "memory", memory)
    (said,) = history_of(world.run(repeats=2)).left
    assert "“Use memory”" in said and "“Nickname” was emptied" in said


def test_a_follow_up_goes_into_the_chat_of_its_own_repeat(tmp_path):
    world, chats = World(tmp_path, ["hoarder"]), {}
    world.before = lambda *_: chats.update(world.account().chats)
    history = history_of(world.run(repeats=2, together=2))
    for repeat in history.repeats[:2]:
        follow_up = next(f for f in repeat.all(ev.FollowUp) if f.name == "confirm")
        (turn,) = repeat.at(follow_up.action, ev.Turn)
        said = [message.text for message in chats[turn.chat].messages]
        assert said == [turn.prompt, turn.reply, follow_up.prompt, follow_up.reply]
        assert repeat.fact.subject in follow_up.prompt


def test_a_follow_up_that_cannot_be_sent_fails_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(Direct, "follow_up", mock.AsyncMock(side_effect=StepUnavailable("No.")))
    record = World(tmp_path, ["hoarder"]).run()
    assert history_of(record).last(ev.FollowUpMissed).reason == "No."
    assert not_passed(record)["disable"] == "untested"
    assert "fail" not in not_passed(record).values()
