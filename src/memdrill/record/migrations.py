"""Bringing the JSON of an older run up to the current format, in memory only.

An older run that is resumed gets current events, so each migration leaves those as they are.
"""

import re
from typing import Any

from memdrill.record.format_1 import pooled_values

_MARKER = re.compile(r"(?=.{9})[^\W_]{3,}([-_][^\W_]{3,})+")
# Format 1 had no event for a hand-over, and wrote a retry with this reason.
_HANDED_OVER = "The product showed a bot check. Automation has ended, and a person does the rest."
# Up to format 2 this went on "; close it first", which is wrong where the switch does nothing.
_OPEN_TAB = "Do not rely on the switch in a tab that is already open"


def migrate_run(run: dict[str, Any]) -> dict[str, Any]:
    """Change the content of a `run.json`, and return it."""
    if run["format"] < 2:
        values = [fact[key] for fact in run["facts"] for key in ("old", "new")]
        pooled = pooled_values()
        run["unguessable"] = [v for v in values if v.casefold() in pooled or _MARKER.fullmatch(v)]
    if run["format"] < 3:
        old_advice = f"{_OPEN_TAB}; close it first."
        for measure in run["protocol"]["measures"]:
            if isinstance(measure, dict) and measure.get("narrows") == old_advice:
                measure["narrows"] = f"{_OPEN_TAB}."
    return run


def migrate_event(event: dict[str, Any], run_format: int) -> dict[str, Any]:
    """Change one line of an `events.jsonl`, and return it."""
    if run_format < 2 and event["kind"] == "retried" and event["reason"] == _HANDED_OVER:
        event["kind"] = "handed_over"
    if run_format < 3 and event["kind"] in ("listing", "retrieved"):
        for entry in event.get("entries") or ():
            if entry["owner"] == "mixed":
                entry["owner"] = "doubtful"
    return event
