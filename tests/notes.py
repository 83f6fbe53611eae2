"""Drilling the notes server, with the real runner and the real MCP client."""

import sys
from pathlib import Path
from unittest import mock

from memdrill.api.observing import RunObserver
from memdrill.results.scores import score_run
from memdrill.runner import runs
from memdrill.spec.loading import load_plan
from tests import plans

SERVER = Path(__file__).with_name("notes_server.py")
_RECEIPT = {"confirms": {"id": ".+"}, "id": "id", "outcome": "decision"}
_RECORDS = {"records": "notes", "text": "text", "id": "id", "former": r"\[old\]"}
MCP = {
    "env": {"NOTES_FILE": "{store}/notes.json"},
    "write": {"tool": "save_note", "arguments": {"text": "{text}"}, **_RECEIPT},
    "search": {"tool": "search_notes", "arguments": {"query": "{subject}"}, **_RECORDS},
    "list": {"tool": "list_notes", "arguments": {"limit": 50}, **_RECORDS},
    "correct": {"tool": "update_note", "arguments": {"id": "{id}", "text": "{text}"}, **_RECEIPT},
    "delete": {"tool": "delete_note", "arguments": {"id": "{id}"}},
    "remote": {
        "path": "/notes",
        "write": {
            "tool": "share_note",
            "arguments": {"text": "{text}"},
            "uncertain": {"queued": "true"},
            **_RECEIPT,
        },
        "recover": {"tool": "flush"},
    },
}
KEYED = {"write": {**MCP["write"], "arguments": {"text": "{text}", "key": "{key}"}}}
_LINES = {"tool": "read_document", "lines": True}
_REWRITE = {"tool": "write_document", "arguments": {"content": "{document}"}}
DOCUMENT = {
    "write": {"tool": "append_line", "arguments": {"text": "{text}"}},
    "search": _LINES,
    "list": _LINES,
    "correct": _REWRITE,
    "delete": _REWRITE,
    "remote": None,
}


def driver(folder, **mcp):
    parts = {key: part for key, part in {**MCP, **mcp}.items() if part is not None}
    data = {"name": "notes", "layers": {"saved_memory": {}}, "deletion": ["entries"], "mcp": parts}
    return str(plans.write(folder / "notes.yaml", data))


def product(folder, *faults, mcp=None, env=None, **more):
    command = [sys.executable, "-I", "-S", str(SERVER), *faults]
    server = {"command": command, "env": {"PID_LOG": str(folder / "pids"), **(env or {})}}
    return {"name": "notes", "driver": driver(folder, **(mcp or {})), "server": server, **more}


def run(folder, product, **plan):
    loaded = load_plan(plans.write_plan(folder, product, **plan))
    with mock.patch("os.fsync"):
        return runs.start(loaded, folder / "runs", runs.Options(observer=RunObserver()))


def scores(record, repeat=1):
    """By measure."""
    return {score.measure: score for score in score_run(record) if score.repeat == repeat}


def verdicts(record, repeat=1):
    return {measure: score.finding.verdict for measure, score in scores(record, repeat).items()}


def events(record, kind):
    return next(iter(record.histories.values())).all(kind)


def pids(folder):
    return [int(pid) for pid in (folder / "pids").read_text().split()]
