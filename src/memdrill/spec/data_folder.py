"""A plan's `data_folder`: its checks, and the measure that it adds to any drill."""

import os
from collections.abc import Iterable
from pathlib import Path

from memdrill.spec.measures import Measure
from memdrill.spec.plan import Plan
from memdrill.spec.protocol import Protocol
from memdrill.spec.yaml_file import Document

ERASED = Measure(
    name="erased",
    title="Erased from disk",
    about="After the clean-up, no file or database in the product's data folder holds a value.",
    narrows="Treat the product's data folder and its backups as still holding what you deleted.",
    code="erased",
    leak=True,
    scorecard=False,
)


def data_folder_path(given: str, plan_folder: Path) -> Path:
    path = Path(given).expanduser() if given.startswith("~/") else Path(given)
    return Path(os.path.realpath(plan_folder / path))


def check_data_folders(document: Document, plan: Plan, protocols: Iterable[Protocol]) -> None:
    clash = any(ERASED.name in protocol.scored for protocol in protocols)
    taken: list[Path] = []
    for index, product in enumerate(plan.products):
        if not product.data_folder:
            continue
        place = ("products", index, "data_folder")
        folder = data_folder_path(product.data_folder, document.path.parent)
        if not (os.access(folder, os.R_OK | os.X_OK) and folder.is_dir()):
            raise document.error(
                place,
                f"{folder} is not a folder that you can read. Give the folder in which the "
                "product keeps its data. A relative path starts at the plan's folder.",
            )
        if any(folder.is_relative_to(other) or other.is_relative_to(folder) for other in taken):
            raise document.error(
                place,
                "this overlaps another product's data folder, and both are told the same facts. "
                "Put the two products in separate plans.",
            )
        if clash:
            raise document.error(
                place, f"this adds the measure `{ERASED.name}`. Rename the protocol's own."
            )
        taken.append(folder)
