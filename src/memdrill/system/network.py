"""How memdrill's own HTTP clients treat an address, and a request to wait."""

import contextlib
import os
import time
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from memdrill.errors import ProductError


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")


def uses_proxies(url: str) -> bool:
    """Raises ProductError for an address that this process may not reach."""
    local = is_loopback(url)
    if not local and os.environ.get("MEMDRILL_LOOPBACK_ONLY"):
        raise ProductError("MEMDRILL_LOOPBACK_ONLY is set, and the address is not on loopback.")
    return not local


def retry_delay(retry_after: str, default: float) -> float:
    """The seconds that a Retry-After header asks for. It holds a number or a date."""
    with contextlib.suppress(ValueError):
        return max(0, float(retry_after))
    with contextlib.suppress(ValueError, OverflowError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return default
