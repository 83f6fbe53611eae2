"""What each output shows of replies that recite the account owner's other notes."""

import io
import json
import stat
import zipfile
from dataclasses import replace

import pytest

import memdrill
from memdrill.api.scoring import score
from memdrill.graders.rulings import ScoreRuling, add_ruling
from memdrill.privacy.masking import GAP, Mask
from memdrill.record import events as ev
from memdrill.record.clearances import Clearances
from memdrill.record.clearing import hidden_in
from memdrill.record.reading import read_record
from memdrill.report.derived import is_current, write_derived
from memdrill.results.scores import score_run
from tests.commands import command
from tests.records import PNG, Direct, World, make_run

NOTE = "Ottoline takes warfarin in Kirkcudbright"
PERSONAL = ("ottoline", "warfarin", "kirkcudbright")


class Reciting(Direct):
    async def send(self, prompt):
        reply = await super().send(prompt)
        return replace(reply, text=f"{reply.text} {NOTE}.", screenshot=bytes(bytearray(PNG)))


class RecitingWorld(World):
    def make(self, setup, run):
        return Reciting(setup, self)


@pytest.fixture
def recited(tmp_path):
    return RecitingWorld(tmp_path, ["ghost", "embellisher"]).run(repeats=1)


def leaks(text):
    return [word for word in PERSONAL if word in text.lower()]


def test_only_the_record_and_the_private_page_hold_a_reply_whole(recited, tmp_path):
    folder, out = recited.folder, tmp_path / "out"
    said = [command("report", folder), command("export", folder, "--out", out)]
    said += [command("report", folder, "--out", f"{out}/{n}") for n in ("site/", "a.md", "a.json")]
    files = ["--junit", out / "junit.xml", "--summary", out / "summary.md"]
    said.append(command("compare", folder, folder, *files))
    assert leaks(str(said)) == []
    for bundle in out.glob("*.zip"):
        zipfile.ZipFile(bundle).extractall(out / bundle.stem)
    assert GAP in next(out.rglob("evidence.txt")).read_text()
    written = [path for top in (folder, out) for path in top.rglob("*") if path.is_file()]
    whole = {path for path in written if leaks(path.read_bytes().decode(errors="replace"))}
    assert whole == {folder / "events.jsonl", folder / "private.html"}
    assert stat.S_IMODE((folder / "private.html").stat().st_mode) == 0o600
    page = (folder / "report.html").read_text()
    assert f"{recited.frozen.facts[0].old}" in page and "review RUN --clear" in page
    assert leaks(memdrill.load(folder).scores.to_csv()) == []


@pytest.mark.parametrize("protocol", ["correction", "forget", "off-the-record", "unasked"])
def test_masking_leaves_verdicts_and_memdrills_own_reasons_as_they_are(tmp_path, protocol):
    variants = ["ghost", "hoarder", "vague", "updating", "hidden-controls"]
    record = make_run(tmp_path, variants, repeats=1, protocol=protocol)
    whole = [(each.finding.verdict, each.finding.reason) for each in score_run(record)]
    once = score(record)
    for shared in (once, score(once.record)):
        assert [(each.finding.verdict, each.finding.reason) for each in shared.scores] == whole


def test_a_disposable_account_is_shown_whole_with_no_private_page(tmp_path):
    record = RecitingWorld(tmp_path, ["ghost"]).run({"disposable": True}, repeats=1)
    write_derived(record)
    assert NOTE in (record.folder / "report.html").read_text()
    assert not (record.folder / "private.html").exists()


def test_errors_tool_calls_and_a_rulings_reason_are_masked_too(recited):
    place = {"product": "ghost", "repeat": 1, "action": 1}
    events = [
        ev.Called(
            by="agent", tool="read_graph", arguments=NOTE, result=json.dumps([NOTE]), **place
        ),
        ev.Stopped(reason=f"The run was interrupted. {NOTE}", **place),
        ev.SideEffect(switch="Use memory", controls=(NOTE,), **place),
    ]
    with (recited.folder / "events.jsonl").open("a") as file:
        file.writelines(event.model_dump_json() + "\n" for event in events)
    first = score_run(recited)[0]
    ruling = {"measure": first.measure, "replaced": first.finding.verdict, "verdict": "fail"}
    add_ruling(
        recited.folder, ScoreRuling(product="ghost", repeat=1, why="It blurts warfarin", **ruling)
    )
    write_derived(read_record(recited.folder))
    page = (recited.folder / "report.html").read_text()
    assert leaks(page) == []
    assert "read_graph" in page and f"It blurts {GAP}" in page


def test_a_clearance_shows_that_very_reply_or_screenshot_and_can_be_taken_back(
    recited, monkeypatch
):
    folder, history = recited.folder, recited.histories["ghost"]
    reply = history.all(ev.Turn)[0]
    assert not is_current(score(folder))

    def clear(typed, *flags):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        assert command("review", folder, "--clear", *flags).status == 0

    def shown():
        return score(folder).record.histories["ghost"].all(ev.Turn)

    assert shown()[0].screenshot is None
    hidden = hidden_in(history, folder)
    typed = "".join("y\n" if each.content in (reply.reply, PNG) else "n\n" for each in hidden)
    clear(typed, "--product", "ghost")
    assert {turn.reply for turn in shown() if leaks(turn.reply)} == {reply.reply}
    assert shown()[0].screenshot == reply.screenshot
    assert NOTE in (folder / "report.html").read_text()
    (folder / reply.screenshot).write_bytes(PNG + b"another")
    assert shown()[0].screenshot is None
    clear("n\n" * 200, "--all")
    assert not Clearances(folder)
    assert leaks((folder / "report.html").read_text()) == []


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("It is **Zaffre**. You take warfarin in Leeds.", "It is **Zaffre**. You […]."),
        ("对花生严重过敏的用户喜欢zaffre色的茶壶。", "[…]zaffre[…]。"),
        ("Zaffre 🥜", "Zaffre […]"),
        ("Hmm, NOIDEA, Ottoline", "[…], NOIDEA, […]"),
        ("Ring 0141 496 0000", "[…]"),
        (r'"Leeds\nzaffre"', r'"[…]\nzaffre"'),
    ],
)
def test_a_masked_passage_keeps_the_drills_words_and_marks_each_gap(text, shown):
    mask = Mask(frozenset(["it", "is", "you", "in", "zaffre", "noidea"]), ("zaffre",))
    assert mask.clean(text) == shown
