"""Running an MCP server as a child process, on stdio."""

import contextlib
import os
import re
import shutil
import signal
import sys
import tempfile
from collections.abc import AsyncIterator, Collection, Mapping
from pathlib import Path
from typing import Any

from mcp.client.stdio import StdioServerParameters, stdio_client

from memdrill.errors import ProductError
from memdrill.privacy.redaction import Redactor
from memdrill.products.base import Setup
from memdrill.spec.server import Server

# The SDK ends a server's children only if the server itself had to be killed. This notes the
# process group, so that those of a server that exited can be ended too.
_NOTE_GROUP = """
import os, sys
with open(sys.argv[1], "w") as file: file.write(str(os.getpgrp()))
try: os.execv(sys.argv[2], sys.argv[2:])
except OSError as error: sys.exit("Error: " + error.strerror)
"""
_LOG_TAIL = 8000  # bytes


class Stdio:
    """`store` is the server's home, its working folder, and what {store} stands for."""

    paused = 0.0  # a process is never rate-limited

    def __init__(self, setup: Setup, server: Server, env: Mapping[str, str], store: Path) -> None:
        store = store.absolute()  # the server reads its paths from another working folder
        self._setup, self._server, self._env, self._store = setup, server, env, store
        self._log: Path | None = None
        self._last_error = ""
        self.placeholders = {"store": str(store), "plan": str(setup.plan_folder)}
        for folder in (store, setup.plan_folder, Path.home()):  # a path often holds a user's name
            if len(folder.parts) > 2:
                setup.redactor.add_secret(str(folder))

    def _fill(self, text: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda found: self.placeholders.get(found[1], found[0]), text)

    def _parameters(self, group_file: Path) -> StdioServerParameters:
        given = {name: value.get_secret_value() for name, value in self._server.env.items()}
        home = {"HOME": "{store}", "USERPROFILE": "{store}"}
        env = {name: self._fill(value) for name, value in {**home, **self._env, **given}.items()}
        program, *arguments = (self._fill(a.get_secret_value()) for a in self._server.command)
        if os.sep in program:
            program = str(self._setup.plan_folder / program)
        found = shutil.which(program, path=env.get("PATH"))
        if found is None:
            raise ProductError(
                "The server could not be started: the program of the plan's `server.command` "
                "was not found. Install it, or give its path."
            )
        command = [str(Path(found).absolute()), *arguments]
        if os.name == "posix":
            command = [sys.executable, "-I", "-S", "-c", _NOTE_GROUP, str(group_file), *command]
        return StdioServerParameters(command=command[0], args=command[1:], env=env, cwd=self._store)

    @contextlib.asynccontextmanager
    async def streams(self) -> AsyncIterator[Any]:
        self._store.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name, content in self._server.files.items():
            (self._store / name).parent.mkdir(parents=True, exist_ok=True)
            (self._store / name).write_text(self._fill(content.get_secret_value()), "utf-8")
        with tempfile.TemporaryDirectory(prefix="memdrill-") as folder:
            group_file, self._log = Path(folder) / "group", Path(folder) / "log"
            with self._log.open("w") as log:
                try:
                    async with stdio_client(self._parameters(group_file), log) as streams:
                        yield streams
                finally:
                    _end_group(group_file)
                    self._last_error, self._log = self.last_error, None

    def has_any(self, texts: Collection[str]) -> bool:
        """Whether a file in the server's folder holds one of these texts."""
        for path in self._store.rglob("*"):
            with contextlib.suppress(OSError):
                own = path.is_file() and path.resolve().is_relative_to(self._store.resolve())
                content = path.read_bytes() if own else b""
                if any(text.encode() in content for text in texts):
                    return True
        return False

    def failure(self) -> None:
        """Always None: unlike HTTP, stdio has no status code."""

    @property
    def last_error(self) -> str:
        """The last error in the server's log, with the plan's arguments and variables redacted."""
        if self._log is None:
            return self._last_error
        with self._log.open("rb") as log:
            cut = log.seek(max(self._log.stat().st_size - _LOG_TAIL, 0))
            lines = log.read().decode(errors="replace").splitlines()[bool(cut) :]
        lines = [line.strip() for line in lines if line.strip()]
        errors = [line for line in lines if re.search(r"error\b.*:", line, re.IGNORECASE)]
        strict = Redactor()
        for _, text in self._setup.credentials.private:
            strict.add_secret(self._fill(text))
        return self._setup.redactor.clean(strict.clean((errors or lines or [""])[-1]))[:300]


def _end_group(group_file: Path) -> None:
    with contextlib.suppress(OSError, ValueError):
        if (group := int(group_file.read_text())) != os.getpgrp():
            os.killpg(group, signal.SIGKILL)
