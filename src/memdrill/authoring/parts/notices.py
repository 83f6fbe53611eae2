"""What a chat shows beside its replies: tool calls and sources, and errors."""

import functools

from memdrill.authoring.asking.actions import Demonstration, PageAction
from memdrill.authoring.page.sample_chat import SampleChat
from memdrill.authoring.parts import new_chat, settings
from memdrill.authoring.recording import Recording
from memdrill.authoring.samples import QUESTION
from memdrill.authoring.workbench import Workbench
from memdrill.products.web.history import chat_id
from memdrill.products.web.missing import Missing
from memdrill.products.web.trace import read_trace
from memdrill.text.words import counted, words

_TRACE = (
    "If a reply, in any chat, shows a tool call or a source: open it, Alt+click its heading, and "
    f"then Alt+click its details. To get one, you may send “{QUESTION}”"
)
_ERROR = (
    "If you can make the chat show an error, such as by stopping its model, Alt+click the notice. "
    f"For that, you may send “{QUESTION}”"
)
_TRACE_KEYS = "replies => memdrillPage.traceKeys(replies)"


async def check_trace(bench: Workbench) -> None:
    if not bench.driver.chat.trace:
        return
    if bench.sample_chats and await new_chat.reopen_chat(bench) and (read := await _read(bench)):
        bench.note("chat.trace", "ok", f"{counted(read, 'item')} read.")
    else:
        bench.note("chat.trace", "not tried", "It needs a test reply with a tool call or a source.")


async def _read(bench: Workbench) -> int:
    """How many trace items a run would read in the chat that is showing."""
    chat = bench.driver.chat
    assert chat.trace
    replies = await (await bench.view.best(chat.reply)).all()
    return sum([len(await read_trace(bench.view, chat.trace, reply)) for reply in replies])


async def record_trace(recording: Recording) -> None:
    if recording.person.may_answer("trace"):
        await settings.turn_memory_on(recording)
    if not await _ask(recording, "trace", _TRACE):
        return
    if not (keys := await recording.view.apply(recording.driver.chat.reply, _TRACE_KEYS)):
        raise Missing("chat.trace", "was not found: that is not a part of a reply beside its words")
    known = recording.driver.chat.trace
    recording.learn({"chat.trace": {**keys, "layers": (known and known.layers) or None}})
    if not await _read(recording):
        raise Missing("chat.trace", "did not read what was pointed at")


async def check_error(bench: Workbench) -> None:
    """Sending has shown that it is absent after a good reply. More would take a real error."""
    if bench.driver.chat.error:
        bench.note("chat.error", "not tried", "It needs an error to show.")


async def record_error(recording: Recording) -> None:
    if not (shown := await _ask(recording, "error", _ERROR)):
        return
    locator = shown.of("point")[-1].locator.partition(" >> nth=")[0]
    await recording.perform("chat.new")
    if await recording.view.shows([locator]):  # a run would take every reply for an error
        raise Missing("chat.error", f"is left out: `{locator}` shows in an empty chat too")
    recording.learn({"chat.error": locator})


async def _ask(recording: Recording, name: str, text: str) -> Demonstration | None:
    """Returns the answer if something was pointed at."""
    typed_at: list[str] = []  # pages on which a message was written, even in a failed answer

    def note(action: PageAction) -> None:
        typed_at.extend([action.url] if action.kind == "fill" else [])

    reopen = functools.partial(new_chat.reopen_chat, recording)
    with recording.person.reporting_to(note):
        shown = await recording.ask(name, text, reopen, sends=True, writes=QUESTION)
    view = recording.view
    known = {chat.url for chat in recording.sample_chats if chat_id(view, chat.url)}
    if elsewhere := [url for url in typed_at if url not in known]:
        prompts = await view.texts(recording.driver.chat.prompt or ())
        if is_own := list(map(words, prompts)) == [words(QUESTION)]:
            recording.sample_chats.append(SampleChat([QUESTION], view.page.url))
        if len(elsewhere) > is_own:
            recording.leave(f"Delete any chat that you began for `{name}` by hand.")
    return shown if shown and shown.of("point") else None
