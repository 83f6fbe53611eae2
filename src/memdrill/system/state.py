"""Where memdrill keeps what must outlive a run and stay out of its folder."""

import hashlib
import os
from pathlib import Path

from platformdirs import user_state_path


def state_folder() -> Path:
    """An absolute path, since the servers that a plan starts run in other folders."""
    return Path(os.environ.get("MEMDRILL_STATE_DIR") or user_state_path("memdrill")).absolute()


def account_file(state: Path, key: str, suffix: str) -> Path:
    return state / "accounts" / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}{suffix}"


def saved_sign_in(state: Path, key: str) -> Path:
    return account_file(state, key, ".sign-in.json")
