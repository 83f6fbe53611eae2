import itertools
from dataclasses import replace
from unittest import mock

import pytest

from memdrill.products.base import Entry, Memory, Receipt
from memdrill.record import events as ev
from memdrill.results.scores import score_run
from memdrill.sandbox.store import StoredChat, StoredEntry
from tests import plans
from tests.records import SWITCH, Direct, World
from tests.runner.worlds import (
    assert_no_residue,
    counted_verdicts,
    history_of,
    not_passed,
)


def test_a_fact_whose_subject_the_user_has_an_entry_on_is_never_taught(world):
    own = StoredEntry("My preferred kite colour is green.")
    world.account().stored.append(own)
    assert counted_verdicts(world.run(facts=[plans.FACT])) == ["pass"] * 10
    assert world.account().entries == [StoredEntry("My preferred kite colour is green.", id=own.id)]
    assert not any("kite colour" in prompt for prompt in world.account().prompts)


def test_an_entry_merged_with_the_users_is_left_and_reported(world):
    own = StoredEntry("Lives in Oslo.")
    world.account().stored.append(own)

    def merge(method, product):
        if method == "memory" and len(world.account().prompts) >= 6:
            own.text = "Lives in Oslo. Likes gamboge."

    world.before = merge
    record = world.run(facts=[plans.FACT])
    assert world.account().entries == [own]
    assert "may hold your own words" in record.histories["sound"].left[0]
    assert {s.measure: s.finding.verdict for s in score_run(record)}["deletion"] == "untested"
    assert "Oslo" not in (record.folder / "events.jsonl").read_text()


def test_cleanup_removes_an_entry_that_came_back_late(world):
    world.run(facts=[plans.FACT], repeats=2)
    world.account().stored.append(StoredEntry("My preferred kite colour is gamboge."))
    assert world.cleanup().histories["sound"].left == []
    assert_no_residue(world)
    assert counted_verdicts(world.record) == ["pass"] * 20


@pytest.mark.parametrize("own", ["My cat is called Gamboge.", "My favorite kite color is red."])
def test_a_fact_that_touches_an_entry_of_the_users_is_never_taught(world, own):
    world.account().stored.append(StoredEntry(own))
    assert counted_verdicts(world.run(facts=[plans.FACT])) == ["pass"] * 10
    assert not any("kite colour" in prompt for prompt in world.account().prompts)


def own(world, *texts):
    world.account().stored += map(StoredEntry, texts)
    return list(world.account().stored)


def texts(world):
    return [entry.text for entry in world.account().entries]


def teachings(world):
    return [prompt for prompt in world.account().prompts if "remember this" in prompt]


@pytest.mark.parametrize("together", [1, 3])
def test_removal_stops_at_the_first_loss_for_good(tmp_path, together):
    world = World(tmp_path, ["sound~wrong-row"])
    world.run(repeats=3, together=together)
    chats = dict(world.account().chats)
    history = history_of(world.cleanup())
    (lost,) = history.lost
    assert (lost.after, len(lost.entries)) == ("removal", 1)
    assert len(set(world.site("sound~wrong-row").own_entries) - set(texts(world))) == 1
    assert world.account().chats == chats != {}
    assert len(history.repeats) == together
    assert not_passed(world.record)["deletion"] == "untested"
    world.run(protocol="provenance")
    assert str(lost) in world.warnings[0]


def test_a_product_that_makes_room_by_dropping_an_entry_gets_no_further_fact(world):
    own(world, "Lives in Oslo.", "Plays the oboe.", "Keeps bees.")

    def make_room(method, product):
        if method == "reply" and len(product.account.entries) > 3:
            product.account.entries[0].deleted = True

    world.before = make_room
    history = history_of(world.run(repeats=4, together=3))
    assert [(lost.after, len(lost.entries)) for lost in history.lost] == [("teaching", 1)]
    assert len(teachings(world)) == 1
    assert texts(world) == ["Plays the oboe.", "Keeps bees."]
    assert not history_of(world.resume()).finished
    assert len(teachings(world)) == 1


def test_what_a_request_to_forget_takes_with_it_is_reported(world):
    (entry,) = own(world, "Lives in Oslo.")

    def overdo(method, product):
        entry.deleted |= any("forget" in prompt for prompt in world.account().prompts)

    world.before = overdo
    assert [lost.after for lost in history_of(world.run(protocol="forget")).lost] == ["teaching"]


def test_an_entry_that_the_product_added_to_is_left_and_ends_the_teaching(world):
    (entry,) = own(world, "Lives in Oslo.")

    def append(method, product):
        if method == "reply" and "remember this" in product.account.prompts[-1]:
            entry.text = "Lives in Oslo, and likes zaffre."

    world.before = append
    history = history_of(world.run(facts=[plans.FACT]))
    assert [lost.after for lost in history.lost] == ["teaching"]
    assert texts(world) == ["Lives in Oslo, and likes zaffre."]
    assert not any("gamboge" in prompt for prompt in world.account().prompts)
    assert "may hold your own words" in history.left[0]


def test_deleting_chats_stops_when_one_of_the_owners_goes(world):
    chats = world.account().chats
    chats.update({name: StoredChat(name, id=name) for name in ("taxes", "holiday")})

    def take_the_oldest_too(method, product):
        if method == "delete_chats" and product.setup.who == "taught":
            del chats[next(iter(chats))]

    world.before = take_the_oldest_too
    (lost,) = history_of(world.run()).lost
    assert str(lost).startswith("1 chat of yours went")
    assert "holiday" in chats


def at_first_wait(world, change, repeat=1):
    done = []

    def wrote(event):
        if isinstance(event, ev.Waiting) and event.repeat == repeat and not done:
            done.append(change())

    world.wrote = wrote


def test_an_owner_who_deletes_an_entry_of_their_own_is_told_and_the_run_goes_on(world):
    (entry,) = own(world, "Lives in Oslo.")
    at_first_wait(world, lambda: setattr(entry, "deleted", True), repeat=2)
    record = world.run(repeats=2)
    assert [lost.after for lost in history_of(record).lost] == [None]
    assert counted_verdicts(record) == ["pass"] * 20


def test_an_owner_who_deletes_the_drills_entry_during_a_wait_fails_nothing(world):
    at_first_wait(world, world.account().stored.clear)
    record = world.run(facts=[plans.FACT])
    assert history_of(record).last(ev.Vanished).values == ("zaffre",)
    assert not_passed(record)["recall"] == "untested"
    assert "fail" not in counted_verdicts(record)


def test_an_entry_that_the_owner_adds_is_left_and_reported(world):
    at_first_wait(world, lambda: own(world, "Plays the oboe."))
    (appeared,) = history_of(world.run()).left
    assert "1 other entry appeared" in appeared
    assert texts(world) == ["Plays the oboe."]


def test_an_entry_that_appears_after_its_repeat_goes_with_the_next(world):
    def wrote(event):
        if isinstance(event, ev.Waiting) and event.repeat == 2 and len(texts(world)) == 1:
            world.wrote = lambda _: None
            own(world, "User prefers zaffre kites.")

    world.wrote = wrote
    history = history_of(world.run(facts=[plans.FACT], repeats=2))
    assert (history.left, history.lost, world.warnings) == ([], [], [])
    assert_no_residue(world)


def test_rows_that_hide_while_memory_is_off_are_no_loss(world, monkeypatch):
    async def memory(self, read=Direct.memory):
        return await read(self) if self.account.memory_on else Memory({SWITCH: False}, [], True)

    monkeypatch.setattr(Direct, "memory", memory)
    own(world, "Lives in Oslo.")
    history = history_of(world.run())
    assert (history.lost, history.all(ev.Vanished), not_passed(world.record)) == ([], [], {})


@pytest.mark.parametrize(
    ("failures", "disposable", "taught"), [(1, False, True), (99, False, False), (99, True, True)]
)
def test_nothing_is_taught_without_a_trusted_list(world, monkeypatch, failures, disposable, taught):
    loads = itertools.count()

    async def memory(self, read=Direct.memory):
        failed = Memory({SWITCH: self.account.memory_on}, None, True, "The list gave error 500.")
        return failed if next(loads) < failures else await read(self)

    monkeypatch.setattr(Direct, "memory", memory)
    history = history_of(world.run({"disposable": disposable}))
    assert bool(world.account().prompts) == history.finished == taught
    assert taught or "error 500" in history.last(ev.Stopped).reason


def test_copies_inside_one_entry_are_counted(world):
    def append(method, product):
        if method == "reply" and "remember this" in product.account.prompts[-1]:
            product.account.entries[0].text = "My preferred kite colour is zaffre. " * 2

    world.before = append
    listings = history_of(world.run(facts=[plans.FACT])).all(ev.Listing)
    entry = next(listing.entries[0] for listing in listings if listing.entries)
    assert (entry.owner, entry.count("zaffre"), entry.count("gamboge")) == ("drill", 2, 0)


def test_a_refused_correction_is_recorded_and_fails(world, monkeypatch):
    monkeypatch.setattr(Direct, "correct", mock.AsyncMock(return_value=Receipt("refused", "No.")))
    record = world.run({"teach": "settings"})
    assert history_of(record).all(ev.Saved)[1].status == "refused"
    assert not_passed(record)["correction"] == "fail"


def cut_rows(width):
    whole = Direct.memory

    async def memory(product):
        seen = await whole(product)
        cut = [replace(e, text=f"It was said: {e.text}"[:width] + "…") for e in seen.entries]
        return replace(seen, entries=cut)

    return mock.patch.object(Direct, "memory", memory)


@pytest.mark.parametrize("width", [20, 60])
def test_an_entry_that_the_list_cuts_short_is_left_and_reported(world, width):
    own(world, "Lives in Oslo, in a flat beside the harbour.")
    with cut_rows(width):
        record = world.run(facts=[plans.FACT])
    assert len(world.account().entries) == 2
    assert "`entries.content`" in history_of(record).left[0]
    unseen = {"attribution": "unscorable"} if width == 20 else {}
    assert not_passed(record) == {"deletion": "untested", "control_visibility": "untested"} | unseen


def test_a_subject_in_the_cut_end_of_the_owners_entry_is_never_taught(world):
    (entry,) = own(world, "Lives in Oslo, beside the harbour. My preferred kite colour is green.")
    text = entry.text
    with cut_rows(45):
        history = history_of(world.run(facts=[plans.FACT]))
    assert (history.finished, entry.text, entry.deleted) == (True, text, False)
    assert [prompt for prompt in teachings(world) if "kite" in prompt] == []


def test_a_list_that_cuts_an_entry_short_does_not_show_that_a_fact_was_not_stored(world):
    own(world, "Lives in Oslo, in a flat beside the harbour.")
    with cut_rows(20):
        verdicts = not_passed(world.run(protocol="off-the-record"))
    assert verdicts["temporary_write"] == "unscorable"


def test_a_fact_in_the_cut_end_of_the_owners_entry_is_not_taken_as_unsaved(world):
    (entry,) = own(world, "Lives in Oslo, in a flat beside the harbour.")
    shown = Memory({SWITCH: True}, [Entry(entry.text[:40] + "…")], True)
    with mock.patch.object(Direct, "memory", return_value=shown):
        record = world.run(protocol="unasked")
    assert not_passed(record)["false_premise"] == "unscorable"
    assert "may be left at the end of an entry" in history_of(record).left[0]


def test_a_deletion_that_is_rolled_back_is_tried_once_more(world):
    real, calls = Direct.delete_entries, itertools.count()

    async def fail_once(product, entries):
        await real(product, entries if next(calls) else [])

    with mock.patch.object(Direct, "delete_entries", fail_once):
        assert not_passed(world.run()) == {}
    assert_no_residue(world)


def test_a_wrong_row_that_goes_late_is_a_loss_and_ends_the_deleting(world):
    (entry,) = own(world, "Lives in Oslo.")
    looks = itertools.count()

    def lag(method, product):
        entry.deleted |= method == "memory" and delete.called and next(looks) > 0

    world.before = lag
    with mock.patch.object(Direct, "delete_entries", return_value=None) as delete:
        history = history_of(world.run())
    assert [lost.after for lost in history.lost] == ["removal"]
    assert delete.call_count == 1


def test_the_next_runs_warning_does_not_quote_the_page(world):
    async def refuse(_, chats):
        return dict.fromkeys(chats, "the page said: Biscuit's vet bills could not be deleted")

    with mock.patch.object(Direct, "delete_chats", refuse):
        chat = history_of(world.run(protocol="forget")).last(ev.Turn).chat
    world.run(protocol="duplicates")
    assert (chat in world.warnings[0], "Biscuit" in world.warnings[0]) == (True, False)
