import shutil

import pytest

from memdrill.record.reading import read_record
from memdrill.report.derived import write_derived
from tests.records import make_run


@pytest.fixture(scope="package")
def run(tmp_path_factory):
    """A scored run of four products. Tests that change it take `copy`."""
    variants = ["sound", "ghost", "apologizer", "forgetful"]
    record = make_run(tmp_path_factory.mktemp("run"), variants)
    write_derived(record)
    return record


@pytest.fixture(scope="package")
def small(tmp_path_factory):
    """One repeat on one product, not yet scored."""
    return make_run(tmp_path_factory.mktemp("small"), ["ghost"], repeats=1)


@pytest.fixture
def copy(small, tmp_path):
    return read_record(shutil.copytree(small.folder, tmp_path / "copy"))
