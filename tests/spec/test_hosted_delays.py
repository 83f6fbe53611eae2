import pytest

from memdrill.record.frozen import freeze
from memdrill.record.history import History
from memdrill.report.disclosure import deletion_procedure
from memdrill.spec.durations import DAY
from memdrill.spec.loading import load_plan
from tests import plans


def hosted(folder, driver, interval="30s"):
    return load_plan(plans.write_plan(folder, {"name": "app", "driver": driver}, interval=interval))


@pytest.mark.parametrize(
    ("driver", "days"), [("chatgpt", 1), ("gemini", 1), ("grok", 1), ("claude", 1), ("copilot", 7)]
)
def test_check_warns_until_the_interval_allows_for_a_deletion(driver, days, tmp_path):
    loaded = hosted(tmp_path, driver)
    assert loaded.products["app"].driver.delays.seconds("deletion") == days * DAY
    (warning,) = [each for each in loaded.warnings() if "deletion delay" in each]
    assert "memdrill recheck" in warning
    assert ("no figure" in warning) == (driver in ("chatgpt", "gemini", "grok"))
    assert hosted(tmp_path, driver, f"{days}d").warnings() == []


def test_a_product_that_admits_no_delay_gets_no_warning(tmp_path):
    assert hosted(tmp_path, "mistral").warnings() == []


@pytest.mark.parametrize("driver", ["chatgpt", "claude", "gemini", "copilot", "grok", "mistral"])
def test_a_report_cites_the_source_of_the_procedure_and_not_the_terms(driver, tmp_path):
    loaded = hosted(tmp_path, driver)
    frozen = freeze(loaded, loaded.facts(), tmp_path)
    cited = deletion_procedure(History(frozen, frozen.products[0])).partition("which cites")[2]
    assert cited
    assert "terms" not in cited
    assert ("A copy of the settings page" in cited) == (driver == "grok")
