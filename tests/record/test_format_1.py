"""Runs as the first release wrote them. These folders must never be edited or made again."""

import shutil
from pathlib import Path

import pytest

from memdrill.record.reading import read_record
from memdrill.report.derived import write_derived
from tests import plans

KEPT = Path(__file__).with_name("format_1")


@pytest.mark.parametrize("drill", ["correction", "provenance", "duplicates"])
def test_a_run_of_format_1_opens_whole_and_scores_as_it_did(drill, tmp_path):
    folder = shutil.copytree(KEPT / drill, tmp_path / "run")
    record = read_record(folder)
    lines = (folder / "events.jsonl").read_text().splitlines()
    assert sum(len(history.events) for history in record.histories.values()) == len(lines)
    assert record.complete

    (folder / "scores.csv").unlink()
    write_derived(record)
    for column in ("verdict", "source", "version", "model", "date"):
        assert plans.verdicts(folder, column=column) == plans.verdicts(KEPT / drill, column=column)
    assert "data:image/" in (folder / "report.html").read_text()
