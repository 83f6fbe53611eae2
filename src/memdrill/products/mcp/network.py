"""How memdrill's own HTTP clients treat an address."""

import os
from urllib.parse import urlsplit

from memdrill.errors import ProductError


def uses_proxies(url: str) -> bool:
    """Raises ProductError for an address that this process may not reach."""
    local = urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")
    if not local and os.environ.get("MEMDRILL_LOOPBACK_ONLY"):
        raise ProductError("MEMDRILL_LOOPBACK_ONLY is set, and the address is not on loopback.")
    return not local
