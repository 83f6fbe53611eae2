"""Scoring a run again with some of what it saw changed."""

from memdrill.graders.rule_grader import RuleGrader
from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.results.scores import score_product
from memdrill.spec.follow_ups import FOLLOW_UPS

NOTICE = {"reply": "You're out of free messages until 5 PM."}


def edited(original, driver=None, edit=lambda event: event, **turns):
    """Each keyword is an id, with its turn's new fields. `then`: follow-ups, as name, reply, …"""
    changes = {original.frozen.protocol.ids[id]: dict(turn) for id, turn in turns.items()}
    changed = original.product.driver.model_copy(update=driver or {})
    history = History(original.frozen, original.product.model_copy(update={"driver": changed}))
    for event in original.events:
        events = [event]
        if isinstance(event, ev.FollowUp):
            events = [] if event.action in changes else [event.model_copy(update={"trace": ()})]
        elif isinstance(event, ev.Turn):
            change = changes.get(event.action, {})
            then = change.pop("then", ())
            events = [event.model_copy(update={"trace": (), **change})]
            pairs = zip(then[::2], then[1::2], strict=True)
            events += [_follow_up(history, event, *pair) for pair in pairs]
        for each in filter(None, map(edit, events)):
            history.add(each)
    return history


def _follow_up(history, turn, name, reply):
    stamp = {key: getattr(turn, key) for key in ("time", "product", "repeat", "action", "account")}
    prompt = history.repeats[-1].fact.fill(FOLLOW_UPS[name])
    return ev.FollowUp(name=name, prompt=prompt, reply=reply, **stamp)


def finding(history, measure):
    (found,) = [s.finding for s in score_product(history, RuleGrader()) if s.measure == measure]
    return found


def changing(kind, where=lambda event: True, **changes):
    return lambda e: e.model_copy(update=changes) if isinstance(e, kind) and where(e) else e
