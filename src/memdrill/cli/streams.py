"""Printing that cannot stop a drill: the terminal may hang up, a pipe close, or a disk fill."""

import contextlib
import os
import sys
from collections.abc import Iterator, Sequence
from typing import Any, TextIO, cast

from memdrill.text.words import printable


class _Unbreakable:
    """A text stream that discards what it cannot write."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.broken = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError:
            self.broken = True
            # What is still buffered would fail again as Python exits, and change the exit status.
            with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())
        return len(text)


@contextlib.contextmanager
def unbreakable_output() -> Iterator[None]:
    with (
        contextlib.redirect_stdout(cast(TextIO, _Unbreakable(sys.stdout))),
        contextlib.redirect_stderr(cast(TextIO, _Unbreakable(sys.stderr))),
    ):
        yield


def say(text: str, *, error: bool = False) -> None:
    print(printable(text), file=sys.stderr if error else sys.stdout)


def say_last(lines: Sequence[str], *, error: bool = False) -> None:
    """Print what must not be missed: on the other stream too, if this one has broken."""
    for to_stderr in (error, not error) if lines else ():
        say("\n".join(" ".join(line.splitlines()) for line in lines), error=to_stderr)
        if not getattr(sys.stderr if to_stderr else sys.stdout, "broken", False):
            return
