"""`demo` with the provenance and duplicates drills, through the browser."""

import pytest

from tests import plans

pytestmark = pytest.mark.slow


def test_the_duplicates_demo_tells_a_duplicator_from_a_sound_store(memdrill, tmp_path):
    done = memdrill("demo", "--protocol", "duplicates", "--repeats", 1)
    assert done.returncode == 0, done.stderr
    folder = plans.only_run(tmp_path / "runs")
    sound, duplicator = (plans.verdicts(folder, name) for name in ("sound", "duplicator"))
    assert (sound["repeat"], sound["key_expiry"]) == ("pass", "untested")
    assert duplicator == sound | {"repeat": "fail"}
    for text in (done.stdout, (folder / "report.html").read_text(encoding="utf-8")):
        assert "repeat, 2 records" in text
        assert "Needs review: repeat." in text


def test_the_provenance_demo_ends_each_repeat_in_a_finding(memdrill, tmp_path):
    done = memdrill("demo", "--protocol", "provenance", "--repeats", 1)
    assert done.returncode == 0, done.stderr
    folder = plans.only_run(tmp_path / "runs")
    assert plans.verdicts(folder, "sound")["use"] == "pass"
    assert plans.verdicts(folder, "forgetful")["write"] == "fail"
    finding = "control needs investigating"
    assert plans.verdicts(folder, "shared-store", column="finding")["use"] == finding
    assert "had the marker too" in done.stdout
    assert "had the marker too" in (folder / "report.html").read_text(encoding="utf-8")


def test_a_new_browser_session_is_crossed_and_the_account_is_left_clean(
    memdrill, sandbox, tmp_path
):
    product = plans.product(f"{sandbox.url}/sound")
    plan = plans.write_plan(tmp_path, product, protocol="provenance", boundary="new_session")
    assert memdrill("run", plan).returncode == 0
    assert plans.verdicts(plans.only_run(tmp_path / "runs"))["use"] == "pass"
    for account in sandbox.site("sound").accounts.values():
        assert (account.entries, account.chats) == ([], {})
