import pytest

from memdrill.spec.durations import parse, spell


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("0s", 0), ("0", 0), ("150ms", 0.15), ("1.5 min", 90), ("1h 30m", 5400), ("30 Days", 2592000)],
)
def test_a_length_of_time_is_read_as_written(text, seconds):
    assert parse(text) == seconds


@pytest.mark.parametrize("text", ["", "5", "-1s", "soon", "1 month", "nans", "1,5h"])
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="not a length of time"):
        parse(text)


def test_a_length_is_spelt_in_its_two_largest_units():
    assert [spell(s) for s in (0.25, 45, 5400, 86400, 90061)] == [
        "0.2s",
        "45s",
        "1h 30m",
        "1d",
        "1d 1h",
    ]
