"""The real Open WebUI server, on loopback, with two fresh accounts."""

import contextlib
import json
import secrets
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import httpx

from lab import model
from lab.drill import PATIENT
from lab.processes import free_port, python_environment, running

VERSION = "0.12.4"
OLD_VERSION = "0.6.30"
# Local speech, OCR and embedding models: several gigabytes that no drill uses.
UNUSED = (
    "torch",
    "sentence-transformers",
    "accelerate",
    "transformers",
    "faster-whisper",
    "rapidocr",
    "opencv-python-headless",
)
_OLD_UNUSED = (*UNUSED, "rapidocr-onnxruntime", "colbert-ai", "unstructured")
# The old version imports these, and got them only through packages that are left out.
_OLD_NEEDS = ("itsdangerous", "beautifulsoup4")
NO_CHAT_SEARCH = {"DEFAULT_MODEL_METADATA": json.dumps({"builtinTools": {"chats": False}})}


@dataclass(frozen=True)
class Server:
    url: str
    proxy: str
    account: dict[str, str]
    control: dict[str, str]
    admin_token: str
    data: Path  # its DATA_DIR

    def with_new_accounts(self) -> "Server":
        return _with_accounts(self.url, self.proxy, self.admin_token, self.data)

    def new_folder(self) -> dict[str, str]:
        """Make a folder in the taught account, and return it as a plan's `other_space`."""
        with httpx.Client(base_url=f"{self.url}/api/v1", timeout=60, trust_env=False) as client:
            token = (
                client.post("/auths/signin", json=self.account).raise_for_status().json()["token"]
            )
            client.headers["Authorization"] = f"Bearer {token}"
            folder = client.post("/folders/", json={"name": "Garden"}).raise_for_status().json()
        return {"new_chat": f"/folders/{folder['id']}", "sign": '#chat-container >> text="Garden"'}

    def product(self, name: str, **more: object) -> dict[str, object]:
        """This server as a product in a plan. No account gives its name: the driver reads it."""
        account, control = (
            {key: given[key] for key in ("email", "password")}
            for given in (self.account, self.control)
        )
        signed = {"account": account, "control": control}
        reached = {"driver": "open-webui", "url": self.url, "proxy": self.proxy}
        return {"name": name, **reached, **signed, **PATIENT, **more}


@contextlib.contextmanager
def start(settings: Mapping[str, str] | None = None, version: str = VERSION) -> Iterator[Server]:
    """Start Open WebUI on the scripted model. `settings` are further environment variables."""
    needs, unused = (_OLD_NEEDS, _OLD_UNUSED) if version == OLD_VERSION else ((), UNUSED)
    packages = [f"open-webui=={version}", *needs]
    installed = python_environment(f"open-webui-{version}", packages, unused)
    port = str(free_port())
    url = f"http://127.0.0.1:{port}"
    with (
        tempfile.TemporaryDirectory(prefix="memdrill-lab-") as folder,
        tempfile.TemporaryDirectory(prefix="memdrill-lab-") as data,
        model.start("open-webui") as proxy,
        running(
            [installed / "bin" / "open-webui", "serve", "--host", "127.0.0.1", "--port", port],
            folder=Path(folder),
            env={**_environment(data, proxy), **(settings or {})},
            health=f"{url}/health",
        ),
    ):
        yield _with_accounts(url, proxy, _sign_up_admin(url), Path(data))


def _environment(folder: str, proxy: str) -> dict[str, str]:
    return {
        "DATA_DIR": folder,
        "WEBUI_SECRET_KEY": secrets.token_hex(32),
        "ENABLE_PERSISTENT_CONFIG": "false",
        "BYPASS_MODEL_ACCESS_CONTROL": "true",
        "OPENAI_API_BASE_URL": f"{proxy}/v1",
        "OPENAI_API_KEY": "unused",
        "RAG_EMBEDDING_ENGINE": "openai",
        "RAG_EMBEDDING_MODEL": "hash",
        "RAG_OPENAI_API_BASE_URL": f"{proxy}/v1",
        "RAG_OPENAI_API_KEY": "unused",
        # Everything below keeps the server from calling outward.
        "OFFLINE_MODE": "true",
        "ENABLE_VERSION_UPDATE_CHECK": "false",
        "ENABLE_OLLAMA_API": "false",
        "OLLAMA_BASE_URL": proxy,
        "ANONYMIZED_TELEMETRY": "false",
        "DO_NOT_TRACK": "true",
        "SCARF_NO_ANALYTICS": "true",
        "ENABLE_COMMUNITY_SHARING": "false",
        "ENABLE_EVALUATION_ARENA_MODELS": "false",
        "ENABLE_PIP_INSTALL_FRONTMATTER_REQUIREMENTS": "false",
    }


def _sign_up_admin(url: str) -> str:
    """Make the first account, which is the administrator's, and return its token."""
    with httpx.Client(base_url=f"{url}/api/v1/auths", timeout=60, trust_env=False) as client:
        answer = client.post("/signup", json=_new_person("Labadmin")).raise_for_status()
    return str(answer.json()["token"])


def _with_accounts(url: str, proxy: str, admin_token: str, data: Path) -> Server:
    account, control = _new_person("Labtaught"), _new_person("Labcontrol")
    with httpx.Client(base_url=f"{url}/api/v1/auths", timeout=60, trust_env=False) as client:
        client.headers["Authorization"] = f"Bearer {admin_token}"
        for person in (account, control):
            client.post("/add", json={**person, "role": "user"}).raise_for_status()
    return Server(url, proxy, account, control, admin_token, data)


def _new_person(name: str) -> dict[str, str]:
    email = f"lab{secrets.token_hex(3)}@lab.example"
    return {"name": name, "email": email, "password": secrets.token_hex(12)}
