"""The `sandbox` command."""

import contextlib
import threading
from typing import Annotated

import typer


def sandbox(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N")] = 8765,
    seed: Annotated[int, typer.Option(help="Chooses the scripted assistant's wording.")] = 0,
    reply_seconds: Annotated[
        float, typer.Option(min=0, max=600, help="How long each reply streams.")
    ] = 0.2,
) -> None:
    """Serve the practice app on loopback, each variant at /<variant>/."""
    from memdrill.sandbox.app import Sandbox
    from memdrill.system.loopback import serving

    with serving(Sandbox(seed, reply_seconds).app, port) as url:
        print(f"The sandbox is at {url}/ until you press Ctrl-C.", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            threading.Event().wait()
