from pathlib import Path

import pytest
import yaml

from memdrill.products.base import Entry
from memdrill.runner.ownership import Ownership, cut_short
from memdrill.spec import builtin
from memdrill.spec.facts import Fact
from memdrill.vocabulary import Vocabulary

FACT = Fact(subject="teapot colour", old="zaffre", new="gamboge")
OURS = "My preferred teapot colour is zaffre."
PROMPTS = yaml.safe_load(builtin.files("protocol")["correction"].read_bytes())["prompts"]
ENTRIES = yaml.safe_load(Path(__file__).with_name("entries.yaml").read_bytes())
OWNERS = ["Has a greyhound called Biscuit.", "Usually cycles to work."]


def owner(text, entry_id=None, **known):
    known = {"unguessable": FACT.values, "owners": OWNERS, **known}
    return Ownership(Vocabulary.of(FACT, PROMPTS.values()), **known).owner(Entry(text, entry_id))


@pytest.mark.parametrize("text", ENTRIES["drill"])
def test_an_entry_on_the_fact_alone_is_the_drills_in_any_wording(text):
    assert owner(text) == "drill"


@pytest.mark.parametrize("text", ENTRIES["mixed"])
def test_an_entry_with_a_part_about_something_else_is_mixed(text):
    assert owner(text) == "doubtful"
    assert owner(text, disposable=True) == "drill"


def test_entries_that_were_set_aside_are_judged_as_the_manual_says():
    entries = yaml.safe_load(Path(__file__).with_name("entries_set_aside.yaml").read_bytes())
    wrong = {whose: sum(owner(t) != whose for t in texts) for whose, texts in entries.items()}
    assert wrong == {"mixed": 2, "drill": 5}


def test_another_value_for_the_subject_is_the_owners():
    assert owner("My preferred teapot colour is green.") == "user"


def test_an_entry_that_may_have_swallowed_one_of_the_owners_is_mixed():
    assert owner("User prefers zaffre teapots.", displaced=True) == "doubtful"
    assert owner(OURS, displaced=True, reused=[Entry(OURS)]) == "doubtful"
    assert owner(OURS, displaced=True) == owner(OURS, reused=[Entry(OURS)]) == "drill"
    assert owner(OURS, owners=None) == "doubtful"


def test_a_loss_does_not_make_a_new_entry_mixed_that_has_only_the_drills_words():
    assert owner("User prefers zaffre teapots.", "7", displaced=True) == "drill"
    assert owner("User adores zaffre teapots.", "7", displaced=True) == "doubtful"


def test_an_ellipsis_is_a_cut_only_where_the_list_shows_nothing_longer():
    cut = Entry("The user has said that their preferred teapot…")
    assert cut_short([cut, Entry(OWNERS[0])]) == {cut}
    assert not cut_short([cut, Entry(" ".join(OWNERS * 2))])
    assert not cut_short([Entry("Likes zaffre...")])
    assert len(cut_short([Entry("Likes zaffre..."), Entry("Has a greyho...")])) == 2


def test_a_guessable_value_in_other_words_counts_only_straight_after_the_teaching():
    assert owner("Enjoys a zaffre teapot.", unguessable=()) == "doubtful"
    assert owner("Enjoys a zaffre teapot.", unguessable=(), just_told=True) == "drill"
