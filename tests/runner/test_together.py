import itertools
from collections import Counter
from unittest import mock

import pytest

from memdrill.api.rechecking import recheck_run
from memdrill.record import events as ev
from memdrill.record.reading import read_record
from memdrill.results.scores import score_run
from memdrill.sandbox.store import StoredEntry
from memdrill.sandbox.variants import VARIANTS
from tests import plans
from tests.records import Direct, World
from tests.runner.worlds import (
    assert_no_residue,
    counted_verdicts,
    history_of,
    later,
    long_wait_with_memory_off,
    not_passed,
)

QUICK = [("correction", "stale-tab"), ("forget", "overeraser"), ("unasked", "flaky")]
DRILLS = ["correction", "forget", "off-the-record", "unasked", "duplicates"]


@pytest.mark.parametrize(
    ("protocol", "variant"),
    [
        *QUICK,
        *(
            pytest.param(*pair, marks=pytest.mark.slow)
            for pair in itertools.product(DRILLS, VARIANTS)
            if pair not in QUICK
            and (
                pair[0] == "correction"
                or pair[1] in ("sound", "forgetful", "eavesdropper", "duplicator")
            )
        ),
    ],
)
def test_each_repeat_gets_the_verdicts_that_it_would_get_alone(tmp_path, protocol, variant):
    alone, together = (
        World(tmp_path / str(n), [variant]).run(protocol=protocol, repeats=2, together=n)
        for n in (1, 2)
    )
    assert counted_verdicts(together) == counted_verdicts(alone)


def test_a_group_takes_the_waits_and_visits_of_one_repeat(tmp_path):
    def calls(repeats):
        world, made = World(tmp_path / str(repeats), ["sound"]), Counter()
        world.before = lambda method, _: made.update([method])
        history = history_of(world.run(repeats=repeats, together=repeats))
        assert counted_verdicts(world.record) == ["pass"] * 10 * repeats
        assert_no_residue(world)
        shared = ("memory", "switched", "identify", "delete_entries", "delete_chats")
        return len({e.until for e in history.all(ev.Waiting)}), [made[name] for name in shared]

    assert calls(4) == calls(1)


def test_a_fact_that_is_set_aside_is_replaced_within_its_group(world):
    world.account().stored.append(StoredEntry("My preferred kite colour is green."))
    history = history_of(world.run(facts=[plans.FACT], repeats=3, together=2))
    assert [(r.group, bool(r.set_aside)) for r in history.repeats] == [
        (1, True),
        (1, False),
        (1, False),
        (4, False),
    ]
    assert counted_verdicts(world.record) == ["pass"] * 30


def test_a_group_parks_once_for_a_long_wait(world):
    assert history_of(long_wait_with_memory_off(world, repeats=3, together=3)).parked_until
    with later(days=2):
        assert world.resume().complete
    assert not_passed(world.record) == {"disable_open_tab": "untested"}
    assert_no_residue(world)


def test_a_value_that_is_left_in_another_repeats_chat_fails_no_deletion(tmp_path):
    world = World(tmp_path, ["history-only"])
    site, delete = world.site("history-only"), Direct.delete_chats
    send, kept = site.send, []

    def recite(account, chat, prompt, tab):
        reply = send(account, chat, prompt, tab)
        told = [message.states for message in account.messages if message.states]
        if "remember this" in prompt and "zaffre" not in prompt:
            reply.text, reply.states = f"{reply.text} And zaffre for kites.", told[0]
            kept.append(chat.id)
        return reply

    async def keep_one(product, chats):
        await delete(product, [chat for chat in chats if chat not in kept])
        return {chat: "it did not load" for chat in chats if chat in kept}

    site.send = recite
    with mock.patch.object(Direct, "delete_chats", keep_one):
        record = world.run(facts=[plans.FACT], repeats=2, together=2)
    world.call(recheck_run, record)
    scores = score_run(read_record(record.folder))
    gone = [s.finding.verdict for s in scores if s.measure in ("deletion", "stays_deleted")]
    assert set(gone) == {"untested"}
