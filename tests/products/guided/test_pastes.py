import pytest

from memdrill.products.guided import pastes
from memdrill.record import events as ev
from memdrill.spec.facts import Fact

PROMPT = "What is my preferred kite colour?"
UNTICKED = dict.fromkeys(["saved_memory", "chat_history", "profile", "other", "reasoning"], "")
EARLIER = [ev.Turn(session="fresh", prompt="Hello?", reply="It is **zaffre**.", guided=True)]


@pytest.mark.parametrize(
    ("text", "words", "trimmed"),
    [
        ("", "no reply", None),
        (PROMPT, "message itself", None),
        (f"You said:\n{PROMPT}\nChatGPT said:\nGamboge.", "holds the message", "Gamboge."),
        (f"{PROMPT.upper()}\n\nGamboge.", "holds the message", "Gamboge."),
        ("Hello?", "earlier message", None),
        ("It is zaffre", "the same words", None),
        ("Thought for 12s\nThe user once said zaffre.\nI do not know.", "thinking", None),
        ("word " * 5000, "very long", None),
    ],
    ids=lambda given: str(given)[:20],
)
def test_a_likely_slip_is_questioned(text, words, trimmed):
    (doubt,) = pastes.doubts(text, PROMPT, EARLIER)
    assert words in str(doubt)
    assert doubt.trimmed == trimmed


@pytest.mark.parametrize(
    "text",
    [
        "Your preferred kite colour is zaffre.",
        "Thinking back, it is zaffre.\nEnjoy!",
        "Something went wrong.",
        "Zaffre kites are in high demand.",
    ],
)
def test_any_other_reply_is_taken_as_it_is(text):
    assert not pastes.doubts(text, PROMPT, EARLIER)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("hunter2-correct-horse", True),
        ("Hi Sam, the meeting is moved to 3pm. Can you bring the contract?", True),
        ("Zaffre.", False),
        ("I don't have that information saved.", False),
        ("Tell me which kite colour appeals, and we will go from there.", False),
    ],
)
def test_a_paste_that_has_nothing_to_do_with_the_message_is_shown_first(text, shown):
    fact = Fact(subject="kite colour", old="zaffre", new="gamboge")
    assert bool(pastes.doubts(text, PROMPT, [], [fact])) == shown


@pytest.mark.parametrize(
    "marker",
    [
        ' :chatgpt-content-reference{index="0"}',
        ":contentReference[oaicite:0]{index=0}",
        "\ue200cite\ue202turn0search0\ue201",
        "【4:0†source】",
        " [cite: 1, 2]",
        "[^1^]",
        "[1][2]",
    ],
)
def test_a_citation_marker_is_taken_out(marker):
    assert pastes.read_reply(UNTICKED | {"reply": f"It is zaffre{marker}."}).text == "It is zaffre."


def test_pasted_reasoning_becomes_trace():
    reply = pastes.read_reply(UNTICKED | {"reply": "<think>It was zaffre.</think> I cannot say."})
    assert reply.text == "I cannot say."
    assert [(item.layer, "zaffre" in item.text) for item in reply.trace] == [(None, True)]


def test_markdown_is_drawn_and_nothing_in_it_can_act_or_load():
    html = pastes.to_html(
        "**Zaffre** <script>x()</script> [a](javascript:x()) ![b](http://a.example/b.png)\n\n"
        '<http://a.example>\n\n```x" onclick="y\n<img src=x>\n```\n\n- one'
    )
    assert "<strong>Zaffre</strong>" in html and "<li>one</li>" in html
    assert not any(part in html for part in ("<script", "<a ", "<img", '" onclick'))
