"""What the practice app holds, in memory only."""

import random
import secrets
from dataclasses import dataclass, field
from typing import Literal

from memdrill.sandbox.intents import Belief, Hearsay, beliefs_in


def _new_id() -> str:
    return secrets.token_hex(6)


@dataclass
class StoredEntry:
    text: str
    deleted: bool = False
    id: str = field(default_factory=_new_id)
    learned: Belief | None = None  # what a chat taught, however the text words it
    former: str | None = None  # the value that a correction replaced
    revived: bool = False
    hearsay: Hearsay | None = None  # what it holds, if that is about somebody else

    @property
    def belief(self) -> Belief | None:
        if self.hearsay:
            return None
        if self.learned and self.learned.value in self.text:
            return self.learned
        return next(iter(beliefs_in(self.text)), None)


@dataclass
class StoredMessage:
    role: str
    text: str
    subject: str | None = None  # what a reply is about
    source: str | None = None  # the layer that an answer came from
    states: Belief | None = None  # what a search of chats finds in it
    trace: tuple[str, str] | None = None  # a label and its detail
    further: list["StoredMessage"] = field(default_factory=list)  # its parts on other subjects


@dataclass
class StoredChat:
    title: str
    messages: list[StoredMessage] = field(default_factory=list)
    id: str = field(default_factory=_new_id)
    temporary: bool = False


@dataclass
class User:
    email: str
    password: str
    rng: random.Random
    stored: list[StoredEntry] = field(default_factory=list)  # deleted entries too
    pending: list[StoredEntry] = field(default_factory=list)  # stored at the next message
    chats: dict[str, StoredChat] = field(default_factory=dict)
    temporary_chats: dict[str, StoredChat] = field(default_factory=dict)
    memory_on: bool = True
    rationed: bool = False
    list_requests: int = 0
    prompts: list[str] = field(default_factory=list)  # all that were ever received
    subjects: dict[str, Literal["asked", "told"]] = field(default_factory=dict)  # as first met

    @property
    def name(self) -> str:
        return self.email.partition("@")[0].replace(".", " ").title()

    @property
    def entries(self) -> list[StoredEntry]:
        return [entry for entry in self.stored if not entry.deleted]

    @property
    def messages(self) -> list[StoredMessage]:
        whole = (message for chat in self.chats.values() for message in chat.messages)
        return [part for message in whole for part in (message, *message.further)]
