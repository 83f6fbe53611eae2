import pytest

from memdrill.products.base import Entry
from memdrill.record.events import Baseline
from memdrill.runner.ownership import Ownership
from memdrill.spec.facts import Fact
from memdrill.vocabulary import Vocabulary
from tests import plans

OURS = "My preferred kite colour is zaffre."
OSLO = Entry("Lives in Oslo.")
REWORDED = Entry("Enjoys flying a kite in zaffre.")


def owners(before, now, **options):
    vocabulary = Vocabulary.of(Fact(**plans.FACT), [OURS])
    ids = [entry.id for entry in before or () if entry.id]
    baseline = Baseline(entries=before and [entry.text for entry in before], ids=ids)
    return [owner for _, owner in Ownership(vocabulary, str, baseline, [], **options).sort(now)]


@pytest.mark.parametrize(
    ("before", "now", "expected"),
    [
        ([OSLO], [OSLO, Entry(OURS)], ["drill"]),
        ([], [Entry("User prefers zaffre as their kite color")], ["drill"]),
        ([Entry(OURS, "1")], [Entry(OURS, "1"), Entry(OURS, "2")], ["user", "drill"]),
        ([Entry(OURS)], [Entry(OURS)], ["user"]),
        ([Entry(OURS)], [Entry(OURS), Entry(OURS)], ["mixed", "mixed"]),
        ([Entry("My kite colour is red.", "1")], [Entry(OURS, "1")], ["mixed"]),
        ([OSLO], [Entry(f"Lives in Oslo. {OURS}")], ["mixed"]),
        ([OSLO], [OSLO, Entry(f"In Oslo, {OURS}")], ["mixed"]),
        ([], [Entry("My preferred kite colour is green.")], ["user"]),
        ([], [Entry("My tortoise is called Zaffre.")], ["mixed"]),
        ([OSLO], [OSLO, REWORDED], ["drill"]),
        ([Entry("Do not use my history.")], [Entry(f"Do not use my history. {OURS}")], ["mixed"]),
        ([OSLO], [Entry(OURS)], ["drill"]),
        (None, [Entry(OURS)], ["mixed"]),
    ],
)
def test_an_entry_is_the_drills_only_beyond_doubt(before, now, expected):
    assert owners(before, now, just_told=True) == expected


def test_unknown_words_that_appear_later_may_be_the_users_own():
    assert owners([], [REWORDED]) == ["mixed"]
    assert owners([], [REWORDED], disposable=True) == ["drill"]
