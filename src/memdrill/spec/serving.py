"""Checking that a plan says how to reach an MCP server, and keeps its stores apart."""

from memdrill.spec.driver import Driver
from memdrill.spec.mcp import Mcp
from memdrill.spec.plan import PlannedProduct
from memdrill.spec.server import NO_SDK, Server, has_sdk
from memdrill.spec.yaml_file import Document, Place

Fault = tuple[Place, str]


def check_server(document: Document, place: Place, planned: PlannedProduct, driver: Driver) -> None:
    if fault := _with_mcp(planned, driver, driver.mcp) if driver.mcp else _without_mcp(planned):
        raise document.error((*place, *fault[0]), fault[1])


def _without_mcp(planned: PlannedProduct) -> Fault | None:
    for key in ("server", "agent", "remote_store"):
        if getattr(planned, key):
            return (key,), f"`{key}` needs a driver with an `mcp` part. Name one, or remove this."
    return None


def _with_mcp(planned: PlannedProduct, driver: Driver, mcp: Mcp) -> Fault | None:
    if not has_sdk():
        return ("driver",), NO_SDK
    if planned.guided not in (None, "no"):
        return ("guided",), "an MCP server cannot be guided. Remove this line."
    if planned.teach == "chat":
        return ("teach",), "an MCP server is taught through its write tool. Remove this line."
    if planned.remote_store and not (mcp.remote and planned.server):
        return ("remote_store",), "this needs `server`, and a driver with `mcp.remote`."
    if planned.server:
        return _over_stdio(planned, planned.server, mcp)
    return _over_http(planned, planned.url or driver.url)


def _over_stdio(planned: PlannedProduct, server: Server, mcp: Mcp) -> Fault | None:
    if planned.url or any(account.url for account in planned.accounts.values()):
        return ("url",), "give `server` for stdio or `url` for HTTP, and not both."
    if planned.restart:
        return ("restart",), "memdrill restarts a `server` itself. Remove this line."
    for name, value in server.env.items():
        in_store = name == "HOME" or "{store}" in mcp.env.get(name, "")
        if in_store and not value.get_secret_value().startswith("{store}"):
            return (
                ("server", "env", name),
                "the taught and control stores must be separate and disposable. Remove this "
                "line, or give a path that starts with {store}.",
            )
    given = (*server.command, *server.env.values(), *server.files.values())
    if any("{remote}" in text.get_secret_value() for text in given) != bool(planned.remote_store):
        return (
            ("remote_store",),
            "`remote_store` and {remote} go together: put {remote} in `server` where the "
            "store's address belongs.",
        )
    return None


def _over_http(planned: PlannedProduct, url: str | None) -> Fault | None:
    taught = planned.account.url or url
    if not taught:
        return (), (
            "this is an MCP server. Add `server: {command: [program, argument, ...]}` to start "
            "it, or its `url` to reach it over HTTP."
        )
    if not planned.disposable:
        return (), (
            "every result of an MCP server is recorded, so its store must hold nothing personal. "
            "Use a disposable store, and add `disposable: yes`."
        )
    control = planned.control
    if control and (control.url or url, control.token) == (taught, planned.account.token):
        return ("control",), "the control would be the taught store. Give it a `url` or `token`."
    return None
