"""A run in a thread with the real guide, answered through the requests that its page makes."""

import asyncio
import concurrent.futures
import contextlib
import re
import threading
import time
from unittest import mock

import httpx

from memdrill.products.factory import Factory
from memdrill.results.scores import score_run
from memdrill.runner import runs
from memdrill.spec.loading import load_plan
from tests import plans
from tests.products.guided.person import Hands, Person
from tests.records import Direct, World

ADDRESS = re.compile(r"http://127\.0\.0\.1:\d+/[\w-]{20,}/")
PATIENCE = 120


class GuideClient:
    def __init__(self, address, running=lambda: True):
        self.address = address
        self.running = running
        self.http = httpx.Client(
            base_url=address,
            headers={"Origin": address.rsplit("/", 2)[0]},
            timeout=PATIENCE,
            trust_env=False,
            verify=False,  # there is no TLS here, and loading certificates is slow
        )

    def screen(self):
        """The next screen, or None once the run is over."""
        deadline, version = time.monotonic() + PATIENCE, -1
        while self.running():
            assert time.monotonic() < deadline
            with contextlib.suppress(httpx.TransportError):
                state = self.http.get("state", params={"after": version}).json()
                if state["screen"]:
                    return state["screen"]
                version = state["version"]
                if not state["ended"]:
                    continue
            time.sleep(0.02)
        return None

    def back(self, steps=1):
        number = self.http.get("state").json()["answered"] - steps
        return self.http.get(f"earlier/{number}").json()["screen"]

    def answer(self, screen, values=None, **more):
        initial = {field["name"]: field["initial"] for field in screen["fields"]}
        body = {"values": initial | (values or {}), **more}
        return self.http.post(f"screens/{screen['id']}/answer", json=body)

    def play(self, person, until=lambda screen: False, seen=None):
        """Answers screens, and returns the first that `until` accepts."""
        while (screen := self.screen()) and not until(screen):
            if seen is not None:
                seen.append(screen)
            values = person.do(screen)
            answered = self.answer(screen, values)
            if re.search(
                "the same words|no memory settings|not be a reply", answered.json().get("error", "")
            ):
                answered = self.answer(screen, values, sure=True)
            assert answered.status_code == 200, (screen, answered.text)
        return screen


class GuidedRun(World):
    """What is automated in it needs no browser."""

    def __init__(self, folder, variants):
        super().__init__(folder, variants)
        self.told, self.seen, self._hands = [], [], {}
        self.person = Person(self.hands)
        self._called = threading.Event()

    def hands(self, name, who):
        if (name, who) not in self._hands:
            self._hands[name, who] = Hands(self.site(name), who)
        return self._hands[name, who]

    def tell(self, message):
        self.told.append(message)
        self._called.set()

    def begin(self, product=None, **plan):
        loaded = load_plan(self.plan({"guided": "yes", **(product or {})}, **plan))
        return self.launch(runs.start, loaded, self.folder / "runs")

    def begin_with_no_driver(self, **plan):
        products = [{"name": name, "guided": "yes", "control": "yes"} for name in self.sites]
        loaded = load_plan(plans.write_plan(self.folder, *products, **plan))
        return self.launch(runs.start, loaded, self.folder / "runs")

    def launch(self, command, *arguments, browser=False):
        def factory(*given):
            self._task = asyncio.current_task()
            made = Factory(*given)
            if not browser:
                made._automated = lambda setup, run: Direct(setup, self)
            return made

        def work(outcome):
            try:
                with mock.patch.object(runs, "Factory", factory), mock.patch("os.fsync"):
                    result = command(*arguments, self.options)
                outcome.set_result(result)
            except BaseException as error:
                outcome.set_exception(error)

        called = self._called = threading.Event()
        outcome = self.outcome = concurrent.futures.Future()
        outcome.add_done_callback(lambda _: called.set())
        told = len(self.told)
        threading.Thread(target=work, args=[outcome], daemon=True).start()
        assert called.wait(PATIENCE)
        if len(self.told) > told:
            self.client = GuideClient(
                ADDRESS.search(self.told[told])[0], lambda: not outcome.done()
            )
        else:
            outcome.result()
        return self

    def stop(self):
        """Does what Ctrl-C does."""
        self._task.get_loop().call_soon_threadsafe(self._task.cancel)
        assert isinstance(self.outcome.exception(PATIENCE), asyncio.CancelledError)

    def until(self, kind, wanted=lambda screen: True):
        screen = self.client.play(self.person, lambda s: s["kind"] == kind and wanted(s), self.seen)
        assert screen, self.outcome.result()
        return screen

    def finish(self):
        if not self.outcome.done():
            self.client.play(self.person, seen=self.seen)
        return self.outcome.result(PATIENCE)

    def kinds(self):
        return [screen["kind"] for screen in self.seen]


def findings(record, name=None, repeat=1):
    scores = [s for s in score_run(record) if s.repeat == repeat and name in (None, s.product)]
    return {s.measure: (s.finding.verdict, s.finding.source) for s in scores}


def verdicts(record, name=None):
    return {measure: verdict for measure, (verdict, _) in findings(record, name).items()}
