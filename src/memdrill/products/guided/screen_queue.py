"""The screens that wait for the person, shown one at a time. Use it only on the runner's loop."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, Field

from memdrill.errors import StepUnavailable
from memdrill.products.guided import pictures, progress
from memdrill.products.guided.screens import Excuse, InvalidAnswer, Screen, Slip
from memdrill.products.run_view import RunView
from memdrill.record.clearances import Clearances
from memdrill.spec.terms import Who

T = TypeVar("T")
Proportion = Annotated[float, Field(ge=0, le=1)]
_NEXT_SCREEN = 0.3  # seconds for which an answer waits, so as to return with the next screen
_KEEPS_TURN = 1.0  # seconds for a product to bring its next screen before another has the turn
_SHORT_WAIT = 120  # seconds; for a wait this short, the person does not change product


class Attachment(BaseModel):
    id: str
    covers: list[tuple[Proportion, Proportion, Proportion, Proportion]] = []


class Draft(BaseModel):
    """What the person has put on a screen so far."""

    values: dict[str, str] = {}
    pictures: list[Attachment] = Field(default=[], max_length=pictures.MOST_PICTURES)
    tab: str = ""  # the browser tab that changed it last
    revision: int = 0

    @property
    def content(self) -> object:
        return {name: value for name, value in self.values.items() if value}, self.pictures


class Submission(Draft):
    sure: bool = False
    skipped: str | None = Field(default=None, max_length=500)  # why they cannot do the step
    excuse: int | None = Field(default=None, ge=0)  # an index into the screen's


class AlreadyAnswered(Exception):
    """The screen no longer waits. Another tab may have answered it."""


class Declined(StepUnavailable):
    """The person could not do the step."""

    def __init__(self, reason: str, excuse: Excuse | None = None) -> None:
        super().__init__(reason)
        self.excuse = excuse


@dataclass(eq=False)
class OpenScreen(Generic[T]):
    """A screen that the page may show, with the person's draft."""

    screen: Screen[T]
    # Takes the answer and its screenshot. None: the screen is only to be read.
    accept: Callable[[T | Declined, bytes | None], None] | None
    run: RunView | None = None
    who: Who = "taught"
    draft: Draft = field(default_factory=Draft)
    # Makes what Back shows once this is answered. By default that is a copy to read.
    reopen: "Callable[[], OpenScreen[Any]] | None" = None
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    uploads: dict[str, bytes] = field(default_factory=dict)
    place: str = ""  # the repeat and step of a screen that Back shows
    saved: Draft | None = None  # of a correction: what the record holds


class ScreenQueue:
    def __init__(self, call_person: Callable[[], None]) -> None:
        self._call_person = call_person
        self.runs: list[RunView] = []
        self.answered: list[Callable[[], OpenScreen[Any]]] = []  # oldest first
        self.aside: Callable[[], OpenScreen[Any]] | None = None  # offered beside the last screen
        self.later_drills: list[str] = []  # those of the plan that are still to come, by name
        self.query: str | None = None  # a doubt about the last answer, which was taken
        self.editing = False  # the person wants to edit each reply before it is saved
        self.ended = False
        self.stopped = False  # a screen was taken away, and the page keeps what was typed on it
        self.touched = time.monotonic()
        self.version = 0
        self._change = asyncio.Event()
        self._waiting: list[OpenScreen[Any]] = []
        self._reopened: dict[int, OpenScreen[Any]] = {}
        self._turn: RunView | None = None
        self._answered_at = 0.0

    @property
    def next_drill(self) -> str | None:
        """The drill that follows at this address, once this one has ended well."""
        done = all(run.history.finished and not run.history.lost for run in self.runs)
        return self.later_drills[0] if done and self.later_drills else None

    @property
    def unsaved(self) -> int | None:
        """The number of an earlier screen with a correction that has not been saved."""
        changed = (
            n for n, o in self._reopened.items() if o.saved and o.saved.content != o.draft.content
        )
        return next(changed, None)

    async def ask(
        self,
        screen: Screen[T],
        run: RunView | None = None,
        who: Who = "taught",
        reopen: Callable[[], OpenScreen[Any]] | None = None,
    ) -> tuple[T | Declined, bytes | None]:
        """Show the screen in its turn, and return the answer with its screenshot."""
        if being_stopped():
            raise StepUnavailable("The run was interrupted.")
        future: asyncio.Future[tuple[T | Declined, bytes | None]] = asyncio.Future()
        opened = OpenScreen(screen, lambda *answer: future.set_result(answer), run, who)
        opened.reopen = reopen
        self._waiting.append(opened)
        try:
            self._call_person()
            self.announce_change()
            return await future
        except asyncio.CancelledError:
            self.stopped = True
            self.announce_change()
            raise
        finally:
            self._close(opened)

    def announce_change(self) -> None:
        self.version += 1
        self._change.set()
        self._change = asyncio.Event()

    async def wait_for_change(self, version: int, seconds: float) -> None:
        if version == self.version and not self.ended:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._change.wait(), seconds)

    def current(self) -> OpenScreen[Any] | None:
        """The person stays with one product until it is done, or has a long wait."""
        own = [opened for opened in self._waiting if opened.run is self._turn]
        if own or not self._waiting or self._soon_back():
            return own[0] if own else None
        self._turn = self._waiting[0].run
        return self._waiting[0]

    def _soon_back(self) -> bool:
        if self._turn is None or self._waiting[0].run is None:
            return False
        left = progress.seconds_left(self._turn)
        short = left is not None and left <= min(_SHORT_WAIT, self._turn.history.frozen.park_after)
        return short or time.monotonic() < self._answered_at + _KEEPS_TURN

    def earlier(self, number: int) -> OpenScreen[Any]:
        """The answered screen of that number, for Back. The aside comes after them all."""
        self.touched = time.monotonic()
        screens = [*self.answered, *filter(None, [self.aside])]
        if number >= len(screens):
            raise AlreadyAnswered
        if number not in self._reopened:
            self._reopened[number] = screens[number]()
        return self._reopened[number]

    def find(self, screen: str) -> OpenScreen[Any]:
        self.touched = time.monotonic()
        for opened in (*self._waiting, *self._reopened.values()):
            if opened.id == screen and opened.accept and not self.stopped:
                return opened
        raise AlreadyAnswered

    def picture(self, screen: str, key: str) -> bytes | None:
        shown = (each for each in (*self._waiting, *self._reopened.values()) if each.id == screen)
        return next((each.uploads.get(key) for each in shown), None)

    def set_editing(self, on: bool) -> None:
        self.editing = on
        self.announce_change()

    def discard(self, screen: str) -> None:
        """Drop the changes to a correction."""
        if (opened := self.find(screen)).saved:
            self._close(opened)
            self.announce_change()

    def keep(self, screen: str, change: Draft) -> None:
        """Add one tab's changes to the draft. What it does not mention stays."""
        draft = self.find(screen).draft
        draft.values |= change.values
        if "pictures" in change.model_fields_set:
            draft.pictures = change.pictures
        draft.tab, draft.revision = change.tab, draft.revision + 1
        self.announce_change()

    def attach(self, screen: str, png: bytes) -> str:
        opened = self.find(screen)
        used = {picture.id for picture in opened.draft.pictures}
        if not opened.screen.pictures or len(used) >= pictures.MOST_PICTURES:
            raise InvalidAnswer(f"A step takes at most {pictures.MOST_PICTURES} pictures.")
        for removed in [key for key in opened.uploads if key not in used][
            : -pictures.MOST_PICTURES
        ]:
            del opened.uploads[removed]
        opened.uploads[key := secrets.token_hex(8)] = png
        return key

    async def answer(self, screen: str, given: Submission) -> None:
        opened = self.find(screen)
        if opened.screen.kind == "finish" and self.unsaved is not None and not given.sure:
            raise Slip("A correction is not saved, and cannot be saved after this.")
        place = progress.place(opened.run) if opened.run else ""
        answer = _declined(opened.screen, given) or opened.screen.take(
            given.values, sure=given.sure
        )
        if any(picture.id not in opened.uploads for picture in given.pictures):
            raise InvalidAnswer("One of the pictures was lost. Remove it, and add it again.")
        attached = [(opened.uploads[picture.id], picture.covers) for picture in given.pictures]
        screenshot = await asyncio.to_thread(pictures.evidence, attached) if attached else None
        if accept := self.find(screen).accept:  # another tab may have answered meanwhile
            if given.skipped and isinstance(answer, Declined) and opened.run:
                # The person was told that their reason goes into the report.
                Clearances(opened.run.folder).store(str(answer), cleared=True)
            accept(answer, screenshot)
        waited, version = opened in self._waiting, self.version
        self._close(opened)
        self.query = None
        if waited:
            if not (given.sure or isinstance(answer, Declined)):
                self.query = opened.screen.query(answer)
            draft, uploads = draft_with(given.values, screenshot)
            closed = OpenScreen(
                opened.screen, None, opened.run, opened.who, draft, uploads=uploads, place=place
            )
            reopen = None if isinstance(answer, Declined) else opened.reopen
            self.answered.append(reopen or (lambda: closed))
            self._answered_at = time.monotonic()
            await self.wait_for_change(version, _NEXT_SCREEN)
        self.announce_change()

    def _close(self, opened: OpenScreen[Any]) -> None:
        self._waiting = [other for other in self._waiting if other is not opened]
        # The aside is made anew, since a correction may have changed what it shows.
        kept = (pair for pair in self._reopened.items() if pair[0] < len(self.answered))
        self._reopened = {number: other for number, other in kept if other is not opened}


def draft_with(values: dict[str, str], png: bytes | None) -> tuple[Draft, dict[str, bytes]]:
    """The draft and the uploads of a screen that Back shows."""
    uploads = {"saved": png} if png else {}
    return Draft(values=values, pictures=[Attachment(id=key) for key in uploads]), uploads


def _declined(screen: Screen[Any], given: Submission) -> Declined | None:
    if given.excuse is not None and given.excuse < len(screen.excuses):
        excuse = screen.excuses[given.excuse]
        return Declined(excuse.reason, excuse)
    if given.skipped is not None and screen.skippable:
        return Declined(" ".join(["The person could not do this step.", *given.skipped.split()]))
    return None


def being_stopped() -> bool:
    """Whether Ctrl-C is being handled. Nobody is at the page then, so nothing may wait for them."""
    task = asyncio.current_task()
    return bool(task and task.cancelling())
