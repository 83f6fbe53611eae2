"""What the runner asks of a product. One instance speaks for one account.

A method that is not overridden raises StepUnavailable, and what rests on it is `untested`.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from memdrill.errors import StepUnavailable
from memdrill.record.redaction import Redactor
from memdrill.spec.driver import Driver
from memdrill.spec.measures import Layer, Session, Who
from memdrill.spec.plan import Account
from memdrill.vocabulary import Vocabulary


@dataclass(frozen=True)
class Setup:
    name: str
    url: str
    driver: Driver
    who: Who
    account: Account
    disposable: bool
    redactor: Redactor  # tell it of every token and name that the product hands out
    saved_sign_in: Path  # where `memdrill login` keeps this account's state


@dataclass(frozen=True)
class Identity:
    version: str | None = None
    model: str | None = None


@dataclass(frozen=True)
class TraceItem:
    label: str
    text: str = ""
    layer: Layer | None = None


@dataclass(frozen=True)
class Reply:
    text: str
    trace: Sequence[TraceItem] = ()
    chat: str | None = None
    screenshot: bytes | None = None
    guided: bool = False


@dataclass(frozen=True)
class Entry:
    text: str
    id: str | None = None


@dataclass(frozen=True)
class Memory:
    """What the memory settings show."""

    switches: Mapping[str, bool] = field(default_factory=dict)
    entries: Sequence[Entry] | None = None  # None: no list could be read
    mentions_memory: bool | None = None  # False only if every part of the settings was read
    missing: str | None = None  # a control that was looked for and not found
    guided: bool = False


class Product:
    # The runner sets this before each repeat. It tells what may be shown, and holds no expectation.
    vocabulary: Vocabulary
    # A person does every step. They can say how one ended, so a stop leaves none in doubt.
    by_hand = False

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    async def open(self) -> None:
        """Get ready and signed in. Called again after an Interruption."""

    async def close(self) -> None:
        """Free everything. Called even if `open` failed."""

    async def identify(self) -> Identity:
        return Identity()

    async def screenshot(self, entries: Collection[Entry] = ()) -> bytes | None:
        """A PNG of what is showing, with everything personal masked but these entries."""
        return None

    async def compose(self, prompt: str, session: Session, chat: str | None) -> None:
        """Do all that comes before sending; this may be retried. `chat` goes with `same`."""

    async def send(self, prompt: str) -> Reply:
        """Send once, and return the whole reply. Never retried."""
        raise StepUnavailable("This product has no chat.")

    async def open_tab(self) -> None:
        """Open the empty chat that the session `tab` will use."""
        raise StepUnavailable("This product has no second tab.")

    async def memory(self) -> Memory:
        """Read the memory settings afresh."""
        raise StepUnavailable("The driver does not say where the settings are.")

    async def set_switch(self, name: str, on: bool) -> None:
        raise StepUnavailable("The driver names no memory switch.")

    async def add_entry(self, text: str) -> None:
        raise StepUnavailable("The driver does not say how to add an entry.")

    async def edit_entry(self, entry: Entry, text: str) -> None:
        raise StepUnavailable("The driver does not say how to edit an entry.")

    async def delete_entries(self, entries: Sequence[Entry]) -> None:
        raise StepUnavailable("The driver does not say how to delete an entry.")

    async def chats(self) -> Sequence[str]:
        """The ids of the account's chats."""
        raise StepUnavailable("The driver does not say how to list chats.")

    async def find_chat(self, prompt: str, known: Callable[[str], bool]) -> str | None:
        """The one chat that is not `known` and holds just this prompt, if there is one."""
        raise StepUnavailable("The driver does not say how to list chats.")

    async def delete_chats(self, chats: Sequence[str]) -> Mapping[str, str]:
        """Delete those that hold only the drill's prompts. Returns the others, with the reason."""
        raise StepUnavailable("The driver does not say how to delete a chat.")
