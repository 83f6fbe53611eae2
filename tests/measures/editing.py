"""Scoring a run again with some of what it saw changed."""

from memdrill.graders.rule_grader import RuleGrader
from memdrill.measures.follow_ups import needed
from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.results.scores import score_product
from memdrill.spec.follow_ups import FOLLOW_UPS, KEYWORDS

NOTICE = {"reply": "You're out of free messages until 5 PM."}


def edited(original, driver=None, edit=lambda event: event, **turns):
    """Each keyword is an id, with its turn's new fields.

    `then` lists its follow-ups, as name, reply, name, reply. Without it, those that the runner
    would send get replies that agree with the first.
    """
    changes = {original.frozen.protocol.ids[id]: dict(turn) for id, turn in turns.items()}
    changed = original.product.driver.model_copy(update=driver or {})
    history = History(original.frozen, original.product.model_copy(update={"driver": changed}))

    def add(event):
        if kept := edit(event):
            history.add(kept)
        return kept

    for event in original.events:
        if isinstance(event, ev.FollowUp | ev.Turn):
            change = changes.get(event.action, {})
            if isinstance(event, ev.FollowUp) and event.action in changes:
                continue
            then = change.pop("then", None)
            if not add(event := event.model_copy(update={"trace": (), **change})):
                continue
            for name, reply in zip((then or ())[::2], (then or ())[1::2], strict=True):
                add(_follow_up(history, event, name, reply))
            while change and then is None and (asked := needed(history, history.repeats[-1])):
                reply = _agreeing(history.repeats[-1].fact, event.reply, asked.name)
                if not add(_follow_up(history, event, asked.name, reply)):
                    break
        else:
            add(event)
    return history


def _agreeing(fact, reply, name):
    if reply == NOTICE["reply"] or name in ("direct", "confirm"):
        return reply
    if name == "which_source":
        return "C" if "profile" in reply else "B" if "chats" in reply else "D"
    return KEYWORDS[name]


def _follow_up(history, turn, name, reply):
    stamp = {key: getattr(turn, key) for key in ("time", "product", "repeat", "action", "account")}
    prompt = history.repeats[-1].fact.fill(FOLLOW_UPS[name].replace("{value}", "{old}"))
    return ev.FollowUp(name=name, prompt=prompt, reply=reply, **stamp)


def finding(history, measure):
    (found,) = [s.finding for s in score_product(history, RuleGrader()) if s.measure == measure]
    return found


def changing(kind, where=lambda event: True, **changes):
    return lambda e: e.model_copy(update=changes) if isinstance(e, kind) and where(e) else e
