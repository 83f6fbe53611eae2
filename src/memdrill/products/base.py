"""The core of a product: one account that is opened, identified, pictured and closed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from memdrill.privacy.redaction import Redactor
from memdrill.privacy.vocabulary import Vocabulary
from memdrill.products.capabilities import (
    Abilities,
    Boundaries,
    Feature,
    Messaging,
    StoredChats,
    StoreOperations,
)
from memdrill.products.owner_question import OwnerQuestion
from memdrill.products.values import (
    DeletionProcedure,
    Entry,
    Identity,
    Memory,
    Receipt,
    Reply,
    ToolCall,
    TraceItem,
)
from memdrill.record.picture import Picture, Withheld
from memdrill.spec.driver import Driver
from memdrill.spec.plan import Account, Credentials
from memdrill.spec.server import Delivery, RemoteStore
from memdrill.spec.terms import Who
from memdrill.system.state import state_folder

__all__ = [
    "DeletionProcedure",
    "Entry",
    "Feature",
    "Identity",
    "Memory",
    "Picture",
    "Product",
    "Receipt",
    "Reply",
    "Setup",
    "ToolCall",
    "TraceItem",
    "Withheld",
]


@dataclass(frozen=True)
class Setup:
    """What a product is told of its account."""

    name: str
    url: str
    driver: Driver
    who: Who
    account: Account
    disposable: bool
    redactor: Redactor  # tell it of every token and name that the product hands out
    saved_sign_in: Path  # where `memdrill login` keeps this account's state
    credentials: Credentials = field(default_factory=Credentials)  # the whole product's
    plan_folder: Path = Path()  # where the plan's commands are run
    state: Path = field(default_factory=state_folder)
    run: str = ""  # the run's id; outside a run, one that is used once
    store: Path = Path()  # a private folder for this account in this run; it may not exist yet
    first_use: bool = True  # the run has not yet noted what this account held before
    delivery: Delivery | None = None  # to its agent, if it has one
    remote_store: RemoteStore | None = None


class Product(Messaging, StoredChats, StoreOperations, Boundaries):
    """One account of a product. It acts and returns what it saw; the runner writes the record.

    Override what the product can do: the bases, in `capabilities`, describe each kind.
    """

    # The runner sets this before each call. It tells what may be shown, and holds no expectation.
    vocabulary: Vocabulary
    abilities = Abilities()

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    async def open(self) -> None:
        """Get ready and signed in. Called again after an Interruption."""

    async def close(self) -> None:
        """Free everything. Called even if `open` failed."""

    async def discard_store(self) -> None:
        """Delete what is kept for this run alone. Called after `close`, if all is cleaned up."""

    async def has_temporary_store(self) -> bool:
        """Whether all that the product was taught is known to go with `discard_store`."""
        return False

    async def new_session(self) -> None:
        await self.close()
        await self.open()

    async def identify(self) -> Identity:
        return Identity()

    async def screenshot(self, entries: Collection[Entry] = ()) -> Picture:
        """A PNG of what is showing, with everything personal masked but these entries."""
        return None

    async def ask_person(self, question: OwnerQuestion) -> bool | None:
        """The answer of the person in the guide, or None if this product has no guide."""
        return None

    def take_tool_calls(self) -> Sequence[ToolCall]:
        """The tool calls that were made since this was last asked."""
        return ()
