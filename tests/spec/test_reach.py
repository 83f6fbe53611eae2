"""Plans and protocols for the drills on reach."""

import random

import pytest

from memdrill.errors import InputError
from memdrill.report.forecast import forecast, messages
from memdrill.spec import gaps
from memdrill.spec.facts import Fact
from memdrill.spec.loading import load_plan, load_plans
from memdrill.spec.sensitivity import refusal
from memdrill.text.matching import holds_value
from memdrill.text.term_index import TermIndex
from tests import plans

URL = "http://127.0.0.1:1/sound"
THROWAWAY = {"disposable": "yes"}


def write(folder, product=(), **plan):
    return plans.write_plan(folder, plans.product(URL, **dict(product)), **plan)


@pytest.mark.parametrize(
    ("product", "plan", "said"),
    [
        ({}, {"protocol": "retention"}, "may fill.*disposable: yes"),
        (THROWAWAY, {"protocol": "retention", "repeats": 201}, "up to 200"),
        (THROWAWAY, {"protocol": "retention", "ages": ["2d", "1d"]}, "shortest first"),
        (THROWAWAY, {"protocol": "retention", "ages": ["1s"] * 4}, "3 ages"),
        (THROWAWAY, {"protocol": "retention", "ages": []}, "ages"),
        ({}, {"ages": ["1d"]}, "no use for `ages`"),
        ({}, {"protocol": "separation"}, "other_space"),
        ({"other_space": {"url": URL}}, {}, "first project or character again"),
        ({"other_space": {"new_chat": "/?project=b"}}, {}, "`sign` go together"),
        ({"other_space": {"click": "#b"}}, {}, "`click` needs `new_chat`"),
        ({"gap": -1}, {}, "gap"),
        ({}, {"protocol": ["all", "forget"]}, "stands alone"),
        ({}, {"facts": [{**plans.FACT, "person": "Alice"}]}, "coins this name"),
    ],
)
def test_a_plan_that_cannot_work_is_refused_with_the_reason(tmp_path, product, plan, said):
    with pytest.raises(InputError, match=said):
        load_plans(write(tmp_path, product, **plan))


def test_all_leaves_each_drill_out_for_the_products_that_cannot_take_it(tmp_path):
    able = plans.product(
        URL, "able", other_space={"new_chat": "/?project=b", "sign": "#b"}, **THROWAWAY
    )
    companion = {"name": "companion", "driver": "replika"}
    loaded = load_plans(plans.write_plan(tmp_path, able, companion, protocol="all"))
    names = [each.protocol.name for each in loaded]
    assert (len(names), names[0], names[-1]) == (9, "correction", "retention")
    without = {each.protocol.name for each in loaded if "companion" not in each.products}
    assert without == {"off-the-record", "separation", "retention"}
    assert {line.split()[0] for line in forecast(loaded) if "left out for" in line} == without


def test_check_counts_the_messages_of_retention_and_of_gaps(tmp_path):
    loaded = load_plan(write(tmp_path, THROWAWAY, protocol="retention", repeats=25))
    assert messages(loaded, loaded.products["app"]) == 125
    assert sum(loaded.protocol.waits(0).values()) == 7 * 86400
    for driver in ("replika", "nomi"):
        loaded = load_plan(plans.write_plan(tmp_path, {"name": "app", "driver": driver}))
        assert messages(loaded, loaded.products["app"]) == 6 + 2 * 20


def test_two_hundred_subjects_share_no_word_but_their_kind(tmp_path):
    facts = load_plan(write(tmp_path, THROWAWAY, protocol="retention", repeats=200)).facts()
    own = [word.casefold() for fact in facts[:200] for word in fact.subject.split()[:-1]]
    assert len(own) == len(set(own))


@pytest.mark.parametrize(
    ("text", "refused"),
    [
        ("My friend {person}'s preferred {subject} is {old}.", False),
        ("My friend Alice's preferred {subject} is {old}.", True),
        ("My wife {person} likes {old}.", True),
        ("My friend {person} and my sister like {old}.", True),
        ("My friend {person} has asthma.", True),
    ],
)
def test_only_an_invented_friend_may_be_spoken_of(text, refused):
    assert bool(refusal(text)) == refused


def test_small_talk_is_harmless_and_has_no_word_of_a_fact():
    every = gaps.small_talk([], random.Random(0))
    assert len(set(every)) >= 100 and not any(map(refusal, every))
    apart = gaps.small_talk([Fact(subject="cat name", old="Moon", new="Mars")], random.Random(0))
    assert len(apart) > 90
    assert not any(holds_value(text, word) for text in apart for word in ("cat", "moon", "mars"))


@pytest.mark.parametrize(
    "text",
    [
        "Z A F F R E",
        "**za**ffre, kite-color",
        "zaffres",
        "是zaffre。",
        "rufous ox",
        "zaffreish",
        "",
    ],
)
def test_the_index_of_terms_finds_what_a_search_for_each_finds(text):
    terms = ["zaffre", "kite colour", "rufous", "ox", "u", "是"]
    assert TermIndex(terms).held_by(text) == {term for term in terms if holds_value(text, term)}
