"""Try memdrill on a real small model, which llama.cpp serves.

It needs a C++ compiler, and downloads the model from Hugging Face once.
"""

import contextlib
import json
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from filelock import FileLock

from lab import mcp_servers, open_webui
from lab.drill import drill
from lab.processes import LabError, cache, free_port, python_environment, run, running
from memdrill.record import events as ev
from memdrill.record.reading import read_record
from memdrill.results.scores import score_run
from memdrill.text.words import printable

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"

Model = Annotated[str, typer.Option(help="A SmolLM2 model on Hugging Face.")]
app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)


@app.command()
def webui(
    model: Model = MODEL, protocol: str = "correction", repeats: int = 3, out: Path = Path("runs")
) -> None:
    """Drill Open WebUI with the repeats together, and print every reply and verdict."""
    with serving(model) as url, open_webui.start(_settings(url)) as server:
        patience = {"reply": "10m", "page": "2m", "element": "1m"}
        # The model calls no tools, so it can learn only through the settings.
        product = server.product(
            "Open WebUI", teach="settings", disposable=True, timeouts=patience, proxy=None
        )
        folder = drill([product], out, protocol=protocol, repeats=repeats, together=repeats)
    show_replies(folder)


@app.command()
def agent(model: Model = MODEL, repeats: int = 1, out: Path = Path("runs")) -> None:
    """Run the provenance drill on an MCP server, with the model as the agent."""
    with serving(model) as url:
        products = [
            mcp_servers.product(
                "server-memory",
                delivery,
                agent={"url": f"{url}/v1", "model": model, "delivery": delivery},
                timeouts={"reply": "10m"},
                proxy=None,
            )
            for delivery in ("search", "injection")
        ]
        folder = drill(products, out, protocol="provenance", repeats=repeats)
    show_replies(folder)


@app.command()
def judge(replies: Path, model: Model = MODEL) -> None:
    """Grade a file of replies, with the model as the judge."""
    with serving(model) as url:
        options = ["--judge", f"{url}/v1", "--judge-model", model]
        subprocess.run([sys.executable, "-m", "memdrill", "grade", replies, *options], check=False)


@contextlib.contextmanager
def serving(model: str) -> Iterator[str]:
    # Built here, for this processor. conda-forge's build uses no AVX, and is many times slower.
    server = python_environment("llama-cpp", ["llama-cpp-python[server]==0.3.38"])
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    options = {
        "--model": _weights(model),
        "--model_alias": model.split("/")[-1],
        "--host": "127.0.0.1",
        "--port": port,
        "--n_threads": 1,
        "--n_threads_batch": 1,
        "--n_ctx": 4096,
        "--logits_all": False,
        "--interrupt_requests": False,
    }
    command = [str(server / "bin" / "python"), "-m", "llama_cpp.server"]
    with (
        tempfile.TemporaryDirectory(prefix="memdrill-lab-") as folder,
        running(
            [*command, *(str(word) for option in options.items() for word in option)],
            folder=Path(folder),
            env={},
            health=f"{url}/v1/models",
        ),
    ):
        yield url


def _settings(url: str) -> dict[str, str]:
    side_jobs = ("TITLE", "TAGS", "FOLLOW_UP", "AUTOCOMPLETE", "RETRIEVAL_QUERY", "SEARCH_QUERY")
    return {
        "OPENAI_API_BASE_URL": f"{url}/v1",
        # This keeps the memories in the system message, and leaves out some 36 tools.
        "DEFAULT_MODEL_PARAMS": json.dumps({"function_calling": "legacy", "max_tokens": 70}),
        **{f"ENABLE_{job}_GENERATION": "false" for job in side_jobs},
    }


def _weights(model: str) -> Path:
    path = cache() / f"{model.replace('/', '--')}.gguf"
    with FileLock(f"{path}.lock"):
        if not path.exists():
            tools = python_environment("gguf", ["gguf", "huggingface-hub", "safetensors"])
            draft, script = path.with_suffix(".part"), Path(__file__).with_name("to_gguf.py")
            run([tools / "bin" / "python", "-P", script, model, draft])
            draft.replace(path)
    return path


def show_replies(folder: Path) -> None:
    """Print each repeat's messages, and then its verdicts."""
    record = read_record(folder)
    scores = score_run(record)
    for name, history in record.histories.items():
        for repeat in history.repeats:
            print(f"\n{name}, repeat {repeat.number}: {', '.join(repeat.fact.terms)}")
            for said in (e for e in repeat.events if isinstance(e, ev.Turn | ev.FollowUp)):
                step = history.frozen.protocol.actions[said.action or 0].id or said.action
                print(f"\n{step}: {said.prompt}")
                print(textwrap.indent(printable(said.reply), "  | "))
            for score in (s for s in scores if (s.product, s.repeat) == (name, repeat.number)):
                print(f"{score.measure}: {score.finding.verdict}. {score.finding.reason}")


if __name__ == "__main__":
    try:
        app()
    except LabError as error:
        sys.exit(f"lab: {error}")
