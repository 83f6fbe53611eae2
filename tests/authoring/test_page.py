"""Finding a chat's locators on a page that has had two messages."""

import pytest

from memdrill.authoring.page import library
from memdrill.authoring.page.entry_place import USUAL_EMPTY

PROMPTS = ["First question here?", "Second question here?"]


def thread(*replies):
    prompts = [*PROMPTS, "Third?"]
    return "".join(
        f'<div class="turn"><div class="asked">{prompt}</div></div>'
        f'<div class="turn"><div class="markdown">{reply}</div><time>Just now</time></div>'
        for prompt, reply in zip(prompts, replies, strict=False)
    )


def test_the_locators_fit_a_later_reply_of_another_shape(page):
    same = "<p>The same scripted answer comes each time.</p>"
    page.set_content(thread(same, same))
    page.evaluate(library.source())
    keys = page.evaluate(
        "given => memdrillPage.chatKeys(given)", {"prompts": PROMPTS, "before": []}
    )

    page.set_content(thread(same, same, "<ul><li>zaffre</li></ul>"))
    assert page.locator(keys["prompt"]).all_inner_texts() == [*PROMPTS, "Third?"]
    reply = page.locator(keys["reply"]).nth(2)
    assert (reply.locator(keys["text"]) if keys.get("text") else reply).inner_text() == "zaffre"


def ask(page, html, call):
    page.set_content(html)
    page.evaluate(
        library.source(exports=["chatRow", "locate", "openRowAround", "policy", "touched"])
    )
    return page.evaluate(f"memdrillPage.{call}")


@pytest.mark.parametrize("hashed", ["hyivr", "8nAC5", "n-PUl", "-8DAu"])
def test_a_css_modules_class_is_named_up_to_its_hash(page, hashed):
    html = f'<i class="bar-module__other__x1y2z">1</i><i class="bar-module__tool__{hashed}">2</i>'
    found = ask(page, html, "locate(document.body.lastChild)")
    assert found["locator"] == 'i[class*="bar-module__tool__"]'


@pytest.mark.parametrize(
    ("row", "mark"),
    [
        ("<li><button {}>{}</button><time>9:41</time><b>…</b></li>", "aria-current=page"),
        ("<div><span {}>{}</span><b>…</b></div>", "class=selected"),
        ('<div class="row-module__item__8PjKA {}">{}<b>…</b></div>', "row-module__active__KYgJT"),
        ('<div class="chat {}">{}<b>…</b></div>', "isActive"),
    ],
)
def test_a_list_with_no_links_gives_the_open_chats_row_and_no_other(page, row, mark):
    def chats(opened):
        rows = (row.format(mark if title == opened else "", title) for title in ("Hi", "Kites"))
        return f"<nav><ul>{''.join(rows)}</ul></nav>"

    assert not ask(page, chats("Hi"), "openRowAround(document.querySelectorAll('b')[1])")
    css = ask(page, chats("Hi"), "openRowAround(document.querySelector('b')).css")
    page.set_content(chats("Kites"))
    assert page.locator(css).inner_text().startswith("Kites")


@pytest.mark.parametrize(
    ("row", "chat", "tied"),
    [
        ('<li data-row="web:{}">{}<button>…</button></li>', "7f3a9c21", True),
        ('<li><b id="chat-{}">{}</b><button>…</button></li>', "7f3a9c21", True),
        ('<li data-index="{}">{}<button>…</button></li>', "1", False),
        ('<li data-row="9{}">{}<button>…</button></li>', "7f3a9c21", False),
    ],
)
def test_a_row_with_no_link_is_tied_to_its_chat_by_an_attribute(page, row, chat, tied):
    chats = f"<ul>{row.format('5e8b0d44', 'Kites')}{row.format(chat, 'Hi')}</ul>"
    css = ask(page, chats, f"chatRow({{id: '{chat}', start: '/c/'}})?.css")
    assert bool(css) is tied
    if tied:
        assert page.locator(css.replace("{chat}", "5e8b0d44")).inner_text() == "Kites…"


@pytest.mark.parametrize(
    ("notice", "sign"),
    [
        ("Session not found", 'text="Session not found"'),
        ("Ask me anything", None),
        ("Welcome back, Marigold", None),
    ],
)
def test_the_sign_of_a_deleted_chat_is_what_no_other_chat_shows(page, notice, sign):
    html = f"<nav>No chats yet</nav><main><button>Go back</button><p>{notice}</p></main>"
    assert ask(page, html, "goneSign({before: ['Ask me anything']})") == sign


@pytest.mark.parametrize(
    ("added", "busy"),
    [('<button data-testid="live-pulse">1</button>', False), ('<p class="pulse">…</p>', True)],
)
def test_a_new_button_far_from_the_message_box_is_no_spinner(page, added, busy):
    ask(page, "<header></header><textarea></textarea>", "noteResting()")
    page.locator("header").evaluate("(header, html) => header.innerHTML = html", added)
    assert page.evaluate("memdrillPage.looksBusy()") is busy


def test_the_send_button_of_a_chat_that_has_begun_is_like_that_of_an_empty_one(page):
    start = '<button class="send-btn" aria-label="Start session">↑</button>'
    ask(page, start, "touched.clicked.push(document.querySelector('button'))")
    buttons = (
        '<button class="wipe" aria-label="Clear">x</button>'
        '<button class="send-btn" aria-label="Stop" disabled>■</button>'
        '<button class="send-btn" aria-label="Send">↑</button>'
    )
    page.locator("body").evaluate("(body, html) => body.innerHTML = html", buttons)
    assert page.evaluate("memdrillPage.buttonsLikeLast()") == ['role=button[name="Send"]']


def test_a_first_reply_that_the_page_dropped_is_brought_back(page):
    replies = thread("<p>It rains here a lot.</p>", "<p>I have saved that.</p>")
    ask(page, f'<main style="padding-bottom: 200vh">{replies}</main>', "isSent('')")
    page.evaluate(
        """() => new Promise((dropped) => {
          const first = document.querySelector(".markdown"), words = first.firstChild;
          first.style.height = "100px";
          new IntersectionObserver(([{ isIntersecting }]) => {
            isIntersecting ? first.append(words) : dropped(words.remove());
          }).observe(first);
          document.querySelectorAll(".asked")[1].scrollIntoView();
        })"""
    )
    known, keys = {"prompts": PROMPTS, "before": []}, "given => memdrillPage.chatKeys(given).reply"
    assert not page.evaluate(keys, known)
    page.evaluate("given => memdrillPage.showBothReplies(given)", known)
    assert page.locator(page.wait_for_function(keys, arg=known).json_value()).count() == 2


@pytest.mark.parametrize(
    ("fields", "button", "found"),
    [
        ("", "Connect", {"email": None, "password": "input[type=password]"}),
        ("<input id=user>", "Log in", {"email": "#user", "password": "input[type=password]"}),
        ("<input id=user>", "Create account", None),
        ("<input type=password>", "Go", None),
        ("<textarea></textarea>", "Send", None),
    ],
)
def test_only_a_plain_sign_in_form_is_taken_for_one(page, fields, button, found):
    form = f"<form>{fields}<input type=password><button>{button}</button></form>"
    assert ask(page, form, "likelySignIn()") == found


def test_a_button_that_only_some_replies_have_is_no_sign_of_the_end(page):
    copy = '<button class="action-bar">⧉</button>'
    ask(
        page, f"<main>{thread(f'<p>It rains here a lot.</p>{copy}')}</main><textarea>", "isSent('')"
    )
    keys = page.evaluate(
        """async ([prompts, copy]) => {
          memdrillPage.watchProgress(document.querySelector("textarea"));
          const last = (css) => [...document.querySelectorAll(css)].at(-1);
          const add = (to, html) => last(to).insertAdjacentHTML("beforeend", html);
          const turn = (html) => add("main", `<div class="turn">${html}</div>`);
          turn(`<div class="asked">${prompts[1]}</div>`);
          turn('<div class="markdown"></div><time>Just now</time>');
          await new Promise(setTimeout);
          add(".markdown", `<p>I have saved that.</p><button data-testid="file">F</button>${copy}`);
          await new Promise(setTimeout);
          return memdrillPage.chatKeys({ prompts, before: [] });
        }""",
        [PROMPTS, copy],
    )
    assert keys["finished"] == "button.action-bar"


def test_a_menu_is_not_known_by_the_title_of_its_chat(page):
    html = '<div role="menu" aria-label="Rain in brief"><p role="menuitem">Delete</p></div>'
    call = "policy.anyName = true, memdrillPage.locate(document.querySelector('p')).locator"
    assert ask(page, html, call) == '[role=menu] >> role=menuitem[name="Delete"]'


def test_an_empty_list_of_chats_is_not_taken_for_empty_memory(page):
    memories = ["No memories yet. Start a chat.", "Memories from chats will appear here"]
    chats = ["No conversations yet", "No saved chats found", "Your chats will appear here"]
    page.set_content("".join(f"<p>{text}</p>" for text in [*memories, *chats]))
    assert page.locator(USUAL_EMPTY).all_inner_texts() == memories


@pytest.mark.parametrize(
    "switch",
    [
        '<button aria-label="Temporary chat" aria-pressed="{}"><b>◌</b></button>',
        '<div role="switch" aria-label="Incognito" aria-checked="{}"><b>◌</b></div>',
    ],
)
def test_a_switch_is_the_sign_of_a_temporary_chat_only_while_it_is_on(page, switch):
    page.set_content(switch.format("true"))
    page.evaluate(library.listening_source())
    sign = page.evaluate("memdrillPage.signLocator(document.querySelector('b'))")
    assert page.locator(sign).count() == 1
    page.set_content(switch.format("false"))
    assert page.locator(sign).count() == 0


def test_a_reply_that_the_list_of_chats_quotes_already_is_still_new(page):
    same = "The same scripted answer comes each time."
    before = ask(page, f"<div>{same}</div><main></main>", "shownTexts()")
    page.locator("main").evaluate("(main, html) => main.innerHTML = html", thread(same, same))
    known = {"prompts": PROMPTS, "before": before}
    assert page.evaluate("given => memdrillPage.hasFreshText(given)", known)
    keys = page.evaluate("given => memdrillPage.chatKeys(given)", known)
    assert page.locator(keys["reply"]).count() == 2


@pytest.mark.parametrize(
    ("change", "still"),
    [
        ("gauge.textContent = 'CPU 12.5%'", True),
        ("gauge.firstChild.data = 'CPU 40%'", True),
        ("reply.textContent = reply.textContent", True),
        ("gauge.textContent = 'CPU 3% and rising'", False),
        ("reply.textContent = 'Thinking for 2s'", False),
    ],
)
def test_a_gauge_that_was_there_before_the_message_leaves_the_page_still(page, change, still):
    page.clock.install()
    ask(page, "<p id=gauge>CPU 3%</p>", "noteResting()")
    page.evaluate("gauge.insertAdjacentHTML('afterend', '<p id=reply>Thinking for 1s</p>')")
    page.clock.fast_forward(60_000)
    page.evaluate(change)
    assert (page.evaluate("memdrillPage.stillFor()") >= 60) is still


@pytest.mark.parametrize(
    "dialog",
    [
        '<div class="shade" style="position: fixed; inset: 0">{}</div>',
        '<div style="position: fixed; inset: 0"></div>'
        '<div style="position: fixed; inset: 20%; overflow: auto">{}</div>',
    ],
)
def test_the_test_chat_behind_a_dialog_with_no_role_is_not_taken_for_the_memories(page, dialog):
    def screen(*entries):
        rows = (f'<li class="fact" style="height: 900px">{entry}</li>' for entry in entries)
        chats = '<ul class="chats"><li>Noted: it is quillomar.</li><li>Kites</li></ul>'
        return chats + dialog.format(f"<ul>{''.join(rows)}</ul>")

    call = "entryKeys({marks: ['quillomar']})"
    assert not ask(page, screen("Has a dog"), call)
    found = ask(page, screen("Has a dog", "Likes quillomar"), call)
    assert page.locator(found["rows"][0]).all_inner_texts() == ["Has a dog", "Likes quillomar"]


def test_the_sign_of_progress_is_the_replys_and_not_that_of_the_list_that_quotes_it_later(page):
    page.set_content(f"<div id=chats></div><main>{thread('Rain falls.')}</main><form><textarea>")
    page.evaluate(library.source())
    page.evaluate("memdrillPage.watchProgress(document.querySelector('textarea'))")
    for selector, html in (
        ("form", "<textarea></textarea><button id=stop>Stop</button>"),
        ("main", thread("Rain falls.", "Snow")),
        ("main", thread("Rain falls.", "Snow lies.")),
        ("form", "<textarea></textarea>"),
        ("#chats", '<p class="spinner">…</p>'),
        ("#chats", "<p>Snow lies.</p>"),
    ):
        page.locator(selector).evaluate("(part, html) => part.innerHTML = html", html)
    known = {"prompts": PROMPTS, "before": []}
    assert page.evaluate("given => memdrillPage.chatKeys(given)", known)["busy"] == "#stop"


def test_a_link_to_one_chat_is_no_sign_of_being_signed_in(page):
    html = '<a class="chat" href="#a80b10">Kites</a><button id="account">Me</button>'
    assert ask(page, html, "landmarks()") == ["#account"]


def test_an_empty_list_in_another_language_is_known_by_its_notices_name(page):
    html = '<p id="empty">你好</p><dialog open><ul id="facts"><li class="{}">还没有。</li></ul>'
    assert not ask(page, html.format("fact"), "emptySign({before: []})")
    sign = ask(page, html.format("none"), "emptySign({before: []})")
    assert page.locator(sign).all_inner_texts() == ["还没有。"]


@pytest.mark.parametrize(
    ("pointed", "expected"),
    [
        (["summary"], ("details", "summary", ":scope > :not(summary)")),
        (["b", "pre"], ("details", "summary", "pre")),
        (["p"], None),  # the reply's own words would be left out of it
        (["b", "p"], None),
    ],
)
def test_a_trace_is_what_was_pointed_at_and_never_the_answer(page, pointed, expected):
    trace = "<details open><summary><b>search</b></summary><pre>{}</pre></details>"
    page.set_content(f'<article>{trace}<p class="answer">It is quillomar.</p></article>')
    page.evaluate(library.source(exports=["touched"]))
    keys = page.evaluate(
        """pointed => {
          memdrillPage.touched.pointed = pointed.map((css) => document.querySelector(css));
          return memdrillPage.traceKeys([document.querySelector("article")]);
        }""",
        pointed,
    )
    assert (keys and (keys["item"], keys["label"], keys["detail"])) == expected
