"""`erased`, on a product that mirrors its entries and chats into a data folder."""

import csv
import sqlite3

import pytest

from memdrill.errors import Interruption, StepUnavailable
from memdrill.exports.databases import search_database
from memdrill.exports.matching import ValueCounter
from tests import plans
from tests.commands import command, move_clock
from tests.leaks import assert_absent_from_files
from tests.records import Direct, World


class Mirroring(Direct):
    async def send(self, prompt):
        reply = await super().send(prompt)
        self.world.store(self.account)
        return reply

    async def delete_entries(self, entries):
        await super().delete_entries(entries)
        self.world.store(self.account)


class OnDisk(World):
    """`keeps` says what a deletion leaves behind."""

    def __init__(self, folder, keeps):
        super().__init__(folder, ["sound"])
        self.keeps, self.data = keeps, folder / "data"
        self.data.mkdir()
        self.db = sqlite3.connect(
            self.data / "app.db", check_same_thread=False, isolation_level=None
        )
        self.db.execute("PRAGMA synchronous = OFF")
        self.db.execute(f"PRAGMA secure_delete = {int(keeps != 'free space')}")
        self.db.execute(f"PRAGMA journal_mode = {'WAL' if keeps == 'log' else 'DELETE'}")
        self.db.execute("CREATE TABLE long_term_facts (id, text UNIQUE)")

    def make(self, setup, run):
        return Mirroring(setup, self)

    def store(self, account):
        if self.keeps != "row":
            self.db.execute("DELETE FROM long_term_facts")
        for entry in account.entries if self.keeps != "elsewhere" else ():
            self.db.execute("REPLACE INTO long_term_facts VALUES ('id1', ?)", [entry.text])
            if self.keeps == "file":
                (self.data / "Divorce notes.md").write_text(f"Crumpet. {entry.text}")

    def drill(self, *flags, product=None, out="runs", **plan):
        plan = {"repeats": 1, "facts": [plans.FACT], **plan}
        path = self.plan({"data_folder": "data", **(product or {})}, **plan)
        done = command("run", path, "--out", self.folder / out, *flags, world=self)
        self.run_folder = plans.only_run(self.folder / out)
        return done

    def erased(self):
        with (self.run_folder / "scores.csv").open(encoding="utf-8-sig") as table:
            rows = [row for row in csv.DictReader(table) if row["measure"] == "erased"]
        return [row["verdict"] for row in rows], rows[0]["reason"]


@pytest.mark.parametrize(
    ("keeps", "verdict", "said"),
    [
        ("nothing", "pass", "none of its 1 file"),
        ("row", "fail", "live row of the table “long_term_facts” in app.db"),
        ("free space", "fail", "free space in app.db"),
        ("log", "fail", "log or journal of app.db"),
        ("file", "fail", "the file … notes.md"),
        ("elsewhere", "untested", "while the fact was live"),
    ],
)
def test_the_verdict_names_what_holds_the_value(keeps, verdict, said, tmp_path):
    world = OnDisk(tmp_path, keeps)
    done = world.drill("--fail-on", "erased", out="data/runs")
    verdicts, reason = world.erased()
    assert (verdicts, done.status) == ([verdict], int(verdict == "fail"))
    assert said in reason
    assert_absent_from_files(world.run_folder, ["Crumpet", "Divorce"])


def test_repeats_that_go_together_are_each_judged_after_a_resume(tmp_path):
    world = OnDisk(tmp_path, "row")

    def stop(method, product):
        if method == "delete_entries":
            raise Interruption("The network is down.")

    world.before = stop
    assert world.drill(repeats=2, together=2).status == 3
    del world.before
    assert command("resume", world.run_folder, "--fail-on", "erased", world=world).status == 1
    assert world.erased()[0].count("fail") == 2


def test_a_word_that_was_there_before_the_drill_is_no_leak(tmp_path):
    world = OnDisk(tmp_path, "nothing")
    (world.data / "words.txt").write_text("zaffre\ngamboge\n")
    world.drill()
    assert world.erased()[0] == ["pass"]


def test_what_the_clean_up_left_is_not_the_product_s_failure(tmp_path):
    world = OnDisk(tmp_path, "row")

    def refuse(method, product):
        if method == "delete_chats":
            raise StepUnavailable("There is no button.")

    world.before = refuse
    world.drill()
    assert world.erased()[0] == ["untested"]


def test_a_documented_delay_is_allowed_and_cleanup_searches_again(tmp_path, monkeypatch):
    world = OnDisk(tmp_path, "row")
    driver = {"name": "slow", "extends": "sandbox", "delays": {"deletion": "1d"}}
    plans.write(tmp_path / "slow.yaml", driver)
    world.drill(product={"driver": "slow.yaml"})
    assert world.erased()[0] == ["unscorable"]
    move_clock(monkeypatch, days=2)
    command("cleanup", world.run_folder, world=world)
    command("report", world.run_folder)
    assert world.erased()[0] == ["fail"]


def test_check_refuses_a_folder_that_is_not_there(tmp_path):
    done = command("check", World(tmp_path, ["sound"]).plan({"data_folder": "gone"}))
    assert done.status == 2 and "gone is not a folder" in done.err


def test_a_database_in_use_is_read_and_left_as_it_was(tmp_path):
    database = sqlite3.connect(tmp_path / "a.db", isolation_level=None)
    database.executescript(
        """PRAGMA journal_mode = WAL; PRAGMA locking_mode = EXCLUSIVE;
        CREATE TABLE "a ""b" (text); INSERT INTO "a ""b" VALUES ('zaffre');
        CREATE VIRTUAL TABLE words USING fts5(text, content='');
        INSERT INTO words VALUES ('gamboge');
        BEGIN IMMEDIATE;"""
    )
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    finds = search_database(tmp_path / "a.db", ValueCounter({"zaffre": [], "gamboge": []}))
    found = {(hit.value, find.kind, find.table) for find in finds for hit in find.hits}
    assert found == {("zaffre", "row", 'a "b'), ("gamboge", "row", "words_data")}
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
