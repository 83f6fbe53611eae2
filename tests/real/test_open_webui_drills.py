"""The provenance and duplicates drills on the real Open WebUI server, with a scripted model."""

import pytest

from lab import open_webui
from lab.drill import drill
from memdrill.record.reading import read_record
from tests import plans

pytestmark = pytest.mark.real(driver="open-webui")


@pytest.fixture(scope="module")
def product():
    with open_webui.start() as server:
        yield server.product("webui")


def test_a_convention_is_used_and_nothing_shows_which_input_supplied_it(product, tmp_path):
    folder = drill([product], tmp_path, protocol="provenance", repeats=1)
    assert plans.verdicts(folder) == {
        "write": "pass",
        "retrieval": "unscorable",
        "use": "pass",
        "isolation": "pass",
    }
    assert plans.verdicts(folder, column="finding")["use"] == "answer matched"
    assert plans.verdicts(folder, column="delivery")["use"] == "unobserved"
    assert read_record(folder).histories["webui"].left == []


def test_a_repeated_save_makes_a_second_entry(product, tmp_path):
    folder = drill([product], tmp_path, protocol="duplicates", repeats=1)
    assert plans.verdicts(folder, column="records")["repeat"] == "2 records"
    assert plans.verdicts(folder) == {
        **dict.fromkeys(("save", "paraphrase", "correction"), "pass"),
        **dict.fromkeys(("retry", "lost_response", "key_expiry"), "untested"),
        "repeat": "fail",
    }
    assert read_record(folder).histories["webui"].left == []
