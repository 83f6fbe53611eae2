from pathlib import Path

import pytest
import yaml

from memdrill.privacy.vocabulary import Vocabulary
from memdrill.products.base import Entry
from memdrill.runner.ownership import cut_short, owner_by_words
from memdrill.spec import builtin
from memdrill.spec.facts import Fact

FACT = Fact(subject="teapot colour", old="zaffre", new="gamboge")
PROMPTS = yaml.safe_load(builtin.files("protocol")["correction"].read_bytes())["prompts"]
ENTRIES = yaml.safe_load(Path(__file__).with_name("entries.yaml").read_bytes())
OWNERS = ["Has a greyhound called Biscuit.", "Usually cycles to work."]


def owner(text, fact=FACT, unguessable=None):
    known = fact.values if unguessable is None else unguessable
    return owner_by_words(text, Vocabulary.of(fact, PROMPTS.values()), known)


@pytest.mark.parametrize(("text", "whose"), [(t, w) for w in ENTRIES for t in ENTRIES[w]])
def test_an_entry_is_the_drills_only_if_every_word_and_sentence_is(text, whose):
    assert owner(text) == whose


def test_a_value_needs_a_word_of_its_own_subject():
    fact = FACT.with_other(Fact(subject="tray wood", old="bocote", new="obeche"))
    assert owner("Prefers a bocote tray.", fact) == "drill"
    assert owner("Prefers a bocote teapot.", fact) == "doubtful"


def test_an_ellipsis_is_a_cut_only_where_the_list_shows_nothing_longer():
    cut = Entry("The user has said that their preferred teapot…")
    assert cut_short([cut, Entry(OWNERS[0])]) == {cut}
    assert not cut_short([cut, Entry(" ".join(OWNERS * 2))])
    assert not cut_short([Entry("Likes zaffre...")])
    assert len(cut_short([Entry("Likes zaffre..."), Entry("Has a greyho...")])) == 2


def test_a_guessable_value_needs_more_than_a_neutral_word_of_the_subject():
    fact = Fact(subject="teapot colour", old="amber", new="blue")
    assert owner("My favourite colour is blue.", fact, unguessable=()) == "doubtful"
    assert owner("Prefers blue teapots.", fact, unguessable=()) == "drill"
