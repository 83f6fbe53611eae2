"""Where the answers to the recorder's questions come from: a terminal, or a script."""

import asyncio
import contextlib
import os
import sys
import threading
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from memdrill.spec import yaml_file
from memdrill.spec.model import suggestion
from memdrill.spec.variables import expanded

CHOICES = {
    "stops": ("recall", "learning", "both"),
    "temporary_memory": ("used", "unused", "unknown"),
    "teach": ("chat", "settings"),
    "deletion": ("entries", "chats", "both"),
}
COMMANDS = ("click", "hover", "point", "wait", "write", "fill", "type", "press", "goto", "look")


class AnswerSource:
    """The lines of standard input."""

    scripted = False
    introduced = False  # the person has been told how to answer

    def __init__(self) -> None:
        self._lines: asyncio.Queue[str | None] | None = None

    def may_answer(self, question: str) -> bool:
        return True

    def drop(self, question: str) -> None:
        """Forget what is left of the answer to this question."""

    async def line(self, question: str = "") -> str | None:
        """The next line for this question. None once there is no more input."""
        if self._lines is None:
            self._lines = asyncio.Queue()
            given = (asyncio.get_running_loop(), self._lines)
            threading.Thread(target=_read_lines, args=given, daemon=True).start()
        return await self._lines.get()


def _read_lines(loop: asyncio.AbstractEventLoop, lines: asyncio.Queue[str | None]) -> None:
    """Unbuffered, since Python aborts at exit if a thread still holds the lock of `sys.stdin`."""
    with contextlib.suppress(RuntimeError):  # the loop has closed
        with contextlib.suppress(OSError), os.fdopen(os.dup(sys.stdin.fileno()), "rb", 0) as stream:
            for line in stream:
                loop.call_soon_threadsafe(lines.put_nowait, line.decode(errors="replace"))
        loop.call_soon_threadsafe(lines.put_nowait, None)


class ScriptedAnswers(AnswerSource):
    """Commands by the name of their question. A question that has none is skipped."""

    scripted = True

    def __init__(self, commands: Mapping[str, Sequence[str]]) -> None:
        self._left = {
            name: [*lines] if name in CHOICES else [*lines, "done"]
            for name, lines in commands.items()
        }

    def may_answer(self, question: str) -> bool:
        return bool(self._left.get(question))

    def drop(self, question: str) -> None:
        del self._left[question]

    async def line(self, question: str = "") -> str:
        left = self._left.get(question)
        return left.pop(0) if left else "skip"

    @classmethod
    def read(cls, path: Path, known: Collection[str]) -> "ScriptedAnswers":
        """`known` are the names of the questions."""
        document, commands = yaml_file.read(path), {}
        for name, given in document.data.items():
            if name not in known:
                raise document.error((name,), f"this is no question. {suggestion(name, known)}")
            lines = given.splitlines() if isinstance(given, str) else given or []
            if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
                raise document.error(
                    (name,), f"write `{name}: |`, and under it one command to a line."
                )
            lines = [line.strip() for line in lines if line.strip()[:1] not in ("", "#")]
            allowed = CHOICES.get(name, COMMANDS)
            for number, line in enumerate(lines, 1):
                if (word := line.split()[0]) not in allowed:
                    hint = suggestion(word, allowed)
                    raise document.error((name,), f"line {number} of `{name}` is not known. {hint}")
            commands[name] = expanded(document, lines, (name,))
        return cls(commands)
