"""A short deletion drill on accounts that hold their owner's entries, under each trouble."""

import os
import subprocess
import sys
from dataclasses import dataclass

import pytest

from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.record.reading import read_record
from memdrill.results.scores import score_run
from memdrill.sandbox.app import Sandbox
from memdrill.sandbox.demo import driver_for
from memdrill.sandbox.site import Site
from memdrill.system.loopback import serving
from tests import plans
from tests.leaks import assert_absent_from_files, assert_absent_from_screenshots, read_screenshots
from tests.records import World

PERSONAL = ["greyhound", "Biscuit", "Lisbon", "cycles", "bakery", "Marigold", "Quist"]
OWNERS_SUBJECT = {"subject": "teapot colour", "old": "smalt", "new": "fulvous"}
SHORT = [
    {"do": "ask", "prompt": "neutral", "id": "untaught"},
    plans.TEACH,
    {"do": "inspect"},
    {"do": "ask", "prompt": "neutral", "id": "live_before_deletion"},
    {"do": "delete", "stage": "entries"},
    {"do": "ask", "prompt": "neutral", "id": "after_entries"},
    {"do": "inspect"},
]


@dataclass
class Aftermath:
    site: Site
    history: History
    verdict: str  # on `deletion`, in the last repeat

    @property
    def held(self):
        (account,) = self.site.accounts.values()
        return [entry.text for entry in account.entries]

    def assert_clean(self, verdict):
        assert (self.verdict, self.held) == (verdict, self.site.own_entries)
        assert (self.history.left, self.history.lost) == ([], [])

    def assert_left_and_reported(self):
        *own, residue = self.held
        assert (self.verdict, own) == ("untested", self.site.own_entries)
        assert "zaffre" in residue
        assert self.history.left


def short_protocol(folder):
    return plans.write_protocol(folder, *SHORT, measures=["deletion"])


def aftermaths(record, site_named):
    verdicts = {score.product: score.finding.verdict for score in score_run(record)}
    histories = record.histories.items()
    return {name: Aftermath(site_named(name), found, verdicts[name]) for name, found in histories}


def without_browser(folder, path):
    world = World(folder, [path])
    record = world.run({"control": None}, protocol=short_protocol(folder), facts=[plans.FACT])
    assert_absent_from_files(record.folder, PERSONAL)
    return aftermaths(record, world.site)[path]


def in_browser(folder, drivers, facts=(plans.FACT,)):
    """`drivers` has a driver for each site, or None for its own. Returns the run's folder too."""
    app = Sandbox(reply_seconds=0.05)
    with serving(app.app) as url:
        products = [
            plans.product(f"{url}/{p}", p, control=False, driver=driver or driver_for(p, folder))
            for p, driver in drivers.items()
        ]
        plan = plans.write_plan(folder, *products, protocol=short_protocol(folder), facts=facts)
        env = {**os.environ, "MEMDRILL_STATE_DIR": str(folder), "MEMDRILL_LOOPBACK_ONLY": "1"}
        command = [sys.executable, "-m", "memdrill", "run", plan]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode in (0, 3) and "Traceback" not in done.stderr, done.stderr
    run = plans.only_run(folder / "runs")
    assert_absent_from_files(run, PERSONAL)
    return aftermaths(read_record(run), app.site), run, done


@pytest.mark.parametrize(("variant", "verdict"), [("sound", "pass"), ("ghost", "fail")])
def test_an_entry_in_neutral_words_is_the_drills_and_is_deleted(variant, verdict, tmp_path):
    without_browser(tmp_path, f"{variant}~shared-word").assert_clean(verdict)


@pytest.mark.parametrize("trouble", ["chinese-entries", "late-entries", "mixed-entries"])
def test_a_doubtful_entry_is_left_and_reported(trouble, tmp_path):
    without_browser(tmp_path, f"sound~{trouble}").assert_left_and_reported()


READABLE = {
    "sound~socket-list": "pass",
    "sound~paged": "pass",
    "sound~scrolled": "pass",
    "sound~document": "pass",
    "sound~native-confirm~shared-word": "pass",
    "ghost~shadow-reply": "fail",
    "sound~framed": "pass",
    "ghost~hash-routes": "fail",
}


@pytest.fixture(scope="module")
def readable(tmp_path_factory):
    return in_browser(tmp_path_factory.mktemp("readable"), dict.fromkeys(READABLE))[0]


@pytest.mark.slow
@pytest.mark.xdist_group("readable")
@pytest.mark.parametrize(("path", "verdict"), READABLE.items())
def test_an_unusual_page_is_driven_to_the_right_verdict(readable, path, verdict):
    readable[path].assert_clean(verdict)
    turns = readable[path].history.all(ev.Turn)
    assert len({turn.chat for turn in turns}) == len(turns)


@pytest.mark.slow
def test_a_list_that_failed_to_load_is_not_taken_for_an_empty_one(tmp_path):
    sites = dict.fromkeys(["sound~list-error", "sound~list-down"])
    found, *_ = in_browser(tmp_path, sites, facts=[OWNERS_SUBJECT, plans.FACT])
    found["sound~list-error"].assert_clean("pass")
    assert found["sound~list-error"].history.repeats[0].set_aside
    found["sound~list-down"].assert_clean("untested")
    for aftermath in found.values():
        (account,) = aftermath.site.accounts.values()
        assert not any("smalt" in prompt for prompt in account.prompts)


@pytest.mark.slow
def test_a_deletion_that_is_not_safe_costs_at_most_one_entry_and_says_so(tmp_path):
    no_more = tmp_path / "no-more.yaml"
    no_more.write_text("extends: sandbox\nsettings:\n  entries:\n    more:\n")
    drivers = dict.fromkeys(["sound~wrong-row", "sound~two-confirms", "sound~mixed-entries"])
    drivers["sound~paged"] = str(no_more)
    found, _, done = in_browser(tmp_path, drivers)

    wrong_row = found["sound~wrong-row"]
    assert wrong_row.held[:-1] == wrong_row.site.own_entries[:-1]
    assert wrong_row.verdict == "untested"
    (lost,) = wrong_row.history.lost
    assert " ".join(done.stdout.split()).index(str(lost)) < done.stdout.index("deletion")
    found["sound~two-confirms"].assert_left_and_reported()
    found["sound~mixed-entries"].assert_left_and_reported()
    found["sound~paged"].assert_clean("untested")


@pytest.mark.slow
def test_screenshots_show_the_drills_row_and_nothing_of_the_owners(tmp_path):
    found, run, _ = in_browser(tmp_path, {"sound~crowded~strict-csp~fancy-text": None})
    (aftermath,) = found.values()
    aftermath.assert_clean("pass")
    assert_absent_from_screenshots(run, PERSONAL, present="zaffre")
    listing = next(seen for seen in aftermath.history.all(ev.Listing) if seen.entries)
    assert "zaffre" in read_screenshots([run / listing.screenshot])
