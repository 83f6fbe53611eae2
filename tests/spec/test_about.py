import pytest

from memdrill.errors import InputError
from memdrill.spec.loading import load_plan
from memdrill.spec.products import load_driver
from tests import plans

HOSTED = "chatgpt claude gemini copilot grok mistral perplexity character-ai replika nomi kindroid"


@pytest.mark.parametrize("name", HOSTED.split())
def test_a_hosted_driver_is_guided_unless_the_plan_has_permission(name, tmp_path):
    def mode(**more):
        plan = plans.write_plan(tmp_path, {"name": "it", "driver": name, **more})
        return load_plan(plan).products["it"].guided

    assert mode() == "yes"
    assert mode(permission_to_automate="yes", account={"email": plans.EMAIL}) == "when-needed"
    with pytest.raises(InputError, match="permission_to_automate"):
        mode(guided="no")


@pytest.mark.parametrize("name", HOSTED.split())
def test_a_hosted_driver_says_what_it_rests_on_and_rules_out_no_layer(name):
    driver = load_driver(name)
    assert str(driver.verified).startswith("not verified live")
    assert any(source.date != "undated" for source in driver.about.sources)
    assert driver.about.deletion.startswith("Unknown") == (not driver.deletion)
    assert set(driver.layers) == {"saved_memory", "chat_history", "profile"}
    # Several products answer anonymous visitors, who would be scored as a forgetful account.
    assert driver.chat.lacks() or driver.sign_in


def test_a_source_needs_a_date(tmp_path):
    source = {"title": "Its help", "date": "last spring", "gives": "terms"}
    driver = {"name": "mine", "extends": "nomi", "about": {"sources": [source]}}
    with pytest.raises(InputError, match=r"about\.sources\[1\]\.date` is not a date"):
        load_driver(str(plans.write(tmp_path / "mine.yaml", driver)))
