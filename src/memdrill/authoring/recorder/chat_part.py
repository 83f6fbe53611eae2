"""Recording how a chat is started, written in and deleted."""

import contextlib
import re
from typing import Any

from playwright.async_api import Error, Locator

from memdrill.authoring.inference import library
from memdrill.authoring.inference.exchange import Exchange
from memdrill.authoring.inference.samples import GREETING, TEACHING
from memdrill.authoring.inference.still_view import PLACEHOLDER
from memdrill.authoring.recorder.actions import Demonstration, MoveData, moves_of
from memdrill.authoring.recorder.recording import Recording, selectors
from memdrill.errors import MemdrillError
from memdrill.products.web import drafts
from memdrill.products.web.missing import Missing

_NEW = "Start a new, empty chat. If one is showing already, there is nothing to do."
_NEW_AGAIN = "The first page now opens the test chat. Start an empty one."
_SEND = f"Type “{GREETING}” into the message box, send it, and let the reply end."
_DELETE = "Delete the test chat, which is open now."


class ChatPart:
    def __init__(self, recording: Recording) -> None:
        self._recording, self._view = recording, recording.view
        self._exchange: Exchange | None = None
        self._draft_box: list[str] = []
        self.url: str | None = None  # of the test chat, while it exists
        self._link: dict[str, str] = {"id": "", "start": "no link"}

    @property
    def prompts(self) -> list[str]:
        return self._exchange.prompts if self._exchange else []

    async def record(self) -> None:
        """Have a test chat, whose second message teaches the test fact."""
        recording = self._recording
        new = await recording.ask("new_chat", _NEW, recording.go_home)
        if new is None:
            known = recording.get("chat.new") or [{"goto": recording.home}]
            await recording.perform(known, afresh=True)
        await self._clear_draft()
        self._exchange = exchange = await Exchange.begin(self._view)
        if not await self._first_message(exchange):
            return
        self.url = self._view.page.url
        recording.note("Sending a second message, to compare the two replies.")
        await exchange.send(TEACHING, *self._composer())
        self._learn_messages(await exchange.keys())
        self.url = self._view.page.url
        if address := exchange.address():
            pattern, chat = address
            start = re.search(r"([^/?&]*[=]|/?[^/]*/|#)\{chat\}", pattern)
            self._link = {"id": chat, "start": start[1] if start else "/"}
            recording.learned["chat.address"] = pattern
        await self._learn_new(new)

    async def _clear_draft(self) -> None:
        """Keep a draft of the owner's, so that it is neither typed over nor sent along."""
        view = self._view
        for frame in view.frames:
            box = self._composer()[0] or selectors(await library.call(frame, "likelyComposer"))
            if await view.shows(box):
                composer = await view.find("chat.composer", box)
                if (await drafts.await_draft(view, composer)).strip():
                    await drafts.fill_composer(view, composer, "")
                self._draft_box = box
                return

    async def put_draft_back(self) -> None:
        recording, view = self._recording, self._view

        async def open_box() -> Locator:
            await recording.perform(recording.get("chat.new") or [{"goto": recording.home}])
            return await view.find("chat.composer", self._composer()[0] or self._draft_box)

        if drafts.draft_file(view.setup).exists():
            with contextlib.suppress(Error, Missing, MemdrillError):
                await drafts.put_back(view, open_box)
        if drafts.draft_file(view.setup).exists():
            recording.left.append(drafts.not_put_back(view.setup))

    async def teach_again(self) -> None:
        """Tell the test fact once more, now that memory is on."""
        if self._exchange and self.url and self._recording.get("chat.address"):
            await self._recording.perform([{"goto": self.url}])
            await self._exchange.send(TEACHING, *self._composer())

    def _composer(self) -> tuple[list[str], list[str]]:
        get = self._recording.get
        return selectors(get("chat.composer")), selectors(get("chat.send"))

    async def _first_message(self, exchange: Exchange) -> bool:
        recording = self._recording
        if not recording.wants("send"):
            await exchange.send(GREETING, *self._composer())
            return True
        self._view.traffic.expect(GREETING)
        while shown := await recording.ask(
            "send", _SEND, reads_text=True, sends=True, writes=GREETING
        ):
            if self._learn_composer(shown):
                exchange.prompts.append(shown.typed or GREETING)
                self._view.typed.add(exchange.prompts[0])
                recording.marks.append(exchange.prompts[0])
                await exchange.await_reply()
                await self._find_composer_again()
                return True
            recording.note("No message was seen to be sent, with Enter or with a button.")
        return False

    def _learn_composer(self, shown: Demonstration) -> bool:
        steps = shown.of("fill", "click", "press")
        fills = [number for number, action in enumerate(steps) if action.kind == "fill"]
        after = steps[fills[-1] + 1 :] if fills else []
        button = next((action for action in after if action.kind == "click"), None)
        by_enter = bool(after) and after[0].key == "Enter" and not (button and button.typed)
        if not (by_enter or button):
            return False
        self._recording.learned["chat.composer"] = steps[fills[-1]].locator
        self._recording.learned["chat.send"] = button.locator if button and not by_enter else None
        return True

    async def _find_composer_again(self) -> None:
        """A chat that has begun may have another box and button than an empty one."""
        recording = self._recording
        composer, button = self._composer()
        if not await self._view.shows(composer):
            boxes = ["textarea", "[contenteditable=true]"]
            box = [each for each in boxes if await self._view.shows([each])]
            recording.learned["chat.composer"] = [*composer, *(f"{b} >> nth=-1" for b in box[:1])]
        if button:
            found = await self._view.find("chat.composer", self._composer()[0])
            await drafts.fill_composer(self._view, found, TEACHING)
            if not await self._view.until(recording.showing(button), 1):
                recording.learned["chat.send"] = None
            await (await self._view.find("chat.composer", self._composer()[0])).clear()

    def _learn_messages(self, keys: dict[str, Any]) -> None:
        recording = self._recording
        if not (keys["prompt"] and keys["reply"]):
            recording.note("The two messages and their replies could not be told apart.")
            keys |= {key: keys[key] or PLACEHOLDER for key in ("prompt", "reply", "finished")}
        elif not (keys["finished"] or keys["busy"]):
            recording.note("Nothing marks a reply's end, so one counts once it has rested for 3s.")
            keys["finished"] = keys["text"] or "*"
            recording.learned["timeouts.settle"] = "3s"
        recording.learned |= {f"chat.{key}": value for key, value in keys.items()}

    async def _learn_new(self, shown: Demonstration | None) -> None:
        """With a chat in the history, see which moves still lead to an empty one."""
        recording, view = self._recording, self._view
        home: list[MoveData] = [{"goto": recording.home}]

        async def empty() -> bool:
            await view.rest()
            prompts = selectors(recording.get("chat.prompt"))
            return await view.shows(self._composer()[0]) and not await view.shows(prompts)

        if not recording.wants("new_chat"):
            return
        await recording.go_home()
        await self._learn_list(home)
        begins_empty = await empty()
        if not (begins_empty or (shown and shown.actions)):
            shown = await recording.ask("new_chat", _NEW_AGAIN, recording.go_home)
        # An empty page may still carry the last chat on, so what the person did is kept.
        way = await recording.route(shown, home, empty) if shown and shown.actions else home
        needless = begins_empty and way[-1].get("optional")  # such as a button that is then off
        recording.learned["chat.new"] = home if needless else way

    async def _learn_list(self, opening: list[MoveData]) -> None:
        """Note the list of chats, if `opening` has led to a link to the test chat."""
        start, chat = self._link["start"], self._link["id"]
        if "chat.list" in self._recording.learned or not self._recording.get("chat.address"):
            return
        link = self._recording.showing(f'a[href$="{start}{chat}"]')
        if await self._view.until(link, self._view.waiting):
            ready = [{"wait": self._recording.get("chat.composer")}]
            moves = [*opening[:1], *ready, *opening[1:]]
            self._recording.learned["chat.list"] = {"open": moves, "link": f'a[href*="{start}"]'}

    async def record_deletion(self) -> None:
        recording, url = self._recording, self.url
        if url is None or not recording.wants("delete_chat"):
            return
        if recording.get("chat.prompt") in (None, PLACEHOLDER):
            recording.note("The test chat may hold other messages too, so it is not deleted.")
            return

        async def reopen() -> None:
            await recording.perform([{"goto": url}], afresh=True)

        if not recording.get("chat.address"):
            # The page may reopen on a chat of the owner's, and no move that is shown could be kept.
            recording.note("A chat has no address of its own here, so runs cannot delete theirs.")
            return
        if "chat.list" not in recording.learned:
            await recording.go_home()
            await self._learn_list([{"goto": recording.home}])
        shown = await recording.ask("delete_chat", _DELETE, reopen, chat=self._link)
        if not shown or not (steps := shown.of("click", "press")):
            return
        self.url = None
        if any(action.listed for action in steps):
            recording.note("Nothing ties that row to the open chat, so the moves are left out.")
        else:
            tied = next((number for number, action in enumerate(steps) if action.in_row), 0)
            # What came before the row only brought the list into sight, which may be so already.
            leading = [{**move, "optional": True} for move in moves_of(steps[:tied])]
            recording.learned["chat.delete"] = [*leading, *moves_of(steps[tied:])]
            if leading and "{chat}" in steps[tied].locator and "chat.list" not in recording.learned:
                ready = [{"goto": recording.home}, {"wait": recording.get("chat.composer")}]
                link = f'a[href*="{self._link["start"]}"]'
                recording.learned["chat.list"] = {"open": [*ready, *leading], "link": link}
