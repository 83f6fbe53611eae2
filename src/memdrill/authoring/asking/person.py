"""Asking a person, or a script that plays one, to do something in the page."""

import contextlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from playwright.async_api import Dialog, Error
from pydantic import ValidationError

from memdrill.authoring.asking.actions import Demonstration, PageAction
from memdrill.authoring.asking.answers import CHOICES, AnswerSource
from memdrill.authoring.asking.commands import HELP, Commands
from memdrill.authoring.page import library
from memdrill.authoring.page.outline import outline
from memdrill.authoring.page.still_view import StillView
from memdrill.authoring.status import StatusLine
from memdrill.errors import MemdrillError, ProductError
from memdrill.products.browser import first_line
from memdrill.products.web.missing import Missing, unusable
from memdrill.products.web.obstacles import after_alerts

_INTRODUCTION = """Do each thing in the browser, and then press Enter here.
`skip` leaves a part out, `again` starts it over, and `quit` leaves the rest for later."""
_ENDINGS = ("", "done", "skip", "again")


@dataclass(frozen=True)
class PageQuestion:
    """A question, and what the listener may do while it is open."""

    text: str = ""
    own: Sequence[str] = ()  # the test's texts, which no locator may rest on
    any_name: bool = False  # no control that is used here can be named after the owner
    reads_text: bool = False
    sends: bool = False
    signs_in: bool = False
    wants_switch: bool = False
    points_at_sign: bool = False  # what is pointed at shows a state, and is no value to be read
    row: str | None = None  # CSS for the entries' rows
    chat: dict[str, str] | None = None  # the test chat's `id`, and the `start` before it in a link
    writes: str = ""  # the text that is to be typed
    mark: str = ""  # a word of the test entry that is to be changed


@dataclass
class Person:
    view: StillView
    answers: AnswerSource
    status: StatusLine
    sees_browser: bool
    failed: list[str] = field(default_factory=list)  # the questions whose script went wrong
    answered: set[str] = field(default_factory=set)  # those that were answered, or skipped by name
    gone: bool = False  # the person has quit, or the input has ended
    _on_action: Callable[[PageAction], None] | None = None
    _question: PageQuestion = field(default_factory=PageQuestion)
    _actions: list[PageAction] = field(default_factory=list)
    _commanding: bool = False

    @classmethod
    async def at(
        cls, view: StillView, answers: AnswerSource, status: StatusLine, sees: bool
    ) -> Self:
        """Start listening to the tab. Call this before its first page is loaded."""
        person, page = cls(view, answers, status, sees), view.page
        await page.expose_function("memdrillAction", person._heard)
        await page.expose_function("memdrillQuestion", lambda: asdict(person._question))
        await page.add_init_script(library.listening_source())
        page.on("dialog", person._dialog)
        if not (answers.scripted or answers.introduced):
            status.say(_INTRODUCTION if sees else f"{_INTRODUCTION}\n{HELP}")
        answers.introduced = True
        return person

    def may_answer(self, name: str) -> bool:
        return not self.gone and self.answers.may_answer(name)

    @contextlib.contextmanager
    def reporting_to(self, on_action: Callable[[PageAction], None]) -> Iterator[None]:
        """Pass on each action as it is made, also of an answer that is then given up."""
        self._on_action = on_action
        try:
            yield
        finally:
            self._on_action = None

    def _heard(self, report: Any) -> None:
        with contextlib.suppress(ValidationError):  # any script of the page's can call this
            action = PageAction.model_validate(report)
            if action.kind == "blocked":
                self.status.say(
                    "  That was in another row than the test's, so the click was stopped."
                )
            elif self._question.text:
                self._actions.append(action)
                if self._on_action:
                    self._on_action(action)

    async def _dialog(self, dialog: Dialog) -> None:
        """Answer for a person who cannot see it, as a run would: confirm only a test's deletion."""
        question = self._question
        if not question.text or (self.sees_browser and not self._commanding):
            return
        in_row = any(action.in_row for action in self._actions)
        deleting = question.chat or (question.mark and in_row and not question.writes)
        with contextlib.suppress(Error):
            if dialog.type == "prompt" and question.writes:
                await dialog.accept(question.writes)
            elif dialog.type in ("confirm", "prompt") and not deleting:
                self.status.say(
                    "  The page asked a question that a run would not answer. It was declined."
                )
                await dialog.dismiss()
            else:
                await dialog.accept()

    async def _open(self, question: PageQuestion) -> None:
        self._question, self.view.dialogs.by_hand = question, bool(question.text)
        for frame in self.view.frames:
            with contextlib.suppress(Error):  # a frame that is loading asks for it by itself
                await library.call(frame, "ask", asdict(question))

    async def _line(self, name: str) -> str:
        self.status.set("")
        line = None if self.gone else await self.answers.line(name)
        self.status.set(f"working on `{name}`")
        if self.view.lost:
            raise ProductError("The browser was closed.")
        self.gone = line is None or line.strip() == "quit"
        return "skip" if line is None or self.gone else line.strip()

    async def show(
        self, name: str, question: PageQuestion, prepare: Callable[[], Awaitable[object]] | None
    ) -> Demonstration | None:
        """Ask, after `prepare` has set the page up. Returns None if the question is skipped."""
        answer = "again"
        while answer == "again" and self.may_answer(name):
            if prepare:
                await prepare()
            start, self._actions = self.view.page.url, []
            await self._open(question)
            self.status.say(f"\n? {name}: {question.text}")
            try:
                answer = await self._hear_out(name)
                await self.view.rest()
            finally:
                await self._open(PageQuestion())
            if not (self.gone or name in self.failed):
                self.answered.add(name)
            if answer in ("", "done"):
                return Demonstration(self._actions, start, self.view.page.url)
        return None

    async def _hear_out(self, name: str) -> str:
        """Carry out commands up to the line that ends the answer. A script ends at a failure."""
        number = 0
        while (line := await self._line(name)) not in _ENDINGS:
            number += 1
            if not (trouble := await self._obey(line)):
                continue
            if not self.answers.scripted:
                self.status.say(f"  {trouble}")
                continue
            self.status.say(f"  Command {number} of `{name}` failed. {trouble} The page shows:")
            self.status.say(await outline(self.view))
            self.failed.append(name)
            self.answers.drop(name)
            return "skip"
        return line

    async def choose(self, name: str, text: str, usual: str) -> str:
        choices, answer = CHOICES[name], "?"
        while answer not in (*choices, *_ENDINGS) and self.may_answer(name):
            options = f"Type one of: {', '.join(choices)}. Enter is {usual}."
            self.status.say(f"\n? {name}: {text} {options}")
            answer = await self._line(name)
        if answer not in choices:
            return usual  # which is no answer, so a recording that goes on asks again
        self.answered.add(name)
        return answer

    async def agrees(self, question: str) -> bool:
        """Ask whether to retry. A script, or a person who has left, never agrees."""
        if self.answers.scripted or self.gone:
            return False
        self.status.say(f"\n? retry: {question} Type again to retry; Enter goes on.")
        self.status.set("")
        line = await self.answers.line("retry")
        self.gone = line is None or line.strip() == "quit"
        return (line or "").strip() in ("again", "yes", "y")

    async def _obey(self, line: str) -> str | None:
        """Returns what went wrong, in words that do not repeat what was typed."""
        question, view = self._question, self.view
        named = {"text": question.mark, "chat": (question.chat or {}).get("id", "")}
        given = {name: value for name, value in named.items() if value}
        self._commanding = True
        try:
            text, mark = question.writes, question.mark
            await Commands(view, self.status.say, text, mark, given, question.sends).run(line)
            if line.startswith("goto "):
                self._actions.append(PageAction(kind="goto", url=view.address(line[5:].strip())))
            await view.rest(0.2)
        except Error as error:
            timed_out = error.name == "TimeoutError"
            said = unusable(error, view.timeouts.element).partition(". ")[0]
            return f"The element {said}." if timed_out else f"{first_line(error)}."
        except Missing as error:
            return await after_alerts(view, str(error).replace("driver's `locator`", "locator"))
        except MemdrillError as error:
            return str(error)
        finally:
            self._commanding = False
        return None
