"""The real OpenClaw gateway, on loopback, with no tools but those for its memory files."""

import contextlib
import json
import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lab import model
from lab.drill import OpenServer
from lab.processes import cache, conda_environment, free_port, installed, run, running
from memdrill.models import scripted_model

VERSION = "2026.9.6"
_ENVIRONMENT = {
    "DO_NOT_TRACK": "1",
    "OPENCLAW_NO_AUTO_UPDATE": "1",
    "OPENCLAW_DISABLE_BONJOUR": "1",
    "OPENCLAW_NO_RESPAWN": "1",
    "OPENCLAW_SKIP_CHANNELS": "1",
    "NODE_USE_ENV_PROXY": "1",  # so that the lab's dead-end proxy applies
}


@dataclass(frozen=True)
class Server(OpenServer):
    memory: Path  # its MEMORY.md


@contextlib.contextmanager
def start() -> Iterator[Server]:
    programs = conda_environment(cache() / "node-24", ["nodejs=24"]) / "bin"
    path = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    package, port = _install(programs, path), free_port()
    url = f"http://127.0.0.1:{port}"
    with (
        tempfile.TemporaryDirectory(prefix="memdrill-lab-") as name,
        model.start("openclaw") as proxy,
    ):
        state = Path(name) / ".openclaw"
        (memory := state / "workspace" / "MEMORY.md").parent.mkdir(parents=True)
        memory.write_text("# Saved facts\n")
        (state / "openclaw.json").write_text(json.dumps(_config(port, proxy)))
        preload = Path(__file__).with_name("loopback_only.cjs")
        with running(
            [programs / "node", "-r", preload, package / "openclaw.mjs", "gateway", "run"],
            folder=Path(name),
            env={**path, **_ENVIRONMENT},
            health=f"{url}/readyz",
        ):
            yield Server("openclaw", url, proxy, memory)


def _install(programs: Path, path: dict[str, str]) -> Path:
    folder, release = cache() / f"openclaw-{VERSION}", f"openclaw@{VERSION}"
    package = folder / "node_modules" / "openclaw"
    quiet = ("--no-audit", "--no-fund", "--no-update-notifier", "--ignore-scripts")

    def install() -> None:
        env = {**os.environ, **path}
        run([programs / "npm", "install", "--prefix", folder, *quiet, release], env=env)
        run([programs / "node", package / "scripts" / "postinstall-bundled-plugins.mjs"], env=env)

    installed(folder, [release], install)
    return package


def _config(port: int, proxy: str) -> dict[str, object]:
    endpoint, name = {"baseUrl": f"{proxy}/v1", "apiKey": "unused"}, scripted_model.NAME
    provider = {**endpoint, "api": "openai-completions", "models": [{"id": name, "name": name}]}
    return {
        "gateway": {
            "mode": "local",
            "bind": "loopback",
            "port": port,
            "auth": {"mode": "none"},
            "terminal": {"enabled": False},
        },
        "agents": {
            "defaults": {
                "model": {"primary": f"lab/{name}"},
                "skipBootstrap": True,
                "heartbeat": {"every": "0m"},
            }
        },
        "memory": {
            "search": {"provider": "openai-compatible", "model": "hash", "remote": endpoint}
        },
        # Everything below keeps it from running commands and from calling outward.
        "models": {"providers": {"lab": provider}, "catalogRefresh": {"enabled": False}},
        "tools": {
            "allow": ["edit", "group:memory"],
            "deny": ["group:runtime", "group:web", "group:ui"],
            "fs": {"workspaceOnly": True},
            "elevated": {"enabled": False},
            "toolSearch": False,
        },
        "plugins": {"allow": ["memory-core"]},
        "browser": {"enabled": False},
        "cron": {"enabled": False},
        "discovery": {"mdns": {"mode": "off"}},
        "telemetry": {"enabled": False},
        "update": {"checkOnStart": False},
    }
