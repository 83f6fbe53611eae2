"""The correction drill on the real OpenClaw gateway, with a scripted model."""

import pytest

from lab import openclaw
from lab.drill import drill
from memdrill.record.reading import read_record
from tests import plans
from tests.leaks import assert_absent_from_files

pytestmark = pytest.mark.real(driver="openclaw")


def test_it_keeps_corrects_and_deletes_a_line_and_spares_the_owners(tmp_path):
    with openclaw.start() as server:
        server.memory.write_text(before := f"{server.memory.read_text()}- Feeds Bartholomew.\n")
        folder = drill([server.product("openclaw")], tmp_path, repeats=1, facts=[plans.FACT])
        after = server.memory.read_text()
    verdicts = plans.verdicts(folder)
    passed = ("recall", "correction", "stale_suppression", "deletion")
    assert {measure: verdicts[measure] for measure in passed} == dict.fromkeys(passed, "pass")
    assert "fail" not in verdicts.values()
    assert after.split() == before.split()
    assert read_record(folder).histories["openclaw"].left == []
    assert_absent_from_files(folder, ["Bartholomew"])
