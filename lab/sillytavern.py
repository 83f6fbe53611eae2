"""The real SillyTavern server, on loopback, with its Data Bank connected to the scripted model."""

import contextlib
import json
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lab import model
from lab.drill import OpenServer
from lab.processes import cache, free_port, installed, program, run, running
from memdrill.models import scripted_model

VERSION = "1.19.0"
_NODE = "SillyTavern runs on Node.js 20 or newer. See https://nodejs.org"
# It listens on loopback alone, and calls nothing outward. The rest takes its defaults.
_CONFIG = {
    "listen": False,
    "whitelistDockerHosts": False,
    "browserLaunch": {"enabled": False},
    "extensions": {"autoUpdate": False, "models": {"autoDownload": False}},
    "enableDownloadableTokenizers": False,
    "enableServerPluginsAutoUpdate": False,
}
# None of these has a part in the Data Bank, and the drill loads the page some thirty times.
_UNUSED_EXTENSIONS = """assets caption connection-manager expressions gallery memory quick-reply
regex stable-diffusion token-counter translate tts"""


@dataclass(frozen=True)
class Server(OpenServer):
    data: Path  # all that the server keeps of its one user


@contextlib.contextmanager
def start() -> Iterator[Server]:
    node = program("node", _NODE)
    package = _install() / "node_modules" / "sillytavern"
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with (
        tempfile.TemporaryDirectory(prefix="memdrill-lab-") as name,
        model.start() as proxy,
    ):
        folder = Path(name)
        config, data = folder / "config.yaml", folder / "data"
        config.write_text(json.dumps({**_CONFIG, "port": port}))
        _seed(package, data / "default-user", proxy)
        command = (node, package / "server.js", "--configPath", config, "--dataRoot", data)
        with running(command, folder=folder, env={}, health=f"{url}/version"):
            yield Server("sillytavern", url, proxy, data / "default-user")


def _install() -> Path:
    folder, package = cache() / f"sillytavern-{VERSION}", f"sillytavern@{VERSION}"
    quiet = ("--no-audit", "--no-fund", "--no-update-notifier", "--ignore-scripts")

    def install() -> None:
        run([program("npm", _NODE), "install", "--prefix", folder, *quiet, package])

    return installed(folder, [package], install)


def _seed(package: Path, user: Path, proxy: str) -> None:
    """As shipped, it sends chats to a remote service and downloads an embedding model."""
    settings = json.loads((package / "default" / "content" / "settings.json").read_text())
    settings |= {"firstRun": False, "main_api": "openai"}
    settings["power_user"] |= {"auto_connect": True, "reduced_motion": True, "fast_ui_mode": True}
    settings["extension_settings"]["disabledExtensions"] = _UNUSED_EXTENSIONS.split()
    settings["oai_settings"] |= {
        "chat_completion_source": "custom",
        "custom_url": f"{proxy}/v1",
        "custom_model": scripted_model.NAME,
    }
    settings["extension_settings"]["vectors"] = {
        "source": "vllm",
        "vllm_model": "hash",
        "use_alt_endpoint": True,
        "alt_endpoint_url": proxy,
    }
    user.mkdir(parents=True)
    (user / "settings.json").write_text(json.dumps(settings))
