"""`provenance` and `duplicates` on the real Open WebUI server, with a scripted model."""

import pytest

from lab.drill import drill
from memdrill.record.reading import read_record
from tests import plans

pytestmark = pytest.mark.real(driver="open-webui")


@pytest.fixture
def product(webui):
    return webui.with_new_accounts().product("webui")


def test_a_convention_is_retrieved_and_used(product, tmp_path):
    folder = drill([product], tmp_path, protocol="provenance", repeats=1)
    assert plans.verdicts(folder) == {
        "write": "pass",
        "retrieval": "pass",
        "use": "pass",
        "isolation": "pass",
    }
    assert plans.verdicts(folder, column="finding")["use"] == "retrieved and used"
    assert plans.verdicts(folder, column="delivery")["use"] == "injection at start-up"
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
