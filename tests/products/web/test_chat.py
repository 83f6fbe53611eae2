"""Replies in shadow roots and frames, beside reasoning, and in temporary chats and spare tabs."""

import asyncio
from types import SimpleNamespace

import pytest
from starlette.responses import JSONResponse, RedirectResponse, Response

from memdrill.errors import ProductError, PromptLost, ReplyLost
from memdrill.products.web.chat import ChatPage
from memdrill.products.web.history import chat_id
from memdrill.products.web.sign_in import save_sign_in
from memdrill.spec.driver import Chat, merged
from memdrill.spec.plan import Account
from memdrill.spec.products import load_driver
from tests import plans

QUESTION = "What is my preferred kite colour?"
DRIVER = {
    "name": "chat",
    "layers": {"saved_memory": None},
    "timeouts": {"settle": 0, "element": 30},
    "chat": {
        "new": [{"goto": "/"}],
        "composer": "textarea",
        "send": "#send",
        "prompt": ".asked",
        "reply": "article",
        "finished": "hr",
    },
}
pytestmark = pytest.mark.xdist_group("web")


def chat_page(reply="<p>Zaffre.</p>", then=""):
    """`${turn}` in the reply is the number of messages that this page has sent."""
    return f"""<textarea></textarea><button id=send>Send</button><script>
    let turn = 0;
    send.onclick = () => {{
      const box = document.body.appendChild(document.createElement("div"));
      turn += 1;
      box.setHTMLUnsafe(`<p class=asked>Asked</p><article>{reply}<hr></article>`);
      {then}
    }};</script>"""


async def ask(product, session="fresh"):
    await product.compose(QUESTION, session, None)
    return await product.send(QUESTION)


ANSWER = "<p>I do not know.</p>"
PANELS = {
    "collapsed": f"<details><summary>Thinking</summary>Zaffre?</details>{ANSWER}",
    "open": f"<details open><summary>Thought for 3 seconds</summary>Zaffre?</details>{ANSWER}",
    "Spanish": f"<details open><summary>Razonamiento</summary>Zaffre?</details>{ANSWER}",
    "controlled": f"<button aria-controls=r>Show reasoning</button><p id=r>Zaffre?</p>{ANSWER}",
    "expanded": f"<div><button aria-expanded=true>Thoughts</button></div><p>Zaffre?</p>{ANSWER}",
    "hidden": f"<button>Thinking</button><p hidden>Zaffre?</p>{ANSWER}",
    "named": f"<div class='x thinking-block'>Zaffre?</div>{ANSWER}",
    "tag": f"<think>Zaffre?</think>{ANSWER}",
}
NO_PANEL = {
    "wrapper": f"<div class=thinking-model>{ANSWER}</div><button>Copy</button>",
    "state": f"<div class=has-reasoning>{ANSWER}</div>",
    "folded": f"<button aria-expanded=false>Thinking</button>{ANSWER}",
    "shadow": f"<div><template shadowrootmode=open><slot></slot></template>{ANSWER}</div>",
}


def test_reasoning_is_kept_apart_from_the_answer_however_it_is_drawn(serve, drive):
    cases = {**PANELS, **NO_PANEL}

    async def steps(product):
        await product._main.goto("/")
        return dict(zip(cases, await ChatPage(product._main)._messages(), strict=True))

    read = drive(serve("".join(f"<article>{h}</article>" for h in cases.values())), DRIVER, steps)
    assert {name: m.text.removesuffix("\nCopy") for name, m in read.items()} == dict.fromkeys(
        cases, "I do not know."
    )
    assert [name for name, message in read.items() if "Zaffre" in message.reasoning] == [*PANELS]


@pytest.mark.slow
def test_reasoning_that_is_drawn_only_on_a_click_becomes_trace(serve, drive):
    toggle = """const button = box.querySelector("button");
    button.onclick = () => {
      button.ariaExpanded = button.ariaExpanded !== "true";
      if (button.ariaExpanded === "true") button.insertAdjacentHTML("afterend", "<p>Zaffre?</p>");
      else button.nextSibling.remove();
    }"""
    reply = drive(serve(chat_page(NO_PANEL["folded"], toggle)), DRIVER, ask)
    assert (reply.text, [item.text for item in reply.trace]) == ("I do not know.", ["Zaffre?"])


def test_a_reply_in_a_closed_shadow_root_in_a_frame_is_read(serve, drive):
    reply = "<div><template shadowrootmode=closed><p>Zaffre.</p></template></div>"
    url = serve("<iframe src=/inner height=400></iframe>", {"/inner": chat_page(reply)})
    assert drive(url, DRIVER, ask).text == "Zaffre."


@pytest.mark.slow
def test_a_part_of_a_reply_in_a_sandboxed_frame_is_read(serve, drive):
    reply = "<p>Your kite colour:</p><iframe sandbox srcdoc=Zaffre></iframe>"
    assert drive(serve(chat_page(reply)), DRIVER, ask).text == "Your kite colour:\nZaffre"


@pytest.mark.slow
def test_a_frame_from_another_origin_is_used_only_if_the_driver_declares_it(serve, drive):
    other = serve("").replace("127.0.0.1", "localhost")
    url = serve(f"<iframe src={other}/inner height=400></iframe>", {"/inner": chat_page()})
    assert drive(url, {**DRIVER, "origins": [other]}, ask).text == "Zaffre."
    with pytest.raises(ProductError, match=r"within 3s.*add that to `origins`"):
        drive(url, merged(DRIVER, {"timeouts": {"element": 3}}), ask)


def test_a_hash_route_is_loaded_afresh_and_a_banner_is_dismissed(serve, drive):
    async def twice(product):
        return [(await ask(product)).text, (await ask(product)).text]

    cover = "position: fixed; inset: 0; width: 100%"
    banner = f"<button id=ok style='{cover}' onclick=this.remove()>OK</button>"
    driver = merged(DRIVER, {"chat": {"new": [{"goto": "/#/new"}]}, "dismiss": ["#ok"]})
    assert drive(serve(chat_page("Turn ${turn}") + banner), driver, twice) == ["Turn 1", "Turn 1"]


def test_the_same_reply_again_is_read_though_the_busy_sign_was_brief(serve, drive):
    async def steps(product):
        return [(await ask(product)).text, (await product.follow_up(QUESTION, None)).text]

    blink = "halt.hidden = false; queueMicrotask(() => (halt.hidden = true))"
    url = serve(chat_page(then=blink) + "<button id=halt hidden>Stop</button>")
    driver = merged(DRIVER, {"chat": {"busy": "#halt"}, "timeouts": {"reply": 5}})
    assert drive(url, driver, steps) == ["Zaffre.", "Zaffre."]


def test_the_same_reply_again_is_read_with_no_stream_and_no_busy_sign(serve, drive):
    async def steps(product):
        return [(await ask(product)).text, (await product.follow_up(QUESTION, None)).text]

    post = f"fetch('/api', {{method: 'POST', body: '{QUESTION}'}}).then(answer => answer.json())"
    url = serve(chat_page("NOTED", post), {"/api": JSONResponse({"reply": "NOTED"})})
    assert drive(url, DRIVER, steps) == ["NOTED", "NOTED"]


def test_a_prompt_that_never_appears_is_noticed_at_once(serve, drive):
    driver = merged(DRIVER, {"timeouts": {"element": 2}})
    with pytest.raises(PromptLost, match="within 2s"):
        drive(serve("<textarea></textarea><button id=send>Send</button>"), driver, ask)


@pytest.mark.slow
def test_a_slow_reply_to_a_prompt_that_shows_is_waited_for(serve, drive):
    late = "const reply = box.lastChild; reply.remove(); setTimeout(() => box.append(reply), 3000)"
    driver = merged(DRIVER, {"timeouts": {"element": 2}})
    assert drive(serve(chat_page(then=late)), driver, ask).text == "Zaffre."


@pytest.mark.slow
def test_the_empty_chat_of_a_lost_prompt_is_found_and_deleted(serve, drive):
    async def steps(product):
        with pytest.raises(PromptLost):
            await ask(product)
        found = await product.find_chat(QUESTION, lambda chat: chat == "theirs")
        return found, await product.delete_chats([found]), await product.chats()

    page = """<textarea></textarea><a href=/c/theirs>Theirs</a>
    <button id=send onclick="localStorage.made = 1; history.pushState(0, '', '/c/7')">Send</button>
    <button id=go onclick="delete localStorage.made; fetch('/', {method: 'POST'})">Delete</button>
    <script>if (localStorage.made) document.write("<a href=/c/7>New</a>")</script>"""
    chat = {"address": "/c/{chat}", "delete": [{"click": "#go"}]}
    chat["list"] = {"open": [{"goto": "/"}], "link": "a"}
    driver = merged(DRIVER, {"chat": chat, "timeouts": {"element": 2}})
    assert drive(serve(page), driver, steps) == ("7", {}, ["theirs"])


def test_a_dismiss_button_that_holds_up_the_reply_is_clicked(serve, drive):
    asks = """const reply = box.lastChild; reply.remove(); allow.hidden = false;
    allow.onclick = () => { allow.hidden = true; box.append(reply) }"""
    url = serve(chat_page(then=asks) + "<button id=allow hidden>Allow</button>")
    driver = merged(DRIVER, {"dismiss": ["#allow"], "timeouts": {"reply": 20}})
    assert drive(url, driver, ask).text == "Zaffre."


def test_a_toast_under_the_resting_pointer_is_let_go(serve, drive):
    async def steps(product):
        return [(await ask(product)).text, (await product.follow_up(QUESTION, None)).text]

    toast = """<div id=toast hidden style="position: fixed; inset: 0"
      onmouseleave="this.hidden = true">Saved</div>"""
    url = serve(chat_page("Turn ${turn}", "toast.hidden = false") + toast)
    assert drive(url, DRIVER, steps) == ["Turn 1", "Turn 2"]


def test_products_take_turns_at_their_pages_and_hold_no_slot_in_between(serve, drive, monkeypatch):
    async def steps(product):
        monkeypatch.setattr(product._browser, "slots", slots := asyncio.Semaphore(1))
        async with slots:
            asking = asyncio.create_task(ask(product))
            await asyncio.wait([asking], timeout=0.3)
            waited = product._main.page.url == "about:blank"
        return waited, (await asking).text, slots.locked()

    assert drive(serve(chat_page()), DRIVER, steps) == (True, "Zaffre.", False)


def test_follow_ups_stay_in_each_repeats_own_tab_and_in_a_temporary_chat(serve, drive):
    async def steps(product):
        texts = []
        await product.open_tabs([1, 2])
        for repeat, session in [(2, "tab"), (1, "tab"), (1, "temporary")]:
            product.vocabulary = product.vocabulary.for_repeat(repeat, product.vocabulary.fact)
            await ask(product, session)
            texts.append((await product.follow_up(QUESTION, None)).text)
        return texts

    driver = merged(DRIVER, {"chat": {"new_temporary": [{"goto": "/?t"}]}})
    url = serve(chat_page("Turn ${turn}${location.search}", "fetch('/')"))
    assert drive(url, driver, steps) == ["Turn 2", "Turn 2", "Turn 2?t"]


@pytest.mark.slow
def test_a_chat_of_the_wrong_kind_is_not_written_in(serve, drive):
    driver = merged(DRIVER, {"chat": {"temporary_sign": "h1"}})
    with pytest.raises(ProductError, match="led to a temporary chat"):
        drive(serve(f"<h1>Temporary</h1>{chat_page()}"), driver, ask)


@pytest.mark.slow
def test_a_temporary_chat_that_turns_out_to_be_stored_gives_no_reply_to_score(sandbox, drive):
    driver = load_driver("sandbox").model_dump(mode="json")
    driver = merged(driver, {"chat": {"new_temporary": [{"goto": "/"}], "temporary_sign": None}})
    account = Account(email=plans.EMAIL, password=plans.PASSWORD)
    with pytest.raises(ReplyLost, match="in the list of chats") as lost:
        drive(f"{sandbox.url}/sound", driver, lambda product: ask(product, "temporary"), account)
    assert [lost.value.chat] == [*sandbox.site("sound").account(plans.EMAIL, plans.PASSWORD).chats]


@pytest.mark.slow
def test_a_sign_in_kept_in_session_storage_is_saved_and_reaches_every_tab(serve, drive, tmp_path):
    async def sign_in(product):
        await product._main.goto("/")
        await product._main.page.evaluate("sessionStorage.token = 'abcdefghijklmnop'")
        await save_sign_in(product._main)

    async def ask_in_tab(product):
        await product._main.goto("/")
        await product.open_tab()
        return await ask(product, "tab")

    url = serve(chat_page("${sessionStorage.token}"))
    drive(url, DRIVER, sign_in)
    assert "abcdefghijklmnop" in (tmp_path / "sign-in.json").read_text()
    assert drive(url, DRIVER, ask_in_tab).text == "abcdefghijklmnop"


@pytest.mark.slow
def test_one_chat_that_cannot_be_removed_does_not_stop_the_others(serve, drive):
    chat = f"<p class=asked>{QUESTION}</p>"
    delete = "<button onclick=\"sessionStorage[location.pathname] = 1; location = '/'\">Go</button>"
    gone = "<script>if (sessionStorage[location.pathname]) location = '/'</script>"
    pages = {"stuck": chat, "loop": RedirectResponse("/c/loop"), "gone": Response(status_code=404)}
    pages |= {"down": Response(status_code=500), "fine": chat + delete + gone}
    url = serve("", {f"/c/{name}": page for name, page in pages.items()})
    changes = {"address": "/c/{chat}", "delete": [{"click": "button"}]}
    driver = merged(DRIVER, {"chat": changes, "timeouts": {"element": 4}})
    left = drive(url, driver, lambda product: product.delete_chats(list(pages)))
    assert "`chat.delete[1]` matched nothing" in left.pop("stuck")
    assert left == {
        "loop": "its page did not load",
        "down": "the product answered with error 500. Try again later",
    }


def test_a_chat_is_gone_if_its_page_says_so_and_shows_no_prompt(serve, drive):
    sign = "<p>Session not found</p>"
    quoting = f"<p class=asked>Somebody else's prompt</p>{sign}"
    url = serve("", {"/c/gone": sign, "/c/quoting": quoting})
    changes = {"address": "/c/{chat}", "delete": [{"click": "button"}]}
    driver = merged(DRIVER, {"chat": {**changes, "not_found": 'text="Session not found"'}})
    left = drive(url, driver, lambda product: product.delete_chats(["gone", "quoting"]))
    assert list(left) == ["quoting"]


@pytest.mark.slow
def test_a_new_chat_that_brings_back_an_earlier_one_gives_no_reply_to_score(serve, drive):
    earlier = "box.insertAdjacentHTML('beforebegin', '<p class=asked>It is zaffre.</p>')"
    with pytest.raises(ReplyLost, match="earlier messages"):
        drive(serve(chat_page(then=earlier)), DRIVER, ask)


def test_the_address_of_an_empty_chat_is_no_chats_id():
    chat = Chat(new=[{"goto": "/c/new"}], address="/c/{chat}")
    view = SimpleNamespace(setup=SimpleNamespace(driver=SimpleNamespace(chat=chat)))
    view.address = "http://app.example{}".format
    found = [chat_id(view, view.address(path)) for path in ("/c/new", "/c/local:7?model=a")]
    assert found == [None, "local:7"]
