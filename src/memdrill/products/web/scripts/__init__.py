"""The functions that run inside a product's page. Each may use the helpers of `dom.js`."""

from importlib.resources import files


def source(name: str) -> str:
    return (files(__name__) / f"{name}.js").read_text(encoding="utf-8")


def _with_helpers(name: str) -> str:
    return f"(...given) => {{\n{source('dom')}\nreturn (\n{source(name)})(...given);\n}}"


BOX_TEXT = source("box_text")
QUERY = source("query")
SWITCH_STATE = source("switch_state")
TRACK_TIMERS = source("track_timers")
WATCH_BUSY = f"selectors => ({source('watch_busy')})({QUERY}, selectors)"
WAIT_FOR_CHANGE = _with_helpers("wait_for_change")
ALERTS = _with_helpers("alerts")
CONTROLS = _with_helpers("controls")
COVERED = _with_helpers("covered")
MESSAGES = _with_helpers("messages")
ROWS = _with_helpers("rows")
TARGET_ROW = _with_helpers("target_row")
SCROLL_LIST = _with_helpers("scroll_list")
PAGING_SIGNS = _with_helpers("paging_signs")
SELECT_LINE = _with_helpers("select_line")
CODE_EDITOR = _with_helpers("code_editor")
MARK_LINES = _with_helpers("mark_lines")
MASK = _with_helpers("mask")
TEXTS = _with_helpers("texts")
