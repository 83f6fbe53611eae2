"""A driver: where things are on one product's pages, and what the product documents."""

import datetime
import re
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, ValidationError, model_validator
from pydantic_core import InitErrorDetails

from memdrill.spec.about import About
from memdrill.spec.durations import DAY, Seconds, StatedDelay
from memdrill.spec.locators import Css, Locator, MaybeLocator, Selector, placeholders_in
from memdrill.spec.mcp import Mcp
from memdrill.spec.model import STORED, Model, Name, Pattern, Text, problem, unless_stored
from memdrill.spec.terms import Delay, Layer, Stage, Stops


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


def _numbers(version: str) -> tuple[int, ...]:
    """`v1.20.0b3` gives (1, 20, 0). Empty if there is no number."""
    found = re.search(r"\d{1,9}(?:\.\d{1,9})*", version)
    return tuple(map(int, found[0].split("."))) if found else ()


def _earlier(version: tuple[int, ...], limit: tuple[int, ...]) -> bool:
    return version + (0,) * (len(limit) - len(version)) < limit


def merged(base: Any, own: Any) -> Any:
    """Mappings are merged key by key. Anything else, a list too, is replaced."""
    if not (isinstance(base, dict) and isinstance(own, dict)):
        return own
    return {**base, **{key: merged(base.get(key), value) for key, value in own.items()}}


Url = Annotated[str, AfterValidator(_url)]
Address = Annotated[str, AfterValidator(_address)]


class Move(Model):
    """One thing done on a page."""

    goto: Address | None = None
    click: Locator | None = None
    hover: Locator | None = None
    fill: Locator | None = None
    press: Text | None = None
    wait: Locator | None = None
    gone: Locator | None = None
    saved: Address | None = Field(
        default=None,
        description="Waits until the last click has led to a write to this address. `*` or a "
        "name in braces, as in /api/chats/{chat}, stands for one part of the path.",
    )
    value: Literal["email", "password", "text"] | None = None
    in_row: bool = False
    optional: bool = False

    @model_validator(mode="after")
    @unless_stored
    def _one_thing(self) -> Self:
        kinds = ("goto", "click", "hover", "fill", "press", "wait", "gone", "saved")
        if sum(getattr(self, kind) is not None for kind in kinds) != 1:
            raise problem((), f"give exactly one of: {', '.join(kinds)}.")
        if (self.fill is None) != (self.value is None):
            raise problem((), "`fill` and `value` go together. Give both or neither.")
        return self

    @property
    def selectors(self) -> tuple[str, ...]:
        return self.click or self.hover or self.fill or self.wait or self.gone or ()

    @property
    def aimed(self) -> bool:
        """Whether it can only reach its own row: it looks inside the row, or names it."""
        return self.in_row or (bool(self.selectors) and all(map(placeholders_in, self.selectors)))


Moves = tuple[Move, ...]


class Reading(Model):
    """A short text: the `field` of the JSON at `url`, or what `locator` shows after `open`."""

    url: Address | None = None
    field: Text | None = None
    open: Moves = ()
    locator: Locator | None = None

    @model_validator(mode="after")
    @unless_stored
    def _one_source(self) -> Self:
        if bool(self.url) != bool(self.field) or bool(self.url) == bool(self.locator):
            raise problem((), "give either `locator`, or `url` with `field`.")
        return self


class SignIn(Model):
    moves: Moves = Field(default=(), description="With none, sign in with `memdrill login`.")
    done: Locator
    refused: Locator | None = None
    signed_out: Locator | None = None

    @property
    def by_password_alone(self) -> bool:
        return {move.value for move in self.moves if move.value} == {"password"}


class Trace(Model):
    item: Css
    expand: tuple[Css, ...] = ()
    label: Css
    detail: Css | None = None
    layers: dict[Layer, Pattern] = Field(default_factory=dict)


class ChatList(Model):
    open: Moves
    link: Locator
    row: Css | None = Field(
        default=None, description="What holds a link and its buttons, for `in_row` in `delete`."
    )
    close: Moves = ()


class Chat(Model):
    new: Moves = ()
    new_temporary: Moves = Field(default=(), description="Opens an empty temporary chat.")
    temporary_sign: Locator | None = Field(
        default=None, description="What shows in a temporary chat, and in no other."
    )
    temporary_uses_memory: bool | None = Field(
        default=None, description="Whether a temporary chat reads memory, as the product documents."
    )
    composer: MaybeLocator = ()
    send: Locator | None = None
    prompt: Locator | None = None
    reply: MaybeLocator = ()
    text: Css | None = None
    reasoning: Css | None = Field(
        default=None, description="A reply's panel of hidden reasoning. It is read as trace."
    )
    finished: Css | None = None
    busy: Locator | None = None
    watch_request: bool = Field(
        default=True, description="No, if the request that sends a prompt outlives its reply."
    )
    newest: Literal["last", "first"] = "last"
    error: Locator | None = None
    rate_limit: Locator | None = None
    bot_check: Locator | None = Field(default=None, description="One of the product's own making.")
    trace: Trace | None = None
    temporary: bool = Field(default=False, description="`new` opens a chat that is never stored.")
    address: Address | None = None
    not_found: Locator | None = Field(
        default=None, description="What shows at a deleted chat's address, if the page stays there."
    )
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
    @unless_stored
    def _usable(self) -> Self:
        if self.address and self.address.count("{chat}") != 1:
            raise problem(("address",), "`address` needs {chat} where the chat's id stands.")
        if (self.delete or self.list) and not (self.address and self.prompt):
            raise problem((), "to tell the drill's chats from others, give `address` and `prompt`.")
        if self.temporary and (self.address or self.delete or self.list):
            raise problem(("temporary",), "a temporary chat has no `address`, `list` or `delete`.")
        if any(move.in_row for move in self.delete) and not (self.list and self.list.row):
            raise problem(("delete",), "`in_row` needs to know a chat's row. Add `list.row`.")
        return self


class Toggle(Model):
    control: Locator
    then: Moves = ()
    stops: Stops = Field(default="both", description="What the product promises while it is off.")
    exposes: Text | None = Field(
        default=None,
        description="What turning it on does with the owner's data. Only they may then turn it on.",
    )


class Content(Model):
    """Where an entry's text is, if its row does not show it."""

    open: Moves = Field(min_length=1)
    locator: Locator
    close: Moves = Field(min_length=1)


class Entries(Model):
    open: Moves = ()
    row: Locator
    empty: Locator
    more: Locator | None = Field(
        default=None, description="The control that shows the next part of the list."
    )
    one_page: bool = Field(
        default=False, description="The list is whole, though the page seems to offer more."
    )
    request: Address | None = Field(
        default=None, description="The request that loads the list. Others may then fail."
    )
    text: Css | None = None
    content: Content | None = None
    id: Text | None = Field(default=None, description="The row's attribute that identifies it.")
    add: Moves = ()
    edit: Moves = ()
    delete: Moves = ()
    delete_all: Moves = ()

    @model_validator(mode="after")
    @unless_stored
    def _aimed(self) -> Self:
        for key in ("edit", "delete"):
            moves = getattr(self, key)
            if moves and not moves[0].aimed:
                raise problem(
                    (key, 0),
                    f"`{key}` must start inside the entry's row, or it could reach someone's own "
                    "entry. Add `in_row: yes`, or name the row's {text} in the locator.",
                )
        if self.content and (self.text or not self.id):
            raise problem(("content",), "`content` stands in place of `text`, and needs `id`.")
        if self.content and not self.content.open[0].aimed:
            raise problem(("content", "open", 0), "this must start in the row. Add `in_row: yes`.")
        return self


class MemoryDocument(Model):
    """Memory that is kept as one text. Each of its lines is an entry."""

    open: Moves = ()
    text: Locator
    empty: Locator | None = Field(default=None, description="What shows when there is no text.")
    request: Address | None = Field(
        default=None, description="The request that loads the text. Others may then fail."
    )
    edit: Moves = Field(default=(), description="Makes the text editable, if it is not.")
    editor: Locator | None = Field(default=None, description="The box to type in, if not `text`.")
    save: Moves = Field(default=(), description="With none, the text is only read.")


class Settings(Model):
    open: Moves = Field(min_length=1)
    page: Locator
    sections: Locator | None = None
    switches: dict[Name, Toggle] = Field(default_factory=dict)
    entries: Entries | None = None
    document: MemoryDocument | None = None

    @model_validator(mode="after")
    @unless_stored
    def _one_store(self) -> Self:
        if self.entries and self.document:
            raise problem(("document",), "`document` stands in place of `entries`. Give one.")
        return self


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

    write: StatedDelay = 0.0
    correction: StatedDelay = 0.0
    disable: StatedDelay = 0.0
    deletion: StatedDelay = 0.0

    def seconds(self, change: Delay) -> float:
        """The time to allow. A delay with no figure counts as 24 hours."""
        stated = getattr(self, change)
        return DAY if stated == "unknown" else float(stated)


class Timeouts(Model):
    page: Seconds = Field(default=30, gt=0)
    element: Seconds = Field(default=10, gt=0)
    reply: Seconds = Field(default=180, gt=0)
    settle: Seconds = Field(default=1, description="How long a finished reply must stay the same.")
    back_off: Seconds = Field(default=10, description="The first pause before another try.")


def _inside(place: tuple[str, ...], error: ValidationError) -> ValidationError:
    """The first of these errors, moved to `place`."""
    first = error.errors(include_url=False)[0]
    context = first.get("ctx", {})
    kind = problem(context["place"], first["msg"]) if first["type"] == "problem" else first["type"]
    moved = InitErrorDetails(
        type=kind, loc=(*place, *first["loc"]), input=first["input"], ctx=context
    )
    return ValidationError.from_exception_data(error.title, [moved], hide_input=True)


# What an older version may change. The rest is needed before the version is known.
_VERSIONED = "teach layers deletion delays chat settings model account_name mask"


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
    dismiss: tuple[Selector, ...] = ()
    mask: tuple[Selector, ...] = ()
    before: dict[str, dict[str, Any]] = Field(
        default_factory=dict, description="What differs in the versions before each of these."
    )

    @model_validator(mode="after")
    @unless_stored
    def _older_versions_fit(self) -> Self:
        for limit, changes in self.before.items():
            if not re.fullmatch(r"\d{1,9}(\.\d{1,9})*", limit):
                raise problem(("before", limit), "this is no version. Write one like 1.20.")
            if not self.version:
                raise problem(("before",), "`before` needs to read the version. Add `version`.")
            if others := [key for key in changes if key not in _VERSIONED.split()]:
                choices = ", ".join(_VERSIONED.split())
                raise problem(("before", limit, others[0]), f"only these may differ: {choices}.")
        for limit in sorted(self.before, key=_numbers, reverse=True):
            try:
                self._changed([key for key in self.before if _numbers(key) >= _numbers(limit)])
            except ValidationError as error:
                raise _inside(("before", limit), error) from None
        return self

    def stops(self, switch: str) -> Stops | None:
        """What the product promises while this switch is off, if the driver says."""
        if (note := self.about.switches.get(switch)) and note.stops:
            return note.stops
        toggle = self.settings.switches.get(switch) if self.settings else None
        return toggle.stops if toggle else None

    def fits(self, version: str | None) -> bool:
        """Whether enough is known of the version to choose among the changes in `before`."""
        return not self.before or bool(_numbers(version or ""))

    def at(self, version: str | None) -> "Driver":
        """This driver for one version of its product. It is unchanged if that is not known."""
        numbers = _numbers(version or "")
        limits = [key for key in self.before if numbers and _earlier(numbers, _numbers(key))]
        return self._changed(limits, STORED) if limits else self

    def _changed(self, limits: list[str], context: str | None = None) -> "Driver":
        data = self.model_dump(mode="json", exclude={"before"})
        for limit in sorted(limits, key=_numbers, reverse=True):
            data = merged(data, self.before[limit])
        return Driver.model_validate(data, context=context)

    def taught_by(self, teach: Literal["chat", "settings"] | None) -> "Driver":
        """This driver with a plan's own way of teaching, whatever the version."""
        if teach is None:
            return self
        before = {limit: {**changes, "teach": teach} for limit, changes in self.before.items()}
        return self.model_copy(update={"teach": teach, "before": before})
