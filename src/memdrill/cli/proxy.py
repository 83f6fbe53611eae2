"""The `proxy` command."""

import contextlib
import threading
from pathlib import Path
from typing import Annotated

import typer

from memdrill.errors import InputError


def proxy(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N")] = 8766,
    upstream: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The model's base URL. Without it, a script answers."),
    ] = None,
    script: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Tools and replies for the scripted model, in YAML."),
    ] = None,
) -> None:
    """Stand between a product and its model, so that a run sees what the model is given."""
    from memdrill.models import scripted_model
    from memdrill.models.proxy import proxying
    from memdrill.models.script import load_script
    from memdrill.models.scripted_replies import ScriptedModel
    from memdrill.models.upstream import Upstream

    if upstream is not None and script:
        raise InputError("--script is for the scripted model. Give either it or --upstream.")
    stand_in = scripted_model.create_app(ScriptedModel(load_script(script)))
    with proxying(stand_in if upstream is None else Upstream(upstream), port) as url:
        model = upstream or f"a scripted model, named {scripted_model.NAME}"
        print(f"The proxy is at {url}/v1 until you press Ctrl-C. Behind it is {model}.")
        print(f"Give the product that base URL, and add `proxy: {url}` to its plan.", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            threading.Event().wait()
