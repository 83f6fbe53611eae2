"""Listing and deleting chats, tried on the test chats only."""

import contextlib
import functools
import re
from collections.abc import Sequence

from memdrill.authoring.asking.actions import MoveData, moves_of
from memdrill.authoring.page.sample_chat import SampleChat
from memdrill.authoring.page.still_view import is_placeholder
from memdrill.authoring.parts import new_chat
from memdrill.authoring.recording import Recording
from memdrill.authoring.samples import GREETING, OWN_TEXTS
from memdrill.authoring.workbench import FAILURES, Workbench
from memdrill.products.web.history import ChatHistory, chat_id, open_chat
from memdrill.products.web.missing import Missing
from memdrill.text.words import counted

_DELETE = "Delete the test chat, which is open now."


async def check_list(bench: Workbench, expected: str | None = None) -> list[str]:
    """The ids of the listed chats, among which `expected` has to be."""
    found: list[str] = []

    async def read() -> str:
        found.extend(await bench.chats())
        if expected and expected not in found:
            await bench.view.perform("chat.list.open", bench.get("chat.list.open"))
            raise Missing("chat.list.link", "did not match the test chat's link")
        return counted(len(found), "chat")

    if bench.driver.chat.list:
        await bench.attempt("chat.list", read)
    return found


async def check(bench: Workbench) -> None:
    chat = bench.driver.chat
    if chat.temporary or not (sample := next((c for c in bench.sample_chats if c.prompts), None)):
        return
    if own := chat_id(bench.view, sample.url):
        await check_list(bench, own)
    if not chat.delete:
        needed = ", and cannot test `deletion`" if "chats" in bench.driver.deletion else ""
        bench.note("chat.delete", "absent", f"Runs leave their chats{needed}.")
    elif own:
        await bench.attempt("chat.delete", functools.partial(_delete, bench, sample, own))


async def _delete(bench: Workbench, sample: SampleChat, own: str) -> None:
    sample.deletion_tried = True
    with bench.view.writing():
        reason = await ChatHistory(bench.view).delete(own, [*OWN_TEXTS, *sample.prompts])
    if reason:
        raise Missing("chat.delete", f"did not work: {reason}")
    sample.deleted = True


async def clean_up(bench: Workbench, samples: Sequence[SampleChat]) -> None:
    """Delete the test chats that the driver can delete, and name the others."""
    for sample in samples:
        if sample.deleted or not sample.prompts or bench.driver.chat.temporary:
            continue
        own = chat_id(bench.view, sample.url)
        if own and bench.driver.chat.delete and not sample.deletion_tried:
            with contextlib.suppress(*FAILURES):
                await _delete(bench, sample, own)
        if not sample.deleted:
            which = sample.url if own else f"it begins “{sample.prompts[0]}”"
            bench.leave(f"Delete the test chat by hand: {which}")


async def record(recording: Recording) -> None:
    view, chat = recording.view, recording.driver.chat
    if not chat.address:
        # The page may reopen on a chat of the owner's, and no move that is shown could be kept.
        return recording.say("A chat has no address of its own here, so runs cannot delete theirs.")
    if not chat.prompt or is_placeholder(chat.prompt):
        return recording.say("The test chat may hold other messages too, so it is not deleted.")
    sample = await _stored_chat(recording)
    if not (own := chat_id(view, sample.url)):
        raise Missing("chat.address", "does not fit the test chat's address")
    before = re.search(r"([^/?&]*[=]|/?[^/]*/|#)\{chat\}", chat.address)
    start = before[1] if before else "/"

    def learn_list(leading: list[MoveData]) -> None:
        opening = [{"goto": recording.home}, *recording.until_ready(), *leading]
        recording.learn({"chat.list": {"open": opening, "link": f'a[href*="{start}"]'}})

    recording.announce("looking for the test chat in the list of chats")
    await recording.go()
    with view.hurried():
        if listed := await view.until(recording.showing(f'a[href$="{start}{own}"]'), view.waiting):
            learn_list([])
    usual = [*sample.before]

    async def reopen() -> None:
        await recording.go(sample.url)
        await view.find("chat.prompt", chat.prompt or ())
        usual.extend(await view.shown_texts())
        view.traffic.expect()

    shown = await recording.ask("delete_chat", _DELETE, reopen, chat={"id": own, "start": start})
    if not shown or not (steps := shown.of("click", "press")):
        return None
    sample.deleted = True
    if any(action.listed for action in steps):
        return recording.say("Nothing ties that row to the open chat, so the moves are left out.")
    tied = next((number for number, action in enumerate(steps) if action.in_row), 0)
    # What came before the row only brought the list into sight, which may be so already.
    leading = [{**move, "optional": True} for move in moves_of(steps[:tied])]
    if leading and f'href$="{start}{{chat}}"' in steps[tied].locator and not listed:
        learn_list(leading)
    recording.learn({"chat.delete": [*leading, *moves_of(steps[tied:])]})
    return await _see_it_gone(recording, sample, usual)


async def _see_it_gone(recording: Recording, sample: SampleChat, usual: list[str]) -> None:
    """Learn what a deleted chat's address shows. The `usual` texts are no sign of that."""
    view = recording.view
    recording.announce("opening the deleted chat's address")
    await view.await_write()
    await recording.go(sample.url)

    async def left() -> bool:
        return view.status >= 400 or open_chat(view) != chat_id(view, sample.url)

    async def decided() -> bool:
        return await left() or await view.shows(recording.driver.chat.prompt)

    with view.hurried():
        if await view.until(decided, view.waiting):
            sample.deleted = await left()
        elif sign := await recording.ask_page("goneSign", {"before": usual}):
            recording.learn({"chat.not_found": sign})


async def _stored_chat(recording: Recording) -> SampleChat:
    """A test chat of this session, made now if there is none."""
    if kept := [chat for chat in recording.sample_chats if chat.prompts and not chat.deleted]:
        return kept[0]
    recording.announce("making a test chat")
    await recording.perform("chat.new")
    sample = await new_chat.begin_chat(recording)
    await sample.send(recording.view, GREETING)
    return sample
