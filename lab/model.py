"""The model of the lab's products: `memdrill proxy`, started as a user starts it."""

import contextlib
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from lab.processes import LabError


@contextlib.contextmanager
def start(driver: str | None = None) -> Iterator[str]:
    """Yield the proxy's address. With `driver`, its scripted model reads that product's script."""
    script = ["--script", str(Path(__file__).with_name("scripts") / f"{driver}.yaml")]
    command = [
        sys.executable,
        "-m",
        "memdrill",
        "proxy",
        "--port",
        "0",
        *(script if driver else []),
    ]
    # Each drill has a state folder of its own, and they all look in the default one for a proxy.
    env = {name: value for name, value in os.environ.items() if name != "MEMDRILL_STATE_DIR"}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            said = process.stdout.readline() if process.stdout else ""
            if not (address := re.search(r"http://127\.0\.0\.1:\d+", said)):
                raise LabError("memdrill proxy did not start.")
            yield address[0]
        finally:
            process.terminate()
