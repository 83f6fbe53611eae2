"""A throwaway PostgreSQL server with pgvector, from conda-forge, on loopback."""

import contextlib
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from platformdirs import site_cache_path

from lab.processes import cache, conda_environment, free_port, run, running

PACKAGES = ("postgresql=18", "pgvector")
USER = "postgres"  # also the name of its one database


@dataclass(frozen=True)
class Database:
    port: int
    password: str


@contextlib.contextmanager
def start() -> Iterator[Database]:
    # PostgreSQL will not run as root, and no other user can read root's cache.
    root = os.geteuid() == 0
    shelf = site_cache_path("memdrill-lab") if root else cache()
    programs = conda_environment(shelf / "postgresql", PACKAGES) / "bin"
    user: dict[str, Any] = {"user": "nobody", "group": 65534, "extra_groups": []} if root else {}
    database = Database(free_port(), secrets.token_hex(12))
    address = ("-h", "127.0.0.1", "-p", str(database.port))

    def ready() -> bool:
        return not subprocess.run([programs / "pg_isready", "-q", *address], check=False).returncode

    with tempfile.TemporaryDirectory(prefix="memdrill-lab-") as name:
        folder = Path(name)
        (folder / "password").write_text(database.password)
        if root:
            shutil.chown(folder, "nobody")
        access = ("--username", USER, "--pwfile", "password", "--auth", "scram-sha-256")
        plain = ("--no-sync", "--no-locale", "--encoding", "UTF8")
        run([programs / "initdb", "data", *access, *plain], cwd=folder, env={}, **user)
        with running(
            [programs / "postgres", "-D", "data", *address, "-k", "", "-F"],
            folder=folder,
            env={},
            health=ready,
            stop=signal.SIGQUIT,  # a killed server would leave its shared memory behind
            **user,
        ):
            yield database
