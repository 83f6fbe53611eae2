"""Commands for runs that are repeated: comparing and scheduling."""

from memdrill.cli.options import Command

COMMANDS: list[Command] = []
