"""The real MCP memory servers, installed from npm, as products for a plan."""

import contextlib
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from lab import model
from lab.processes import LabError, cache
from memdrill.models import scripted_model

# By driver: the package, its release, and its program.
PACKAGES = {
    "plur": ("@plur-ai/mcp", "0.20.0", "plur-mcp"),
    "server-memory": ("@modelcontextprotocol/server-memory", "2026.8.31", "mcp-server-memory"),
}
_PLUR_STORE = {"url": "{remote}", "token": "unused-token", "scope": "group:memdrill/drill"}


def installed(driver: str) -> Path:
    """The server's program, which is installed on first use."""
    package, release, program = PACKAGES[driver]
    folder = cache() / f"{driver}-{release}"
    with FileLock(f"{folder}.lock"):
        if not (stamp := folder / "installed").exists():
            if not shutil.which("npm"):
                raise LabError(f"{package} needs Node 20 or newer, with npm. Install that.")
            print(f"lab: installing {package}@{release} into {folder}", file=sys.stderr)
            # The optional packages are embedding models, which no drill here uses.
            flags = ["--ignore-scripts", "--omit=optional", "--no-audit", "--no-fund"]
            command = ["npm", "install", "--prefix", str(folder), *flags, f"{package}@{release}"]
            if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
                raise LabError(f"this command failed: {' '.join(command)}")
            stamp.touch()
    return folder / "node_modules" / ".bin" / program


def product(driver: str, name: str, **more: object) -> dict[str, object]:
    preload = Path(__file__).with_name("loopback_only.cjs")
    server: dict[str, object] = {"command": ["node", "-r", str(preload), str(installed(driver))]}
    if more.get("remote_store"):
        config = {"stores": [{**_PLUR_STORE, "shared": True}]}
        server["files"] = {"plur/config.yaml": json.dumps(config)}
    agent = more.get("agent")
    proxy = {"proxy": agent["url"]} if isinstance(agent, dict) else {}
    return {"name": name, "driver": driver, "server": server, **proxy, **more}


@contextlib.contextmanager
def agent() -> Iterator[dict[str, str]]:
    """A plan's `agent`, on the scripted model."""
    with model.start() as url:
        yield {"url": f"{url}/v1", "model": scripted_model.NAME}
