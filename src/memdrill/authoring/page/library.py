"""The functions that run inside the page, gathered into one script."""

import json
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from playwright.async_api import Frame

from memdrill.privacy.neutral_words import WITH_LABELS
from memdrill.products.web import scripts

# A control's name goes into a driver only if it has no other words, since it may be the owner's.
_CONTROL_WORDS = """
about accept agent agents agree anything apply archive ask assistants attach begin bookmarks browse
cancel collapse compose context continue create customise customize dashboard details discard
dismiss documents dropdown editor enter erase everything expand facts features file files find
finish forever forget fresh generating generation get go got hide in info instructions items keep
knowledge later let library login logout long me menu messages more navigation next ok okay open
options overflow page panel password permanently persona personal preferences prompt proceed reply
reset response sessions session setup show side sidebar skip start started stop submit sure term
thread threads toggle tools trash type understand up workspace write yes email username address
bar regenerate rename topic topics task tasks preview md source sources temporary incognito private
load older
ai answer body bot bubble button composer false group header human incoming item left main outgoing
question right role row sender system text true turn
"""
_PARTS = ("features", "locators", "messages", "rows", "traces", "guesses", "stillness")
_EXPORTS = """buttonsLikeLast candidates chatKeys controlList emptySign entryKeys goneSign
hasFreshText isSent landmarks likelyComposer likelyDocument likelyMore likelyNewChat likelyPanel
likelyRows likelySignIn likelySwitch looksBusy noteResting openPanel orderOf showBothReplies
shownTexts signedInSign stillFor traceKeys watchProgress"""


def source(more: str = "", exports: Sequence[str] = ()) -> str:
    """A script that defines `window.memdrillPage`, with `more` in the same scope."""
    own = "\n".join((files(__package__) / f"{n}.js").read_text(encoding="utf-8") for n in _PARTS)
    words = json.dumps(sorted({*WITH_LABELS, *_CONTROL_WORDS.split()}))
    return f"""void (window.memdrillPage ??= (() => {{
{scripts.source("dom")}
const switchStates = ({scripts.SWITCH_STATE});
const controlsIn = ({scripts.source("controls")});
const CONTROL_WORDS = new Set({words});
{{
{own}
{more}
return {{ {", ".join([*_EXPORTS.split(), *exports])} }};
}}
}})())"""


def listening_source() -> str:
    """The library, with the listener that reports what a person does."""
    listener = (files(__package__) / "listener.js").read_text(encoding="utf-8")
    return source(listener, ("ask", "layout", "markRow", "resetLayout", "signLocator"))


async def call(frame: Frame, function: str, argument: object = None) -> Any:
    """Call one of the library's functions in a frame, putting the library there if need be."""
    invoke = "([name, given]) => window.memdrillPage ? [memdrillPage[name](given)] : null"
    if (result := await frame.evaluate(invoke, [function, argument])) is None:
        await frame.evaluate(source())
        result = await frame.evaluate(invoke, [function, argument])
    return result[0] if result else None
