"""How `memdrill report` grows from 50 runs to 500, and how soon the larger page opens.

python -m benchmarks.report

Each run has two products and three repeats. The runs are copies of five real records, one for
each version, under new ids and dates. Exit status 1: ten times the runs took over 11 times as long.
Times are processor time over all processes, which a busy machine changes less than the clock.
"""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from playwright.sync_api import sync_playwright

from memdrill.products.browser import executable
from memdrill.record.frozen import content_hash
from memdrill.report.derived import write_derived
from tests.records import make_run

FEW, MANY, MOST_RATIO = 50, 500, 11
VARIANTS = ["sound", "flaky", "sound", "apologizer", "sound"]


def make_runs(scratch):
    records = [
        make_run(scratch / "made", {"chat": variant, "other": "ghost"}, version=f"1.{number}")
        for number, variant in enumerate(VARIANTS)
    ]
    for record in records:
        write_derived(record)
    folders = []
    for day in range(MANY):
        record, folder = records[day * len(records) // MANY], scratch / "runs" / str(day)
        shutil.copytree(record.folder, folder, ignore=shutil.ignore_patterns("evidence"))
        data = json.loads((folder / "run.json").read_bytes())
        created = record.frozen.created - timedelta(days=MANY - day)
        data |= {"id": f"{created:%Y%m%d-%H%M%S}-{day:06x}", "created": created.isoformat()}
        (folder / "run.json").write_text(json.dumps(data | {"hash": content_hash(data)}))
        folders.append(folder)
    return folders


def processor_time():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def report(folders, out):
    began = processor_time()
    command = [sys.executable, "-m", "memdrill", "report", *folders, "--out", out]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    seconds = processor_time() - began
    size = (out / "index.html").stat().st_size
    print(f"{len(folders)} runs: {seconds:.1f} s, a first page of {size / 1e6:.2f} MB")
    return seconds


def opening(path):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=executable(playwright)).new_page()
        began = time.perf_counter()
        page.goto(path.as_uri())
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        return time.perf_counter() - began


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folders = make_runs(scratch)
        few = report(folders[:: MANY // FEW], scratch / "few")
        many = report(folders, scratch / "many")
        print(f"ratio: {many / few:.1f} (at most {MOST_RATIO})")
        print(
            f"the page of {MANY} runs is drawn after {opening(scratch / 'many/index.html'):.1f} s"
        )
    return int(many > MOST_RATIO * few)


if __name__ == "__main__":
    sys.exit(main())
