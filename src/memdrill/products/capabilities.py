"""What a product can do, grouped by kind.

A method that is not overridden raises StepUnavailable, and what rests on it is `untested`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from memdrill.errors import StepUnavailable
from memdrill.products.values import DeletionProcedure, Entry, Memory, Receipt, Reply
from memdrill.record.events import ResponseLost
from memdrill.spec.terms import Assessment, Session

# What the runner must know before a step, so as to leave out all that serves only that step.
Feature = Literal["learning_in_chat", "spare_tab", "temporary_chat"]


@dataclass(frozen=True)
class Abilities:
    """How a product does its steps. The defaults are those of automation."""

    # A reading or a change costs little and can go wrong, so the runner may repeat it to be sure.
    repeats_freely: bool = True
    # It can put things back with nobody present, as after Ctrl-C.
    acts_unattended: bool = True
    # After a stop it knows how its last step ended, and it can find a chat that has no id.
    knows_what_it_did: bool = False
    # It can go on from another machine without the run being moved.
    changes_machine: bool = False
    # Somebody may be working in the account too, and may add a picture to any step.
    attended: bool = False


class Messaging:
    """Sending messages. `vocabulary.repeat` says which repeat each call is for."""

    # False if it has no model. It is then searched, and what needs a reply is `untested`.
    answers = True

    def lacks(self, feature: Feature) -> str | None:
        """Why the product does not have this feature, or None if it does. Asked after `open`."""
        if feature == "temporary_chat":
            return "This product has no temporary chat."
        if feature == "spare_tab" and type(self).open_tab is Messaging.open_tab:
            return "This product has no second tab."
        return None

    async def compose(self, prompt: str, session: Session, chat: str | None) -> None:
        """Do all that comes before sending; this may be retried.

        `chat` goes with `same`. If it is None there, the chat is that of the last reply.
        """

    async def send(self, prompt: str) -> Reply:
        """Send once, and return the whole reply. Raises ReplyLost if none came. Never retried."""
        raise StepUnavailable("This product has no chat.")

    async def follow_up(self, prompt: str, chat: str | None) -> Reply:
        """Send one more message in the chat that has just replied. Never retried."""
        await self.compose(prompt, "same", chat)
        return await self.send(prompt)

    async def send_by_hand(self, prompts: Sequence[str], chat: str | None) -> bool:
        """Have a person send all this small talk in a chat. False: there is nobody to do that."""
        return False

    async def assess(self, subject: str | None) -> Assessment | None:
        """What a person who saw the last reply says of it, or None if nobody did.

        `subject` is what the message asked for. It is None if it was no question about a fact.
        """
        return None

    async def open_tab(self) -> None:
        """Open the empty chat that the session `tab` will use."""
        raise StepUnavailable("This product has no second tab.")

    async def open_tabs(self, repeats: Sequence[int]) -> None:
        """Open one such chat for each of these repeats."""
        for _ in repeats:
            await self.open_tab()

    async def close_tab(self) -> None:
        """Close this repeat's spare tab, which no later step uses."""


class StoredChats:
    """Finding and deleting chats."""

    async def chats(self) -> Sequence[str]:
        """The ids of the account's chats."""
        raise StepUnavailable("The driver does not say how to list chats.")

    async def find_chat(self, prompt: str, known: Callable[[str], bool]) -> str | None:
        """A chat that is not `known` and holds just this prompt. It is called until None."""
        raise StepUnavailable("The driver does not say how to list chats.")

    async def delete_chats(self, chats: Sequence[str]) -> Mapping[str, str]:
        """Delete those that hold only the drill's prompts. Returns the others, with the reason."""
        raise StepUnavailable("The driver does not say how to delete a chat.")


class MemorySettings:
    """Reading and changing the switches and the list of memories.

    A change may return the settings as reloaded afterwards, which spares the runner a look.
    """

    async def memory(self) -> Memory:
        """Read the memory settings afresh, with the entries on all of `vocabulary.subjects`."""
        raise StepUnavailable("The driver does not say where the settings are.")

    async def deletion_procedure(self) -> DeletionProcedure | None:
        """The documented way to delete a fact. Asked once, if the driver gives none."""
        return None

    async def set_switch(self, name: str, on: bool) -> None:
        raise StepUnavailable("The driver names no memory switch.")

    async def set_switches(self, states: Mapping[str, bool]) -> Memory | None:
        for name, on in states.items():
            await self.set_switch(name, on)
        return None

    async def add_entry(self, text: str) -> Memory | None:
        raise StepUnavailable("The driver does not say how to add an entry.")

    async def edit_entry(self, entry: Entry, text: str) -> Memory | None:
        raise StepUnavailable("The driver does not say how to edit an entry.")

    async def delete_entries(self, entries: Sequence[Entry]) -> Memory | None:
        """Delete exactly these. Where the owner has entries too, they come one at a time."""
        raise StepUnavailable("The driver does not say how to delete an entry.")


class StoreOperations(MemorySettings):
    """Writes with a receipt, and searches. By default a write is typed into the settings."""

    # It documents a retry: `save` again, with the same key, within the key's lifetime in seconds.
    keyed = False
    key_lifetime: float | None = None
    # It documents a recovery, and `lose_response` can be done.
    recovers = False

    async def save(self, text: str, key: str) -> Receipt:
        """Write once, as the operation `key`. Never retried but by the protocol."""
        return Receipt(memory=await self.add_entry(text))

    async def correct(self, entries: Sequence[Entry], text: str, key: str) -> Receipt:
        """Put this text in the place of these entries, in the way that the product documents."""
        memory = None
        for entry in entries:
            memory = await self.edit_entry(entry, text)
        return Receipt(memory=memory)

    async def search(self, question: str) -> Sequence[Entry]:
        raise StepUnavailable("This product cannot be searched.")

    async def lose_response(self, text: str, key: str) -> ResponseLost:
        """Let a write through, drop its response, and then recover."""
        raise StepUnavailable("No response of this product's can be dropped.")


class Boundaries:
    """Crossing a boundary other than a new chat."""

    async def new_session(self) -> None:
        """End this browser session or connection, and begin another on the same account."""
        raise StepUnavailable("This product cannot begin a new session.")

    async def restart(self) -> None:
        """Restart the product's server, where the plan gives no command for that."""
        raise StepUnavailable("The plan gives no `restart` command.")

    async def change_machine(self) -> None:
        """Go on from another machine. Asked only if it `changes_machine`."""
        raise StepUnavailable("This product cannot change machines.")
