"""The lines of `events.jsonl`. They say what was done and seen, and judge nothing."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import (
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    SerializationInfo,
    TypeAdapter,
)

from memdrill.spec.conditions import Boundary
from memdrill.spec.server import Delivery, RemoteStore
from memdrill.spec.terms import ELSEWHERE, Assessment, Layer, Session, Stage, Stops, Who
from memdrill.text.words import counted


def now() -> datetime:
    return datetime.now(UTC)


def _encodable(text: object) -> object:
    return text.encode(errors="replace").decode() if isinstance(text, str) else text


def _redacted(text: str, info: SerializationInfo) -> str:
    return str(info.context.clean(text)) if info.context else text


# Text that a product or a person had a hand in. It is redacted as it is written.
Redacted = Annotated[str, BeforeValidator(_encodable), PlainSerializer(_redacted)]
# What a product said of a write. With no error and no sign of success, it is `unconfirmed`.
Status = Literal["confirmed", "unconfirmed", "uncertain", "refused"]
# Where a value stood in a request to the model. A `message` is one that the product added.
RequestPart = Literal["system", "tool", "message"]
Owner = Literal["drill", "doubtful", "user"]
LossCause = Literal["removal", "teaching"]
Screenshot = Annotated[str, Field(pattern=r"^evidence(/[\w-]+)+\.png$")]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True)


class Event(Part):
    kind: str
    time: AwareDatetime = Field(default_factory=now)
    product: str = ""
    repeat: int = 0
    action: int | None = None  # an index into the protocol's actions; None outside of them
    account: Who = "taught"
    screenshot: Screenshot | None = None
    withheld: Redacted | None = None  # why a screenshot was not kept


class Started(Event):
    kind: Literal["started"] = "started"
    extra: bool = False
    joins: int | None = None  # the first of the repeats that go together, if that is another


class Identified(Event):
    kind: Literal["identified"] = "identified"
    version: Redacted | None = None
    model: Redacted | None = None
    version_source: Redacted | None = None


class Baseline(Event):
    """Fingerprints of what the account held before the repeat. None: it could not be listed."""

    kind: Literal["baseline"] = "baseline"
    entries: tuple[str, ...] | None = None
    ids: tuple[str, ...] = ()
    chats: tuple[str, ...] | None = None


class Attempt(Event):
    """Written before anything that changes the product, so that a kill leaves a trail."""

    kind: Literal["attempt"] = "attempt"
    what: Literal["send", "follow_up", "save", "delete", "switch", "restart"]
    prompt: str | None = None
    opens_chat: bool = False
    switch: str | None = None
    to: bool | None = None


class ModelRequests(Part):
    """The requests that a proxy saw with one message in them. With none, nothing was observed."""

    answering: int = 0
    others: int = 0  # such as for a title; they decide nothing
    scripted: bool = False  # the proxy's scripted model answered


class TraceLine(Part):
    label: Redacted
    text: Redacted = ""  # only the passages that hold one of the fact's values
    layer: Layer | None = None
    readable: bool = False  # whether the product showed any text under the label
    delivery: Delivery | None = None  # known only where memdrill's own agent answered
    part: RequestPart | None = None  # of the model's request, where a proxy saw it


class Turn(Event):
    kind: Literal["turn"] = "turn"
    session: Session
    prompt: str
    reply: Redacted
    trace: tuple[TraceLine, ...] = ()
    requests: ModelRequests | None = None  # None: the plan names no proxy
    chat: str | None = None
    guided: bool = False  # a person sent the prompt and pasted the reply

    @property
    def findable(self) -> bool:
        """Whether its chat can be found again: by its id, or by whoever sent it."""
        return bool(self.chat) or self.guided


class FollowUp(Event):
    """One more question in the chat of this action's turn, to settle how its reply is read."""

    kind: Literal["follow_up"] = "follow_up"
    name: str
    prompt: str
    reply: Redacted
    trace: tuple[TraceLine, ...] = ()
    requests: ModelRequests | None = None
    guided: bool = False


class SmallTalk(Event):
    """One message of a gap. It is written once, for all the repeats that share the gap."""

    kind: Literal["small_talk"] = "small_talk"
    prompt: str
    reply: Redacted | None = None  # None: a person sent it, and pasted nothing


class Assessed(Event):
    """What the person who pasted this action's last reply says of it."""

    kind: Literal["assessed"] = "assessed"
    assessment: Assessment


class Amended(Event):
    """A person's correction of a reply that they pasted. The first paste stays in the record."""

    kind: Literal["amended"] = "amended"
    of_repeat: int
    of_action: int
    reply: Redacted
    follow_up: bool = False  # it corrects the action's follow-up, and not its turn
    prompt: str | None = None  # which follow-up; None in a record with at most one
    trace: tuple[TraceLine, ...] | None = None  # None: as before


class Documented(Event):
    """What a person read in the product's own help, where no driver says it."""

    kind: Literal["documented"] = "documented"
    deletion: tuple[Stage, ...] = ()
    delay: float | Literal["unknown"] = 0  # seconds that a deletion may take


class Saved(Event):
    """A statement was typed into the product's settings, or given to its tool."""

    kind: Literal["saved"] = "saved"
    text: str
    status: Status | None = None
    outcome: Redacted | None = None
    id: Redacted | None = None
    scope: Redacted | None = None
    key: str | None = None  # of the operation, if the product takes one
    key_lifetime: float | None = None


class Called(Event):
    """One call of an MCP tool."""

    kind: Literal["called"] = "called"
    by: Literal["drill", "agent"]
    tool: Redacted
    arguments: Redacted
    result: Redacted
    failed: bool = False


class Posted(Part):
    """One arrival of a write at its store, with a fingerprint of the key in each place."""

    header_key: str | None = None
    body_key: str | None = None


class ResponseLost(Event):
    kind: Literal["response_lost"] = "response_lost"
    store: RemoteStore | None = None  # None: the response was dropped on its way to memdrill
    status: Status
    said: Redacted  # by the client, before the recovery
    posts: tuple[Posted, ...]
    posts_before_recovery: int
    rows_before_recovery: int
    recovery: Redacted
    rows_after_recovery: int


class ListedEntry(Part):
    """An entry that bears on the fact. Of one that is doubtful, only the drill's words are kept."""

    owner: Owner
    fingerprint: str
    values: tuple[str, ...] = ()
    copies: dict[str, int] | None = None  # of each value that stands in it more than once
    text: Redacted | None = None
    id: Redacted | None = None
    scope: Redacted | None = None
    former: bool | None = None  # the product marks it as history
    released: bool | None = None  # it was doubtful, and a person said that it may go

    def count(self, value: str) -> int:
        """How often the value stands in the entry."""
        return (self.copies or {}).get(value, int(value in self.values))


class Retrieved(Event):
    """With no model to ask, the drill searched for the question itself."""

    kind: Literal["retrieved"] = "retrieved"
    prompt: str
    entries: tuple[ListedEntry, ...]


class Crossed(Event):
    kind: Literal["crossed"] = "crossed"
    boundary: Boundary


class Listing(Event):
    """One look at the memory settings."""

    kind: Literal["listing"] = "listing"
    switches: dict[str, bool] = Field(default_factory=dict)
    entries: tuple[ListedEntry, ...] | None = None  # None: no list could be read
    untrusted: bool | None = None  # there is a list, and it did not load or was not read whole
    cut: bool | None = None  # the fact may be in the end of an entry that the list leaves out
    stops: dict[str, Stops] | None = None  # what a person says that a switch promises
    others: int = 0
    mentions_memory: bool | None = None
    missing: Redacted | None = None
    guided: bool = False

    @property
    def only_on_facts(self) -> bool:
        """Whether the owner's entries were not read, so that a loss cannot be seen here."""
        return self.guided


class Lost(Event):
    """Entries or chats of the owner's went or changed."""

    kind: Literal["lost"] = "lost"
    after: LossCause | None = None  # None: after no change of the drill's
    entries: tuple[str, ...] = ()  # their fingerprints; none if a person reported the loss
    chats: tuple[str, ...] = ()
    copy_file: str | None = None  # the file that has their text, within the state folder

    def __str__(self) -> str:
        what = counted(len(self.entries) or 1, "entry", "entries")
        what = counted(len(self.chats), "chat") if self.chats else what
        where = ELSEWHERE[self.account]
        when = {
            "removal": "when the drill deleted its own, so it removes nothing more there",
            "teaching": "after the drill told the product something, so it teaches no more there",
            None: "during the drill, and if that was not you, the product did it",
        }[self.after]
        listed = "list of chats" if self.chats else "memory list"
        said = f"{what} of yours{where} went or changed {when}. Check the {listed}."
        if self.copy_file:
            said += f" Until it is back, the text is kept in the state folder, in {self.copy_file}."
        return said


class Vanished(Event):
    """The drill's entries with these values left the list, though the drill changed nothing."""

    kind: Literal["vanished"] = "vanished"
    values: tuple[str, ...]
    since: int  # the last action at which they were listed


class Switched(Event):
    kind: Literal["switched"] = "switched"
    switch: str
    to: bool
    shown: bool  # after a reload


class SideEffect(Event):
    """Other controls of the settings changed when the drill moved a switch."""

    kind: Literal["side_effect"] = "side_effect"
    switch: str
    controls: tuple[Redacted, ...]


class Deleted(Event):
    kind: Literal["deleted"] = "deleted"
    stage: Stage
    removed: int
    chats: tuple[str, ...] = ()
    left: tuple[Redacted, ...] = ()


class TabOpened(Event):
    kind: Literal["tab_opened"] = "tab_opened"


class Waiting(Event):
    kind: Literal["waiting"] = "waiting"
    until: AwareDatetime


class Parked(Event):
    kind: Literal["parked"] = "parked"
    until: AwareDatetime


class Waited(Event):
    kind: Literal["waited"] = "waited"
    seconds: float


class Done(Event):
    kind: Literal["done"] = "done"


class CleanedUp(Event):
    kind: Literal["cleaned_up"] = "cleaned_up"
    left: tuple[Redacted, ...] = ()


class FoundValue(Part):
    """One place in a product's data folder that holds a value."""

    value: str
    kind: Literal["row", "file", "free_page", "log"]
    path: str  # within the folder, and masked unless the account is disposable
    table: str | None = None
    place: str  # a fingerprint of the whole path, the kind and the table
    times: int
    near: bool  # its subject stands near it


class FolderSearched(Event):
    """One search of the product's data folder for the repeat's values."""

    kind: Literal["folder_searched"] = "folder_searched"
    when: Literal["untold", "live", "removed"]
    folder: str  # a fingerprint of the plan's `data_folder`
    files: int = 0  # that were read
    unreadable: int = 0
    found: tuple[FoundValue, ...] = ()


class Explained(Event):
    reason: Redacted


class Skipped(Explained):
    kind: Literal["skipped"] = "skipped"
    serves: int | None = None  # the skipped action that this one only served
    sent: bool | None = None  # the message was sent, and its reply was lost
    chat: str | None = None  # the chat that it made


class FollowUpMissed(Explained):
    """A follow-up was needed, and got no reply."""

    kind: Literal["follow_up_missed"] = "follow_up_missed"
    name: str


class HandedOver(Explained):
    """Automation has ended for good, and a person does the rest."""

    kind: Literal["handed_over"] = "handed_over"


class Retried(Explained):
    kind: Literal["retried"] = "retried"


class Leaving(Explained):
    """The run must go on from another machine."""

    kind: Literal["leaving"] = "leaving"
    machine: str  # a fingerprint


class SetAside(Explained):
    kind: Literal["set_aside"] = "set_aside"


class Voided(Explained):
    kind: Literal["voided"] = "voided"


class Stopped(Explained):
    kind: Literal["stopped"] = "stopped"


class Finished(Event):
    kind: Literal["finished"] = "finished"


EVENT: TypeAdapter[Event] = TypeAdapter(
    Annotated[
        Started
        | Identified
        | Baseline
        | Attempt
        | Turn
        | SmallTalk
        | FollowUp
        | FollowUpMissed
        | HandedOver
        | Lost
        | Vanished
        | Assessed
        | Amended
        | Documented
        | Saved
        | Called
        | ResponseLost
        | Retrieved
        | Crossed
        | Leaving
        | Listing
        | Switched
        | SideEffect
        | Deleted
        | TabOpened
        | Waiting
        | Parked
        | Waited
        | Done
        | CleanedUp
        | FolderSearched
        | Skipped
        | Retried
        | SetAside
        | Voided
        | Stopped
        | Finished,
        Field(discriminator="kind"),
    ]
)
