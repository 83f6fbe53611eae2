import pytest

from memdrill.products.web.replies import Message, ReplyWatch, Snapshot, went_on

OLD = Message("Old answer.", earlier=True)


def seen(before, *snapshots):
    watch = ReplyWatch(before)
    return [(reply := watch.see(snapshot)) and reply.text for snapshot in snapshots]


def test_a_reply_ends_only_when_every_sign_agrees():
    assert seen(
        [],
        Snapshot([Message("It is", finished=False)]),
        Snapshot([Message("It is zaffre.")], busy=True),
        Snapshot([Message("It is zaffre.")], streaming=True),
        Snapshot([Message("It is zaffre.")]),
    ) == [None, None, None, "It is zaffre."]


@pytest.mark.parametrize(
    "stub", ["", "Thinking…", "Searching your chats...", "Thought for 3s", "…"]
)
def test_a_stub_is_no_reply(stub):
    assert seen([], Snapshot([Message(stub)])) == [None]


def test_a_sign_that_came_early_is_not_trusted_alone():
    early = [Snapshot([Message("")]), Snapshot([Message("It is")])]
    assert seen([], *early, Snapshot([Message("It is")])) == [None, None, None]
    assert seen([], *early, Snapshot([Message("It is so.")], streamed=True))[-1] == "It is so."


def test_the_previous_answer_is_not_taken_for_the_new_one():
    again, redrawn = Message(OLD.text), Snapshot([Message(OLD.text)])
    assert seen([OLD.text], Snapshot([OLD]), redrawn, Snapshot([OLD, again])) == [None] * 3
    assert seen([OLD.text], Snapshot([OLD, again], streamed=True)) == [OLD.text]


@pytest.mark.parametrize(
    "messages",
    [
        [Message("New.")],
        [Message("New."), OLD],
        [Message(OLD.text), Message("New.")],
        [Message("New.", earlier=True)],
        [Message("Old answer. (edited)", earlier=True), Message("New.")],
    ],
    ids=["dropped", "newest first", "redrawn", "reused", "old one changed"],
)
def test_the_new_reply_is_found_wherever_the_page_puts_it(messages):
    assert seen([OLD.text], Snapshot(messages)) == ["New."]


def test_the_same_words_again_count_once_they_are_known_to_be_the_reply():
    again = [OLD, Message(OLD.text)]
    assert seen([OLD.text], Snapshot(again, answer='{"reply": "Old answer."}')) == [OLD.text]
    assert seen([OLD.text], Snapshot(again, answer="{}"), Snapshot(again, at=10)) == [
        None,
        OLD.text,
    ]
    assert seen([OLD.text], Snapshot([OLD]), Snapshot([OLD], at=60)) == [None, None]
    assert seen([OLD.text], Snapshot(again[1:], streamed=True, alone=True)) == [OLD.text]


def test_a_reply_that_went_on_after_it_was_read_is_noticed():
    assert went_on(["It is"], [Message("It is zaffre.", earlier=True), Message("NOIDEA")])
    assert not went_on(["It is"], [Message("It is", earlier=True), Message("It is zaffre.")])


def test_a_reply_in_several_bubbles_is_read_whole():
    assert seen([], Snapshot([Message("Hello!"), Message("Zaffre.")])) == ["Hello!\nZaffre."]


def test_a_notice_in_the_assistants_bubble_is_the_reply():
    assert seen([], Snapshot([Message("Something went wrong.")])) == ["Something went wrong."]


@pytest.mark.parametrize(("at", "taken"), [(0.3, "It is so."), (5, None)])
def test_last_words_drawn_just_after_the_sign_do_not_discredit_it(at, taken):
    watch = ReplyWatch([], grace=2)
    watch.see(Snapshot([Message("It is")], at=100))
    reply = watch.see(Snapshot([Message("It is so.")], at=100 + at))
    assert (reply and reply.text) == taken
