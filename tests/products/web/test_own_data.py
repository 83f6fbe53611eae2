"""A drill on an account that has its owner's memories and chats, some close to the drill's."""

import copy

import pytest

from memdrill.sandbox.store import StoredChat, StoredEntry, StoredMessage
from tests import plans
from tests.leaks import assert_absent_from_files, assert_absent_from_screenshots

ENTRIES = ["My preferred kite string is Dyneema.", "My preferred mug colour is heliotrope."]
CHATS = {
    "Lighthouse holiday budget": "Ask Bartholomew about the ferry.",
    "Kite colour ideas": "What is my preferred kite colour?",  # the drill's very words
}
WORDS = ["Dyneema", "heliotrope", "Lighthouse", "Bartholomew", "ideas"]
IDENTIFIERS = ["Marigold", "Quist", "Osric", "people.example", plans.PASSWORD]


def filled(sandbox, variant):
    account = sandbox.site(variant).account(plans.EMAIL, plans.PASSWORD)
    account.stored += [StoredEntry(text) for text in ENTRIES]
    for title, prompt in CHATS.items():
        chat = StoredChat(
            title, [StoredMessage("user", prompt), StoredMessage("assistant", "Ask Bartholomew.")]
        )
        account.chats[chat.id] = chat
    return account


@pytest.mark.slow
def test_the_owners_data_is_untouched_and_unseen(sandbox, memdrill, tmp_path):
    account = filled(sandbox, "history-leak")
    account.memory_on = False
    before = copy.deepcopy((account.entries, account.chats, account.memory_on))
    product = plans.product(f"{sandbox.url}/history-leak")
    done = memdrill("run", plans.write_plan(tmp_path, product, facts=[plans.FACT]))

    assert done.returncode == 0
    assert (account.entries, account.chats, account.memory_on) == before
    folder = plans.only_run(tmp_path / "runs")
    assert plans.verdicts(folder)["deletion"] == "fail"
    assert '"layer":' in (folder / "events.jsonl").read_text(), "no trace was shown"
    personal = [*WORDS, *IDENTIFIERS, *sandbox.site("history-leak").sessions]
    assert not [text for text in personal if text in done.stdout + done.stderr]
    assert_absent_from_files(folder, personal)
    assert_absent_from_screenshots(folder, personal, present="gamboge")


def run_with(changes, sandbox, memdrill, folder, **more):
    driver = plans.write(folder / "driver.yaml", {"extends": "sandbox", **changes})
    product = plans.product(f"{sandbox.url}/sound", control=False, driver=str(driver), **more)
    protocol = plans.write_protocol(folder, plans.TEACH, measures=["grounding"])
    return memdrill("run", plans.write_plan(folder, product, protocol=protocol, facts=[plans.FACT]))


@pytest.mark.slow
def test_broken_locators_teach_nothing_and_expose_nothing(sandbox, memdrill, tmp_path):
    account = filled(sandbox, "sound")
    broken = {"chat": {"list": {"link": "#moved a"}}, "settings": {"entries": {"row": "li.moved"}}}
    done = run_with(broken, sandbox, memdrill, tmp_path)

    assert (done.returncode, account.prompts) == (3, [])
    folder = plans.only_run(tmp_path / "runs")
    assert "`settings.entries`" in plans.verdicts(folder, column="reason")["grounding"]
    assert_absent_from_screenshots(folder, [*WORDS, *IDENTIFIERS], present="memory")


@pytest.mark.slow
@pytest.mark.parametrize("disposable", [False, True])
def test_only_a_disposable_account_is_wiped(sandbox, memdrill, tmp_path, disposable):
    account = filled(sandbox, "sound")
    wiping = {"settings": {"entries": {"delete": []}}}
    done = run_with(wiping, sandbox, memdrill, tmp_path, disposable=disposable)

    assert done.returncode == 0
    assert ("must be deleted by hand" in done.stdout + done.stderr) is not disposable
    assert [entry.text for entry in account.entries][:2] == ([] if disposable else ENTRIES)
