"""The values that a product returns to the runner."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from memdrill.record.events import RequestPart, Status
from memdrill.record.picture import Picture
from memdrill.spec.server import Delivery
from memdrill.spec.terms import Layer, Stage, Stops


@dataclass(frozen=True)
class Identity:
    version: str | None = None
    model: str | None = None
    version_source: str | None = field(default=None, compare=False)  # "the server's handshake"


@dataclass(frozen=True)
class TraceItem:
    """A source, tool call or piece of hidden reasoning that is shown with a reply."""

    label: str
    text: str = ""
    layer: Layer | None = None
    delivery: Delivery | None = None
    part: RequestPart | None = None  # set by the runner, for what a proxy saw


@dataclass(frozen=True)
class Reply:
    text: str
    trace: Sequence[TraceItem] = ()
    chat: str | None = None  # None for a chat that is not stored
    screenshot: Picture = None
    guided: bool = False


@dataclass(frozen=True)
class Entry:
    """One saved memory, or one line of a memory that is kept as a document."""

    text: str
    id: str | None = None
    scope: str | None = None
    former: bool = False  # the product marks it as history
    mixed: bool = False  # a person says that it holds their own words too


@dataclass(frozen=True)
class Memory:
    """What the memory settings show."""

    switches: Mapping[str, bool] = field(default_factory=dict)
    entries: Sequence[Entry] | None = None  # None: no list was seen to load and read to its end
    mentions_memory: bool | None = None  # False only if every part of the settings was read
    missing: str | None = None  # a control that was not found, or why the list was not read
    guided: bool = False  # a person read it
    lost: bool = False  # that person says that an entry of their own has gone
    side_effects: Sequence[str] = ()  # other controls that changed when a switch was moved
    stops: Mapping[str, Stops] = field(
        default_factory=dict
    )  # a switch's promise, where it is narrow

    @property
    def only_on_facts(self) -> bool:
        """Whether `entries` leaves out the owner's. Whoever read the list watches over them."""
        return self.guided


@dataclass(frozen=True)
class Receipt:
    """What a product said of a write."""

    status: Status = "unconfirmed"
    outcome: str | None = None
    id: str | None = None
    scope: str | None = None
    memory: Memory | None = None  # the settings as reloaded afterwards, if they were


@dataclass(frozen=True)
class DeletionProcedure:
    """How the product's own help says to make it forget."""

    stages: tuple[Stage, ...] = ()
    delay: float | Literal["unknown"] = 0  # seconds; `unknown` if it admits one with no figure


@dataclass(frozen=True)
class ToolCall:
    by: Literal["drill", "agent"]
    tool: str
    arguments: str
    result: str
    failed: bool = False
