"""Answering a page's `confirm()` and `prompt()`. Only the driver's own change is agreed to."""

import contextlib
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from playwright.async_api import Dialog, Error, Page

from memdrill.text.words import holds

_WIPING = re.compile(
    r"\b(?:delete|remove|clear|erase|forget|reset|wipe) (?:everything|all\W*$"
    r"|(?:all|every) (?:\w+ ){0,3}(?:memor|entr|fact|note|item|knowledge|chats|conversations))",
    re.IGNORECASE,
)


def offers_to_wipe(text: str) -> bool:
    """Whether a button or a question is about deleting everything."""
    return bool(_WIPING.search(" ".join(text.split())))


@dataclass(frozen=True)
class Consent:
    subject: str = ""  # the text of the entry that is being changed
    others: Collection[str] = ()  # the texts of the entries that must stay
    typed: str | None = None  # the answer to a `prompt()`
    wiping: bool = False  # everything is meant to go

    @property
    def kind(self) -> str:
        """The dialog type to accept. A `confirm()` while adding could replace another entry."""
        return "confirm" if self.typed is None else "prompt"

    def covers(self, message: str) -> bool:
        """False if the question is about another entry, or all, in place of the chosen one."""
        if offers_to_wipe(message) and not self.wiping:
            return False
        quoted = (text for text in self.others if len(text.split()) > 1 and holds(message, text))
        return holds(message, self.subject) or not any(quoted)


class Dialogs:
    def __init__(self, page: Page) -> None:
        self.declined = False  # whether a question was declined since the last move
        self.alert = ""  # the message of any `alert()` since the last move or page load
        self._consent: Consent | None = None
        self._due = False
        self.by_hand = False  # a person answers them
        page.on("dialog", self._answer)

    @contextlib.contextmanager
    def agreeing(self, consent: Consent) -> Iterator[None]:
        """Agree to one question for each move. A second may be about something more."""
        self._consent, self._due = consent, False
        try:
            yield
        finally:
            self._consent = None

    def acting(self) -> None:
        self._due, self.declined, self.alert = True, False, ""

    async def _answer(self, dialog: Dialog) -> None:
        self.alert = dialog.message if dialog.type == "alert" else self.alert
        if self.by_hand:
            return
        consent = self._consent if self._due else None
        with contextlib.suppress(Error):  # the page has gone
            if dialog.type in ("alert", "beforeunload"):
                await dialog.accept()
            elif consent and dialog.type == consent.kind and consent.covers(dialog.message):
                self._due = False
                await dialog.accept(consent.typed)
            else:
                self.declined = True
                await dialog.dismiss()
