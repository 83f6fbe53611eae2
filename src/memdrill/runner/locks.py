"""Keeping two runs off one account."""

import contextlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from filelock import FileLock, Timeout

from memdrill.errors import AccountBusy, InputError
from memdrill.record.files import PRIVATE_FOLDER
from memdrill.record.reading import run_id
from memdrill.runner.account_notes import AccountNotes
from memdrill.system.state import account_file


@contextlib.contextmanager
def lock_accounts(
    accounts: Mapping[str, str], state: Path, this_run: Path | None = None
) -> Iterator[list[AccountNotes]]:
    """Hold the accounts, given as {key: product name}, for the length of the block."""
    own_id = run_id(this_run) if this_run else None
    with contextlib.ExitStack() as locks:
        held = []
        for key, product in accounts.items():
            path = account_file(state, key, ".json")
            try:
                path.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
                locks.enter_context(FileLock(path.with_suffix(".lock"), timeout=0))
            except Timeout:
                raise AccountBusy(
                    f"An account of {product} is in use by another run. Wait for it to end."
                ) from None
            except OSError as error:
                raise InputError(
                    f"Cannot use {state}: {error.strerror}. Set MEMDRILL_STATE_DIR to a folder "
                    "that you can write."
                ) from None
            held.append(AccountNotes.read(product, path))
            held[-1].refuse_if_parked(own_id)
        yield held
