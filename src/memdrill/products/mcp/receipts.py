"""Reading the status of a write from the tool's result."""

import re

from memdrill.products.base import Receipt
from memdrill.products.mcp.results import ToolResult, field, first
from memdrill.record.events import Status
from memdrill.spec.mcp import Signs, WriteCall

DOUBTFUL = ("refused", "uncertain")


def receipt(call: WriteCall, result: ToolResult) -> Receipt:
    status = _status(call, result)
    return Receipt(
        status,
        outcome=result.excerpt if status in DOUBTFUL else field(result, call.outcome),
        id=field(result, call.id),
        scope=field(result, call.scope),
    )


def _status(call: WriteCall, result: ToolResult) -> Status:
    if call.uncertain and _matches(result, call.uncertain):
        return "uncertain"
    if result.failed or not _matches(result, call.confirms):
        return "refused"
    if call.confirms:
        return "confirmed"
    return "refused" if is_refusal(result) else "unconfirmed"


def is_refusal(result: ToolResult) -> bool:
    """Whether a write's result reads as an error. A batch may succeed though its item failed."""
    batch = result.data if isinstance(result.data, dict) else {"results": result.data}
    listed = batch.get("results")
    items = [ToolResult(structured=item) for item in listed] if isinstance(listed, list) else []
    failed = any(each.reports_failure for each in (result, *items))
    return result.failed or failed or bool(batch.get("errors") or batch.get("failed"))


def _matches(result: ToolResult, patterns: Signs) -> bool:
    def matches(path: str, pattern: str) -> bool:
        found = (first(form, path) for form in result.forms)
        return any(text is not None and re.fullmatch(pattern, text, re.DOTALL) for text in found)

    return all(matches(path, pattern) for path, pattern in patterns.items())
