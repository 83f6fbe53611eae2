"""A driver: where things are on one product's pages, and what the product documents."""

import datetime
import re
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from memdrill.spec.about import About
from memdrill.spec.durations import Seconds
from memdrill.spec.mcp import Mcp
from memdrill.spec.measures import Layer, Stage
from memdrill.spec.model import Model, Name, Text, problem


def origin(url: str) -> str:
    parts = urlsplit(url)
    port = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    return f"{parts.scheme}://{parts.hostname}:{port}"


def _url(text: str) -> str:
    try:
        parts = urlsplit(text.strip())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or re.search(r"[\s\\]", text.strip()):
        raise ValueError("is not a web address. Write one like http://127.0.0.1:8080")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ValueError("holds a sign-in, `?` or `#`, which would be recorded. Take that part out")
    return text.strip().rstrip("/")


def _address(text: str) -> str:
    if not re.match(r"/(?![/\\])|https?://", text):
        raise ValueError("must be a path that starts with `/`, or an http(s) address")
    return text


def _pattern(text: str) -> str:
    try:
        re.compile(text)
    except re.error as error:
        raise ValueError(f"is not a regular expression ({error.msg}). Mend it") from None
    return text


Url = Annotated[str, AfterValidator(_url)]
Address = Annotated[str, AfterValidator(_address)]
Pattern = Annotated[Text, AfterValidator(_pattern)]
# A Playwright selector, or several in order of preference. With none, the step is not known.
MaybeLocator = Annotated[
    tuple[Text, ...],
    BeforeValidator(
        lambda value: [value] if isinstance(value, str) else value,
        json_schema_input_type=str | list[str],
    ),
]
Locator = Annotated[MaybeLocator, Field(min_length=1)]
# Plain CSS, matched inside another element.
Css = Text


class Move(Model):
    """One thing done on a page."""

    goto: Address | None = None
    click: Locator | None = None
    hover: Locator | None = None
    fill: Locator | None = None
    press: Text | None = None
    wait: Locator | None = None
    gone: Locator | None = None
    value: Literal["email", "password", "text"] | None = None
    in_row: bool = False
    optional: bool = False

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        kinds = ("goto", "click", "hover", "fill", "press", "wait", "gone")
        if sum(getattr(self, kind) is not None for kind in kinds) != 1:
            raise problem((), f"give exactly one of: {', '.join(kinds)}.")
        if (self.fill is None) != (self.value is None):
            raise problem((), "`fill` and `value` go together. Give both or neither.")
        return self


Moves = tuple[Move, ...]


class Reading(Model):
    """A short text: the `field` of the JSON at `url`, or what `locator` shows after `open`."""

    url: Address | None = None
    field: Text | None = None
    open: Moves = ()
    locator: Locator | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if bool(self.url) != bool(self.field) or bool(self.url) == bool(self.locator):
            raise problem((), "give either `locator`, or `url` with `field`.")
        return self


class SignIn(Model):
    moves: Moves = Field(default=(), description="With none, sign in with `memdrill login`.")
    done: Locator
    refused: Locator | None = None
    signed_out: Locator | None = None


class Trace(Model):
    item: Css
    expand: tuple[Css, ...] = ()
    label: Css
    detail: Css | None = None
    layers: dict[Layer, Pattern] = Field(default_factory=dict)


class ChatList(Model):
    open: Moves
    link: Locator
    close: Moves = ()


class Chat(Model):
    new: Moves = ()
    composer: MaybeLocator = ()
    send: Locator | None = None
    prompt: Locator | None = None
    reply: MaybeLocator = ()
    text: Css | None = None
    finished: Css | None = None
    busy: Locator | None = None
    watch_request: bool = Field(
        default=True, description="No, if the request that sends a prompt outlives its reply."
    )
    newest: Literal["last", "first"] = "last"
    error: Locator | None = None
    rate_limit: Locator | None = None
    trace: Trace | None = None
    address: Address | None = None
    list: ChatList | None = None
    delete: Moves = ()

    def lacks(self) -> str | None:
        """The first part that a chat cannot be automated without."""
        # A quiet page does not end a reply, so there must be some sign.
        needed = {"new": self.new, "composer": self.composer, "reply": self.reply}
        absent = [f"`chat.{key}`" for key, given in needed.items() if not given]
        absent += [] if self.finished or self.busy else ["`chat.finished` or `chat.busy`"]
        return absent[0] if absent else None

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if self.address and self.address.count("{chat}") != 1:
            raise problem(("address",), "`address` needs {chat} where the chat's id stands.")
        if (self.delete or self.list) and not (self.address and self.prompt):
            raise problem((), "to tell the drill's chats from others, give `address` and `prompt`.")
        return self


class Toggle(Model):
    control: Locator
    then: Moves = ()


class Entries(Model):
    open: Moves = ()
    row: Locator
    empty: Locator
    text: Css | None = None
    id: Text | None = Field(default=None, description="The row's attribute that identifies it.")
    add: Moves = ()
    edit: Moves = ()
    delete: Moves = ()
    delete_all: Moves = ()

    @model_validator(mode="after")
    def _aimed(self) -> Self:
        for key in ("edit", "delete"):
            moves = getattr(self, key)
            if moves and not moves[0].in_row:
                raise problem(
                    (key, 0),
                    f"`{key}` must start inside the entry's row, or it could reach someone's own "
                    "entry. Add `in_row: yes`.",
                )
        return self


class Settings(Model):
    open: Moves = Field(min_length=1)
    page: Locator
    sections: Locator | None = None
    switches: dict[Name, Toggle] = Field(default_factory=dict)
    entries: Entries | None = None


class Verified(Model):
    how: Literal["real", "sandbox", "unverified"] = "unverified"
    date: datetime.date | None = None
    note: str = ""

    def __str__(self) -> str:
        how = {
            "real": "run on the real product",
            "sandbox": "run on the practice app only",
            "unverified": "not verified live",
        }[self.how]
        return f"{how}{f', {self.date}' if self.date else ''}. {self.note}".strip()


class MemoryLayer(Model):
    called: tuple[Name, ...] = Field(default=(), description="The product's own names for it.")


class Delays(Model):
    """How long the product says that a change may take to show."""

    write: Seconds = 0
    correction: Seconds = 0
    disable: Seconds = 0
    deletion: Seconds = 0


class Timeouts(Model):
    page: Seconds = Field(default=30, gt=0)
    element: Seconds = Field(default=10, gt=0)
    reply: Seconds = Field(default=180, gt=0)
    settle: Seconds = Field(default=1, description="How long a finished reply must stay the same.")
    back_off: Seconds = Field(default=10, description="The first pause before another try.")


class Driver(Model):
    name: Name
    extends: Text | None = Field(default=None, description="The driver that this one changes.")
    title: Name | None = None
    url: Url | None = Field(default=None, description="Used when a plan gives none.")
    about: About = About()
    verified: Verified = Verified()
    origins: tuple[Url, ...] = ()
    layers: dict[Layer, MemoryLayer | None] = Field(min_length=1)
    teach: Literal["chat", "settings"] = "chat"
    deletion: tuple[Stage, ...] = ()
    delays: Delays = Delays()
    timeouts: Timeouts = Timeouts()
    sign_in: SignIn | None = None
    chat: Chat = Chat()
    mcp: Mcp | None = None
    settings: Settings | None = None
    version: Reading | None = None
    model: Reading | None = None
    account_name: Reading | None = None
    dismiss: tuple[Text, ...] = ()
    mask: tuple[Text, ...] = ()
