import pytest

from lab.processes import LabError
from lab.table import END, START, table


def test_the_table_replaces_only_what_is_between_the_markers(small, tmp_path):
    readme = tmp_path / "README.md"
    readme.write_text(f"Before\n{START}\nstale\n{END}\nAfter\n")
    table([small.folder], readme=readme)
    text = readme.read_text(encoding="utf-8")
    assert text.startswith(f"Before\n{START}")
    assert text.endswith(f"{END}\nAfter\n")
    assert "| Forgets when deleted | **✕ 1/1**" in text
    assert "stale" not in text


def test_a_readme_with_no_markers_is_refused_before_any_drill(tmp_path):
    (readme := tmp_path / "README.md").write_text("Mine")
    with pytest.raises(LabError, match="no place"):
        table(readme=readme)
    assert readme.read_text() == "Mine"
