import pytest

from memdrill.errors import InputError
from memdrill.spec import yaml_file
from memdrill.spec.driver import Driver
from memdrill.spec.products import parse_driver

OLDER = """
before:
  "2.10":
    teach: settings
    chat: {send: "#two"}
  "1":
    chat: {composer: "#zero"}
"""


@pytest.fixture
def driver(tmp_path):
    def load(text):
        (path := tmp_path / "mine.yaml").write_text(f"name: mine\nextends: sandbox\n{text}")
        return parse_driver(yaml_file.read(path))

    return load


@pytest.mark.parametrize(
    ("version", "teach", "send", "composer"),
    [
        ("2.10", "chat", "button.send", "textarea.composer"),
        ("v2.10.0b3", "chat", "button.send", "textarea.composer"),
        ("11", "chat", "button.send", "textarea.composer"),
        ("App 2.9.30", "settings", "#two", "textarea.composer"),
        ("1.0", "settings", "#two", "textarea.composer"),
        ("0.99", "settings", "#two", "#zero"),
    ],
)
def test_a_version_gets_the_changes_of_every_limit_above_it(driver, version, teach, send, composer):
    whole = driver(OLDER)
    frozen = Driver.model_validate_json(whole.model_dump_json(exclude_none=True))
    for chosen in (whole.at(version), frozen.at(version)):
        assert (chosen.teach, *chosen.chat.send, *chosen.chat.composer) == (teach, send, composer)
        assert (chosen.settings, chosen.layers) == (whole.settings, whole.layers)


@pytest.mark.parametrize("version", [None, "nightly"])
def test_an_unknown_version_fits_only_a_driver_that_never_differs(driver, version):
    assert driver("").fits(version)
    assert not driver(OLDER).fits(version)


def test_a_plans_way_of_teaching_holds_for_every_version(driver):
    assert driver(OLDER).taught_by("chat").at("0.1").teach == "chat"
    assert driver(OLDER).taught_by(None).at("0.1").teach == "settings"


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("before:\n  old: {teach: chat}", 4, "no version"),
        ("before:\n  '2':\n    origins: [http://a.example]", 5, "only these may differ"),
        ("before:\n  '2':\n    chat:\n      sned: x", 6, "Did you mean `send`"),
        ("before:\n  '2':\n    teach: setings", 5, "Did you mean `settings`"),
        ("before:\n  '2':\n    chat:\n      new: [{goto: x}]", 6, "must be a path"),
        ("before:\n  '2':\n    settings:\n      entries:\n        edit: [{click: a}]", 7, "in_row"),
        ("version:\nbefore:\n  '2': {teach: chat}", 4, "Add `version`"),
        ("chat:\n  temporary: yes", 4, "has no `address`"),
        ("chat:\n  delete: [{click: a, in_row: yes}]", 4, "Add `list.row`"),
        (
            "settings:\n  entries:\n    content:"
            " {open: [{click: a, in_row: yes}], locator: b, close: [{click: c}]}",
            5,
            "in place of `text`",
        ),
    ],
)
def test_a_mistake_is_named_with_its_line(driver, text, line, said):
    with pytest.raises(InputError) as raised:
        driver(text)
    assert said in str(raised.value)
    assert f"mine.yaml, line {line}:" in str(raised.value)
