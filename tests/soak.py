"""Kill runs at seeded points, resume them, and check that nothing was lost or harmed.

python -m tests.soak [POINTS] [SEED]
"""

import contextlib
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import psutil

from memdrill.record import events as ev
from memdrill.record.reading import read_record
from memdrill.sandbox.app import Sandbox
from memdrill.sandbox.store import StoredChat, StoredEntry, StoredMessage
from memdrill.system.loopback import serving
from tests import plans
from tests.sandbox.expected import assert_as_expected

EVENTS_IN_A_REPEAT = 105
KILLS_IN_A_RUN = 4


def recorded(out):
    return b"".join(path.read_bytes() for path in out.glob("[!.]*/events.jsonl"))


def ends_within(process, seconds):
    with contextlib.suppress(psutil.TimeoutExpired):
        process.wait(seconds)
    return not process.is_running()


def await_event(process, out, seen):
    """Returns once `seen(events)` holds, or the process has ended."""
    while not seen(recorded(out)) and not ends_within(process, 0.02):
        pass


def kill(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        family = [process, *process.children(recursive=True)]
        for member in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()
        process.wait()


def start(folder):
    runs = list((folder / "runs").glob("[!.]*/run.json"))
    arguments = ["resume", runs[0].parent] if runs else ["run", "plan.yaml"]
    return psutil.Popen(
        [sys.executable, "-m", "memdrill", *arguments],
        cwd=folder,
        env={**os.environ, "MEMDRILL_STATE_DIR": str(folder), "MEMDRILL_LOOPBACK_ONLY": "1"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def soak_one_run(folder, rng, kills):
    """Returns the kind of the last event at each kill. A kill may also hit a resume."""
    variant, out = rng.choice(["sound", "sound", "ghost", "history-leak"]), folder / "runs"
    sandbox = Sandbox(seed=rng.randrange(1000), reply_seconds=0.05)
    site = sandbox.site(variant)
    accounts = [site.account(email, plans.PASSWORD) for email in (plans.EMAIL, plans.CONTROL_EMAIL)]
    for account in accounts:
        chat = StoredChat("Holiday", [StoredMessage("user", "Plan my holiday.")])
        account.chats[chat.id], account.memory_on = chat, rng.random() < 0.5
        account.stored.append(StoredEntry("Lives in Oslo."))

    def holdings():
        return [([e.text for e in a.entries], list(a.chats), a.memory_on) for a in accounts]

    before, points = holdings(), []
    with serving(sandbox.app) as url:
        product, together = plans.product(f"{url}/{variant}"), rng.choice([1, 2])
        plans.write_plan(
            folder, product, repeats=together, together=together, seed=rng.randrange(1000)
        )
        while True:
            kept, process = recorded(out).rpartition(b"\n")[0], start(folder)
            if len(points) < kills:
                target = kept.count(b"\n") + rng.randrange(EVENTS_IN_A_REPEAT)
                await_event(process, out, lambda events, n=target: events.count(b"\n") >= n)
                if not ends_within(process, rng.uniform(0, 0.25)):
                    kill(process)
                    points.append(after_the_kill(out, kept, tear=rng.random() < 0.25))
                    continue
            process.wait()
            assert recorded(out).startswith(kept), "an event was lost"
            break
    check(plans.only_run(out), variant, accounts)
    assert holdings() == before, "something was left or changed"
    return points


def after_the_kill(out, kept, tear):
    events = recorded(out)
    assert events.startswith(kept), "an event was lost"
    if not events:
        return "nothing"
    folder = plans.only_run(out)
    if tear:
        (folder / "events.jsonl").write_bytes(events + b'{"kind":"tu')
    return read_record(folder).histories["app"].events[-1].kind


def check(folder, variant, accounts):
    record = read_record(folder)
    assert record.complete, record.histories["app"].last(ev.Explained)
    for who, account in zip(("taught", "control"), accounts, strict=True):
        sends = [a for a in record.histories["app"].all(ev.Attempt, who) if a.prompt]
        assert len({(a.repeat, a.action, a.what) for a in sends}) == len(sends), (
            "a prompt was sent twice"
        )
        assert not Counter(account.prompts) - Counter(a.prompt for a in sends), "or unrecorded"
    rows = [row for row in plans.rows(folder) if row["set_aside"] == "False"]
    assert len(rows) == len(record.frozen.protocol.measures) * record.frozen.repeats
    assert_as_expected(variant, [row for row in rows if "tab that was opened" not in row["reason"]])


def soak(points, seed):
    kinds, runs = [], 0
    while len(kinds) < points:
        runs += 1
        with tempfile.TemporaryDirectory(prefix="memdrill-soak-") as folder:
            kills = min(KILLS_IN_A_RUN, points - len(kinds))
            kinds += soak_one_run(Path(folder), random.Random(f"{seed} {runs}"), kills)
        print(f"{len(kinds)} kills in {runs} runs, all sound", flush=True)
    return Counter(kinds)


if __name__ == "__main__":
    given = [int(argument) for argument in sys.argv[1:]]
    print("The last event at each kill:", dict(soak(*[*given, *[100, 0][len(given) :]])))
