"""The time and memory of `memdrill search` on a small export and on a large one.

python -m benchmarks.search

Each export is a zip in a zip, with one JSON file of chats, as ChatGPT's has. Exit status 1: the
large one took over 1.2 times the memory of the small one, or its value was not found.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.records import make_run

SIZES, MOST_RATIO = (20, 200), 1.2  # megabytes of text
WORDS = (Path(__file__).parents[1] / "LICENSE").read_text().split()


def make_export(path, megabytes, value):
    rng = random.Random(0)
    replies = (
        "\n\n".join(f"“{' '.join(rng.choices(WORDS, k=30))}” — it’s 100%" for _ in range(4))
        for _ in range(2000)
    )
    block = json.dumps([{"id": rng.randbytes(16).hex(), "text": text} for text in replies])
    with (
        zipfile.ZipFile(path, "w") as outer,
        outer.open("part-1.zip", "w", force_zip64=True) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as inner,
        inner.open("conversations.json", "w", force_zip64=True) as chats,
    ):
        for _ in range(megabytes):
            chats.write(block[: 10**6].encode())
        chats.write(json.dumps(f"I like\n{value}.").encode())


def search(folder, export):
    """The command's exit status, processor seconds and peak megabytes."""
    command = [sys.executable, "-m", "memdrill", "search", folder, export, "--fail-on", "found"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    return os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, used.ru_maxrss / 1e3


def main():
    peaks, found = [], True
    with tempfile.TemporaryDirectory() as scratch:
        record, export = make_run(scratch), Path(scratch) / "export.zip"
        for megabytes in SIZES:
            make_export(export, megabytes, record.frozen.facts[0].old)
            status, seconds, peak = search(record.folder, export)
            print(f"{megabytes} MB of text: {seconds:.1f} s of processor, {peak:.0f} MB at most")
            peaks.append(peak)
            found &= status == 1
    return int(not found or peaks[-1] > MOST_RATIO * peaks[0])


if __name__ == "__main__":
    sys.exit(main())
