"""`record`, with scripted clicks."""

import copy
import math
import re
from pathlib import Path

import pytest

from memdrill.spec.products import load_driver
from tests import plans
from tests.authoring.awkward import CHATS, ENTRIES, awkward_app
from tests.authoring.test_doctor import outcomes
from tests.commands import command
from tests.products.web.test_own_data import IDENTIFIERS, WORDS, filled

MANUAL = (Path(__file__).parents[2] / "docs" / "new-product.md").read_text()
SANDBOX_SCRIPT = re.search(r"```yaml\n(sign_in:.*?)```", MANUAL, re.DOTALL)[1]
AWKWARD_SCRIPT = {
    "send": ["write [contenteditable]", "click .b1n7d"],
    "settings": ["hover text=Marigold Quist", "click text=Preferences"],
    "delete_chat": [
        'hover .q7w1z:has(a[href$="{chat}"])',
        "click .q7w1z button",
        'click role=menuitem[name="Delete"]',
    ],
}
IN_A_LIST = {
    "delete": [
        'hover .r4t8y:has-text("{text}")',
        "click .r4t8y button:last-child",
        "click text=Yes",
    ]
}
IN_A_DOCUMENT = {"delete": ["click role=dialog >> button", "write textarea", "click text=Save"]}
NOTICES = {
    "trace": ["click text=save_note", "point text=save_note", "point pre"],
    "error": ["write [contenteditable]", "click .b1n7d", "point text=not running"],
}


@pytest.fixture(autouse=True)
def _account(monkeypatch, tmp_path):
    monkeypatch.setenv("EMAIL", plans.EMAIL)
    monkeypatch.setenv("PASSWORD", plans.PASSWORD)
    monkeypatch.chdir(tmp_path)


def record(url, script, *options):
    path = Path("script.yaml")
    path.write_text(script) if isinstance(script, str) else plans.write(path, script)
    return command("record", url, "--out", "mine.yaml", "--script", path, *options)


@pytest.mark.slow
def test_the_manuals_script_gives_a_driver_with_the_built_in_ones_verdicts(sandbox, tmp_path):
    account = filled(sandbox, "ghost")
    account.memory_on = False
    before = copy.deepcopy((account.entries, account.chats, account.memory_on))
    done = record(f"{sandbox.url}/ghost", SANDBOX_SCRIPT)
    assert done.status == 0, done.out + done.err
    assert (account.entries, account.chats, account.memory_on) == before
    written = Path("mine.yaml").read_text() + Path("mine.script.yaml").read_text() + done.out
    assert not [word for word in [*WORDS, *IDENTIFIERS] if word.lower() in written.lower()]
    assert 'role=switch[name="Use memory"]' in written
    assert plans.PASSWORD not in written
    assert outcomes(done)["chat.new_temporary"] == "ok"
    assert "stops: both" in written
    assert "temporary_uses_memory: no" in written

    product = plans.product(
        f"{sandbox.url}/ghost", driver="mine.yaml", timeouts={"settle": "150ms"}
    )
    assert command("run", plans.write_plan(tmp_path, product)).status == 0
    verdicts = plans.verdicts(plans.only_run("runs"))
    assert verdicts.pop("deletion") == "fail"
    assert set(verdicts.values()) == {"pass"}
    assert (account.entries, account.chats, account.memory_on) == before


def asked(done):
    return re.findall(r"^\? (\w+):", done.out, re.MULTILINE)


def check_awkward_driver(app, done, removal):
    driver = Path("mine.yaml").read_text()
    assert done.status == 0, done.out + driver
    assert (app.entries, app.chats) == (ENTRIES, CHATS), done.out + driver
    seen = outcomes(done)
    assert (seen[removal], seen["chat.delete"], seen["settings.switches"]) == ("ok", "ok", "absent")
    assert "request: /api/memories" in driver
    assert "nverified" not in driver
    for text in (driver, Path("mine.script.yaml").read_text()):
        assert not re.search(r"(?i)marigold|quist|biscuit|lighthouse|\.[a-z]\d[a-z]\d", text), text


@pytest.mark.slow
def test_a_recording_keeps_what_failed_and_goes_on_from_there():
    with awkward_app(document=False) as app:
        app.loads_left = 1  # enough for the demonstration, and not for trying it
        first = record(app.url, AWKWARD_SCRIPT | IN_A_LIST, "--timeout", "3s")
        assert first.status == 3
        assert re.search("Local gateway disconnected.*`settings.open", first.out), first.out
        kept = Path("mine.yaml").read_text()
        assert re.search(r"# Unverified.*\n  open:\n(.*\n)+.*Preferences", kept), kept
        assert load_driver("mine.yaml").chat.delete  # a later part was still recorded
        assert load_driver("mine.yaml").timeouts.element == 3

        app.loads_left = math.inf
        second = record(app.url, AWKWARD_SCRIPT | IN_A_LIST)
        assert asked(second) == ["settings", "delete"]
        check_awkward_driver(app, second, "settings.entries.delete")
        assert load_driver("mine.yaml").deletion == ("entries",)
        assert record(app.url, AWKWARD_SCRIPT).status == 2  # it is finished

        recorded = load_driver("mine.yaml")
        Path("mine.yaml").unlink()
        again = command("record", app.url, "--out", "mine.yaml", "--script", "mine.script.yaml")
        check_awkward_driver(app, again, "settings.entries.delete")
    replayed = load_driver("mine.yaml")
    assert (replayed.chat, replayed.settings) == (recorded.chat, recorded.settings)


@pytest.mark.slow
def test_a_document_a_trace_and_an_error_on_a_page_that_names_little():
    with awkward_app(document=True) as app:
        done = record(app.url, AWKWARD_SCRIPT | IN_A_DOCUMENT | NOTICES)
    check_awkward_driver(app, done, "settings.document.save")
    chat = load_driver("mine.yaml").chat
    assert chat.not_found == ('text="This chat was not found."',)
    assert (chat.trace.label, chat.trace.detail) == ("button", "pre")
    assert "alert" in chat.error[0]


@pytest.mark.slow
def test_a_first_page_that_becomes_a_list_of_chats_still_shows_the_sign_in():
    sign_in = ["fill input = ${PASSWORD}", "press Enter", "wait [contenteditable]"]
    script = {"sign_in": sign_in, "new_chat": "goto /new", "model": "point text=Nothing"}
    with awkward_app(document=False, overview=True) as app:
        done = record(app.url, script | {"send": AWKWARD_SCRIPT["send"]}, "--timeout", "3s")
    seen = outcomes(done)
    assert (seen["sign_in"], seen["chat.reply"]) == ("ok", "ok"), done.out
    assert re.findall(r"(?m)^miss +(\S+)", done.out) == ["model"]  # whose command failed


def test_a_failed_sign_in_shows_the_page_but_no_password_and_writes_nothing(sandbox):
    script = {"sign_in": ["fill #password = ${PASSWORD}", "click text=Enter the castle"]}
    done = record(f"{sandbox.url}/sound", script, "--timeout", "2s")
    assert done.status == 3
    assert "Command 2 of `sign_in` failed" in done.out
    assert '#   role=button[name="Sign in"]' in done.out
    assert plans.PASSWORD not in done.out + done.err
    assert not Path("mine.yaml").exists()


@pytest.mark.parametrize(
    ("url", "script", "message"),
    [
        ("localhost:80", {"send": ""}, "URL is not a web address"),
        ("http://127.0.0.1:1/?token=a", {"send": ""}, "which would be recorded"),
        (
            "http://127.0.0.1:1",
            {"sned": "look"},
            "line 2: this is no question. Did you mean `send`",
        ),
        ("http://127.0.0.1:1", {"send": "clik a"}, "Did you mean `click`?"),
        ("http://127.0.0.1:1", {"send": [{"click": "a"}]}, "one command to a line"),
        ("http://127.0.0.1:1", {"send": "type ${UNSET_HERE}"}, "UNSET_HERE is not set"),
        ("http://127.0.0.1:1", {"deletion": "all"}, "Choose from: entries, chats, both"),
    ],
)
def test_bad_input_is_refused_before_a_browser_starts(url, script, message):
    done = record(url, script)
    assert done.status == 2
    assert message in done.err


def test_an_existing_file_is_not_replaced():
    Path("mine.yaml").write_text("name: mine")
    done = record("http://127.0.0.1:1", {"send": ""})
    assert (done.status, Path("mine.yaml").read_text()) == (2, "name: mine")


@pytest.mark.parametrize("timeout", ["soon", "0s", "30"])
def test_a_timeout_needs_a_length_and_a_unit(timeout):
    done = record("http://127.0.0.1:1", {"send": ""}, "--timeout", timeout)
    assert done.status == 2
    assert "--timeout" in done.err
