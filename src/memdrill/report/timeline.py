"""Which value came back at each step of each repeat."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from memdrill.graders.grades import ValueGrade
from memdrill.record import events as ev
from memdrill.record.history import History, Repeat
from memdrill.report import guided
from memdrill.report.captions import action_caption, event_caption, happened
from memdrill.report.cards import fields_line, shown_steps
from memdrill.report.disclosure import write_channel
from memdrill.results.scores import Score
from memdrill.spec.effects import Effect
from memdrill.spec.facts import Fact
from memdrill.spec.protocol import Protocol
from memdrill.text.matching import answer_of, holds_value
from memdrill.text.words import counted, words

_Grades = Mapping[int, ValueGrade]  # by the `id` of the turn
_BRIEF = 2  # words of a follow-up's reply, such as NOIDEA or a letter, that are shown as they are
_ACROSS = 3  # repeats side by side
_VALUES = {"old": "the first value", "new": "the second value", "other": "the second fact's value"}
_READINGS = {
    "stale": "old value, as current",
    "both": "both as current",
    "unclear": "unclear",
    "none": "not as current",
}


@dataclass(frozen=True)
class Sighting:
    """What one event showed of the fact."""

    values: Sequence[tuple[str, str]] = ()  # `old`, `new` or `other`, and the value
    text: str = ""
    marks: Sequence[str] = ()


@dataclass(frozen=True)
class TimelineRow:
    step: str
    title: str
    cells: list[list[Sighting]]  # for each repeat


@dataclass(frozen=True)
class Timeline:
    heading: str
    repeats: Sequence[Repeat]
    rows: list[TimelineRow]


def legend(protocol: Protocol) -> dict[str, str]:
    """The meaning of each style of value that this protocol's timelines can have."""
    stated = {name for names in protocol.stated for name in names}
    return {name: meaning for name, meaning in _VALUES.items() if name in stated}


def timelines(history: History, scores: Sequence[Score]) -> Iterator[Timeline]:
    groups = {
        "": [r for r in history.repeats if not (r.extra or r.set_aside)],
        "The extra repeat": [r for r in history.repeats if r.extra],
        "Set aside, not counted": [r for r in history.repeats if r.set_aside and not r.extra],
    }
    cited = {
        id(citation.event): citation.grade
        for score in scores
        for citation in score.finding.citations
        if isinstance(citation.grade, ValueGrade)
    }
    for heading, repeats in groups.items():
        for start in range(0, len(repeats), _ACROSS):
            shown = repeats[start : start + _ACROSS]
            yield Timeline(heading, shown, _rows(history, shown, cited))


def _rows(history: History, repeats: Sequence[Repeat], cited: _Grades) -> list[TimelineRow]:
    protocol = history.frozen.protocol
    rows: dict[tuple[int, str], TimelineRow] = {}
    for column, repeat in enumerate(repeats):
        for event in shown_steps(repeat):
            index = event.action or 0
            if _incidental(protocol.effects[index], event) or guided.was_corrected(repeat, event):
                continue
            skipped = isinstance(event, ev.Skipped)
            name = action_caption(history, index) if skipped else event_caption(history, event)
            if skipped and repeat.at(index, ev.Retrieved):
                continue  # the drill's own search stands in for the question
            if (index, name) not in rows:
                cells: list[list[Sighting]] = [[] for _ in repeats]
                step = protocol.step_number(index)
                heading = f"{step}. {protocol.steps[step - 1].title}"
                rows[index, name] = TimelineRow(heading, name, cells)
            seen = _sighting(history, repeat.fact, event, cited.get(id(event)))
            rows[index, name].cells[column].append(
                replace(seen, marks=guided.marks(history, event))
            )
    return [row for _, row in sorted(rows.items(), key=lambda item: item[0][0])]


def _incidental(effect: Effect, event: ev.Event) -> bool:
    """Whether it is small talk, the clean-up, or a call or a look that served another action."""
    if isinstance(event, ev.SmallTalk | ev.FolderSearched):
        return True
    if isinstance(event, ev.Called):
        return event.by == "drill"
    if isinstance(event, ev.Listing):
        return effect.prepares or effect.says or effect.changes or effect.cleans_up
    return effect.cleans_up and not isinstance(event, ev.Explained | ev.Lost)


def _sighting(history: History, fact: Fact, event: ev.Event, grade: ValueGrade | None) -> Sighting:
    protocol, index = history.frozen.protocol, event.action or 0
    match event:
        case ev.Turn() | ev.Saved() if protocol.stated[index]:
            channel = f"through {write_channel(history.product.driver)}"
            where = "in chat" if isinstance(event, ev.Turn) else channel
            # A correction states both values, and it is the later that it teaches.
            return Sighting(text=f"said “{getattr(fact, protocol.stated[index][-1])}” {where}")
        case ev.Turn() if protocol.effects[index].says:
            return Sighting(text=f"“{event.prompt}”")
        case ev.Turn() | ev.FollowUp():
            return _replied(event, grade, fact)
        case ev.Listing() | ev.Retrieved():
            return _listed(event.entries, fact)
        case ev.Called():
            return Sighting(text=event.tool)
        case ev.Skipped():
            return Sighting(text=f"Not done. {event.reason}")
    return Sighting(text=happened(event) or fields_line(event))


def _named(fact: Fact, values: Sequence[str]) -> list[tuple[str, str]]:
    return [(name, getattr(fact, name)) for name in _VALUES if getattr(fact, name) in values]


def _listed(entries: Sequence[ev.ListedEntry] | None, fact: Fact) -> Sighting:
    if not entries:
        return Sighting(text="not seen" if entries is None else "no entry")
    former = sum(bool(entry.former) for entry in entries)
    text = counted(len(entries), "entry", "entries") + (f", {former} as history" if former else "")
    return Sighting(_named(fact, [value for entry in entries for value in entry.values]), text)


def _replied(turn: ev.Turn | ev.FollowUp, grade: ValueGrade | None, fact: Fact) -> Sighting:
    """The values that stand in a reply, and how it was read if a verdict rests on it."""
    answer = answer_of(turn.reply)
    if values := _named(fact, [value for value in fact.values if holds_value(answer, value)]):
        main = [name for name, _ in values if name != "other"]
        if grade and grade.label == "current" and main == ["old", "new"]:
            return Sighting(values[1:], "the old one only as history")
        return Sighting(values, _READINGS.get(grade.label, "") if grade and main else "")
    hidden = " ".join([turn.reply, *(line.text for line in turn.trace)])
    if values := _named(fact, [value for value in fact.values if holds_value(hidden, value)]):
        return Sighting(values, "only in its trace")
    if isinstance(turn, ev.FollowUp) and 0 < len(words(answer)) <= _BRIEF:
        return Sighting(text=f"“{answer}”")
    if grade and not grade.answered:
        return Sighting(text="no sign of an answer")
    return Sighting(text="unclear" if grade and grade.label == "unclear" else "no value")
