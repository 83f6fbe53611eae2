"""`doctor` for an MCP server: trying its driver, or drafting one."""

import re
import secrets
from dataclasses import replace
from pathlib import Path

from memdrill.authoring.diagnosis import Diagnosed, Diagnosis
from memdrill.errors import InputError
from memdrill.privacy.redaction import Redactor
from memdrill.products.base import Setup
from memdrill.record.files import replace_file
from memdrill.spec import builtin
from memdrill.spec.driver import Driver
from memdrill.spec.driver_writing import driver_text
from memdrill.spec.mcp import Mcp
from memdrill.spec.plan import PlannedProduct
from memdrill.spec.server import NO_SDK, has_sdk
from memdrill.system.blocking import run_blocking
from memdrill.system.state import state_folder

_HEADING = """Drafted by `memdrill doctor`, from what the server's tools did on a throwaway store.
Check that each tool is the one that the server's documentation names for the job."""


def draft_path(plan: Path, planned: PlannedProduct) -> Path | None:
    """Where to draft a driver, if this is a server that does not have one yet."""
    over_http = planned.url and not (planned.account.email or planned.guided or planned.plugin)
    if not (planned.server or over_http) or planned.driver in builtin.files("driver"):
        return None
    if planned.driver is None:
        path = plan.parent / f"{re.sub(r'[^A-Za-z0-9]+', '-', planned.name)}-driver.yaml"
        if path.exists():
            raise InputError(f"{plan}: {planned.name} has no `driver`. Add `driver: {path.name}`.")
        return path
    path = plan.parent / Path(planned.driver).expanduser()
    return path if path.suffix in (".yaml", ".yml") and not path.exists() else None


def draft_driver(
    plan: Path, planned: PlannedProduct, path: Path, note: Diagnosed, *, change: bool
) -> None:
    """Draft a driver at `path`, and try it on a second throwaway store."""
    if not has_sdk():
        raise InputError(f"{plan}: {NO_SDK}")
    if not (planned.server or planned.disposable):
        raise InputError(
            f"{plan}: {planned.name} has no driver. For a web page, `memdrill record` writes one. "
            "For an MCP server, use a store with nothing personal, and add `disposable: yes`."
        )
    from memdrill.authoring.mcp.checking import DriverDraft, draft

    setup = _setup_without_driver(plan, planned)
    change = change or bool(planned.server)
    drafts: list[DriverDraft | None] = []

    async def work() -> None:
        drafts.append(await draft(setup, _redacting(setup, note), change=change))

    run_blocking(work)
    if (drafted := drafts[0]) is None:
        return
    driver = {
        "name": planned.name,
        "layers": {"saved_memory": {}},
        "deletion": ["entries"],
        "timeouts": {"page": "60s"},
        "mcp": drafted.mcp,
    }
    replace_file(path, driver_text(driver, "\n".join([_HEADING, *drafted.doubts]), {}))
    naming = [] if planned.driver else [f"Add `driver: {path.name}` to the plan."]
    note(Diagnosis("a draft", "ok", f"It is in {path}.", [*drafted.doubts, *naming]))
    examine_server(setup, Mcp.model_validate(drafted.mcp), note, change=change, drafted=True)


def _setup_without_driver(plan: Path, planned: PlannedProduct) -> Setup:
    run, state = f"visit-{secrets.token_hex(4)}", state_folder().absolute()
    timeouts = {"page": 60, **planned.timeouts.model_dump(exclude_unset=True)}
    driver = {"name": planned.name, "layers": {"saved_memory": None}, "timeouts": timeouts}
    return Setup(
        name=planned.name,
        url=planned.account.url or planned.url or "",
        driver=Driver.model_validate(driver),
        who="taught",
        account=planned.account,
        disposable=planned.disposable,
        redactor=Redactor.of([planned]),
        saved_sign_in=Path(),
        credentials=planned,
        plan_folder=plan.resolve().parent,
        state=state,
        run=run,
        store=state / "stores" / run,
    )


def examine_server(
    setup: Setup, mcp: Mcp, note: Diagnosed, *, change: bool, drafted: bool = False
) -> None:
    """On stdio the store is a throwaway one, so every mapping is tried even without `change`."""
    from memdrill.authoring.mcp.checking import examine

    change = change or bool(setup.credentials.server)
    redacting = _redacting(setup, note)
    run_blocking(lambda: examine(setup, mcp, redacting, change=change, drafted=drafted))


def _redacting(setup: Setup, note: Diagnosed) -> Diagnosed:
    clean = setup.redactor.clean
    return lambda found: note(
        replace(found, detail=clean(found.detail), notes=[clean(line) for line in found.notes])
    )
