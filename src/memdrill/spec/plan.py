"""A plan: which protocol to run, on which products and accounts."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr, model_validator

from memdrill.spec.driver import Timeouts, Url
from memdrill.spec.durations import LONGEST, Seconds
from memdrill.spec.facts import Fact
from memdrill.spec.measures import Who
from memdrill.spec.model import Model, Name, Text, problem
from memdrill.spec.sensitivity import refusal


class Account(Model):
    email: SecretStr = Field(min_length=1)
    password: SecretStr = Field(min_length=1)
    name: SecretStr | None = Field(default=None, description="The name that the product shows.")

    @property
    def identifiers(self) -> list[str]:
        return [secret.get_secret_value() for secret in (self.email, self.name) if secret]

    def key(self, url: str) -> str:
        """The same for every spelling of one account on one server."""
        server = url.lower().replace("//localhost", "//127.0.0.1")
        return f"{server} {self.email.get_secret_value().strip().casefold()}"


class Credentials(Model):
    """The part of a planned product that is never frozen, and that `resume` reads again."""

    account: Account
    control: Account | None = None

    @property
    def accounts(self) -> dict[Who, Account]:
        return {"taught": self.account, **({"control": self.control} if self.control else {})}


class PlannedProduct(Credentials):
    name: Name
    driver: Text
    url: Url
    teach: Literal["chat", "settings"] | None = None
    disposable: bool = False
    timeouts: Timeouts = Timeouts()


class Plan(Model):
    protocol: Text = "correction"
    repeats: int | None = Field(default=None, ge=1, le=1000)
    interval: Seconds | None = None
    park_after: Annotated[Seconds, BeforeValidator(lambda v: LONGEST if v == "never" else v)] = 900
    seed: int | None = None
    facts: tuple[Fact, ...] = ()
    products: tuple[PlannedProduct, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _apart(self) -> Self:
        names: set[str] = set()
        accounts: set[str] = set()
        for index, product in enumerate(self.products):
            if product.name.casefold() in names:
                raise problem(("products", index, "name"), "this name is taken. Choose another.")
            names.add(product.name.casefold())
            for key, account in zip(
                ("account", "control"), product.accounts.values(), strict=False
            ):
                if account.key(product.url) in accounts:
                    raise problem(
                        ("products", index, key),
                        "this account is already in the plan, and two uses would spoil each "
                        "other. Give each product and each control an account of its own.",
                    )
                accounts.add(account.key(product.url))
        return self

    @model_validator(mode="after")
    def _facts_fit(self) -> Self:
        seen: set[str] = set()
        for index, fact in enumerate(self.facts):
            if reason := refusal("; ".join(fact.terms)):
                raise problem(("facts", index), reason)
            terms = {term.casefold() for term in fact.terms}
            if terms & seen:
                raise problem(
                    ("facts", index), "an earlier fact has this subject or value. Use new ones."
                )
            seen |= terms
        return self
