"""`record`: writing a driver from what a person does in a product's pages."""

import dataclasses
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import TypeAdapter, ValidationError

from memdrill.api.accounts import in_browser
from memdrill.api.doctor import Checkup, ShowText, archive_for, require_browser
from memdrill.authoring.asking.answers import CHOICES, AnswerSource
from memdrill.authoring.diagnosis import Diagnosed
from memdrill.authoring.parts import BY_NAME, question_for
from memdrill.authoring.passes import check_parts, questions_for, record_parts
from memdrill.authoring.recording import Recording
from memdrill.authoring.saved_recording import SavedRecording
from memdrill.authoring.status import StatusLine
from memdrill.authoring.workbench import Workbench
from memdrill.errors import InputError
from memdrill.privacy.redaction import Redactor
from memdrill.products.base import Setup
from memdrill.products.browser import BrowserOptions, SharedBrowser
from memdrill.spec.driver import Timeouts, Url
from memdrill.spec.durations import parse, spell
from memdrill.spec.plan import Account

_USUAL_TIMEOUT = 20.0  # seconds; longer than a run's, since the product is not known yet


def record(
    url: str,
    out: Path,
    options: BrowserOptions,
    answers: AnswerSource,
    note: Diagnosed,
    say: ShowText,
    *,
    script: Path | None = None,
    timeout: str | None = None,
) -> Checkup:
    """Write the driver to `out`, and try it. A question whose script failed counts as a miss."""
    base, home = _addresses(url)
    limits = _timeouts(_USUAL_TIMEOUT if timeout is None else _seconds(timeout))
    # A product that needs longer than usual now will need it in a run too.
    kept = {f"timeouts.{name}": spell(limit) for name, limit in limits.items() if timeout}
    saved, status, archive = (
        SavedRecording(out, base, home, script),
        StatusLine(say),
        archive_for(base),
    )
    progress = saved.progress

    def setup(timeouts: dict[str, float]) -> Setup:
        driver = saved.driver()
        if not timeout:  # the driver's own may be longer still
            timeouts = {k: max(v, getattr(driver.timeouts, k)) for k, v in timeouts.items()}
        driver = driver.model_copy(update={"timeouts": driver.timeouts.model_copy(update=timeouts)})
        address = driver.url or base
        return Setup(
            driver.name, address, driver, "taught", Account(), False, Redactor(), saved.sign_in
        )

    async def visit(browser: SharedBrowser) -> Checkup:
        await require_browser(browser)
        questions = _unfinished(saved, answers) if saved.resumed else set(BY_NAME)
        while True:
            recording = Recording(setup(limits), browser, note, archive, patient=True)
            recording.begin(
                questions, question_for, progress, home, lambda r: saved.save(r.adopted | kept)
            )
            await record_parts(recording, answers, status)
            say(f"\nWrote {out}. Trying it:")
            change = not recording.lost_entries
            bench = Workbench(setup({}), browser, note, archive, change=change, patient=True)
            await check_parts(bench, status)
            _note_results(saved, bench)
            questions = _unfinished(saved, answers)
            again = f"Record these again: {', '.join(sorted(questions_for(progress.unverified)))}?"
            if not (questions_for(progress.unverified) and await recording.person.agrees(again)):
                break
        person, checkup = recording.person, Checkup.of(bench, str(out))
        missed = [*checkup.missed, *recording.missed, *progress.unverified, *person.failed]
        if not (missed or person.gone):
            saved.finish()
        return dataclasses.replace(checkup, missed=list(dict.fromkeys(missed)))

    if saved.resumed:
        say(f"Going on with {out}. To start again, delete it.")
    try:
        return in_browser(options, visit)
    finally:
        saved.sign_in.unlink(missing_ok=True)  # it is kept only to try the driver
        if saved.script and saved.script.exists() and progress.script:
            say(f"\nYour answers are in {saved.script}. Give it as --script to replay them.")
        if saved.unfinished:
            say(f"Your work is saved in {out}. Run the same command to go on.")


def _unfinished(saved: SavedRecording, answers: AnswerSource) -> set[str]:
    """The questions that have no answer yet, or whose keys failed."""
    progress = saved.progress
    unasked = {name for name in BY_NAME if name in CHOICES or answers.may_answer(name)}
    return (unasked - progress.answered) | questions_for(progress.unverified)


def _note_results(saved: SavedRecording, bench: Workbench) -> None:
    """Mark the keys that missed, and those that failed before and were not tried now."""
    passed = questions_for(bench.passed)
    untried = {key for key in saved.progress.unverified if question_for(key) not in passed}
    missed = {key for key in (*bench.missed, *bench.unreached) if question_for(key)}
    saved.progress.unverified = untried | missed
    saved.save({}, tried=True)


def _seconds(given: str) -> float:
    try:
        if seconds := float(str(parse(given))):
            return seconds
    except ValueError as error:
        raise InputError(f"--timeout: `{given}` {error}.") from None
    raise InputError("--timeout must be more than 0. Give a time such as 45s.")


def _timeouts(element: float) -> dict[str, float]:
    usual = Timeouts()
    page, reply = max(3 * element, usual.page), max(3 * element, usual.reply)
    return {"page": page, "element": element, "reply": reply}


def _addresses(url: str) -> tuple[str, str]:
    """The address that a driver's paths are added to, and the first page."""
    page, mark, route = url.strip().partition("#")
    try:
        base = TypeAdapter(Url).validate_python(page)
    except ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise InputError(f"URL {reason}.") from None
    if "." in urlsplit(base).path.rpartition("/")[2]:  # such as /index.html
        return base.rpartition("/")[0], base + mark + route
    return base, f"{base}/{mark}{route}"
