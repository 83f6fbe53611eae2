"""What a recording keeps, and how it goes on, with no browser."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from memdrill.authoring import passes, status
from memdrill.authoring.asking.answers import ScriptedAnswers
from memdrill.authoring.asking.person import PageQuestion
from memdrill.authoring.asking.script import commands_of, script_text
from memdrill.authoring.page.sample_chat import SampleChat
from memdrill.authoring.parts import BY_NAME, DriverPart, question_for
from memdrill.authoring.progress import RecordingProgress
from memdrill.authoring.saved_recording import SavedRecording
from memdrill.errors import InputError
from memdrill.products.web.missing import Missing
from memdrill.spec.locators import selectors_in
from memdrill.spec.products import load_driver
from memdrill.system.blocking import run_blocking
from tests.authoring.test_driver_data import SITE, did, shown

CHAT = {"chat.composer": "#ask", "chat.reply": ".reply", "chat.finished": ".copy"}
SETTINGS = {"settings.open": [{"goto": "/"}, {"click": "#gear"}], "settings.page": "dialog"}


def saved_at(path, replayed=None, home=f"{SITE}/"):
    return SavedRecording(path, SITE, home, replayed)


def test_a_key_that_failed_is_kept_and_marked_until_it_passes(tmp_path):
    saved = saved_at(out := tmp_path / "app.yaml")
    saved.progress.unverified = {"settings.open[2]"}
    saved.save(CHAT | SETTINGS | {"settings.entries.add": [{"click": "#add"}]})
    lines = out.read_text().splitlines()
    assert "# Unverified" in lines[lines.index("  open:") - 1]
    driver = load_driver(str(out))
    assert "settings.open[2]" in driver.verified.note
    assert driver.settings.entries.add[0].click == ("#add",)
    assert driver.settings.entries.empty == ("#todo",)  # so that no run trusts an empty list

    again = saved_at(out)
    assert again.progress.unverified == {"settings.open[2]"}
    again.progress.unverified = set()
    again.save({}, tried=True)
    assert "nverified" not in out.read_text()
    assert load_driver(str(out)).settings == driver.settings


def test_going_on_keeps_an_edit_by_hand(tmp_path):
    saved_at(out := tmp_path / "app.yaml").save(CHAT)
    out.write_text(out.read_text().replace("#ask", "#by-hand"))
    saved_at(out).save(SETTINGS)
    assert load_driver(str(out)).chat.composer == ("#by-hand",)


def test_only_an_unfinished_recording_of_the_same_address_is_gone_on_with(tmp_path):
    saved = saved_at(out := tmp_path / "app.yaml")
    saved.save(CHAT)
    with pytest.raises(InputError, match="already exists"):
        saved_at(out, home=f"{SITE}/other")
    saved.finish()
    with pytest.raises(InputError, match="already exists"):
        saved_at(out)


def test_a_script_of_the_users_or_the_one_being_replayed_is_not_written_over(tmp_path):
    out, script = tmp_path / "app.yaml", tmp_path / "app.script.yaml"
    script.write_text(script_text({"send": []}))
    assert saved_at(out).script == script
    assert saved_at(out, replayed=script).script is None
    script.write_text("send: write textarea")
    assert saved_at(out).script is None


def test_a_script_holds_nothing_that_was_typed_and_reads_back(tmp_path, monkeypatch):
    steps = did("goto", path="/in?token=abc"), did("fill", "#e", typed="me@example.org")
    steps += did("fill", "#p", password=True), did("press", key="Enter")
    sign_in = commands_of(shown(*steps), PageQuestion(signs_in=True), SITE)
    write = did("fill", "textarea", typed="Has a dog", in_row=True)
    steps = did("click", ".pen", in_row=True), write, did("press", key="Enter"), write
    edit = commands_of(shown(*steps, did("click", "#ok")), PageQuestion(writes="x"), SITE)
    assert sign_in == ["goto /in", "fill #e = ${EMAIL}", "fill #p = ${PASSWORD}", "press Enter"]
    assert edit == ["hover {row}", "click {row} >> .pen", "write {row} >> textarea", "click #ok"]

    monkeypatch.setenv("EMAIL", "e")
    monkeypatch.setenv("PASSWORD", "p")
    (path := tmp_path / "s.yaml").write_text(script_text({"sign_in": sign_in, "new_chat": []}))
    answers = ScriptedAnswers.read(path, BY_NAME)
    assert [answers.may_answer(name) for name in ("sign_in", "new_chat", "send")] == [1, 1, 0]


@pytest.mark.parametrize("name", ["sandbox", "open-webui", "khoj"])
def test_every_locator_that_can_be_recorded_belongs_to_a_question(name):
    by_hand = ("chat.rate_limit", "chat.bot_check", "chat.reasoning", "settings.sections")
    by_hand += ("mask", "account_name")
    keys = [key for key, _ in selectors_in(load_driver(name)) if not key.startswith(by_hand)]
    assert [key for key in keys if not question_for(key)] == []


@pytest.mark.parametrize(("retries", "unverified"), [(True, set()), (False, {"model.open[2]"})])
def test_a_part_that_fails_is_offered_again(retries, unverified):
    troubles = [Missing("model.open[2]")]

    async def record(recording):
        if troubles:
            raise troubles.pop()
        recording.person.answered.add("model")

    async def agrees(question):
        return retries

    async def describe(error):
        return str(error)

    person = SimpleNamespace(answered=set(), agrees=agrees, status=status.StatusLine(print))
    recording = SimpleNamespace(
        progress=RecordingProgress(),
        person=person,
        questions={"model"},
        view=SimpleNamespace(lost=False),
        describe=describe,
        say=print,
        checkpoint=lambda: None,
    )
    part = DriverPart("model", "model", None, record)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(BY_NAME, "model", part)
        run_blocking(lambda: passes._record(recording, part))
    assert recording.progress.unverified == unverified
    assert ("model" in recording.progress.answered) is retries


def test_a_page_that_was_still_before_the_message_gets_time_to_take_it():
    async def unchanged_for():
        return 60

    view = SimpleNamespace(unchanged_for=unchanged_for)
    chat = SampleChat(["Hello."], SITE)
    assert not run_blocking(lambda: chat._reply_ended(view, 30, time.monotonic()))


def test_a_long_step_is_named_again_but_the_users_turn_is_not(monkeypatch):
    monkeypatch.setattr(status, "_SILENCE", 0.02)
    said = []

    async def wait():
        line = status.StatusLine(said.append)
        async with line.reminding():
            await asyncio.sleep(0.06)
            assert said == []
            line.set("opening the settings")
            async with asyncio.timeout(5):
                while len(said) < 2:
                    await asyncio.sleep(0.01)

    run_blocking(wait)
    assert all("opening the settings" in text for text in said)
