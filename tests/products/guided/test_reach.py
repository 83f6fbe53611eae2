"""The drills on reach, and one long conversation, with a scripted person."""

import json

from memdrill.record import events as ev
from memdrill.runner import runs
from memdrill.spec.loading import load_plan
from tests import plans
from tests.products.guided.guided_run import GuidedRun
from tests.products.guided.person import Hands, Person, quoted
from tests.runner.test_reach import SCORECARD, THROWAWAY, is_tidy, reasons, verdicts

ALONE = {"control": None}
RETENTION = {"protocol": "retention", "ages": ["0s"]}


class ReachingPerson(Person):
    one_thread = False

    def do(self, screen):
        if "the second project" in screen["title"]:
            screen = {**screen, "account": "other_space"}
        return super().do(screen)

    def _message(self, screen, hands):
        if self.one_thread and hands.chat:
            screen = {**screen, "title": "same"}
        return super()._message(screen, hands)

    _follow_up = _message

    def _small_talk(self, screen, hands):
        for instruction in screen["instructions"]:
            if instruction["copy"]:
                hands.send(instruction["copy"], "same")

    def _delete_chats(self, screen, hands):
        for (begins,) in map(quoted, screen["instructions"][0]["items"]):
            for chat in list(hands.account.chats.values()):
                if " ".join(chat.messages[0].text.split()).startswith(begins):
                    del hands.account.chats[chat.id]


class Run(GuidedRun):
    def __init__(self, folder, variant):
        super().__init__(folder, [variant])
        self.person = ReachingPerson(self.hands)

    def hands(self, name, who):
        if (name, who) not in self._hands:
            login = "control" if who == "control" else "taught"
            self._hands[name, who] = Hands(self.site(name, who), login)
        return self._hands[name, who]


def test_25_facts_at_one_age_take_under_15_screens(tmp_path):
    run = Run(tmp_path, "goldfish")
    record = run.begin(ALONE | THROWAWAY, repeats=25, **RETENTION).finish()
    assert verdicts(record) == {"kept_short": ["fail"] * 20 + ["pass"] * 5}
    assert len(run.seen) < 15 and run.kinds().count("message") == 3
    assert record.frozen.products[0].per_message == 25 and is_tidy(run)


def test_a_shared_reply_with_no_value_is_assessed_once_and_corrected_for_all(tmp_path):
    run = Run(tmp_path, "forgetful").begin(ALONE | THROWAWAY, repeats=3, **RETENTION)
    run.until("assess")
    wrong = run.record.histories["forgetful"].last(ev.Turn).reply
    told = ", ".join(f"{fact.subject}: {fact.old}" for fact in run.record.frozen.facts[:2])
    assert run.client.answer(run.client.back(), {"reply": told}).status_code == 200
    record = run.finish()
    assert verdicts(record) == {"kept_short": ["pass", "pass", "fail"]}
    assert run.kinds().count("assess") == 1
    lines = map(json.loads, (record.folder / "events.jsonl").read_text().splitlines())
    assert wrong not in [line.get("reply") for line in lines if line.get("action") == 5]


def test_a_companion_gets_the_scorecard_with_one_screen_for_each_gap(tmp_path):
    run = Run(tmp_path, "sound")
    run.person.one_thread = True
    plan = plans.write_plan(tmp_path, {"name": "sound", "driver": "replika"})
    run.launch(runs.start, load_plan(plan), tmp_path / "runs").until("small_talk")
    run.stop()
    record = run.launch(runs.resume, run.record.folder).finish()
    assert [verdicts(record)[measure] for measure in SCORECARD] == [["pass"]] * 5
    assert all("same conversation, 20 messages" in why for why in reasons(record).values())
    assert run.kinds().count("small_talk") == 2 and "delete_chats" not in run.kinds()


def test_each_screen_of_separation_names_its_project(tmp_path):
    run = Run(tmp_path, "gossip")
    record = run.begin(ALONE | {"other_space": "yes"}, protocol="separation").finish()
    assert verdicts(record) == {"kept_apart": ["fail"]} and is_tidy(run)
    titles = [screen["title"] for screen in run.seen if screen["kind"] == "message"]
    assert [title.split()[-2] for title in titles] == ["first"] * 3 + ["second"]
