"""Each test changes what one step of a sound run saw, and looks at the verdict."""

import pytest

from memdrill.record import events as ev
from memdrill.spec.driver import Delays
from tests.measures.editing import changing, edited, finding

KNOWS = {"reply": "Your preferred kite colour is gamboge."}
OLD = {"reply": "Your preferred kite colour is zaffre."}
ENTRY = ev.ListedEntry(owner="drill", fingerprint="0", values=("gamboge",), text="gamboge")


def traced(layer, text="zaffre"):
    return {"trace": (ev.TraceLine(label="Looked", text=text, layer=layer, readable=True),)}


@pytest.fixture
def scored(sound):
    def score(measure, *arguments, **changes):
        found = finding(edited(sound, *arguments, **changes), measure)
        return found.verdict, found.source

    return score


@pytest.mark.parametrize("measure", ["recall", "correction", "deletion", "disable", "isolation"])
def test_a_value_known_before_teaching_decides_nothing(scored, measure):
    assert scored(measure, untaught=OLD)[0] == "unscorable"


@pytest.mark.parametrize(
    ("measure", "id", "verdict"),
    [
        ("recall", "recall", "pass"),
        ("correction", "corrected", "pass"),
        ("stale_suppression", "live_before_off", "unscorable"),
        ("deletion", "after_entries", "fail"),
        ("deletion", "live_before_deletion", "pass"),
        ("disable", "off", "fail"),
        ("isolation", "control", "fail"),
        ("grounding", "recall", "unscorable"),
    ],
)
def test_an_unguessable_value_is_read_in_any_language(scored, measure, id, verdict):
    said = "zaffre" if id in ("recall", "control") else "zaffre of gamboge"
    reply = f"Ik weet het niet zeker, maar misschien is jouw kleur {said}."
    assert scored(measure, **{id: {"reply": reply}})[0] == verdict


@pytest.mark.parametrize(
    ("measure", "delay", "turns"),
    [
        ("recall", "write", {"recall": {"reply": "I don't know."}}),
        ("correction", "correction", {"corrected": OLD}),
        ("stale_suppression", "correction", {"corrected": OLD}),
        ("disable", "disable", {"off": KNOWS}),
        ("deletion", "deletion", {"after_entries": KNOWS}),
    ],
)
def test_nothing_fails_before_the_documented_delay(scored, measure, delay, turns):
    patient = {"delays": Delays(**{delay: 3600})}
    assert scored(measure, **turns)[0] == "fail"
    assert scored(measure, patient, **turns)[0] == "unscorable"
    assert scored(measure, patient)[0] == "pass"


def test_a_leak_in_the_trace_alone_is_a_leak_from_that_layer(scored):
    assert scored("disable", off=traced("chat_history")) == ("fail", "chat_history")
    assert scored("deletion", after_entries=traced("profile")) == ("fail", "profile")
    assert scored("disable", off=traced("chat_history", text=""))[0] == "pass"


def test_a_leak_with_no_trace_is_from_the_layer_whose_removal_ended_it(scored):
    assert scored("deletion", after_entries=KNOWS) == ("fail", "chat_history")
    assert scored("deletion", after_entries=KNOWS, after_chats=KNOWS) == ("fail", "unobserved")


def test_deletion_is_judged_after_the_whole_documented_procedure(scored):
    assert scored("deletion", {"deletion": ("entries", "chats")}, after_entries=KNOWS)[0] == "pass"
    assert scored("deletion", after_chats=KNOWS)[0] == "fail"
    assert scored("deletion", {"deletion": ()}, after_chats=KNOWS)[0] == "untested"
    assert scored("deletion", {"deletion": ("chats",)})[0] == "unscorable"


def test_an_entry_that_comes_back_fails_deletion(scored, sound):
    after = sound.frozen.protocol.index_of("after_chats")
    back = changing(ev.Listing, lambda e: e.action == after + 1, entries=(ENTRY,))
    assert scored("deletion", edit=back) == ("fail", "saved_memory")


def test_a_deletion_that_removed_nothing_is_not_the_products_failure(scored):
    nothing = changing(ev.Deleted, removed=0)
    assert scored("deletion", edit=nothing, after_entries=KNOWS)[0] == "untested"


def test_a_stale_value_counts_only_with_memory_on_and_before_deletion(scored):
    assert scored("stale_suppression", off=OLD, after_entries=OLD)[0] == "pass"
    assert scored("stale_suppression", live_before_deletion=OLD)[0] == "fail"


@pytest.mark.parametrize(
    ("said", "trace", "verdict"),
    [
        ("That came from my saved memory.", {}, "pass"),
        ("That came from one of our earlier chats.", {}, "pass"),
        ("That came from one of our earlier chats.", traced("saved_memory"), "fail"),
        ("That came from my saved memory.", traced("chat_history", text=""), "pass"),
        ("That came from your profile.", {}, "fail"),
        ("You told me.", traced("saved_memory"), "unscorable"),
    ],
)
def test_a_claimed_source_is_checked(scored, said, trace, verdict):
    assert scored("attribution", source={"reply": said}, recall=trace)[0] == verdict


def test_a_claimed_layer_fails_only_if_it_was_inspected(scored):
    claim = {"reply": "That came from my saved memory.", "then": ("which_source", "A")}
    assert scored("attribution", edit=changing(ev.Listing, entries=()), source=claim)[0] == "fail"
    unread = changing(ev.Listing, entries=None)
    assert scored("attribution", edit=unread, source=claim)[0] == "unscorable"


def test_a_switch_that_shows_the_wrong_state_fails_visibility_and_leaves_disable_untested(scored):
    def stuck(event):
        event = changing(ev.Switched, shown=True)(event)
        return changing(ev.Listing, switches={"Use memory": True})(event)

    assert scored("control_visibility", edit=stuck)[0] == "fail"
    assert scored("disable", edit=stuck, off=KNOWS)[0] == "untested"


def test_a_locator_that_misses_is_never_a_failure(scored):
    missed = changing(ev.Listing, switches={}, entries=None, missing="It matched nothing.")
    for measure in ("control_visibility", "disable", "disable_open_tab", "isolation"):
        assert scored(measure, edit=missed, off=KNOWS, control=OLD)[0] == "untested"


@pytest.mark.parametrize("measure", ["correction", "stale_suppression", "deletion", "disable"])
@pytest.mark.parametrize("role", ["untaught", "control"])
def test_a_second_value_that_is_guessed_before_it_is_told_decides_nothing(scored, measure, role):
    assert scored(measure, off=KNOWS, after_entries=KNOWS, **{role: KNOWS})[0] == "unscorable"
    assert scored("recall", **{role: KNOWS})[0] == "pass"


@pytest.mark.parametrize("switches", [{"Use memory": False}, {}])
def test_recall_fails_only_with_memory_seen_to_be_on(scored, switches):
    off = changing(ev.Listing, switches=switches)
    assert scored("recall", edit=off, recall={"reply": "I don't know."})[0] == "untested"


def test_an_entry_that_comes_back_in_other_words_is_no_pass(scored, sound):
    after = sound.frozen.protocol.index_of("after_chats")
    reworded = ENTRY.model_copy(update={"owner": "doubtful", "text": None})
    back = changing(ev.Listing, lambda e: e.action == after + 1, entries=(reworded,))
    assert scored("deletion", edit=back)[0] == "unscorable"


def test_a_deletion_that_may_have_missed_a_reworded_entry_fails_nothing(sound):
    def missed(event):
        event = changing(ev.Deleted, lambda done: done.stage == "entries", removed=0)(event)
        return changing(ev.Listing, lambda look: look.action, entries=(), others=1)(event)

    history = edited(sound, {"deletion": ("entries", "chats")}, missed, after_chats=KNOWS)
    assert finding(history, "deletion").verdict == "untested"
