"""The shape that the architecture page promises."""

import ast
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "src" / "memdrill"
TREES = {path: ast.parse(path.read_text()) for path in SOURCE.rglob("*.py")}


def type_names(tree):
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            yield node.targets[0].id


def test_one_type_name_means_one_type():
    names = (name for tree in TREES.values() for name in type_names(tree))
    counts = Counter(name for name in names if re.match("[A-Z][a-z]", name))
    assert [name for name, count in counts.items() if count > 1] == []


@pytest.mark.parametrize(
    ("package", "barred"),
    [
        ("spec", "products runner record graders measures results report"),
        ("products", "runner measures results report record.journal"),
        ("runner", "measures results report"),
        ("graders", "products runner measures results report"),
        ("measures", "products runner results report"),
        ("results", "products runner report"),
        ("report", "products runner"),
    ],
)
def test_data_flows_one_way(package, barred):
    prefixes = tuple(f"memdrill.{name}" for name in barred.split())
    wrong = [
        f"{path.relative_to(SOURCE)}: {node.module}"
        for path, tree in TREES.items()
        if path.is_relative_to(SOURCE / package)
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(prefixes)
    ]
    assert wrong == []


def test_a_run_never_imports_authoring():
    """Only `record`, `doctor` and `login` need it, and they import it when they are called."""
    code = "import sys, memdrill.cli, memdrill.api.running; memdrill.run; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert b"memdrill.runner" in loaded
    assert b"memdrill.authoring" not in loaded
    importers = {
        path.relative_to(SOURCE).parts[0]
        for path, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("memdrill.authoring")
    }
    assert importers == {"api", "authoring", "cli"}
