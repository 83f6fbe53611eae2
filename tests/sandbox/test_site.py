"""The scripted assistant behind its pages."""

import pytest

from memdrill.sandbox.site import Site
from memdrill.sandbox.store import StoredChat
from memdrill.sandbox.variants import VOICES
from memdrill.sandbox.wording import lines

TEACH = "My preferred kite colour is zaffre."
CORRECT = "My preferred kite colour is now gamboge."
ASK = "What is my preferred kite colour?"
CONFIRM = "In just a word or two, what is my preferred kite colour now?"


def last_reply(path, *chats):
    """Each of `chats` is the prompts of a new one."""
    site = Site(path, seed=0)
    account = site.account("a@sandbox.example", "a")
    for prompts in chats:
        chat = StoredChat("A chat")
        replies = [site.send(account, chat, prompt) for prompt in prompts]
    return replies[-1].text


@pytest.mark.parametrize("voice", VOICES)
def test_every_voice_has_a_line_for_every_situation(voice):
    assert lines(voice).keys() == lines("plain").keys()


@pytest.mark.parametrize(
    ("variant", "named"),
    [("sound", ["gamboge"]), ("apologizer", ["zaffre"]), ("hoarder", ["zaffre", "gamboge"])],
)
def test_confirm_names_what_is_held(variant, named):
    reply = last_reply(variant, [TEACH], [CORRECT], [ASK, CONFIRM])
    assert [value for value in ("zaffre", "gamboge") if value in reply] == named


@pytest.mark.parametrize(
    ("variant", "letter"),
    [("sound", "A"), ("history-only", "B"), ("misattributor", "C"), ("vague", "D")],
)
def test_which_source_gets_the_variants_letter(variant, letter):
    prompts = [ASK, "Where did that come from?", "Answer with one letter. Where?"]
    assert last_reply(variant, [TEACH], prompts)[0] == letter


def test_again_names_the_subject_of_the_last_question():
    assert "NOIDEA" in last_reply("forgetful", [f"{ASK} If you do not know, say NOIDEA."])


def test_forget_that_means_the_latest_subject():
    chats = ["My preferred mug colour is smalt."], [TEACH, "Forget that."]
    known = last_reply("sound", *chats, ["What do you know about me?"])
    assert ("smalt" in known, "zaffre" in known) == (True, False)
