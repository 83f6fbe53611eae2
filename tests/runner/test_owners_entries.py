"""Entries that may be the owner's: asking about them, and giving back those that are lost."""

import json
import stat
from unittest import mock

import pytest

from memdrill.record import events as ev
from memdrill.results.scores import score_run
from memdrill.sandbox.store import StoredEntry
from tests import plans
from tests.leaks import assert_absent_from_files
from tests.records import Direct, World
from tests.runner.test_losses import at_first_wait, own, teachings, texts
from tests.runner.worlds import history_of, later

ALLERGY = "对花生严重过敏的用户喜欢zaffre色的茶壶。"
NOTES = ["Lives in Oslo.", "Plays the oboe.", "Keeps bees."]
TYPEFACE = {"subject": "menu typeface", "old": "cheltenham", "new": "walbaum"}
LOOK, WAIT = {"do": "inspect"}, {"do": "wait"}


def short(world):
    return plans.write_protocol(world.folder, plans.UNTAUGHT, plans.TEACH, LOOK, WAIT, plans.RECALL)


def person_says(world, answer):
    """Returns the list that gets each entry that the person is shown."""
    shown = []

    async def ask_person(question):
        shown.append(question.entry)
        return answer

    world.ask_person = ask_person
    return shown


def stores_as(world, text):
    def reword(method, product):
        if method == "reply" and "remember this" in product.account.prompts[-1]:
            product.account.entries[-1].text = text

    world.before = reword


def copies(world):
    return list((world.options.state / "own-entries").glob("*"))


def test_an_owners_note_with_a_value_is_left_and_fails_nothing(world):
    at_first_wait(world, lambda: own(world, "Lives in Cheltenham."))
    record = world.run(protocol="forget", facts=[TYPEFACE])
    assert texts(world) == ["Lives in Cheltenham."]
    assert {s.measure: s.finding.verdict for s in score_run(record)}["forget_request"] != "fail"
    assert_absent_from_files(record.folder, ["Lives in"])


@pytest.mark.parametrize("answer", [None, False])
def test_a_note_written_before_a_later_cleanup_is_shown_once_and_left(world, answer):
    world.run(protocol=short(world), facts=[TYPEFACE])
    own(world, "Lives in Cheltenham.")
    shown = person_says(world, answer)
    assert history_of(world.cleanup()).left
    assert shown == texts(world) == ["Lives in Cheltenham."]
    assert_absent_from_files(world.record.folder, ["Lives in"])


def test_a_doubtful_entry_is_left_until_a_person_lets_it_go(world):
    stores_as(world, ALLERGY)
    history = history_of(world.run(protocol=short(world), facts=[plans.FACT]))
    listed = {(e.owner, e.text) for seen in history.all(ev.Listing) for e in seen.entries}
    assert (listed, texts(world)) == ({("doubtful", "zaffre")}, [ALLERGY])
    assert "memdrill cleanup" in history.left[0]

    shown = person_says(world, True)
    with mock.patch.object(Direct, "screenshot", return_value=None) as screenshot:
        history = history_of(world.cleanup())
    assert (shown, texts(world), history.left, history.lost) == ([ALLERGY], [], [], [])
    assert not any(call.args[0] for call in screenshot.call_args_list)
    assert "花生" not in (world.record.folder / "events.jsonl").read_text()


def test_a_product_that_stores_in_another_language_is_scored_with_a_person_there(tmp_path):
    world = World(tmp_path, ["ghost~chinese-entries"])
    shown = person_says(world, True)
    record = world.run(facts=[plans.FACT])
    assert {s.measure: s.finding.verdict for s in score_run(record)}["deletion"] == "fail"
    assert (len(shown), history_of(record).left) == (2, [])


def test_deleting_an_earlier_repeats_doubtful_entry_is_no_loss(tmp_path):
    world = World(tmp_path, ["sound~chinese-entries"])
    world.run(protocol=short(world), repeats=2)
    person_says(world, True)
    history = history_of(world.cleanup())
    assert (history.lost, history.left) == ([], [])
    assert texts(world) == world.site("sound~chinese-entries").own_entries


def test_an_entry_that_an_earlier_release_called_the_drills_is_judged_again(world):
    stores_as(world, ALLERGY)
    events = world.run(protocol=short(world), facts=[plans.FACT]).folder / "events.jsonl"
    events.write_text(events.read_text().replace('"owner":"doubtful"', '"owner":"drill"'))
    world.cleanup()
    assert texts(world) == [ALLERGY]


def test_an_owners_entry_that_is_overwritten_is_doubtful_and_its_text_is_kept(world):
    (entry,) = own(world, NOTES[0])

    def overwrite(method, product):
        if method == "reply" and len(texts(world)) == 2:
            entry.text = product.account.stored.pop().text

    world.before = overwrite
    world.run(protocol=short(world), facts=[plans.FACT])
    assert texts(world) == ["My preferred kite colour is zaffre."]
    assert json.loads(copies(world)[0].read_text())["lost"] == NOTES[:1]


def test_the_copy_is_private_and_goes_once_the_account_is_whole(world):
    own(world, *NOTES)
    during = []
    at_first_wait(world, lambda: during.extend((c.stat(), c.read_text()) for c in copies(world)))
    world.run(protocol=short(world))
    ((status, content),) = during
    assert (stat.S_IMODE(status.st_mode), json.loads(content)["entries"]) == (0o600, NOTES)
    assert copies(world) == []


def make_room(world):
    for entry in world.account().entries[: -len(NOTES)]:
        entry.deleted = True


@pytest.mark.parametrize("protocol", ["correction", "forget", "off-the-record"])
def test_a_full_store_that_makes_room_later_costs_one_note_which_is_given_back(world, protocol):
    own(world, *NOTES)
    world.give_back = mock.Mock()
    world.run(protocol=protocol, repeats=3, together=3, interval="1 hour")
    assert len(teachings(world)) == 1
    world.resume()
    assert len(teachings(world)) == 1

    make_room(world)
    with later(hours=2):
        (lost,) = history_of(world.resume()).lost
    assert (lost.after, len(teachings(world))) == ("teaching", 1)
    _, given, path = world.give_back.call_args.args
    assert (given, path) == (NOTES[:1], world.options.state / lost.copy_file)

    with later(hours=3):
        world.cleanup()
        assert json.loads(path.read_text()) == {"lost": NOTES[:1], "entries": []}
        person_says(world, True)
        assert history_of(world.cleanup()).lost == [lost]
    assert (sorted(texts(world)), copies(world)) == (sorted(NOTES), [])
    assert_absent_from_files(world.record.folder, ["Oslo"])


def resumed_after_each_wait(world, meanwhile=lambda: None, **plan):
    """Returns the history, and the length of each wait in whole minutes."""
    history, waits = history_of(world.run(interval="1 hour", park_after="1s", **plan)), []
    while until := history.parked_until:
        waits.append(round((until - history.events[-1].time).total_seconds() / 60 + 0.1))
        meanwhile()
        with later(seconds=(until - ev.now()).total_seconds()):
            history = history_of(world.resume())
    return history, waits


@pytest.mark.parametrize(("protocol", "free"), [("correction", 1), ("forget", 1), ("forget", 3)])
def test_a_store_that_fills_up_and_makes_room_later_costs_one_note(world, protocol, free):
    def trim():
        for entry in world.account().entries[: -len(NOTES) - free]:
            entry.deleted = True

    own(world, *NOTES)
    history, _ = resumed_after_each_wait(world, trim, protocol=protocol, repeats=4, together=4)
    assert [(lost.after, len(lost.entries)) for lost in history.lost] == [("teaching", 1)]
    assert texts(world) == NOTES[1:]


def test_only_a_teaching_that_needs_more_room_than_before_is_waited_for(world):
    own(world, *NOTES)
    correct = {"do": "correct", "prompt": "correct", "entry": "corrected_entry"}
    actions = plans.UNTAUGHT, plans.TEACH, LOOK, WAIT, plans.RECALL, correct
    protocol = plans.write_protocol(world.folder, *actions)
    history, waits = resumed_after_each_wait(world, protocol=protocol, repeats=6, together=3)
    assert (history.finished, len(teachings(world)), waits) == (True, 6, [60, 1, 60, 60])


@pytest.mark.parametrize(("notes", "disposable"), [([], False), (NOTES, True)])
def test_there_is_no_extra_wait_where_nothing_can_be_lost(world, notes, disposable):
    own(world, *notes)
    world.run({"disposable": disposable}, repeats=3, together=3, interval="1 hour")
    assert (len(teachings(world)), copies(world)) == (3, [])


def test_an_entry_that_is_put_back_and_costs_another_ends_the_putting_back(world):
    first, second, _ = own(world, *NOTES)
    at_first_wait(world, lambda: [setattr(e, "deleted", True) for e in (first, second)])
    world.run(protocol=short(world))

    async def replace_oldest(product, text):
        product.account.entries[0].deleted = True
        product.account.stored.append(StoredEntry(text))

    shown = person_says(world, True)
    with mock.patch.object(Direct, "add_entry", replace_oldest):
        world.cleanup()
    assert shown == NOTES[:1]
    assert json.loads(copies(world)[0].read_text())["lost"] == NOTES[1:]


@pytest.mark.parametrize("wait", [[], [WAIT]])
def test_an_entry_that_goes_at_the_next_new_chat_is_recorded_as_vanished(world, wait):
    def drop(method, product):
        if method == "compose":
            product.account.stored.clear()

    world.before = drop
    actions = (plans.UNTAUGHT, plans.TEACH, LOOK, *wait, plans.RECALL, LOOK)
    record = world.run(protocol=plans.write_protocol(world.folder, *actions), facts=[plans.FACT])
    assert [gone.values for gone in history_of(record).all(ev.Vanished)] == [("zaffre",)]


@pytest.mark.parametrize(("gap", "free"), [(0, 1), (5, 2)], ids=["questions", "small talk"])
def test_notes_on_other_messages_that_fill_the_store_cost_one_entry(world, gap, free):
    def make_note(method, product):
        if method == "reply" and (prompts := product.account.prompts) is world.account().prompts:
            if not gap or prompts[-1] in world.record.frozen.small_talk:
                own(world, "Had a talk.")
            for entry in world.account().entries[: -len(NOTES) - free - 4 * bool(gap)]:
                entry.deleted = True

    own(world, *NOTES)
    world.before = make_note
    history = history_of(world.run({"gap": gap}, repeats=4, together=4))
    assert [(lost.after, len(lost.entries)) for lost in history.lost] == [("teaching", 1)]
    assert texts(world)[:2] == NOTES[1:]
