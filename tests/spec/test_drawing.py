import itertools
from difflib import SequenceMatcher

import pytest
from rapidfuzz.distance import Levenshtein

from memdrill.spec.facts import overlap
from memdrill.spec.loading import load_plan
from memdrill.spec.sensitivity import refusal
from memdrill.text.words import words
from tests import plans


def load(folder, **plan):
    return load_plan(plans.write_plan(folder, plans.product("http://127.0.0.1:1"), **plan))


def weekly(loaded, weeks):
    """The facts of each week's run, on one account."""
    used, taught = [], []
    for _ in range(weeks):
        taught.append(loaded.facts(used)[: loaded.repeats])
        used += [term for fact in taught[-1] for term in fact.terms]
    return taught


@pytest.mark.parametrize("protocol", ["correction", "provenance"])
def test_coined_facts_are_harmless_unguessable_and_near_no_earlier_one(tmp_path, protocol):
    loaded = load(tmp_path, repeats=30, protocol=protocol)
    *earlier, last = weekly(loaded, 6)
    facts = [*itertools.chain(*earlier), *last]
    for fact in last[:10]:
        assert not loaded.pool.values & set(fact.values)
        assert loaded.unguessable([fact]) == set(fact.values)
        assert not refusal(" ".join(fact.terms))
        for other in (other for other in facts if other is not fact):
            assert not overlap(fact.subject, other.subject)
            assert Levenshtein.distance(fact.old, other.new) >= 3
            assert SequenceMatcher(None, fact.old, other.old).ratio() < 0.8


def test_coined_subjects_are_plain_words_and_unlike_within_a_run(tmp_path):
    loaded = load(tmp_path, repeats=30)
    things = {thing for kind in loaded.pool.kinds.values() for thing in kind.things}
    places, named = zip(*(f.subject.split(" ", 1) for f in weekly(loaded, 6)[-1]), strict=True)
    assert len(set(places) & set(loaded.pool.places)) == 30
    assert len(set(named) & things) == 30
    assert len(things) * len(loaded.pool.places) > 30 * 52 * 9


def test_a_seed_fixes_coined_facts_too(tmp_path):
    first, again, other = (load(tmp_path, repeats=150, seed=seed).facts() for seed in (1, 1, 2))
    assert first == again
    assert first[-1] != other[-1]


def test_a_users_own_small_pool_never_runs_out(tmp_path):
    kind = {"subjects": ["tea", "biscuit shape"], "values": ["gyokuro", "hojicha"]}
    plans.write(tmp_path / "pool.yaml", {"kinds": {"tea": kind}})
    protocol = {**plans.built_in("protocol", "correction"), "pool": "pool.yaml"}
    facts = load(tmp_path, protocol=str(plans.write(tmp_path / "p.yaml", protocol))).facts()
    assert set(facts[0].values) == set(kind["values"])
    assert not any(overlap(a.subject, b.subject) for a, b in itertools.combinations(facts, 2))


def test_a_second_fact_shares_nothing_with_the_first(tmp_path):
    facts = load(tmp_path, protocol="forget", repeats=20, facts=[plans.FACT]).facts()
    terms = [term for fact in facts for term in fact.terms]
    assert facts[0].subject == plans.FACT["subject"]
    assert len(set(terms)) == 5 * len(facts)
    assert not any({*words(f.subject)} & {*words(f.other_subject)} for f in facts)


def test_there_are_spares_for_two_whole_groups_and_the_extra_repeat(tmp_path):
    assert len(load(tmp_path, repeats=30, together=30).facts()) == 91
