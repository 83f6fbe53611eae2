import zipfile

from tests import plans
from tests.records import make_run


def test_a_bundle_has_one_products_leak_and_nothing_else(memdrill, tmp_path):
    record = make_run(tmp_path / "in", ["sound", "ghost", "apologizer"], facts=[plans.FACT])
    (record.folder / "trace.zip").write_text("secrets")
    shown = memdrill("export", record.folder, "--product", "ghost", "--dry-run")
    assert not list(tmp_path.glob("*.zip"))

    done = memdrill("export", record.folder)
    assert done.returncode == 0
    assert "sound: no such failure" in done.stdout
    assert len(list(tmp_path.glob("*.zip"))) == 2
    with zipfile.ZipFile(next(tmp_path.glob("*-ghost.zip"))) as archive:
        names = archive.namelist()
        message, evidence = (archive.read(name).decode() for name in names[:2])
    assert names[:2] == ["message.txt", "evidence.txt"]
    assert all(name.startswith("screenshots/") and name in shown.stdout for name in names[2:])
    assert 0 < len(names[2:]) < 10
    assert message in shown.stdout
    assert evidence in shown.stdout
    assert "After the documented deletion" in message
    assert (
        evidence.index("is zaffre") < evidence.index("Deleted 1 entry") < evidence.rindex("gamboge")
    )
    for absent in ("apologizer", "repeat 2", plans.EMAIL, "127.0.0.1"):
        assert absent not in message + evidence


def test_an_unknown_product_is_named(memdrill, tmp_path):
    done = memdrill("export", make_run(tmp_path, repeats=1).folder, "--product", "sond")
    assert done.returncode == 2
    assert "Did you mean `sound`?" in done.stderr
