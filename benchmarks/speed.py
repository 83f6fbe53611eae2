"""What a run costs, as ratios of runs on one machine. Replies stream for one second.

python benchmarks/speed.py [command] [together] [products] [repeats]
"""

import compileall
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

import memdrill
from memdrill.products.browser import ARGUMENTS, executable
from memdrill.record.reading import read_record
from memdrill.sandbox.app import Sandbox
from memdrill.system.loopback import serving

TURNS = 21
PAIRS = 3
QUESTION = "What is my preferred {subject}?"


@dataclass
class Cost:
    seconds: float
    megabytes: float
    folder: Path


def memory_of(process):
    """Resident memory, with what the processes share counted once.

    Proportional set size alone would fall whenever another browser mapped the same files.
    """
    own, files = 0, Counter()
    with contextlib.suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                for region in member.memory_maps():
                    if Path(region.path).is_file():
                        own += region.anonymous
                        files |= Counter({region.path: region.rss - region.anonymous})
                    else:
                        own += region.pss
    return (own + files.total()) / 1e6


def run(url, scratch, *, products=1, control=True, watch_memory=False, **plan):
    folder = Path(tempfile.mkdtemp(dir=scratch))
    plan["products"] = [
        {
            "name": f"product {number}",
            "driver": "sandbox",
            "url": f"{url}/sound",
            **{
                key: {"email": f"{key}{number}@{folder.name}.example", "password": "benchmark-only"}
                for key in (("account", "control") if control else ("account",))
            },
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


def plain_script(url, scratch):
    """The seconds that `plain_script.py` takes, with the same browser and its flags."""
    with sync_playwright() as playwright:
        launch = {"executable_path": executable(playwright), "args": ARGUMENTS}
    folder = Path(tempfile.mkdtemp(dir=scratch))
    given = {
        "url": f"{url}/sound",
        "email": f"a@{folder.name}.example",
        "question": QUESTION.format(subject="kite colour"),
        "turns": TURNS,
        "launch": launch,
    }
    script = [sys.executable, Path(__file__).with_name("plain_script.py"), json.dumps(given)]
    began = time.perf_counter()
    subprocess.run(script, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def command(url, scratch):
    actions = [{"do": "prepare"}, *[{"do": "ask", "prompt": "q"}] * TURNS, {"do": "clean_up"}]
    protocol = {
        "name": "turns",
        "prompts": {"q": QUESTION},
        "steps": [{"title": "Ask", "actions": actions}],
        "measures": ["control_visibility"],
    }
    (path := scratch / "turns.yaml").write_text(json.dumps(protocol))
    ours, plain = [], []
    for _ in range(PAIRS):
        ours.append(run(url, scratch, control=False, protocol=str(path), repeats=1).seconds)
        plain.append(plain_script(url, scratch))
    show(
        f"A command of {TURNS} turns against a plain script", *map(median, (ours, plain)), "s", 1.2
    )


def together(url, scratch):
    """The two runs go side by side, since the first mostly waits. That can only slow the second."""
    plan = {"interval": "30s", "watch_memory": True}
    with ThreadPoolExecutor() as pool:
        in_turn = pool.submit(run, url, scratch, repeats=3, **plan)
        many = run(url, scratch, repeats=30, together=30, **plan)
    few = in_turn.result()
    show("30 together against 10 x 3 in turn, time", many.seconds, 10 * few.seconds, "s", 0.2)
    show("30 together against 3 in turn, peak memory", many.megabytes, few.megabytes, "MB", 1.5)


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
    known = {benchmark.__name__: benchmark for benchmark in (command, together, products, repeats)}
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    compileall.compile_dir(Path(memdrill.__file__).parent, quiet=1)  # as an install does
    with serving(Sandbox(reply_seconds=1).app) as address, tempfile.TemporaryDirectory() as place:
        for name in sys.argv[1:] or known:
            known[name](address, Path(place))
