"""What the runner tells its caller, and asks of it."""

from collections.abc import Sequence
from pathlib import Path

from memdrill.products.base import Setup
from memdrill.products.owner_question import OwnerQuestion
from memdrill.record.events import Event
from memdrill.record.history import History, Repeat
from memdrill.record.journal import Journal
from memdrill.record.reading import Record
from memdrill.spec.follow_ups import FollowUpQuestion


class Observer:
    """Told of a run as it goes. The runner judges nothing, so what needs a reading is asked."""

    def began(self, record: Record, warnings: Sequence[str]) -> None: ...

    def wrote(self, event: Event) -> None: ...

    def warn(self, warning: str) -> None: ...

    def tell(self, message: str) -> None:
        """Pass on something that stays out of the record, such as the guide's address."""

    def give_back(self, product: str, texts: Sequence[str], copy: Path) -> None:
        """Give the owner the text of lost entries. It must reach no log that others may read."""

    async def ask_person(self, question: OwnerQuestion) -> bool | None:
        """The answer of a person at the terminal, or None if there is none."""
        return None

    async def between_steps(self, journal: Journal, setup: Setup) -> None:
        """Gather evidence from outside the product, before each step and after a clean-up."""

    def follow_up(self, history: History, repeat: Repeat) -> FollowUpQuestion | None:
        """The follow-up that the repeat's latest reply calls for, if any."""
        return None

    def wants_extra(self, history: History) -> bool:
        """Whether the planned repeats call for one more."""
        return False

    def write_report(self, record: Record) -> Path | None:
        """Write the report as the record stands, for the guide's last screen to link to."""
        return None
