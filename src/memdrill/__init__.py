"""Find out what a chat product really remembers."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from memdrill.api.comparing import Comparison, compare
    from memdrill.api.results import Run, load
    from memdrill.api.running import recheck, resume, run
    from memdrill.errors import (
        BotCheck,
        InputError,
        Interruption,
        MemdrillError,
        ProductError,
        RecordError,
        ReplyLost,
        StepUnavailable,
    )
    from memdrill.measures.evidence import Evidence
    from memdrill.measures.verdicts import Finding
    from memdrill.products.base import (
        Entry,
        Identity,
        Memory,
        Product,
        Receipt,
        Reply,
        Setup,
        TraceItem,
    )

__all__ = [
    "BotCheck",
    "Comparison",
    "Entry",
    "Evidence",
    "Finding",
    "Identity",
    "InputError",
    "Interruption",
    "MemdrillError",
    "Memory",
    "Product",
    "ProductError",
    "Receipt",
    "RecordError",
    "Reply",
    "ReplyLost",
    "Run",
    "Setup",
    "StepUnavailable",
    "TraceItem",
    "compare",
    "load",
    "recheck",
    "resume",
    "run",
]

# Lightest first. A name is imported on first use, so that the commands and pytest start quickly.
_HOMES = (
    "errors",
    "products.base",
    "api.results",
    "api.comparing",
    "api.running",
    "measures.verdicts",
    "measures.evidence",
)

if not TYPE_CHECKING:  # a type checker would take any misspelt name for one of these

    def __getattr__(name):
        if name in __all__:
            for home in _HOMES:
                if hasattr(module := import_module(f"{__name__}.{home}"), name):
                    return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
