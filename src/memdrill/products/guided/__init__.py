"""A product worked by a person, whom a page on loopback leads through the protocol."""

from collections.abc import Callable

from memdrill.errors import InputError
from memdrill.products.base import Product, Setup
from memdrill.record.journal import Journal


class Guide:
    """One for a whole run. It serves nothing until a product needs it."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell

    def lead(self, setup: Setup, journal: Journal) -> Product:
        """A product whose every step is the person's."""
        raise InputError("Guided mode is not built yet.")

    def stand_by(self, automated: Product, journal: Journal) -> Product:
        """Hands the person each step that `automated` lacks, and all after a bot check."""
        raise InputError("Guided mode is not built yet.")

    async def close(self) -> None:
        pass
