import pytest
from pydantic import TypeAdapter

from memdrill.spec.locators import Selector

SELECTOR = TypeAdapter(Selector)


@pytest.mark.parametrize(
    "text",
    [
        "#chat-input",
        'role=button[name="It\'s [on]"] >> nth=-1',
        "role=button[name=/^Okay, (Let|Go/]",
        "text=Don't (ever) ask?",
        "[id^=message-]:has(#a > .b:not([c='d']))",
        r".my-1\.5.w-\[3px\]",
        "//div[@id='a'] >> ..",
        '"Add Memory"',
    ],
)
def test_what_playwright_takes_is_valid(text):
    assert SELECTOR.validate_python(text) == text


@pytest.mark.parametrize(
    "text", ["div[", "a:has(b", "[a='b]", "rol=button", "a >> ", "div >", "##a", ".5x", "a {b}"]
)
def test_a_malformed_selector_is_refused(text):
    with pytest.raises(ValueError, match="not a valid locator"):
        SELECTOR.validate_python(text)
