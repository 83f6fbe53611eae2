"""Going through the recorder's questions in order, and putting back what they changed."""

import contextlib
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from playwright.async_api import Error

from memdrill.authoring.inference import library
from memdrill.authoring.inference.samples import OWN_TEXTS, SUBJECT
from memdrill.authoring.inference.still_view import StillView
from memdrill.authoring.recorder.actions import MoveData
from memdrill.authoring.recorder.answers import AnswerSource
from memdrill.authoring.recorder.chat_part import ChatPart
from memdrill.authoring.recorder.entries_part import EntriesPart
from memdrill.authoring.recorder.person import PageQuestion, Person
from memdrill.authoring.recorder.recording import Recording, selectors
from memdrill.authoring.recorder.settings_part import SettingsPart
from memdrill.authoring.recorder.sign_in_part import QUESTION, asks_to_sign_in, record_sign_in
from memdrill.authoring.recorder.temporary_part import record_temporary
from memdrill.errors import MemdrillError, ProductError
from memdrill.products.base import Setup
from memdrill.products.browser import SharedBrowser, first_line
from memdrill.products.web import scripts
from memdrill.products.web.history import ChatHistory, chat_id
from memdrill.products.web.missing import Missing
from memdrill.products.web.moves import dismiss_banners
from memdrill.products.web.obstacles import obstacle
from memdrill.products.web.session_storage import restore_session_storage
from memdrill.products.web.sign_in import load_sign_in, save_sign_in, sign_in, signed_in

# `messages` and `rows` ask nothing: they are worked out from a test chat and a test entry.
_OF_CHAT = ("new_chat", "send", "messages", "delete_chat")
_OF_ENTRIES = ("list", "more", "rows", "add", "edit", "delete")
_TEACH = "Does it learn from what it is told in a chat, or only from its settings?"
_DELETION = "What does its help say must be deleted to make it forget?"
_STAGES = {"entries": ["entries"], "chats": ["chats"], "both": ["entries", "chats"]}


async def interview(
    setup: Setup,
    browser: SharedBrowser,
    answers: AnswerSource,
    say: Callable[[str], None],
    *,
    home: str,
    known: Mapping[str, Any],
    questions: Collection[str] | None,
) -> Recording:
    """Ask these questions, or with None all. The result's `learned` has the keys that they gave.

    `known` has the keys that work already. With None, the sign-in is saved as `setup` says.
    """
    state, session = load_sign_in(setup)
    context = await browser.new_context(state)
    view = StillView(await context.new_page(), setup)
    view.typed.update(OWN_TEXTS)
    person = Person(view, answers, say, browser.options.headed)
    recording = Recording(view, person, home, dict(known), questions)
    try:
        await view.page.add_init_script(scripts.TRACK_TIMERS)
        await restore_session_storage(view.page, session)
        await dismiss_banners(view)
        await person.listen()
        await _enter(recording)
        await _ask_all(recording)
        if questions is None and recording.get("sign_in"):
            await save_sign_in(view)
    except Error as error:
        raise ProductError(f"The recording could not go on: {first_line(error)}") from None
    except Missing as error:
        raise ProductError(f"The recording could not go on. {error}") from None
    finally:
        for line in recording.left:
            say(f"\nBy hand: {line}")
        await browser.close_context(context)
    return recording


async def sign_in_by_commands(
    setup: Setup, browser: SharedBrowser, answers: AnswerSource, say: Callable[[str], None]
) -> None:
    """Ask only for the sign-in, and save it. This is `login` with no display."""
    view = StillView(await (await browser.new_context()).new_page(), setup)
    person = Person(view, answers, say, browser.options.headed)
    await person.listen()
    shown = await person.show("sign_in", PageQuestion(QUESTION), lambda: view.goto("/"))
    how = setup.driver.sign_in
    if not shown or (how and not await view.until(lambda: signed_in(view, how), view.waiting)):
        raise ProductError("The account was not seen to be signed in, so nothing was saved.")
    await save_sign_in(view)


async def _enter(recording: Recording) -> None:
    view = recording.view
    if recording.wants("sign_in"):
        await record_sign_in(recording)
    if (how := view.setup.driver.sign_in) and "sign_in" not in recording.learned:
        await sign_in(view, how)
    await recording.go_home()
    if "sign_in" in recording.person.failed or await asks_to_sign_in(view):
        raise ProductError("The product is not signed in, so nothing was recorded. Try again.")
    if trouble := await obstacle(view):
        raise trouble
    recording.layout = await library.call(view.page.main_frame, "layout")


async def _ask_all(recording: Recording) -> None:
    chat, settings = ChatPart(recording), SettingsPart(recording)
    entries = EntriesPart(recording, settings)
    needs_entry = recording.wants(*_OF_ENTRIES)
    can_add = recording.get("settings.entries.add") or recording.wants("add")
    try:
        if recording.wants(*_OF_CHAT) or (needs_entry and not can_add):
            with _tolerating(recording):
                await chat.record()
        # The test chat may have taught an entry, which is then to be removed.
        if recording.wants("settings", "switch") or needs_entry or chat.prompts:
            with _tolerating(recording):
                if await settings.record() and (needs_entry or chat.prompts):
                    if settings.was_off:
                        await chat.teach_again()
                    await entries.record()
        with _tolerating(recording):
            await chat.record_deletion()
            await _delete_unasked(recording, chat)
    finally:
        with contextlib.suppress(Error, MemdrillError):
            await settings.restore()
        await chat.put_draft_back()
        if chat.url and recording.get("chat.address"):
            recording.left.append(f"Delete the test chat at {chat.url}")
        elif chat.url:
            recording.left.append(f"Delete the test chat that begins “{chat.prompts[0]}”")
        if entries.may_be_left or (entries.may_be_left is None and chat.prompts):
            recording.left.append(f"Delete any saved memory about “{SUBJECT}”.")
    with _tolerating(recording):
        await record_temporary(recording)
    for name in ("model", "version"):
        with _tolerating(recording):
            await _record_reading(recording, name)
    if recording.questions is None:
        await _ask_documented(recording, entries)


@contextlib.contextmanager
def _tolerating(recording: Recording) -> Iterator[None]:
    """A part that cannot be finished is left as far as it got, for `doctor` to name."""
    try:
        yield
    except Missing as error:
        recording.note(f"This part could not be finished. {error}")


async def _delete_unasked(recording: Recording, chat: ChatPart) -> None:
    """Delete the test chat by the driver's own moves, if they were not what was asked for."""
    view = recording.view
    if chat.url and view.setup.driver.chat.delete and (own := chat_id(view, chat.url)):
        prompt = tuple(selectors(recording.get("chat.prompt")))
        recording.follow(chat=view.setup.driver.chat.model_copy(update={"prompt": prompt}))
        chat.url = await ChatHistory(view).delete(own, chat.prompts) and chat.url


async def _record_reading(recording: Recording, name: str) -> None:
    text = f"Go to where the product shows its {name}, and Alt+click it."
    shown = await recording.ask(name, text, recording.go_home)
    if shown and (pointed := shown.of("point")):
        home: list[MoveData] = [{"goto": recording.home}]
        locator = pointed[-1].locator
        opening = await recording.route(shown, home, recording.showing(locator))
        recording.learned[name] = {"open": opening, "locator": locator}


async def _ask_documented(recording: Recording, entries: EntriesPart) -> None:
    person = recording.person
    usual = "settings" if entries.can_add and not entries.learns_in_chat else "chat"
    teach = await person.choose("teach", _TEACH, usual)
    recording.learned["teach"] = teach if teach == "settings" else None
    listed = any(key.startswith(("settings.entries", "settings.doc")) for key in recording.learned)
    usual = "entries" if listed else "chats"
    recording.learned["deletion"] = _STAGES[await person.choose("deletion", _DELETION, usual)]
