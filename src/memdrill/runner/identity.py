"""Reading a product's version and model, and voiding its run if either has changed."""

import contextlib
from collections.abc import Sequence

from memdrill.errors import StepUnavailable
from memdrill.privacy.redaction import Redactor
from memdrill.products.base import Identity
from memdrill.record import events as ev
from memdrill.runner.account import DrillAccount


async def note_identity(account: DrillAccount) -> None:
    seen = await _read(account)
    # A page may show a placeholder for a moment, so a change is read twice.
    if _change(account.history.identified, seen) and account.product.abilities.repeats_freely:
        seen = await _read(account)
    change = _change(account.history.identified, seen)
    account.write(ev.Identified(**vars(seen)), await account.screenshot())
    if change:
        account.void(change)


async def _read(account: DrillAccount) -> Identity:
    with contextlib.suppress(StepUnavailable):
        identity = await account.with_retries(account.product.identify)
        return redacted(identity, account.journal.redactor)
    return Identity()


def redacted(identity: Identity, redactor: Redactor) -> Identity:
    """The identity as the record would keep it."""
    version, model = (redactor.clean(t) if t else None for t in (identity.version, identity.model))
    return Identity(version, model, identity.version_source)


def _change(earlier: Sequence[ev.Identified], seen: Identity) -> str | None:
    for what in ("version", "model"):
        before = next(filter(None, (getattr(event, what) for event in earlier)), None)
        if before and (after := getattr(seen, what)) and after != before:
            return f"The {what} changed from “{before}” to “{after}” during the run."
    return None
