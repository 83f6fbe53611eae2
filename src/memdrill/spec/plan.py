"""A plan: which protocol to run, on which products and accounts."""

import re
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr, model_validator

from memdrill.spec.conditions import Acceptance, Ages, Boundary
from memdrill.spec.driver import Address, Move, Moves, Timeouts, Url
from memdrill.spec.durations import LONGEST, Seconds
from memdrill.spec.facts import Fact
from memdrill.spec.locators import Locator
from memdrill.spec.model import Model, Name, Text, problem
from memdrill.spec.sensitivity import refusal
from memdrill.spec.server import Agent, Command, RemoteStore, Server
from memdrill.spec.terms import Who

Guided = Literal["yes", "when-needed", "no"]
_SETTING = re.compile(
    r"""(\w*(?:key|token|secret|pass)\w*)["']?\s*[:=]\s*["']?([^\s"',}]+)""", re.I
)
_YES_NO = {"true": "yes", "on": "yes", "false": "no", "off": "no"}


def _yes_no(value: object) -> object:
    return _YES_NO.get(value.lower(), value.lower()) if isinstance(value, str) else value


def _empty_if_yes(value: object) -> object:
    return {"yes": {}, "no": None}.get(str(_yes_no(value)), value)


class OtherSpace(Model):
    """A second project or character of the same account, which should not share memory."""

    url: Url | None = Field(default=None, description="What the driver's paths start from there.")
    new_chat: Address | None = Field(default=None, description="What opens a new chat there.")
    click: Locator | None = Field(default=None, description="What chooses it on that page.")
    sign: Locator | None = Field(default=None, description="What that page shows only there.")

    @model_validator(mode="after")
    def _recognisable(self) -> Self:
        """A product may ignore part of an address, and open the chat in the first project."""
        if bool(self.new_chat) != bool(self.sign):
            raise problem(
                (),
                "`new_chat` and `sign` go together. As `sign`, give a locator that shows on that "
                "page only when the chat will be in the second project or character.",
            )
        if self.click and not self.new_chat:
            raise problem(("click",), "`click` needs `new_chat`, the page to click on.")
        return self

    @property
    def moves(self) -> Moves:
        """What stands in for the driver's `chat.new` there. Empty if nothing does."""
        chosen = (Move(click=self.click),) if self.click else ()
        return (Move(goto=self.new_chat), *chosen, Move(wait=self.sign)) if self.new_chat else ()


class Account(Model):
    email: SecretStr | None = Field(default=None, min_length=1)
    password: SecretStr | None = Field(default=None, min_length=1)
    token: SecretStr | None = Field(default=None, description="For an MCP server over HTTP.")
    name: SecretStr | None = Field(default=None, description="The name that the product shows.")
    url: Url | None = Field(default=None, description="If this account is on another server.")

    @property
    def identifiers(self) -> list[str]:
        return [secret.get_secret_value() for secret in (self.email, self.name) if secret]

    @property
    def login(self) -> str:
        return self.email.get_secret_value().strip().casefold() if self.email else ""


class Credentials(Model):
    """The part of a planned product that is never frozen, and that `resume` reads again."""

    account: Account = Account()
    control: Annotated[
        Account | None,
        BeforeValidator(_empty_if_yes, json_schema_input_type=Account | bool),
    ] = None
    other_space: Annotated[
        OtherSpace | None,
        BeforeValidator(_empty_if_yes, json_schema_input_type=OtherSpace | bool),
    ] = None
    server: Server | None = None
    agent: Agent | None = None
    restart: Command | None = Field(default=None, description="Restarts the product's server.")
    proxy: Url | None = Field(
        default=None, description="The `memdrill proxy` through which it reaches its model."
    )
    data_folder: Text | None = Field(
        default=None, description="The product's own files, for `erased`. They are only read."
    )

    @property
    def accounts(self) -> dict[Who, Account]:
        control = self.control or (self.server and Account())  # a second store costs nothing
        accounts: dict[Who, Account] = {"taught": self.account}
        if control:
            accounts["control"] = control
        if self.other_space:
            url = self.other_space.url or self.account.url
            accounts["other_space"] = self.account.model_copy(update={"url": url})
        return accounts

    @property
    def private(self) -> list[tuple[str, str]]:
        """Each argument and variable that the plan gives a process, with any name that it has."""
        arguments = [*(self.restart or ()), *(self.server.command if self.server else ())]
        texts = [argument.get_secret_value() for argument in arguments]
        named = [*zip(["", *texts], texts, strict=False)]
        named += [(text.split("=")[0], text.split("=", 1)[1]) for text in texts if "=" in text]
        if self.server:
            named += [(name, value.get_secret_value()) for name, value in self.server.env.items()]
            for content in self.server.files.values():
                named += _SETTING.findall(content.get_secret_value())
        return named

    @property
    def secrets(self) -> list[str]:
        """What must never be recorded. A short value may be any word, so its name decides."""
        given = [secret for a in self.accounts.values() for secret in (a.password, a.token)]
        given.append(self.agent.key if self.agent else None)
        return [
            *(secret.get_secret_value() for secret in given if secret),
            *(text for name, text in self.private if _looks_secret(name, text)),
        ]


def _looks_secret(name: str, text: str) -> bool:
    no_word = len(text) >= 8 and not text.isalpha()
    return no_word or len(text) >= 16 or bool(re.search("key|token|secret|pass", name, re.I))


class PlannedProduct(Credentials):
    name: Name
    driver: Text | None = None
    plugin: Name | None = Field(
        default=None, description="A Python Product: file.py:Class, or an installed one."
    )
    url: Url | None = None
    guided: Annotated[
        Guided | None, BeforeValidator(_yes_no, json_schema_input_type=Guided | bool)
    ] = None
    permission_to_automate: bool = False
    teach: Literal["chat", "settings"] | None = None
    disposable: bool = False
    gap: int | None = Field(
        default=None,
        ge=0,
        le=1000,
        description="Stay in one conversation, and ask this many messages later. 0: do not.",
    )
    remote_store: RemoteStore | None = Field(
        default=None, description="Give an MCP server a store on loopback that loses a response."
    )
    timeouts: Timeouts = Timeouts()
    version: Name | None = Field(default=None, description="Shown as stated, not as read.")
    model: Name | None = Field(default=None, description="Shown as stated, not as read.")
    note: Text | None = Field(default=None, max_length=500, description="Shown in the report.")


class Plan(Model):
    protocol: Annotated[
        tuple[Text, ...],
        Field(min_length=1, description="A built-in name or a path, a list of them, or `all`."),
        BeforeValidator(
            lambda v: [v] if isinstance(v, str) else v, json_schema_input_type=str | list[str]
        ),
    ] = ("correction",)
    repeats: int | None = Field(default=None, ge=1, le=1000)
    together: int = Field(default=1, ge=1, le=1000, description="Repeats that share their waits.")
    interval: Seconds | None = None
    park_after: Annotated[Seconds, BeforeValidator(lambda v: LONGEST if v == "never" else v)] = 900
    boundary: Boundary | None = None
    accept: Acceptance | None = None
    key_wait: Seconds | None = None
    ages: Annotated[Ages, Field(min_length=1)] | None = None
    seed: int | None = None
    facts: tuple[Fact, ...] = ()
    products: tuple[PlannedProduct, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _apart(self) -> Self:
        names: set[str] = set()
        for index, product in enumerate(self.products):
            if product.name.casefold() in names:
                raise problem(("products", index, "name"), "this name is taken. Choose another.")
            names.add(product.name.casefold())
        return self

    @model_validator(mode="after")
    def _facts_fit(self) -> Self:
        seen: set[str] = set()
        for index, fact in enumerate(self.facts):
            if reason := refusal("; ".join(fact.terms)):
                raise problem(("facts", index), reason)
            if fact.person:
                raise problem(
                    ("facts", index, "person"),
                    "memdrill coins this name, so that no real person is involved. Remove it.",
                )
            terms = {term.casefold() for term in fact.terms}
            if terms & seen:
                raise problem(
                    ("facts", index), "an earlier fact has this subject or value. Use new ones."
                )
            seen |= terms
        return self
