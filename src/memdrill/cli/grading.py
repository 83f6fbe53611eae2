"""Commands about how replies are read."""

from memdrill.cli.options import Command

COMMANDS: list[Command] = []
