"""What an action does. Other code asks this, and never tests an action's class."""

from dataclasses import dataclass
from typing import Literal

from memdrill.spec.terms import Delay, Session, Stage, ValueName, Who


@dataclass(frozen=True)
class Effect:
    session: Session | None = None  # where its message goes; None if it sends none
    account: Who = "taught"
    asks: bool = False  # its message is a question that measures read
    states: tuple[ValueName, ...] = ()  # the values that it tells the product
    corrects: bool = False
    takes_back: bool = False  # its message asks the product to forget
    writes: bool = False  # it is a write that a retry could send again
    retries: bool = False
    judged_by_store: bool = False  # measures read what this write left in the store
    deletes: Stage | Literal["documented"] | None = None
    deletes_chat_of: str | None = None  # an action's id, where only that chat is deleted
    deletes_question: bool = False  # that chat has only a question, so no fact is taken back
    switches_on: bool | None = None  # None: it moves no switch
    crosses: bool = False
    inspects: bool = False
    opens_tab: bool = False
    waits: bool = False
    prepares: bool = False
    cleans_up: bool = False
    batched: bool = False  # several repeats may put theirs in one message
    shared: bool = True  # it is done once for all the repeats that go together

    @property
    def sends(self) -> bool:
        return self.session is not None

    @property
    def says(self) -> bool:
        """Whether it sends a message that is no question, which may be small talk."""
        return self.sends and not self.asks

    @property
    def tells(self) -> bool:
        """Whether it gives the product something to remember or to forget."""
        return bool(self.states) or self.takes_back

    @property
    def switches(self) -> bool:
        return self.switches_on is not None

    @property
    def removes(self) -> bool:
        """Whether it deletes the fact from the product."""
        return self.deletes is not None

    @property
    def deletes_any(self) -> bool:
        return self.removes or self.deletes_chat_of is not None

    @property
    def changes(self) -> bool:
        """Whether it may change what the product knows or uses."""
        return self.tells or self.switches or self.deletes_any

    @property
    def delay(self) -> Delay | None:
        """Which of a product's documented delays applies to it."""
        if self.takes_back or (self.deletes_any and not self.deletes_question):
            return "deletion"
        if self.states:
            return "correction" if self.corrects else "write"
        return "disable" if self.switches_on is False else None
