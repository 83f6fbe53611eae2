"""`record`: writing a driver from what a person does in a product's pages."""

import dataclasses
import re
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import TypeAdapter, ValidationError

from memdrill.api.accounts import in_browser
from memdrill.api.doctor import Checkup, Pass, ShowText, archive_for, require_browser
from memdrill.authoring.diagnosis import Diagnosed
from memdrill.authoring.recorder.answers import AnswerSource
from memdrill.authoring.recorder.interview import interview
from memdrill.authoring.recorder.parts import new_driver
from memdrill.errors import InputError, ProductError
from memdrill.privacy.redaction import Redactor
from memdrill.products.base import Setup
from memdrill.products.browser import BrowserOptions, SharedBrowser
from memdrill.record.files import replace_file
from memdrill.spec import yaml_file
from memdrill.spec.driver import Driver, Timeouts, Url
from memdrill.spec.driver_writing import driver_text
from memdrill.spec.plan import Account
from memdrill.spec.products import parse_driver

_HEADING = "Written by `memdrill record`. `memdrill doctor PLAN --fix` mends what breaks later."
_COMMENTS = {
    "layers": "Where the product can keep a fact. Remove only those that it surely lacks.",
    "deletion": "What its documentation says makes it forget: entries, chats, or both.",
}
_PATIENCE = Timeouts(page=60, element=20)  # the product is unknown, and a failure costs the session


def record(
    url: str,
    out: Path,
    options: BrowserOptions,
    answers: AnswerSource,
    note: Diagnosed,
    say: ShowText,
) -> Checkup:
    """Write the driver to `out`, and try it. A question whose script failed counts as a miss."""
    base, home = _addresses(url)
    _check_destination(out)
    name = re.sub(r"[^\w.-]+", "-", out.stem).strip("-")[:80] or "recorded"
    blank = Driver(name=name, layers={"saved_memory": None}, timeouts=_PATIENCE)

    async def visit(browser: SharedBrowser) -> Checkup:
        await require_browser(browser)
        recording = await interview(
            setup, browser, answers, say, home=home, known={}, questions=None
        )
        if not recording.get("chat.composer"):
            raise ProductError("No message was sent, so no driver was written. Answer `send`.")
        data = new_driver(name, base, recording.learned)
        replace_file(out, driver_text(data, _HEADING, _COMMENTS))
        say(f"\nWrote {out}. Trying it:")
        driver = parse_driver(yaml_file.read(out))
        written = dataclasses.replace(setup, url=driver.url or base, driver=driver)
        checkup, _ = await Pass(written, archive_for(base), note).run(
            browser, str(out), change=True
        )
        checkup.missed += recording.person.failed
        return checkup

    # The sign-in is kept only for as long as it takes to try the driver.
    with tempfile.TemporaryDirectory(prefix="memdrill-") as folder:
        saved = Path(folder) / "sign-in.json"
        setup = Setup(name, base, blank, "taught", Account(), False, Redactor(), saved)
        return in_browser(options, visit)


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


def _check_destination(out: Path) -> None:
    """Before any question is asked, since the answers would be lost."""
    try:
        out.open("x").close()
    except FileExistsError:
        raise InputError(
            f"{out} already exists. Give another name, or mend it with `memdrill doctor --fix`."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}. Give another place.") from None
    out.unlink()
