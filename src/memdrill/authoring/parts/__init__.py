"""The parts of a driver. `doctor` checks them in this order, and `record` asks for them in it."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from memdrill.authoring.parts import (
    chat_deletion,
    documented,
    entry_changes,
    memory_list,
    messages,
    new_chat,
    notices,
    readings,
    settings,
    sign_in,
    temporary,
)
from memdrill.authoring.recording import Recording
from memdrill.authoring.workbench import Workbench


@dataclass(frozen=True)
class DriverPart:
    name: str  # of its question
    keys: str  # a regular expression for the start of the driver keys that it gives
    # It returns True if later parts can build on this one. What a product's help says has none.
    check: Callable[[Workbench], Awaitable[bool | None]] | None
    record: Callable[[Recording], Awaitable[None]]
    needs: str = ""  # the part that it builds on
    completes: tuple[str, ...] = ()  # it also runs, unasked, to finish recording these


_CHAT = "composer|send|prompt|reply|text|finished|busy|newest|watch_request|address"
PARTS = (
    DriverPart("sign_in", "sign_in|dismiss", sign_in.check, sign_in.record),
    DriverPart("new_chat", r"chat\.new\b", new_chat.check, new_chat.record),
    DriverPart(
        "send",
        rf"chat\.({_CHAT})|timeouts",
        messages.check,
        messages.record,
        needs="new_chat",
        completes=("new_chat",),
    ),
    DriverPart("settings", r"settings\.(open|page)", settings.check_page, settings.record_page),
    DriverPart(
        "switch",
        r"settings\.switches",
        settings.check_switches,
        settings.record_switches,
        needs="settings",
        completes=("settings",),
    ),
    DriverPart("stops", "$^", None, documented.record_stops),
    DriverPart("trace", r"chat\.trace", notices.check_trace, notices.record_trace, "send"),
    DriverPart("error", r"chat\.error", notices.check_error, notices.record_error, "send"),
    DriverPart(
        "list",
        r"settings\.(entries|document)($|\.(open|row|text|empty|request))",
        memory_list.check,
        memory_list.record,
        needs="settings",
    ),
    DriverPart(
        "more", r"settings\.entries\.more", memory_list.check_more, memory_list.record_more, "list"
    ),
    DriverPart(
        "add", r"settings\.entries\.add", entry_changes.check_add, entry_changes.record_add, "more"
    ),
    DriverPart(
        "edit",
        r"settings\.entries\.edit",
        entry_changes.check_edit,
        entry_changes.record_edit,
        needs="add",
    ),
    DriverPart(
        "delete",
        r"settings\.(entries\.delete|document\.(edit|save))",
        entry_changes.check_delete,
        entry_changes.record_delete,
        needs="more",
        completes=("list", "more", "add", "edit"),
    ),
    DriverPart(
        "delete_chat", r"chat\.(delete|list|not_found)", chat_deletion.check, chat_deletion.record
    ),
    DriverPart(
        "temporary", r"chat\.(new_temporary|temporary_sign)", temporary.check, temporary.record
    ),
    DriverPart(
        "temporary_memory", r"chat\.temporary_uses", None, documented.record_temporary_memory
    ),
    DriverPart("model", "model", readings.check_model, readings.record_model),
    DriverPart("version", "version", readings.check_version, readings.record_version),
    DriverPart("teach", "teach", None, documented.record_teach),
    DriverPart("deletion", "deletion", None, documented.record_deletion),
)
BY_NAME = {part.name: part for part in PARTS}


def question_for(key: str) -> str | None:
    """The name of the part that has this driver key, or this name."""
    return next((p.name for p in PARTS if key == p.name or re.match(p.keys, key)), None)
