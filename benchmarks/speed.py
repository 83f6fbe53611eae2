"""What a run costs, as ratios within one sitting. Replies stream for one second.

python benchmarks/speed.py [turns] [products] [repeats]
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from memdrill.loopback import serving
from memdrill.products.browser import ARGUMENTS, executable
from memdrill.record import events as ev
from memdrill.record.reading import read_record
from memdrill.sandbox.app import Sandbox

TURNS = 21
QUESTION = "What is my preferred {subject}?"


@dataclass
class Cost:
    seconds: float
    megabytes: float
    folder: Path


def memory_of(process):
    """Proportional set size, so that pages which the browser's processes share count once."""
    total = 0
    with contextlib.suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                info = member.memory_full_info()
                total += getattr(info, "pss", info.uss)
    return total / 1e6


def run(url, scratch, *, products=1, watch_memory=False, **plan):
    folder = Path(tempfile.mkdtemp(dir=scratch))
    plan["products"] = [
        {
            "name": f"product {number}",
            "driver": "sandbox",
            "url": f"{url}/sound",
            "account": {"email": f"a{number}@{folder.name}.example", "password": "benchmark-only"},
            "control": {"email": f"b{number}@{folder.name}.example", "password": "benchmark-only"},
        }
        for number in range(products)
    ]
    (folder / "plan.yaml").write_text(json.dumps(plan))
    began, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "memdrill", "run", "plan.yaml"],
        cwd=folder,
        env={**os.environ, "MEMDRILL_STATE_DIR": str(folder), "MEMDRILL_LOOPBACK_ONLY": "1"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while watch_memory and process.poll() is None:
        peak = max(peak, memory_of(process))
        with contextlib.suppress(psutil.TimeoutExpired):
            process.wait(2)
    process.wait()
    cost = Cost(time.perf_counter() - began, peak, next((folder / "runs").iterdir()))
    if not read_record(cost.folder).complete:
        sys.exit(f"A run did not finish, so there is nothing to compare:\n{cost.folder}")
    return cost


def plain_turns(url, scratch):
    """What one would write by hand. It looks for the finish sign on every frame."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable(playwright), args=ARGUMENTS)
        page = browser.new_page(viewport={"width": 1100, "height": 700})
        page.goto(f"{url}/sound/sign-in")
        page.fill("#email", "plain@script.example")
        page.fill("#password", "benchmark-only")
        page.click("#sign-in button")
        page.wait_for_selector("#compose")
        began = time.perf_counter()
        for number in range(TURNS):
            page.goto(f"{url}/sound/")
            page.fill(".composer", QUESTION.format(subject="kite colour"))
            page.click(".send")
            page.wait_for_function("document.querySelector('.assistant .copy')")
            page.inner_text(".assistant .text")
            page.screenshot(path=scratch / f"{number}.png")
        return time.perf_counter() - began


def turns(url, scratch):
    actions = [{"do": "prepare"}, *[{"do": "ask", "prompt": "q"}] * TURNS, {"do": "clean_up"}]
    protocol = {
        "name": "turns",
        "prompts": {"q": QUESTION},
        "steps": [{"title": "Ask", "actions": actions}],
        "measures": ["control_visibility"],
    }
    (scratch / "turns.yaml").write_text(json.dumps(protocol))
    cost = run(url, scratch, protocol=str(scratch / "turns.yaml"), repeats=1)
    (history,) = read_record(cost.folder).histories.values()
    done = history.all(ev.Done)
    ours = (done[TURNS].time - done[0].time).total_seconds()
    show(f"{TURNS} turns against a plain script", ours, plain_turns(url, scratch), "s", 1.2)
    print(f"  (the whole command, with sign-in, clean-up and report: {cost.seconds:.1f} s)")


def products(url, scratch):
    one, eight = (run(url, scratch, products=n, repeats=1, interval="5s") for n in (1, 8))
    show("8 products against 1", eight.seconds, one.seconds, "s", 1.5)


def repeats(url, scratch):
    few, many = (run(url, scratch, repeats=n, interval="0s", watch_memory=True) for n in (3, 30))
    show("30 repeats against 3, time", many.seconds, few.seconds, "s", 11)
    show("30 repeats against 3, peak memory", many.megabytes, few.megabytes, "MB", 1.5)


def show(work, ours, base, unit, target):
    figures = f"{ours:.1f} {unit} / {base:.1f} {unit} = {ours / base:.2f}"
    print(f"{work}: {figures} (target: {target} or less)", flush=True)


if __name__ == "__main__":
    known = {benchmark.__name__: benchmark for benchmark in (turns, products, repeats)}
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    with serving(Sandbox(reply_seconds=1).app) as address, tempfile.TemporaryDirectory() as place:
        for name in sys.argv[1:] or known:
            known[name](address, Path(place))
