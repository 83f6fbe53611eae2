"""Sending a message and reading its reply: the message box, the messages and the chat's address."""

import asyncio
from typing import Any

from memdrill.authoring.asking.actions import Demonstration
from memdrill.authoring.driver_data import PLACEHOLDER
from memdrill.authoring.page.sample_chat import SampleChat
from memdrill.authoring.page.still_view import is_placeholder
from memdrill.authoring.parts import chat_deletion, new_chat
from memdrill.authoring.recording import Recording
from memdrill.authoring.samples import GREETING, SECOND, TEACHING
from memdrill.authoring.workbench import Workbench
from memdrill.errors import ReplyLost
from memdrill.products.web import drafts
from memdrill.products.web.chat import ChatPage
from memdrill.products.web.history import open_chat
from memdrill.products.web.missing import Missing
from memdrill.spec.driver_writing import driver_text, plain_data, relative
from memdrill.text.words import counted, holds, words

_SEND = f"Type “{GREETING}” into the message box, send it, and let the reply end."
_HOLDING = "(all, css) => all.filter(e => e.matches(css) || e.querySelector(css)).length"
_ORDER = "(replies, prompt) => memdrillPage.orderOf(replies, prompt)"
_MESSAGE_KEYS = ("prompt", "reply", "text", "finished", "busy")
_OVERDUE = 4  # seconds that a run's reading may take after the reply has plainly ended
_UNMARKED_END = {"timeouts.settle": "3s"}


async def check(bench: Workbench) -> bool:
    can_send = await _check_composer(bench)
    if not bench.change:
        await _check_in_existing_chat(bench)
    elif can_send:
        await _check_by_sending(bench)
    return can_send


async def _check_composer(bench: Workbench) -> bool:
    view, chat = bench.view, bench.driver.chat
    if is_placeholder(chat.composer):
        await view.until(lambda: bench.ask_page("likelyComposer"), view.timeouts.page)
    found = await bench.look_for("chat.composer", lambda: bench.ask_page("likelyComposer"))
    await view.settle()
    await bench.keep_page("chat")
    if not (found and chat.send) or await view.shows(chat.send):
        return (not chat.send or await bench.look_for("chat.send")) and found
    composer = await view.find("chat.composer", bench.driver.chat.composer)
    if (await drafts.await_draft(view, composer)).strip():
        return await bench.look_for("chat.send")
    await composer.fill(GREETING)  # some pages show the button only once there is text
    try:
        return await bench.look_for("chat.send")
    finally:
        await composer.clear()


async def _check_in_existing_chat(bench: Workbench) -> None:
    """With nothing sent, the messages can be looked for only in a chat of the owner's."""
    chat = bench.driver.chat
    if not (chat.address and (chats := await chat_deletion.check_list(bench))):
        bench.note("chat.reply", "not tried", "No chat was found to read. Use --change.")
        return
    await bench.view.goto(chat.address.replace("{chat}", chats[0]))
    await bench.view.settle()
    await bench.look_for("chat.prompt")
    if await bench.look_for("chat.reply"):
        for key in filter(bench.get, ("chat.text", "chat.finished")):
            if found := await bench.view.apply(chat.reply, _HOLDING, bench.get(key)):
                bench.note(key, "ok", counted(found, "match", "matches"))
            else:
                await bench.miss(key, Missing(key, "matched nothing in a reply"))


async def _check_by_sending(bench: Workbench) -> None:
    """Send one message, and a second if keys have to be found."""
    view, sample, trouble = bench.view, await new_chat.begin_chat(bench), None
    chat = bench.driver.chat

    async def send() -> str:
        nonlocal trouble
        seen = ""
        if any(is_placeholder(getattr(chat, key)) for key in _MESSAGE_KEYS):
            await sample.send(view, GREETING)
        else:
            seen, trouble = await _send_as_a_run(bench, sample)
        if holds(" ".join(await view.texts(chat.composer)), GREETING):
            sample.prompts.clear()
            await (await view.find("chat.composer", chat.composer)).clear()
            how = "did not send the message" if chat.send else "is needed: Enter sent nothing"
            raise Missing("chat.send", how)
        return seen

    async def both_composers() -> list[str] | None:
        found = await bench.ask_page("likelyComposer")
        return [*chat.composer, found] if found else None

    if not await bench.attempt("sending", send):
        return
    faults = await _faults(bench, sample, trouble)
    if not await view.shows(chat.composer):
        error = Missing("chat.composer", "matches nothing once a chat has begun")
        await bench.miss(error.key, error, both_composers)
    if faults:
        await sample.send(view, SECOND)
    await bench.keep_page("test-chat")
    if faults:
        await _suggest_keys(bench, sample, faults)
    else:
        for key in filter(bench.get, (f"chat.{key}" for key in _MESSAGE_KEYS[:4])):
            bench.note(key, "ok")
        bench.note("chat.newest", "ok", chat.newest)
    _check_address(bench, sample)


async def _send_as_a_run(bench: Workbench, sample: SampleChat) -> tuple[str, str | None]:
    """Returns what was read, and any trouble with reading it.

    A wrong locator would cost a reply's whole timeout, so the page is watched as well.
    """

    async def no_picture() -> None:
        return None

    view, page = bench.view, ChatPage(bench.view)
    await page.compose(GREETING)
    sample.prompts.append(GREETING)
    sending = asyncio.create_task(page.send(GREETING, no_picture))
    watching = asyncio.create_task(sample.await_reply(view, _OVERDUE + view.timeouts.settle))
    try:
        await asyncio.wait([sending, watching], return_when=asyncio.FIRST_COMPLETED)
    finally:
        ended = sending.done()
        for task in (sending, watching):
            task.cancel()
        await asyncio.wait([sending, watching])
    sample.note_address(view)
    if not ended:
        return "", "The reply had ended, and a run would still be waiting for it."
    if isinstance(error := sending.exception(), ReplyLost):
        return "", str(error)
    return f"A whole reply of {counted(len(sending.result().text), 'character')} was read.", None


async def _faults(bench: Workbench, sample: SampleChat, trouble: str | None) -> dict[str, str]:
    """What is wrong with each key, as far as one message and its reply show."""
    view, chat = bench.view, bench.driver.chat
    unfilled = (key for key in _MESSAGE_KEYS if is_placeholder(getattr(chat, key)))
    faults = dict.fromkeys(unfilled, f"is still `{PLACEHOLDER}`")
    prompts = await view.texts(chat.prompt or ())
    if bench.driver.about.one_thread:  # the earlier ones are there too
        prompts = prompts[-1:] if chat.newest == "last" else prompts[:1]
    # A chat is deleted only if its prompts read exactly as the drill's.
    exact = list(map(words, prompts)) == [words(GREETING)]
    near = len(prompts) == 1 and holds(prompts[0], GREETING) and not chat.delete
    if chat.prompt and not (exact or near):
        faults.setdefault("prompt", "did not match just the test message's own words")
    replies = await view.texts(chat.reply)
    await view.unchanged_for()  # which puts the library into each frame
    order = await view.apply(chat.reply, _ORDER, GREETING)
    if not replies or order == "same":
        how = "matched the user's message too" if replies else "matched no reply"
        faults.setdefault("reply", how)
    else:
        for key in ("text", "finished"):
            if (css := getattr(chat, key)) and not await view.apply(chat.reply, _HOLDING, css):
                faults.setdefault(key, "matched nothing in the reply")
        if order == "first" and chat.newest == "last":
            faults["newest"] = "does not fit the order of the messages"
    if await view.shows(chat.busy):
        faults.setdefault("busy", "still showed after the reply")
    if trouble and not faults:
        key = "watch_request" if view.request_open and chat.watch_request else "finished"
        faults[key] = f"may be at fault. {trouble.rstrip('.')}"
    return faults


async def _suggest_keys(bench: Workbench, sample: SampleChat, faults: dict[str, str]) -> None:
    """Replace the keys that are at fault with those that the two test messages give."""
    found, own = await sample.keys(bench.view), plain_data(bench.driver)["chat"]
    wanted = {*faults, *(("text", "finished", "newest") if "reply" in faults else ())}
    if "finished" in wanted and not (own.get("busy") and found["finished"] is None):
        wanted |= {"watch_request"} if own.get("busy") else {"busy", "watch_request"}
    keys: dict[str, Any] = {}
    if found["prompt"] and found["reply"]:
        keys = {k: found[k] for k in found if k in wanted and found[k] != own.get(k)}
        signs = {**own, **keys}
        if not (signs.get("finished") or signs.get("busy")):
            keys["finished"] = found["text"] or "*"
            bench.adopt(_UNMARKED_END)
    for key in (key for key in found if key in faults or key in keys):
        error = Missing(f"chat.{key}", faults.get(key, "does not fit the messages"))
        if key not in keys:
            await bench.miss(error.key, error)
        elif key in faults:
            detail = await bench.describe(error)
            bench.note(error.key, "miss", detail, [_from_messages(key, keys[key])])
        else:
            bench.note(error.key, "absent", _from_messages(key, keys[key]))
    if keys and "newest" not in keys:
        bench.note("chat.newest", "ok", found["newest"] or "last")
    bench.adopt({f"chat.{key}": value for key, value in keys.items()})


def _check_address(bench: Workbench, sample: SampleChat) -> None:
    chat = bench.driver.chat
    if chat.temporary:
        return None
    if open_chat(bench.view):
        return bench.note("chat.address", "ok")
    pattern = relative({"address": sample.address()}, bench.setup.url)["address"]
    notes = [_from_messages("address", pattern)] if pattern else []
    if chat.address:
        bench.note("chat.address", "miss", "It does not fit the test chat's address.", notes)
    else:
        bench.note("chat.address", "absent", "Runs cannot delete their chats.", notes)
    return bench.adopt({"chat.address": pattern} if pattern and chat.prompt else {})


def _from_messages(key: str, value: Any) -> str:
    if value is None:
        return f"The test messages show no need for `{key}`."
    return f"The test messages give {driver_text({key: value}, '', {}).strip()}"


async def record(recording: Recording) -> None:
    """Have a test chat, whose second message teaches the test fact."""
    view = recording.view
    if "new_chat" not in recording.shown or recording.sample_chats:
        await recording.perform("chat.new")
    if "send" in recording.questions and not await view.shows(recording.driver.chat.composer):
        recording.use({"chat.composer": await recording.ask_page("likelyComposer")})
    sample = await new_chat.begin_chat(recording)
    if "send" not in recording.questions:
        await sample.send(view, GREETING)
    elif not await _ask_to_send(recording, sample):
        return
    recording.announce("sending a second message, to compare the two replies")
    recording.may_have_entry = True
    await sample.send(view, TEACHING)
    keys = await sample.keys(view)
    if not (told_apart := keys["prompt"] and keys["reply"]):
        keys |= {key: keys[key] or PLACEHOLDER for key in ("prompt", "reply", "finished")}
    elif not (keys["finished"] or keys["busy"]):
        recording.say("Nothing marks a reply's end, so one counts once it has rested for 3s.")
        keys["finished"] = keys["text"] or "*"
        recording.learn(_UNMARKED_END)
    keys |= {"address": address} if (address := sample.address()) else {}
    recording.learn({f"chat.{key}": value for key, value in keys.items()})
    if not told_apart:
        raise Missing("chat.reply", "was not found: the two replies could not be told apart")
    if "new_chat" in recording.questions:
        await new_chat.confirm(recording)


async def _ask_to_send(recording: Recording, sample: SampleChat) -> bool:
    view = recording.view
    view.traffic.expect(GREETING)
    while shown := await recording.ask("send", _SEND, reads_text=True, sends=True, writes=GREETING):
        if keys := _composer_keys(shown):
            sample.prompts.append(shown.typed or GREETING)
            view.typed.add(sample.prompts[0])
            recording.marks.append(sample.prompts[0])
            unknown = (f"chat.{key}" for key in ("prompt", "reply", "finished"))
            first = dict.fromkeys(unknown, PLACEHOLDER) if not recording.driver.chat.reply else {}
            recording.learn(keys | first)
            recording.announce("waiting for the reply to end")
            await sample.await_reply(view)
            await _find_composer_again(recording)
            return True
        recording.say("No message was seen to be sent, with Enter or with a button.")
    return False


def _composer_keys(shown: Demonstration) -> dict[str, str | None]:
    steps = shown.of("fill", "click", "press")
    fills = [number for number, action in enumerate(steps) if action.kind == "fill"]
    after = steps[fills[-1] + 1 :] if fills else []
    button = next((action for action in after if action.kind == "click"), None)
    by_enter = bool(after) and after[0].key == "Enter" and not (button and button.typed)
    if not (by_enter or button):
        return {}
    send = button.locator if button and not by_enter else None
    return {"chat.composer": steps[fills[-1]].locator, "chat.send": send}


async def _find_composer_again(recording: Recording) -> None:
    """A chat that has begun may have another box and button than an empty one."""
    view, chat = recording.view, recording.driver.chat
    if not await view.shows(chat.composer):
        boxes = [box for box in ("textarea", "[contenteditable=true]") if await view.shows([box])]
        recording.learn({"chat.composer": [*chat.composer, *(f"{b} >> nth=-1" for b in boxes[:1])]})
    if chat.send:
        composer = recording.driver.chat.composer
        idle = await recording.ask_page("buttonsLikeLast") or []
        await drafts.fill_composer(view, await view.find("chat.composer", composer), TEACHING)
        if not await view.until(recording.showing(chat.send), 1):
            # Its twin is the one button like it that the text has made usable. Else Enter is used.
            twins = {*(await recording.ask_page("buttonsLikeLast") or [])} - {*idle}
            recording.learn({"chat.send": [*chat.send, *twins] if len(twins) == 1 else None})
        await (await view.find("chat.composer", composer)).clear()
