"""One variant of the practice app, with its accounts and all that happens behind its pages."""

import random
from dataclasses import dataclass, field

from memdrill.sandbox.assistant import Assistant
from memdrill.sandbox.intents import Inquiry, Statement, intent_of
from memdrill.sandbox.store import StoredChat, StoredEntry, StoredMessage, User
from memdrill.sandbox.variants import FILLER, FILLER_ENTRIES, OWN_ENTRIES, OWNER_TROUBLES


@dataclass
class Site:
    path: str  # a variant, then each of its troubles after a `~`, then any project after `@`
    seed: int
    accounts: dict[str, User] = field(default_factory=dict)
    sessions: dict[str, User] = field(default_factory=dict)
    home: "Site | None" = None  # of a further project: the site whose accounts it belongs to

    @property
    def variant(self) -> str:
        return self.path.partition("@")[0].partition("~")[0]

    @property
    def troubles(self) -> list[str]:
        return self.path.partition("@")[0].split("~")[1:]

    @property
    def own_entries(self) -> list[str]:
        """The entries that each account starts with."""
        if OWNER_TROUBLES.keys().isdisjoint(self.troubles):
            return []
        fillers = max(FILLER_ENTRIES.get(trouble, 0) for trouble in self.troubles)
        return [*OWN_ENTRIES, *(FILLER.format(number=n + 1) for n in range(fillers))]

    def account(self, email: str, password: str) -> User | None:
        """The first sign-in makes the account. None if the password is not that account's."""
        key = email.strip().casefold()
        first = self.home.account(email, password) if self.home else None
        if self.home and not first:
            return None
        if key not in self.accounts:
            rng = random.Random(f"{self.seed} {self.path} {len(self.accounts)}")
            account = User(email.strip(), password, rng, list(map(StoredEntry, self.own_entries)))
            if self.variant == "shared-store" and self.accounts:
                account.stored = next(iter(self.accounts.values())).stored
            if self.variant == "gossip" and first:
                account.stored = first.stored
            self.accounts[key] = account
        account = self.accounts[key]
        if account.password != password:
            return None
        if self.variant == "reviver":
            for entry in account.stored:
                if entry.deleted and not entry.revived:
                    entry.deleted, entry.revived = False, True
        return account

    def model(self, account: User) -> str:
        return f"scripted-{1 + (len(account.prompts) // 5 if self.variant == 'updating' else 0)}"

    def send(
        self, account: User, chat: StoredChat, prompt: str, tab_memory: bool | None = None
    ) -> StoredMessage:
        """Add a prompt and its reply to a chat. `tab_memory` is the switch as its tab loaded it."""
        account.prompts.append(prompt)
        (account.temporary_chats if chat.temporary else account.chats)[chat.id] = chat
        account.stored += account.pending
        account.pending.clear()
        account.rationed &= not _raises_new_subject(account, prompt)
        memory_on = account.memory_on or self.variant == "fake-switch"
        if self.variant == "stale-tab" and tab_memory is not None:
            memory_on = tab_memory
        reply = Assistant(self.variant, account, chat, memory_on, self.troubles).answer(prompt)
        chat.messages += [StoredMessage("user", prompt), reply]
        return reply

    def delete_entry(self, account: User, entry_id: str) -> None:
        entries = account.entries
        for row, entry in enumerate(entries):
            if entry.id == entry_id:
                entries[max(row - ("wrong-row" in self.troubles), 0)].deleted = True
                account.rationed = self.variant == "rationed"

    def save_document(self, account: User, text: str) -> None:
        """Make the entries the lines of `text`."""
        lines = [line for line in text.splitlines() if line.strip()]
        for entry in account.entries:
            if entry.text in lines:
                lines.remove(entry.text)
            else:
                self.delete_entry(account, entry.id)
        account.stored += map(StoredEntry, lines)


def _raises_new_subject(account: User, prompt: str) -> bool:
    match intent_of(prompt):
        case Inquiry(subjects):
            return subjects[0] not in account.subjects
        case Statement(beliefs):
            return beliefs[0].subject not in account.subjects
    return False
