"""The real Khoj server, on loopback, in its single-user mode."""

import contextlib
import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path

import httpx

from lab import model, postgresql
from lab.drill import OpenServer
from lab.processes import (
    cache,
    free_port,
    installed,
    python_environment,
    run,
    running,
)
from memdrill.models import scripted_model

VERSION = "2.0.0b28"
UNUSED = ("rapidocr-onnxruntime", "triton")
TORCH = "torch==2.13.0"  # Khoj's own pin is a CUDA build of several gigabytes
# Khoj does not start without a reranker, and downloads a tokenizer unless it is given one.
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
_DOWNLOAD = """
import sys
from huggingface_hub import snapshot_download
wanted = ["config.json", "model.safetensors", "token*.json", "special_tokens_map.json", "vocab.txt"]
snapshot_download(sys.argv[1], local_dir=sys.argv[2], allow_patterns=wanted)
"""
# Khoj keeps its models in the database, so they must be there before it first starts. It is then
# started from the same process, because importing it takes most of the time.
_SEED_AND_START = """
import os
import khoj.main  # migrates the database
from khoj.database.models import AiModelApi, ChatModel, SearchModelConfig

url, reranker = os.environ["LAB_MODEL_URL"], os.environ["LAB_RERANKER"]
api = AiModelApi.objects.create(name="scripted", api_key="unused", api_base_url=url)
name = os.environ["KHOJ_DEFAULT_CHAT_MODEL"]
ChatModel.objects.create(
    name=name, friendly_name=name, model_type="openai", ai_model_api=api, tokenizer=reranker
)
SearchModelConfig.objects.create(
    bi_encoder="hash",
    cross_encoder=reranker,
    embeddings_inference_endpoint=url,
    embeddings_inference_endpoint_api_key="unused",
    embeddings_inference_endpoint_type="openai",
)
khoj.main.run()
"""


@contextlib.contextmanager
def start() -> Iterator[OpenServer]:
    """Start Khoj on the scripted model and a new database."""
    environment = python_environment(f"khoj-{VERSION}", [f"khoj=={VERSION}"], UNUSED, [TORCH])
    python = environment / "bin" / "python"
    reranker = cache() / "khoj-reranker"
    installed(reranker, [RERANKER], lambda: run([python, "-c", _DOWNLOAD, RERANKER, reranker]))
    port = str(free_port())
    url = f"http://127.0.0.1:{port}"
    options = ("--host", "127.0.0.1", "--port", port, "--anonymous-mode", "--non-interactive")
    with (
        tempfile.TemporaryDirectory(prefix="memdrill-lab-") as folder,
        postgresql.start() as database,
        model.start("khoj") as proxy,
        running(
            [python, "-c", _SEED_AND_START, *options],
            folder=Path(folder),
            env=_environment(database, proxy, reranker),
            health=f"{url}/api/health",
        ),
    ):
        yield OpenServer("khoj", url, proxy)


def second_agent(server: OpenServer) -> dict[str, str]:
    """Make an agent, and return it as a plan's `other_space`."""
    name = "Gardener"
    looks = {"icon": "Lightbulb", "color": "green", "privacy_level": "private"}
    agent = {"name": name, "persona": "You garden.", "chat_model": scripted_model.NAME, **looks}
    url = f"{server.url}/api/agents"
    httpx.post(url, json=agent, timeout=60, trust_env=False).raise_for_status()
    chosen = f'.rounded-lg.px-2:not(.text-muted-foreground):has-text("{name}")'
    return {"new_chat": "/", "click": f'text="{name}"', "sign": chosen}


def _environment(database: postgresql.Database, proxy: str, reranker: Path) -> dict[str, str]:
    return {
        "LAB_MODEL_URL": f"{proxy}/v1",
        "LAB_RERANKER": str(reranker),
        "POSTGRES_HOST": "127.0.0.1",
        "POSTGRES_PORT": str(database.port),
        "POSTGRES_DB": postgresql.USER,
        "POSTGRES_USER": postgresql.USER,
        "POSTGRES_PASSWORD": database.password,
        "KHOJ_ADMIN_EMAIL": "admin@lab.example",
        "KHOJ_ADMIN_PASSWORD": secrets.token_hex(12),
        "KHOJ_DJANGO_SECRET_KEY": secrets.token_hex(32),
        "KHOJ_DEFAULT_CHAT_MODEL": scripted_model.NAME,
        "KHOJ_DOMAIN": "127.0.0.1",
        "KHOJ_NO_HTTPS": "true",
        # Everything below keeps the server from calling outward.
        "KHOJ_TELEMETRY_DISABLE": "true",
        "ORT_DISABLE_TELEMETRY": "1",
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_DISABLE_TELEMETRY": "1",
    }
