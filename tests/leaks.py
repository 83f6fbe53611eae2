"""Looking for personal text in a run folder: in its files, and by OCR in its screenshots."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from PIL import Image


def assert_absent_from_files(folder, personal):
    for path in folder.rglob("*"):
        content = str(path.relative_to(folder)).encode()
        content += path.read_bytes() if path.is_file() and path.suffix != ".png" else b""
        found = [text for text in personal if text.lower().encode() in content.lower()]
        assert not found, f"{path} holds {found}"


def read_screenshots(paths):
    if not shutil.which("tesseract"):
        pytest.skip("reading screenshots needs tesseract (Debian: apt-get install tesseract-ocr)")
    with tempfile.TemporaryDirectory() as scratch:
        larger = []
        for number, content in enumerate({path.read_bytes(): path for path in paths}.values()):
            with Image.open(content) as image:
                larger.append(f"{scratch}/{number}.bmp")
                image.convert("L").resize([side * 2 for side in image.size]).save(larger[-1])
        (listing := Path(scratch) / "list.txt").write_text("\n".join(larger))
        command = ["tesseract", listing, "-", "--psm", "11"]
        env = {**os.environ, "OMP_THREAD_LIMIT": "1"}
        return subprocess.run(command, capture_output=True, text=True, check=True, env=env).stdout


def assert_absent_from_screenshots(folder, personal, present):
    """`present` is a word of the drill's own, to show that the screenshots can be read at all."""
    seen = read_screenshots(sorted(folder.rglob("*.png"))).lower()
    assert present.lower() in seen
    assert [text for text in personal if text.lower() in seen] == []
