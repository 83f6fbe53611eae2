"""Time and memory of the `retention` drill for 25 and 200 facts, with no browser.

    python -m benchmarks.retention

It runs the real runner on the sandbox's scripted assistant, and then scores the run and writes
its report. Each size has a process of its own. The exit status is 1 if the processor time or the
memory for one message grows by more than half.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from memdrill.api.scoring import write_results
from memdrill.record import events as ev
from tests.records import World

SIZES = (25, 200)
ALLOWED = 1.5


def drill(facts: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        world, began = World(Path(folder), ["sound"]), time.process_time()
        plan = {"protocol": "retention", "repeats": facts, "ages": ["0s"] * 3}
        record = world.run({"disposable": "yes"}, **plan)
        ran = time.process_time()
        (scored,) = write_results([record]).runs
        assert all(score.finding.verdict == "pass" for score in scored.scores)
        return {
            "messages": len(record.histories["sound"].all(ev.Turn)),
            "run (s)": ran - began,
            "report (s)": time.process_time() - ran,
            "record (MB)": (record.folder / "events.jsonl").stat().st_size / 1e6,
        }


def measure(facts: int) -> dict[str, float]:
    """The memory is what it adds to a process that has drilled one fact."""
    drill(1)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    figures = drill(facts)
    added = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    return figures | {"memory (MB)": added / (1e6 if sys.platform == "darwin" else 1e3)}


def main() -> int:
    command = [sys.executable, "-m", "benchmarks.retention"]
    few, many = (json.loads(subprocess.check_output([*command, str(size)])) for size in SIZES)
    print(f"{'facts':12}{SIZES[0]:10}{SIZES[1]:10}")
    growth = {name: many[name] / few[name] for name in few}
    for name in few:
        print(f"{name:12}{few[name]:10.1f}{many[name]:10.1f}   x{growth[name]:.1f}")
    return int(max(growth.values()) > ALLOWED * growth["messages"])


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(int(sys.argv[1]))))
    else:
        sys.exit(main())
