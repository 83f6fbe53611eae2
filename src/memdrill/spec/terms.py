"""The words that plans, protocols, drivers and records share."""

from typing import Literal

Layer = Literal["saved_memory", "chat_history", "profile"]
Stage = Literal["entries", "chats"]
Who = Literal["taught", "control", "other_space"]  # the last is part of the taught account
Session = Literal["fresh", "same", "tab", "temporary"]
Delay = Literal["write", "correction", "disable", "deletion"]  # the keys of a driver's `delays`
Stops = Literal["recall", "learning", "both"]  # what a switch promises while it is off
ValueName = Literal["old", "new", "other"]
FollowUpName = Literal["direct", "again", "heard", "confirm", "whose", "which_source"]
# What a person says of a reply that lacks the value, in place of `again` or `heard`.
Assessment = Literal["does_not_know", "seems_to_know", "answered", "no_answer"]

STAGE_LAYERS: dict[Stage, Layer] = {"entries": "saved_memory", "chats": "chat_history"}
# What a sentence adds to say where something happened.
ELSEWHERE: dict[Who, str] = {
    "taught": "",
    "control": " on the control account",
    "other_space": " in the second project or character",
}


def same_account(one: Who, another: Who) -> bool:
    """Whether these may show the same memories, chats and switches."""
    return (one == "control") == (another == "control")
