"""Keeping text that the owner left in a box, which typing would otherwise replace."""

import hashlib
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING

from playwright.async_api import Locator

from memdrill.products.base import Setup
from memdrill.products.web import scripts
from memdrill.products.web.missing import Missing
from memdrill.record.files import PRIVATE_FILE, replace_file, writing
from memdrill.text.words import words

if TYPE_CHECKING:
    from memdrill.products.web.view import View

_LATE_DRAFT = 2  # seconds for a page's timers to bring back a stored draft


def write_private(path: Path, text: str) -> None:
    with writing(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    replace_file(path, text, PRIVATE_FILE)


def account_name(setup: Setup) -> str:
    """A name for an account's private files."""
    return hashlib.sha256(f"{setup.url} {setup.saved_sign_in}".encode()).hexdigest()[:24]


def draft_file(setup: Setup) -> Path:
    """Where an account's draft is kept until it is back in its box. It outlives a kill."""
    return setup.state / "drafts" / f"{account_name(setup)}.txt"


def kept_draft(setup: Setup) -> str:
    path = draft_file(setup)
    return path.read_bytes().decode(errors="replace") if path.exists() else ""


def not_put_back(setup: Setup) -> str:
    return (
        "Your unsent draft could not be put back in the message box. It is kept in "
        f"{draft_file(setup)}. Delete that file once you have its text."
    )


async def box_text(box: Locator) -> str:
    return str((await box.evaluate(scripts.BOX_TEXT))["text"])


async def _owners_text(view: "View", box: Locator) -> str:
    """What the box holds, unless memdrill typed it. Raises Missing if it could not be put back."""
    found = await box.evaluate(scripts.BOX_TEXT)
    text = str(found["text"])
    if not found["plain"] and not (text.strip() and _is_own(view, text)):
        raise Missing(
            "chat.composer",
            "holds a draft of yours with formatting, so nothing was typed. Send or clear it",
        )
    return "" if not text.strip() or _is_own(view, text) else text


def _is_own(view: "View", text: str) -> bool:
    return any(text.split() == typed.split() for typed in view.typed)


async def keep_draft(view: "View", composer: Locator) -> None:
    """Add any draft of the owner's that the message box holds to the one that is kept."""
    draft, kept = await _owners_text(view, composer), kept_draft(view.setup)
    if draft.strip() not in kept:
        whole = draft if kept.strip() in draft else f"{kept}\n\n{draft}"
        write_private(draft_file(view.setup), whole)


async def fill_composer(view: "View", composer: Locator, text: str) -> None:
    """Replace what the message box holds, after keeping any draft of the owner's."""
    await keep_draft(view, composer)
    view.typed.add(text)
    await composer.fill(text)
    # A box may cut or reformat what is typed, and that is no draft of the owner's.
    taken = await box_text(composer)
    if words(taken) and "".join(words(text)).startswith("".join(words(taken))):
        view.typed.add(taken)


async def await_draft(view: "View", composer: Locator) -> str:
    """What the message box holds, once the page has had time to bring back a stored draft."""
    await view.while_active(lambda: box_text(composer), _LATE_DRAFT)
    return await box_text(composer)


async def put_back(view: "View", open_box: Callable[[], Awaitable[Locator]]) -> None:
    """Leave the kept draft, or else nothing, in the box of the new chat that `open_box` loads."""
    composer = await open_box()
    shown = await await_draft(view, composer)
    await keep_draft(view, composer)
    if shown.split() != (draft := kept_draft(view.setup)).split():
        view.traffic.expect()
        await composer.fill(draft)
        await composer.blur()
        await view.await_write()
        shown = await await_draft(view, await open_box())
    if shown.split() == draft.split():
        draft_file(view.setup).unlink(missing_ok=True)


async def fill_entry(view: "View", key: str, box: Locator, text: str, entry: str) -> None:
    """Fill a box that is empty, or holds only the entry that is being edited."""
    held = await box_text(box)
    is_entry = bool(entry) and set(words(held)) <= set(words(entry))
    if held.strip() and not (is_entry or _is_own(view, held) or view.setup.disposable):
        raise Missing(key, "holds text of yours, so nothing was typed. Save or clear it")
    view.typed.add(text)
    await box.fill(text)
