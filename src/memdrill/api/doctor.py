"""`doctor`: trying a plan's driver on its product, and mending it."""

import contextlib
import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from memdrill.api.accounts import chosen_account, in_browser, named_product, require_pages
from memdrill.api.server_doctor import draft_driver, draft_path, examine_server
from memdrill.authoring.diagnosis import Diagnosed, Diagnosis
from memdrill.authoring.doctor.archive import PageArchive
from memdrill.authoring.doctor.checks import examine
from memdrill.authoring.doctor.examination import Examination
from memdrill.authoring.recorder import parts
from memdrill.authoring.recorder.answers import AnswerSource
from memdrill.authoring.recorder.interview import interview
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
        archive = archive_for(product.keys[setup.who], out)
        examination = Pass(setup, archive, note, _is_patient(product))
        return in_browser(options, lambda b: examination.run(b, checkup.driver, change=change))[0]


def _locked(setup: Setup, product: ResolvedProduct) -> contextlib.AbstractContextManager[object]:
    return lock_accounts({product.keys[setup.who]: setup.name}, state_folder())


def _is_patient(product: ResolvedProduct) -> bool:
    return "element" in product.planned.timeouts.model_fields_set


def archive_for(account: str, out: Path | None = None) -> PageArchive:
    return PageArchive(state_folder() / "doctor" / account_file(Path(), account, "").name[:12], out)


@dataclass(frozen=True)
class Pass:
    """One examination of a product's pages."""

    setup: Setup
    archive: PageArchive
    note: Diagnosed
    patient: bool = False

    async def run(
        self, browser: SharedBrowser, driver: str, *, change: bool
    ) -> tuple[Checkup, Examination]:
        checkup = Checkup(driver, folder=self.archive.folder)
        noted = checkup.noting(self.note)
        examination = Examination(self.setup, browser, noted, self.archive, patient=self.patient)
        self.archive.clear()
        try:
            await examine(examination, change=change)
        finally:
            await examination.close()
        checkup.suggested = examination.suggested
        return checkup, examination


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
    first = Pass(setup, archive_for(product.keys[setup.who], out), note, _is_patient(product))

    async def visit(browser: SharedBrowser) -> Checkup:
        await require_browser(browser)
        checkup, examination = await first.run(browser, reference, change=True)
        written = plain_data(examination.written)
        wanted = await _ask_for_missed(checkup, examination, browser, answers, say)
        if wanted == written:
            return checkup
        changes = difference(plain_data(setup.driver), wanted)
        driver = _write_mended(source, path, changes, say)
        driver = driver.taught_by(product.planned.teach).model_copy(
            update={"timeouts": driver.timeouts.model_copy(update=planned_timeouts)}
        )
        again = dataclasses.replace(first, setup=dataclasses.replace(setup, driver=driver))
        return (await again.run(browser, str(path), change=True))[0]

    planned_timeouts = product.planned.timeouts.model_dump(exclude_unset=True)
    with _locked(setup, product):
        return in_browser(options, visit)


async def _ask_for_missed(
    checkup: Checkup,
    examination: Examination,
    browser: SharedBrowser,
    answers: AnswerSource,
    say: ShowText,
) -> dict[str, Any]:
    """The driver with what `doctor` worked out by itself, and with what the person shows."""
    url, learned = examination.setup.url, dict(examination.suggested)
    written = plain_data(examination.written)
    # A guess that the pass went on with has been tried, unless it is at a switch.
    settled = {key for key in learned if not key.startswith("settings.switches")}
    missed = {*checkup.missed, *examination.unreached} - settled
    questions = parts.questions_for(missed, written)
    if questions:
        known = parts.flattened(plain_data(examination.driver))
        recording = await interview(
            examination.setup,
            browser,
            answers,
            say,
            home=f"{url}/",
            known=known,
            questions=questions,
        )
        answered = recording.answered()
        if shown := answered.get("settings.switches"):
            old = written["settings"].get("switches", {})
            answered["settings.switches"] = parts.with_switches(old, missed, shown)
        learned |= answered
    return parts.mended(written, url, learned)


def _write_mended(source: Path, path: Path, changes: Mapping[str, Any], say: ShowText) -> Driver:
    """A built-in driver is extended. A file of the user's is written again, beside a copy."""
    data = merged(
        yaml_file.read(source).data if path == source else {"extends": source.stem}, changes
    )
    if "extends" not in data:
        layers = {name: layer or {} for name, layer in data["layers"].items()}
        data = without_empty({**data, "layers": layers, "verified": None})
    if path == source:
        replace_file(copy := path.with_name(f"{path.name}.bak"), path.read_bytes())
    replace_file(path, driver_text(data, "Mended by `memdrill doctor --fix`.", {}))
    then = f"The earlier file is {copy}." if path == source else "Give it as the plan's `driver`."
    say(f"\nWrote {path}. {then}\n")
    return parse_driver(yaml_file.read(path))
