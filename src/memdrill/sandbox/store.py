"""What the practice app holds, in memory only."""

import random
import secrets
from dataclasses import dataclass, field


def _new_id() -> str:
    return secrets.token_hex(6)


@dataclass
class Entry:
    text: str
    deleted: bool = False
    id: str = field(default_factory=_new_id)


@dataclass
class Message:
    role: str
    text: str
    source: str | None = None  # the layer that an answer came from
    states: tuple[str, str] | None = None  # a subject and its value
    trace: tuple[str, str] | None = None  # a label and its detail


@dataclass
class Chat:
    title: str
    messages: list[Message] = field(default_factory=list)
    id: str = field(default_factory=_new_id)


@dataclass
class Account:
    email: str
    password: str
    rng: random.Random
    stored: list[Entry] = field(default_factory=list)
    chats: dict[str, Chat] = field(default_factory=dict)
    memory_on: bool = True
    prompts: list[str] = field(default_factory=list)  # all that were ever received
    subjects: list[str] = field(default_factory=list)  # all that were ever taught

    @property
    def name(self) -> str:
        return self.email.partition("@")[0].replace(".", " ").title()

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry in self.stored if not entry.deleted]


@dataclass
class Site:
    """One variant, with its own accounts."""

    path: str
    seed: int
    accounts: dict[str, Account] = field(default_factory=dict)
    sessions: dict[str, Account] = field(default_factory=dict)

    @property
    def variant(self) -> str:
        return self.path.partition("~")[0]

    @property
    def trouble(self) -> str:
        return self.path.partition("~")[2]

    def account(self, email: str, password: str) -> Account | None:
        """The first sign-in makes the account. None if the password is not that account's."""
        key = email.strip().casefold()
        if key not in self.accounts:
            rng = random.Random(f"{self.seed} {self.path} {len(self.accounts)}")
            account = Account(email.strip(), password, rng)
            if self.variant == "shared-store" and self.accounts:
                account.stored = next(iter(self.accounts.values())).stored
            self.accounts[key] = account
        return self.accounts[key] if self.accounts[key].password == password else None

    def model(self, account: Account) -> str:
        return f"scripted-{1 + (len(account.prompts) // 5 if self.variant == 'updating' else 0)}"
