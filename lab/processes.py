"""Installing a product into the lab's cache, and running it until the block ends."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import httpx
from filelock import FileLock
from platformdirs import user_cache_path

START_SECONDS = 300


class LabError(Exception):
    """A product could not be installed or started."""


def cache() -> Path:
    folder = Path(os.environ.get("MEMDRILL_LAB_CACHE") or user_cache_path("memdrill-lab"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def python_environment(name: str, packages: Sequence[str], without: Sequence[str] = ()) -> Path:
    """Return a Python 3.11 environment that holds `packages`, installing it on first use."""
    folder = cache() / name
    recipe = "\n".join([*packages, "without:", *without])
    with FileLock(f"{folder}.lock"):
        stamp = folder / "recipe.txt"
        if not stamp.exists() or stamp.read_text() != recipe:
            print(f"lab: installing {' '.join(packages)} into {folder}", file=sys.stderr)
            _uv("venv", "--clear", "--python", "3.11", folder)
            excludes = folder / "excludes.txt"
            excludes.write_text("\n".join(without))
            options = ("--python", folder, "--excludes", excludes)
            _uv("pip", "install", *options, *packages)
            stamp.write_text(recipe)
    return folder


def _uv(*arguments: str | Path) -> None:
    command = [sys.executable, "-m", "uv", "--quiet", *map(str, arguments)]
    if subprocess.run(command, check=False).returncode:
        raise LabError(f"this command failed: {' '.join(command)}")


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return int(listener.getsockname()[1])


@contextlib.contextmanager
def running(
    command: Sequence[str | Path], *, folder: Path, env: Mapping[str, str], health: str
) -> Iterator[None]:
    """Run a server in `folder` with only `env` set, from when `health` answers."""
    log = folder / "server.log"
    with log.open("ab") as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={"PATH": os.environ["PATH"], "HOME": str(folder), **env},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        _await_health(process, health, log)
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _await_health(process: subprocess.Popen[bytes], url: str, log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(httpx.TransportError):
            if httpx.get(url, trust_env=False).is_success:
                return
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.5)
    tail = log.read_text(errors="replace")[-3000:]
    raise LabError(f"{url} did not come up. The end of the server's log:\n{tail}")
