"""`doctor`: trying a plan's driver on its product, and fixing it."""

import contextlib
import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from memdrill.api.accounts import chosen_account, in_browser, named_product, require_pages
from memdrill.api.server_doctor import draft_driver, draft_path, examine_server
from memdrill.authoring import driver_data
from memdrill.authoring.archive import PageArchive
from memdrill.authoring.asking.answers import AnswerSource
from memdrill.authoring.diagnosis import Diagnosed, Diagnosis
from memdrill.authoring.parts import question_for
from memdrill.authoring.passes import check_parts, questions_for, record_parts
from memdrill.authoring.progress import RecordingProgress
from memdrill.authoring.recording import Recording
from memdrill.authoring.status import StatusLine
from memdrill.authoring.workbench import Workbench
from memdrill.errors import InputError, ProductError
from memdrill.products.base import Setup
from memdrill.products.browser import BrowserOptions, SharedBrowser
from memdrill.record.files import replace_file
from memdrill.runner.locks import lock_accounts
from memdrill.spec import builtin, yaml_file
from memdrill.spec.driver import Driver, merged
from memdrill.spec.driver_writing import difference, driver_text, plain_data, without_empty
from memdrill.spec.loading import parse_plan
from memdrill.spec.products import ResolvedProduct, parse_driver
from memdrill.system.state import account_file, state_folder

ShowText = Callable[[str], None]


@dataclass
class Checkup:
    """What one pass of `doctor` came to."""

    driver: str  # as the plan names it
    missed: list[str] = field(default_factory=list)
    suggested: Mapping[str, Any] = field(default_factory=dict)  # by dotted key
    folder: Path | None = None  # of the snapshots and screenshots

    @classmethod
    def of(cls, bench: Workbench, driver: str) -> "Checkup":
        return cls(driver, list(bench.missed), bench.adopted, bench.archive.folder)

    def noting(self, note: Diagnosed) -> Diagnosed:
        def noted(found: Diagnosis) -> None:
            self.missed += [found.key] if found.outcome == "miss" else []
            note(found)

        return noted


def doctor(
    plan: Path,
    name: str | None,
    options: BrowserOptions,
    note: Diagnosed,
    say: ShowText,
    *,
    control: bool = False,
    change: bool = False,
    out: Path | None = None,
) -> Checkup:
    """Try a driver of pages or of an MCP server. A server that has none gets a draft."""
    planned = named_product(plan, parse_plan(yaml_file.read(plan)), name)
    checkup = Checkup(planned.driver or "")
    if path := draft_path(plan, planned):
        draft_driver(plan, planned, path, checkup.noting(note), change=change)
        checkup.driver = str(path) if path.exists() else ""
        return checkup
    setup, product = chosen_account(plan, name, control=control)
    with _locked(setup, product) if change else contextlib.nullcontext():
        if product.driver.mcp:
            examine_server(setup, product.driver.mcp, checkup.noting(note), change=change)
            return checkup
        require_pages(plan, product)
        archive, patient = archive_for(product.keys[setup.who], out), _is_patient(product)

        async def visit(browser: SharedBrowser) -> Checkup:
            bench = Workbench(setup, browser, note, archive, change=change, patient=patient)
            await check_parts(bench, StatusLine(say))
            return Checkup.of(bench, checkup.driver)

        return in_browser(options, visit)


def _locked(setup: Setup, product: ResolvedProduct) -> contextlib.AbstractContextManager[object]:
    return lock_accounts({product.keys[setup.who]: setup.name}, state_folder())


def _is_patient(product: ResolvedProduct) -> bool:
    return "element" in product.planned.timeouts.model_fields_set


def archive_for(account: str, out: Path | None = None) -> PageArchive:
    return PageArchive(state_folder() / "doctor" / account_file(Path(), account, "").name[:12], out)


async def require_browser(browser: SharedBrowser) -> None:
    try:
        await browser.close_context(await browser.new_context())
    except ProductError as error:
        hint = " With none, add --headless or --script." if browser.options.headed else ""
        raise ProductError(f"{error}{hint}") from None


def fix(
    plan: Path,
    name: str | None,
    options: BrowserOptions,
    note: Diagnosed,
    answers: AnswerSource,
    say: ShowText,
    *,
    control: bool = False,
    out: Path | None = None,
) -> Checkup:
    """Try the driver, ask for the parts that missed, write it, and try it again."""
    setup, product = chosen_account(plan, name, control=control)
    if product.driver.mcp:
        raise InputError(f"{plan}: --fix is for web pages. Leave it out for an MCP server.")
    require_pages(plan, product)
    reference = product.planned.driver or ""
    source = builtin.locate("driver", reference, plan.parent)
    path = (
        plan.parent / f"{reference}-mended.yaml" if reference in builtin.files("driver") else source
    )
    if path != source and path.exists():
        raise InputError(f"{path} already exists. Give it as the plan's `driver`, or move it.")
    archive, status = archive_for(product.keys[setup.who], out), StatusLine(say)

    async def check(browser: SharedBrowser, driver: Driver) -> Workbench:
        tried = dataclasses.replace(setup, driver=driver)
        bench = Workbench(tried, browser, note, archive, patient=_is_patient(product))
        await check_parts(bench, status)
        return bench

    async def visit(browser: SharedBrowser) -> Checkup:
        await require_browser(browser)
        bench = await check(browser, setup.driver)
        written, learned = plain_data(bench.written), bench.adopted
        if questions := _questions(bench):
            recording = Recording(bench.setup, browser, note, archive, patient=True)
            progress = RecordingProgress(unverified=set(bench.missed))
            recording.begin(questions, question_for, progress, f"{setup.url}/", lambda _: None)
            await record_parts(recording, answers, status)
            written = driver_data.with_changes(written, learned)
            learned = recording.adopted
        wanted = driver_data.fixed(written, setup.url, learned)
        if wanted == plain_data(bench.written):
            return Checkup.of(bench, reference)
        driver = _write_fixed(source, path, difference(plain_data(setup.driver), wanted), say)
        timeouts = product.planned.timeouts.model_dump(exclude_unset=True)
        driver = driver.taught_by(product.planned.teach).model_copy(
            update={"timeouts": driver.timeouts.model_copy(update=timeouts)}
        )
        return Checkup.of(await check(browser, driver), str(path))

    with _locked(setup, product):
        return in_browser(options, visit)


def _questions(bench: Workbench) -> set[str]:
    """The questions that would fix what missed. A template is asked for what it lacks too."""
    # A guess that the pass went on with has been tried, unless it is at a switch.
    settled = {key for key in bench.adopted if not key.startswith("settings.switches")}
    names = questions_for({*bench.missed, *bench.unreached} - settled)
    if driver_data.PLACEHOLDER in str(plain_data(bench.written)):
        names |= set() if bench.driver.chat.delete else {"delete_chat"}
        names |= {"add", "edit", "delete"} if "list" in names else set()
    return names


def _write_fixed(source: Path, path: Path, changes: Mapping[str, Any], say: ShowText) -> Driver:
    """A built-in driver is extended. A file of the user's is written again, beside a copy."""
    data = merged(
        yaml_file.read(source).data if path == source else {"extends": source.stem}, changes
    )
    if "extends" not in data:
        layers = {name: layer or {} for name, layer in data["layers"].items()}
        data = without_empty({**data, "layers": layers, "verified": None})
    if path == source:
        replace_file(copy := path.with_name(f"{path.name}.bak"), path.read_bytes())
    replace_file(path, driver_text(data, "Fixed by `memdrill doctor --fix`.", {}))
    then = f"The earlier file is {copy}." if path == source else "Give it as the plan's `driver`."
    say(f"\nWrote {path}. {then}\n")
    return parse_driver(yaml_file.read(path))
