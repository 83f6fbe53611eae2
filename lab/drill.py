"""Drilling servers that the lab has started, through the same command that a user types."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lab.processes import LabError

# The browser shares its machine with the product, which can make every page slow.
PATIENT = {"timeouts": {"page": "2m", "element": "1m"}}


@dataclass(frozen=True)
class OpenServer:
    """A server with one user and no sign-in."""

    driver: str
    url: str
    proxy: str

    def product(self, name: str, **more: object) -> dict[str, object]:
        """This server as a product in a plan."""
        reached = {"driver": self.driver, "url": self.url, "proxy": self.proxy}
        return {"name": name, **reached, **PATIENT, **more}


def compare(old: Path, new: Path) -> None:
    status = subprocess.run([sys.executable, "-m", "memdrill", "compare", old, new], check=False)
    if status.returncode:
        raise LabError(f"memdrill compare ended with status {status.returncode}.")


def drill(
    products: Sequence[Mapping[str, object]],
    out: Path,
    flags: Sequence[str] = (),
    **plan: object,
) -> Path:
    """Run a plan of these products to its end, and return the run's folder."""
    before = set(out.glob("*/run.json"))
    with tempfile.TemporaryDirectory(prefix="memdrill-lab-") as folder:
        path = Path(folder) / "plan.yaml"
        path.write_text(json.dumps({"interval": "1s", **plan, "products": list(products)}))
        status = subprocess.run(
            [sys.executable, "-m", "memdrill", "run", path, "--out", out, *flags],
            env={**os.environ, "MEMDRILL_STATE_DIR": folder, "MEMDRILL_LOOPBACK_ONLY": "1"},
            check=False,
        ).returncode
    if status:
        raise LabError(f"memdrill run ended with status {status}.")
    (made,) = set(out.glob("*/run.json")) - before
    return made.parent
