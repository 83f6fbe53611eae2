"""What a driver says of its product for people to read: terms, sources and click paths."""

from memdrill.spec.model import Model, Text


class About(Model):
    terms: Text | None = None  # on automation; a driver that has this runs guided by default
