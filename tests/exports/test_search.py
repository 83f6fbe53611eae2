import gzip
import io
import json
import os
import random
import sqlite3
import tarfile
import tracemalloc
import zipfile
from unittest import mock

import pytest

from memdrill.errors import InputError
from memdrill.exports import archives
from memdrill.exports.search import search_export
from memdrill.record.reading import read_record
from memdrill.results.searches import read_searches
from tests import plans
from tests.commands import command
from tests.leaks import assert_absent_from_files
from tests.records import PNG, make_run

HELD = json.dumps({"memory": "Has a beagle called Crumpet.\nZaffre kites."}).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return out.getvalue()


def encrypted():
    data = bytearray(zipped({"memories.json": HELD}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth else {"a.txt": HELD})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return make_run(tmp_path_factory.mktemp("run"), repeats=1, facts=[plans.FACT]).folder


@pytest.fixture
def record(folder):
    (folder / "searches.jsonl").unlink(missing_ok=True)
    return read_record(folder)


def search(record, path, content, **options):
    path.write_bytes(content)
    return search_export(record, path, **options)


@pytest.mark.parametrize(
    ("name", "content", "path"),
    [
        ("one.json", HELD, "one.json"),
        ("one.json.gz", gzip.compress(HELD), "one.json.gz"),
        ("a.zip", zipped({"x/": b"", "x/m.json": HELD, "__MACOSX/._b.zip": b"\0\5"}), "x/m.json"),
        ("a.zip", zipped({"m.json": HELD}, zipfile.ZIP_LZMA), "m.json"),
        ("a.zip", zipped({"Zaffre kite.png": PNG, "empty.txt": b""}), "Zaffre kite.png"),
        ("unnamed", zipped({"b.docx": zipped({"c.xml": HELD})}), "b.docx/c.xml"),
        ("a.tgz", tarred({"b.zip": zipped({"c.gz": gzip.compress(HELD)})}), "b.zip/c.gz"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_value_is_found_in_any_layout(name, content, path, record, tmp_path):
    assert search(record, tmp_path / name, content).paths == {"zaffre": [path]}
    assert list(tmp_path.iterdir()) == [tmp_path / name]


def test_a_folder_is_searched_without_the_run_that_lies_in_it(record):
    around = record.folder.parent
    (around / "memories.json").write_bytes(HELD)
    (around / "loop").symlink_to(around)
    assert search_export(record, around).paths == {"zaffre": ["memories.json"]}
    with pytest.raises(InputError, match="own record"):
        search_export(record, record.folder)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: zipped({"m.json": HELD})[:-30], "damaged"),
        (lambda: b"<html>The link has expired.</html>", "damaged"),
        (lambda: zipped({"m.json": HELD}, 0).replace(b"beagle", b"poodle"), "m.json: .*damaged"),
        (encrypted, "memories.json: it is encrypted"),
        (lambda: zipped({"zeros": bytes(40_000_000)}), "times its size"),
        (lambda: zipped({"z.gz": gzip.compress(bytes(10**6)) * 40}), "times its size"),
        (lambda: nested(12), "nested"),
        (lambda: tarred({"a.json": HELD, "b.json": HELD})[:-9], "damaged"),
    ],
)
def test_a_bad_archive_is_refused_and_nothing_is_stored(content, words, record, tmp_path):
    name = "export.tgz" if content()[:2] == b"\x1f\x8b" else "export.zip"
    with mock.patch.object(archives, "_ANY_ARCHIVE", 2**20), pytest.raises(InputError, match=words):
        search(record, tmp_path / name, content())
    assert read_searches(record) == []


def test_a_large_inner_zip_is_streamed_with_progress(record, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "_IN_MEMORY", 1000)
    monkeypatch.setattr(archives, "CHUNK", 2**16)
    monkeypatch.setattr(zipfile.ZipExtFile, "MAX_SEEK_READ", 2**16)
    filler = random.Random(0).randbytes(2**21).hex().encode()
    export = tmp_path / "export.zip"
    export.write_bytes(zipped({"in.zip": zipped({"m.json": filler + HELD}, 0)}, 0))
    done = []
    tracemalloc.start()
    outcome = search_export(record, export, progress=lambda *now: done.append(now[0] / now[1]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert outcome.paths == {"zaffre": ["in.zip/m.json"]}
    assert peak < len(filler) / 4
    assert len(done) > 10 and done == sorted(done) and done[-1] == pytest.approx(1)


def test_a_find_is_set_beside_the_deletion_whatever_the_files_date(record, tmp_path):
    export = tmp_path / "export.json"
    search(record, export, HELD)
    (fresh,) = read_searches(record)
    assert [(v.value, v.times) for v in fresh.values] == [("zaffre", 1), ("gamboge", 0)]
    assert fresh.found[0].entries_deleted < fresh.found[0].chats_deleted < fresh.time
    os.utime(export, (10**9, 10**9))  # unpacking gives a file whatever date its archive holds
    search_export(record, export)
    (again,) = read_searches(record)
    assert again.found == fresh.found


@pytest.mark.parametrize(
    ("text", "chance"), [("Lunch with Ann Zaffre.", True), ("My {subject} is zaffre.", False)]
)
def test_a_value_apart_from_its_subject_is_said_to_be_doubtful(text, chance, record, tmp_path):
    (tmp_path / "a.txt").write_text(text.format(subject=plans.FACT["subject"]))
    done = command("search", record.folder, tmp_path / "a.txt", "--fail-on", "found")
    page = (record.folder / "report.html").read_text()
    assert done.status == 1
    assert ("own use of the word" in done.out) == ("may be chance" in page) == chance
    assert "saved on" not in page


def test_the_command_prints_the_file_and_stores_nothing_of_the_owner_s(record, tmp_path):
    (tmp_path / "Marigold.zip").write_bytes(zipped({"chats/Divorce.json": HELD}))
    done = command("search", record.folder, tmp_path / "Marigold.zip", "--fail-on", "found")
    assert done.status == 1
    assert "“zaffre”" in done.out and "chats/Divorce.json" in done.out
    assert "Crumpet" not in done.out and "gamboge" not in done.out
    assert read_searches(record)[0].found[0].paths == ("chats/….json",)
    assert_absent_from_files(record.folder, ["Crumpet", "Divorce", "Marigold"])


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_a_bad_upload_is_skipped_and_counted(pack, record, tmp_path):
    uploads = {
        "empty.zip": b"",
        "cut.docx": zipped({"a.xml": HELD})[:-30],
        "cut.gz": gzip.compress(HELD)[:-9],
        "locked.zip": encrypted(),
        "silence.wav": b"RIFF\0\0\0\0WAVE" + bytes(2**25),
    }
    outcome = search(record, tmp_path / "export", pack({**uploads, "m.json": HELD}))
    assert outcome.paths == {"zaffre": ["m.json"]}
    assert (outcome.search.files_read, outcome.search.files_skipped) == (1, 5)


def test_a_database_in_an_export_is_read_by_rows(record, tmp_path):
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE notes (a, b, c)")
    database.execute("INSERT INTO notes VALUES ('abc', 'zaffre', '2026'), ('gamboges', 1, 2)")
    outcome = search(record, tmp_path / "a.zip", zipped({"a.db": database.serialize()}))
    assert outcome.paths == {"zaffre": ["a.db in table notes"]}


def test_a_very_deep_folder_is_searched(record, tmp_path):
    folders = [tmp_path]
    for _ in range(1100):
        folders.append(folders[-1] / "d")
        folders[-1].mkdir()
    (folders[-1] / "m.json").write_bytes(HELD)
    try:
        assert list(search_export(record, tmp_path).paths) == ["zaffre"]
    finally:
        (folders[-1] / "m.json").unlink()
        for folder in reversed(folders[1:]):
            folder.rmdir()


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ('{"data_files": [{"category": "conversations", "export_url": "https://a.example"}]}', 3),
        ("<h1>Gemini Apps</h1><p>Gems: none</p><b>Assistant</b>", 3),
        ("[]", 3),
        ('[{"mapping": {"1": {"message": {"author": {"role": "user"}}}}}]', 0),
        ('[{"chat_messages": [{"sender": "human", "text": "Hi"}]}]', 0),
        ("<div>Prompted&nbsp;how tall is a giraffe</div>", 0),
        ("Conversation,Time,Author,Message\nA,1,Human,Hi", 0),
        ("What is my preferred {subject}?", 0),
    ],
)
def test_an_export_with_no_chat_shows_nothing(text, status, record, tmp_path):
    (tmp_path / "a.txt").write_text(text.replace("{subject}", plans.FACT["subject"]))
    done = command("search", record.folder, tmp_path / "a.txt", "--fail-on", "found")
    page = (record.folder / "report.html").read_text()
    assert done.status == status
    assert ("shows nothing" in done.out) == ("shows nothing" in page) == (status == 3)
