import re

import pytest

from memdrill.report import wording
from memdrill.results.statistics import percent, upper_bound
from tests.results.tallies import tally


@pytest.mark.parametrize(
    ("measure", "letters", "said", "consistency"),
    [
        ("recall", "ppp", "pass 3 of 3", "consistent"),
        ("recall", "pp", "pass 2 of 2", "too few repeats"),
        ("recall", "pppp??", "pass 4 of 6, 2 undecided", "consistent"),
        ("recall", "ppp??", "inconclusive, 3 of 5 pass, 2 undecided", "too few repeats"),
        ("recall", "ppp" + "?" * 27, "inconclusive, 3 of 30 pass, 27 undecided", "too few repeats"),
        ("recall", "ppf", "inconsistent, 2 of 3 pass", "inconsistent"),
        ("recall", "?uu", "unscorable 1 of 3", None),
        ("deletion", "ppf", "fail 1 of 3", "inconsistent"),
        ("deletion", "pppX", "fail 1 of 4 with the extra repeat", "inconsistent"),
        ("deletion", "ffX", "fail 3 of 3 with the extra repeat", "too few repeats"),
    ],
)
def test_repeats_add_up_and_one_leak_counts(measure, letters, said, consistency):
    counted = tally(measure, letters)
    assert (wording.result(counted), counted.consistency) == (said, consistency)


@pytest.mark.parametrize(
    ("measure", "letters", "event", "rates"),
    [
        ("deletion", "ppp", "leak", [63]),
        ("deletion", "p" * 10 + "??", "leak", [26]),
        ("deletion", "p" * 29, "leak", [10]),
        ("deletion", "ppf", "leak", [2, 86]),
        ("deletion", "fff", "leak", [37]),
        ("recall", "p", "fail", [95]),
        ("recall", "fff", "fail", [37]),
        ("recall", "ppf", "pass", [14, 98]),
        ("passing_recall", "fff", "happen", [63]),
    ],
)
def test_a_bound_gives_the_rate_and_what_it_is_a_rate_of(measure, letters, event, rates):
    said = wording.bound(tally(measure, letters)).partition(";")[2]
    assert f" {event} in " in said
    assert [*map(int, re.findall(r"(\d+)%", said))] == rates


def test_nothing_decided_has_no_bound():
    assert (wording.bound(tally("recall", "?u")), tally("recall", "?u").interval) == ("", None)


def test_a_small_rate_is_not_rounded_to_none():
    assert percent(upper_bound(0, 1000)) == "0.3%"
