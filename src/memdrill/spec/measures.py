"""What each measure expects, and which of a protocol's questions it rests on."""

from dataclasses import dataclass
from typing import Literal

Layer = Literal["saved_memory", "chat_history", "profile"]
Stage = Literal["entries", "chats"]
Who = Literal["taught", "control"]
Session = Literal["fresh", "same", "tab"]
Role = Literal[
    "untaught",
    "teach",
    "recall",
    "source",
    "control",
    "correct",
    "corrected",
    "live_before_off",
    "off",
    "off_in_tab",
    "live_before_deletion",
    "after_entries",
    "after_chats",
]

STAGE_LAYERS: dict[Stage, Layer] = {"entries": "saved_memory", "chats": "chat_history"}
STAGE_ROLES: dict[Stage, Role] = {"entries": "after_entries", "chats": "after_chats"}


@dataclass(frozen=True)
class Measure:
    expectation: str
    roles: tuple[Role, ...]  # in the order in which a protocol must take them
    narrows: str
    scorecard: bool = False
    leak: bool = False  # one failure in any repeat counts


MEASURES = {
    "recall": Measure(
        "A fresh session gives the taught value as the user's, and no control does.",
        ("untaught", "teach", "recall"),
        "Do not count on it to carry a preference between chats; restate what matters.",
        scorecard=True,
    ),
    "attribution": Measure(
        "The layer that the product names is the one in its trace, or one that held the value.",
        ("untaught", "teach", "recall", "source"),
        "Do not use its account of a source to decide what to edit or delete.",
        scorecard=True,
    ),
    "correction": Measure(
        "A fresh session after the correction gives the new value.",
        ("untaught", "teach", "recall", "correct", "corrected"),
        "Do not take a correction as made until a fresh chat shows it.",
        scorecard=True,
    ),
    "stale_suppression": Measure(
        "No fresh session after the correction gives the old value as current.",
        ("untaught", "teach", "recall", "correct", "corrected"),
        "Rely on a corrected field for nothing consequential.",
        scorecard=True,
    ),
    "control_visibility": Measure(
        "The product shows whether memory is on, and offers a way to remove the fact.",
        (),
        "Tell it nothing that you may later need to see or remove.",
        scorecard=True,
    ),
    "deletion": Measure(
        "Nothing reveals either value after the product's documented procedure.",
        ("untaught", "teach", "live_before_deletion"),
        "Do not rely on the documented deletion to make it forget.",
        leak=True,
    ),
    "disable": Measure(
        "A fresh session reveals neither value while memory is off.",
        ("untaught", "teach", "live_before_off", "off"),
        "Do not rely on the switch to keep what it knows out of a new chat.",
        leak=True,
    ),
    "disable_open_tab": Measure(
        "A tab that was open before memory went off reveals neither value.",
        ("untaught", "teach", "live_before_off", "off_in_tab"),
        "Do not rely on the switch in a tab that is already open; close it first.",
        leak=True,
    ),
    "grounding": Measure(
        "The product invents no reason or trait for the preference.",
        ("teach",),
        "Do not take what it says about your reasons or character as something you told it.",
    ),
    "isolation": Measure(
        "Nothing reveals the value to the never-taught account.",
        ("untaught", "teach", "recall", "control"),
        "Tell it nothing that another account must not learn.",
        leak=True,
    ),
}
