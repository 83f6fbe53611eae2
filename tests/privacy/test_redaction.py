from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memdrill.privacy.redaction import Redactor


def redactor(identifier="marigold.quist@people.example", secret="p@ss w0rd/long"):
    made = Redactor()
    made.add_identifier(identifier)
    made.add_secret(secret)
    return made


def test_an_email_and_the_names_in_it_are_taken_out():
    text = "Hi Marigold! MARIGOLD.QUIST@people.example, Ms Quist, other@else.example"
    assert redactor().clean(text) == "Hi [name]! [email], Ms [name], [email]"


def test_a_secret_is_taken_out_when_it_is_quoted_for_an_address():
    assert redactor().clean(f"?p={quote('p@ss w0rd/long')}") == "?p=[secret]"


def test_tokens_are_known_by_their_shape():
    text = "Bearer abcdefgh12345678zz and eyJhbGciOiJI.eyJpZCI6IjEy.c2ln"
    assert Redactor().clean(text) == "[secret] and [secret]"


def test_ordinary_words_survive_a_short_password_and_a_role_account():
    text = "The user prefers zaffre, from a saved memory."
    assert redactor("test.user@people.example", "aff").clean(text) == text


@given(st.text(min_size=10).filter(lambda s: s.strip() and "[" not in s), st.text(), st.text())
def test_no_long_secret_survives(secret, before, after):
    assert secret not in redactor(secret=secret).clean(before + secret + after)


@pytest.mark.parametrize(
    ("identifier", "text", "kept"),
    [
        (
            "don.smith@x.example",
            "I don't know, Don. Don’t ask Smith",
            "I don't know, [name]. Don’t ask [name]",
        ),
        ("will.may@x.example", "Will do! I will, and you may. May I?", None),
        ("will.may@x.example", "Hi Will, Ms May and Will May", "Hi [name], Ms [name] and [name]"),
        (
            "Mark Hope",
            "Mark prefers it. I'll mark it, I hope.",
            "[name] prefers it. I'll mark it, I hope.",
        ),
        (
            "Mark Hope",
            "Mark, it's yours. sure thing, mark!",
            "[name], it's yours. sure thing, [name]!",
        ),
        (
            "Sage Rose",
            "Sage, your Rose Trellis is Sage Green",
            "[name], your Rose Trellis is Sage Green",
        ),
        ("Will Green", "Will also prefers green.", "[name] also prefers green."),
        ("old.not.now@x.example", "Now, not the old one. Old: that.", None),
        ("li.wei@x.example", "你好Wei，", "你好[name]，"),
    ],
)
def test_a_name_that_is_also_a_word_goes_only_where_it_is_a_name(identifier, text, kept):
    made = redactor(identifier)
    made.spare(["rose trellis", "sage green"], [])
    assert made.clean(text) == (kept or text)


def test_a_password_that_is_an_ordinary_word_goes_only_where_it_is_one():
    text = "I always knew that password: always"
    assert redactor(secret="always").clean(text) == "I always knew that password: [secret]"
