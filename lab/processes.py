"""Installing a product into the lab's cache, and running it until the block ends."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import httpx
from filelock import FileLock
from platformdirs import user_cache_path

START_SECONDS = 600


class LabError(Exception):
    """A product could not be installed or started."""


def cache() -> Path:
    folder = Path(os.environ.get("MEMDRILL_LAB_CACHE") or user_cache_path("memdrill-lab"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def installed(folder: Path, recipe: Sequence[str], install: Callable[[], object]) -> Path:
    """Call `install`, unless `folder` was already installed whole by the same recipe."""
    stamp, text = folder / "recipe.txt", "\n".join(recipe)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not stamp.exists() or stamp.read_text() != text:
            print(f"lab: installing {recipe[0]} into {folder}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            install()
            stamp.write_text(text)
    return folder


def python_environment(
    name: str, packages: Sequence[str], without: Sequence[str] = (), instead: Sequence[str] = ()
) -> Path:
    """Return a Python 3.11 environment that holds `packages`, installing it on first use.

    The requirements in `instead` replace those that the packages ask for.
    """
    folder = cache() / name

    def install() -> None:
        uv = [sys.executable, "-m", "uv", "--quiet"]
        run([*uv, "venv", "--python", "3.11", folder])
        options: list[str | Path] = ["--python", folder]
        for option, lines in (("excludes", without), ("overrides", instead)):
            if lines:
                (listing := folder / f"{option}.txt").write_text("\n".join(lines))
                options += [f"--{option}", listing]
        # uv does not read pip's settings, which is where a machine offers a CPU build of PyTorch.
        for place in os.environ.get("PIP_FIND_LINKS", "").split():
            options += ["--find-links", place]
        run([*uv, "pip", "install", *options, *packages])

    replaced = ["instead:", *instead] if instead else []
    return installed(folder, [*packages, "without:", *without, *replaced], install)


def conda_environment(folder: Path, packages: Sequence[str]) -> Path:
    """Return a folder that holds these packages from conda-forge, installing it on first use."""

    def install() -> None:
        remedy = f"It installs {' and '.join(packages)}. See https://mamba.readthedocs.io"
        channel = ("--override-channels", "--channel", "conda-forge")
        create = (program("micromamba", remedy), "create", "--yes", "--prefix", folder)
        run([*create, *channel, *packages])

    return installed(folder, packages, install)


def program(name: str, remedy: str) -> str:
    if path := shutil.which(name):
        return path
    raise LabError(f"`{name}` is needed, and is not on the PATH. {remedy}")


def run(command: Sequence[str | Path], **options: Any) -> None:
    """Run a command to its end. Its output is shown only if it fails."""
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False, **options
    )
    if done.returncode:
        tail = done.stdout.decode(errors="replace")[-3000:]
        raise LabError(f"this command failed: {' '.join(map(str, command))}\n{tail}")


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return int(listener.getsockname()[1])


@contextlib.contextmanager
def _closed_environment(folder: Path, env: Mapping[str, str]) -> Iterator[dict[str, str]]:
    """`env`, with nothing of the user's but PATH, and with a proxy that refuses everything.

    The proxy stops any call outward that a product's own settings do not switch off.
    """
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))  # held so that nobody else gets the port; never listening
        proxy = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
        proxies = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "127.0.0.1,localhost"}
        yield {"PATH": os.environ["PATH"], "HOME": str(folder), **proxies, **env}


@contextlib.contextmanager
def running(
    command: Sequence[str | Path],
    *,
    folder: Path,
    env: Mapping[str, str],
    health: str | Callable[[], bool],
    stop: signal.Signals = signal.SIGKILL,
    **options: Any,
) -> Iterator[None]:
    """Run a server in `folder` with only `env` set, from when `health` answers or is true."""
    log = folder / "server.log"
    with _closed_environment(folder, env) as environment, log.open("ab") as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            **options,
        )
        try:
            if not _comes_up(process, health):
                tail = log.read_text(errors="replace")[-3000:]
                name = Path(command[0]).name
                raise LabError(f"{name} did not come up. The end of its log:\n{tail}")
            yield
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, stop)
            process.wait()


def _comes_up(process: subprocess.Popen[bytes], health: str | Callable[[], bool]) -> bool:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if _answers(health) if isinstance(health, str) else health():
            return True
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.5)
    return False


def _answers(url: str) -> bool:
    try:
        # Plain HTTP on loopback: loading the certificates would cost more than all the rest.
        return httpx.get(url, trust_env=False, verify=False).is_success
    except httpx.TransportError:
        return False
