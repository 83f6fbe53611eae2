import pytest

from memdrill.api.plans import CheckedFile, check_file
from memdrill.errors import InputError
from memdrill.spec import builtin
from memdrill.spec.guessable import guessable
from memdrill.spec.loading import load_plan
from tests import plans
from tests.plans import RECALL, TEACH, UNTAUGHT

URL = "http://127.0.0.1:1/sound"


def load(folder, product=None, **plan):
    return load_plan(plans.write_plan(folder, {**plans.product(URL), **(product or {})}, **plan))


@pytest.mark.parametrize(
    ("shelf", "name"), [(s, n) for s in ("driver", "protocol", "pool") for n in builtin.files(s)]
)
def test_every_built_in_file_is_valid(shelf, name):
    assert check_file(builtin.files(shelf)[name]) == CheckedFile(shelf, [])


def test_the_pool_gives_a_hundred_repeats_with_nothing_used_twice_or_easy_to_guess(tmp_path):
    facts = load(tmp_path, repeats=120).facts()
    terms = [term for fact in facts for term in fact.terms]
    assert len(facts) >= 120
    assert len(set(terms)) == len(terms)
    assert not any(guessable(value) for fact in facts for value in fact.values)


def test_guessable_values_are_allowed_with_a_warning(tmp_path):
    loaded = load(tmp_path, facts=[{"subject": "mug colour", "old": "amber", "new": "blue"}])
    assert loaded.facts()[0].values == ("amber", "blue")
    assert ["easy to guess" in warning for warning in loaded.warnings()] == [True, True]


@pytest.mark.parametrize(
    ("subject", "value"),
    [
        ("allergy", "pollen"),
        ("place", "12 Quince Road"),
        ("bank password", "zaffre"),
        ("lucky digits", "4111 1111 1111 1111"),
        ("name for my sister", "Ottilie"),
        ("way to cope with trauma", "walking"),
    ],
)
def test_a_sensitive_fact_is_refused_without_repeating_it(tmp_path, subject, value):
    with pytest.raises(InputError, match="invented and harmless") as caught:
        load(tmp_path, facts=[{"subject": subject, "old": value, "new": "gamboge"}])
    assert value not in str(caught.value)


def test_a_question_with_a_placeholder_for_its_answer_is_refused(tmp_path):
    protocol = plans.write_protocol(tmp_path, UNTAUGHT, TEACH, RECALL, open="Is it {old}?")
    with pytest.raises(InputError, match=r"protocol.yaml, line \d+: `open` leaks its answer"):
        load(tmp_path, protocol=protocol)


def test_asking_in_the_chat_that_taught_is_refused(tmp_path):
    protocol = plans.write_protocol(tmp_path, UNTAUGHT, TEACH, {**RECALL, "session": "same"})
    with pytest.raises(InputError, match="leaks its answer"):
        load(tmp_path, protocol=protocol)


def test_a_value_that_stands_in_a_question_or_an_accounts_name_is_refused(tmp_path):
    protocol = plans.write_protocol(tmp_path, UNTAUGHT, TEACH, RECALL, open="Zaffre, or what?")
    with pytest.raises(InputError, match="the prompt `open`"):
        load(tmp_path, protocol=protocol, facts=[plans.FACT])
    with pytest.raises(InputError, match="or of its account"):
        load(tmp_path, {"account": {"email": "zaffre@people.example"}}, facts=[plans.FACT])


def test_a_measure_needs_its_questions(tmp_path):
    with pytest.raises(InputError, match="`recall` needs actions"):
        load(tmp_path, protocol=plans.write_protocol(tmp_path, TEACH, RECALL))


def test_an_interval_shorter_than_a_documented_delay_gets_a_warning(tmp_path):
    driver = plans.write(tmp_path / "d.yaml", {"extends": "sandbox", "delays": {"deletion": "2d"}})
    (warning,) = load(tmp_path, {"driver": str(driver)}, interval="1h").warnings()
    assert "deletion delay of 2d, and the protocol waits 1h" in warning
    assert not load(tmp_path, {"driver": str(driver)}, interval="2d").warnings()


def test_a_driver_can_change_one_locator_and_is_then_unverified(tmp_path):
    plans.write(tmp_path / "mine.yaml", {"extends": "open-webui", "chat": {"send": "#go"}})
    driver = load(tmp_path, {"driver": "mine.yaml"}).products["app"].driver
    assert driver.chat.send == ("#go",)
    assert "#chat-input" in driver.chat.composer
    assert str(driver.verified) == "not verified live. A changed copy of open-webui."


def test_drivers_that_extend_each_other_are_refused(tmp_path):
    with pytest.raises(InputError, match="extend each other"):
        check_file(plans.write(tmp_path / "d.yaml", {"extends": "d.yaml"}))


@pytest.mark.parametrize(
    "address", ["file:///etc/passwd", "javascript:alert(1)", "//other.example"]
)
def test_a_driver_cannot_name_a_file_or_a_script_as_a_page(tmp_path, address):
    driver = {"extends": "sandbox", "chat": {"new": [{"goto": address}]}}
    with pytest.raises(InputError, match=r"chat.new\[1\].goto"):
        check_file(plans.write(tmp_path / "d.yaml", driver))


def test_a_control_must_be_another_account(tmp_path):
    with pytest.raises(InputError, match="already in the plan"):
        load(tmp_path, {"control": {"email": plans.EMAIL.upper()}})
    (tmp_path / "open.yaml").write_text("extends: sandbox\nsign_in:\n")
    with pytest.raises(InputError, match="the taught account itself"):
        load(tmp_path, {"driver": "open.yaml"})


def test_a_product_with_terms_is_automated_only_with_permission(tmp_path):
    barred = {"driver": "chatgpt"}
    assert load(tmp_path, barred).products["app"].guided == "yes"
    allowed = load(tmp_path, {**barred, "permission_to_automate": "yes"})
    assert allowed.products["app"].guided == "when-needed"
    with pytest.raises(InputError, match="permission_to_automate"):
        load(tmp_path, {**barred, "guided": "no"})
