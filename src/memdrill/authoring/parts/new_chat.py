"""The way to an empty chat, and the test chats that other parts need."""

from memdrill.authoring.asking.actions import MoveData, routes
from memdrill.authoring.page.sample_chat import SampleChat
from memdrill.authoring.page.still_view import is_placeholder
from memdrill.authoring.parts import sign_in
from memdrill.authoring.recording import Recording
from memdrill.authoring.samples import TEACHING
from memdrill.authoring.workbench import Workbench
from memdrill.products.web import drafts
from memdrill.products.web.history import chat_id
from memdrill.products.web.missing import Missing
from memdrill.spec.driver import Move
from memdrill.spec.driver_writing import plain_data

_NEW = "Start a new, empty chat. If one is showing already, there is nothing to do."
_NEW_AGAIN = "The first page is no longer an empty chat. Start one."


async def check(bench: Workbench) -> bool:
    if part := bench.driver.chat.lacks():
        bench.note("chat", "absent", f"The driver has no {part}, so runs are guided.")
        return False
    return await bench.attempt("chat.new", lambda: bench.perform("chat.new"))


async def record(recording: Recording) -> None:
    """Keep the person's moves. `confirm` tries them once there is a chat to leave."""
    if shown := await recording.ask("new_chat", _NEW, recording.go):
        recording.learn({"chat.new": routes(shown, [{"goto": recording.home}])[-1]})


async def confirm(recording: Recording) -> None:
    """With a chat in the history, see which moves still lead to an empty one."""
    view, shown = recording.view, recording.shown.get("new_chat")
    home: list[MoveData] = [{"goto": recording.home}]

    async def empty() -> bool:
        await view.rest()
        chat = recording.driver.chat
        return await view.shows(chat.composer) and not await view.shows(chat.prompt)

    await recording.go()
    await sign_in.confirm(recording)
    begins_empty = await empty()
    if not (begins_empty or (shown and shown.actions)):
        shown = await recording.ask("new_chat", _NEW_AGAIN, recording.go)
    # An empty page may still carry the last chat on, so what the person did is kept.
    if shown and shown.actions:
        await recording.learn_route("chat.new", shown, home, empty)
        if begins_empty and recording.driver.chat.new[-1].optional:  # a button that is then off
            recording.learn({"chat.new": home})


async def begin_chat(bench: Workbench) -> SampleChat:
    """Start a test chat on the page that `chat.new` has led to, after seeing that it is empty."""
    view, chat = bench.view, bench.driver.chat
    # With no `prompt` to show it, the first page could be a chat of the owner's.
    unsure = is_placeholder(chat.prompt) and all(move.goto for move in chat.new)
    if unsure and (button := await bench.ask_page("likelyNewChat")):
        await view.perform("chat.new", [Move(click=(button,))])
        await view.rest()
        bench.adopt({"chat.new": [*plain_data(bench.driver)["chat"]["new"], {"click": button}]})

    async def empty() -> bool:
        return bench.driver.about.one_thread or not await view.shows(chat.prompt)

    if chat.composer:
        composer = await view.find("chat.composer", chat.composer)
        if not await view.until(empty, view.waiting):
            raise Missing("chat.new", "led to a chat that is not empty")
        # A draft of the owner's is neither typed over nor sent along. `close` puts it back.
        if (await drafts.await_draft(view, composer)).strip():
            await drafts.fill_composer(view, composer, "")
    bench.sample_chats.append(await SampleChat.begin(view))
    return bench.sample_chats[-1]


async def reopen_chat(bench: Workbench) -> SampleChat | None:
    """Show the newest test chat, if it has an address. Otherwise show an empty chat."""
    view = bench.view
    for sample in bench.sample_chats[-1:]:
        if chat_id(view, sample.url) and not sample.deleted:
            await view.goto(sample.url)
            await view.find("chat.prompt", bench.driver.chat.prompt or ())
            await view.rest()
            return sample
    await bench.perform("chat.new")
    return None


async def teach(bench: Workbench) -> SampleChat:
    """Tell the test fact in a test chat, so that the product may save it."""
    sample = await reopen_chat(bench) or await begin_chat(bench)
    bench.may_have_entry = True
    await sample.send(bench.view, TEACHING)
    return sample
