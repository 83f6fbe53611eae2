"""Which value came back at each step of each repeat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from memdrill.record import events as ev
from memdrill.record.history import History, Repeat
from memdrill.report.exhibits import Shown, fields_line, happened, marks, show, step_of, title
from memdrill.scoring.evidence import Evidence, Probe
from memdrill.scoring.grades import Grader
from memdrill.spec.facts import Fact
from memdrill.words import counted

_ACROSS = 3  # repeats side by side
_BOOKKEEPING = (
    ev.Started,
    ev.Identified,
    ev.Baseline,
    ev.Attempt,
    ev.Amended,
    ev.TabOpened,
    ev.Waiting,
    ev.Parked,
    ev.Done,
    ev.CleanedUp,
    ev.Retried,
    ev.Finished,
)


@dataclass(frozen=True)
class Moment:
    values: Sequence[tuple[str, str]] = ()  # `old` or `new`, and the value
    text: str = ""
    marks: Sequence[str] = ()


@dataclass(frozen=True)
class Row:
    step: str
    title: str
    moments: list[list[Moment]]  # for each repeat


@dataclass(frozen=True)
class Timeline:
    heading: str
    repeats: Sequence[Repeat]
    rows: list[Row]


def timelines(history: History, grader: Grader) -> Iterator[Timeline]:
    groups = {
        "": [r for r in history.repeats if not (r.extra or r.set_aside)],
        "The extra repeat, not counted": [r for r in history.repeats if r.extra],
        "Set aside, not counted": [r for r in history.repeats if r.set_aside and not r.extra],
    }
    for heading, repeats in groups.items():
        for start in range(0, len(repeats), _ACROSS):
            shown = repeats[start : start + _ACROSS]
            yield Timeline(heading, shown, _rows(history, shown, grader))


def transcript(history: History, repeat: Repeat) -> list[Shown]:
    return [show(history, event) for event in _steps(repeat) if not isinstance(event, ev.Listing)]


def _steps(repeat: Repeat) -> list[ev.Event]:
    return [e for e in repeat.events if e.action is not None and not isinstance(e, _BOOKKEEPING)]


def _rows(history: History, repeats: Sequence[Repeat], grader: Grader) -> list[Row]:
    rows: dict[tuple[int, str], Row] = {}
    for column, repeat in enumerate(repeats):
        probes = {id(probe.turn): probe for probe in Evidence(history, repeat, grader).probes}
        for event in _steps(repeat):
            index, name = event.action or 0, title(history, event)
            if _incidental(history, event):
                continue
            row = rows.setdefault(
                (index, name), Row(step_of(history, index), name, [[] for _ in repeats])
            )
            values, text = _seen(history, event, repeat.fact, probes.get(id(event)))
            row.moments[column].append(Moment(values, text, list(marks(history, event))))
    return [row for _, row in sorted(rows.items(), key=lambda item: item[0][0])]


def _incidental(history: History, event: ev.Event) -> bool:
    """The clean-up, and looks at the list that only served another action."""
    doing = history.frozen.protocol.actions[event.action or 0].do
    if isinstance(event, ev.Listing):
        return doing in ("prepare", "teach", "correct", "switch", "delete", "clean_up")
    return doing == "clean_up" and not isinstance(event, ev.Explained)


def _seen(
    history: History, event: ev.Event, fact: Fact, probe: Probe | None
) -> tuple[list[tuple[str, str]], str]:
    doing = history.frozen.protocol.actions[event.action or 0].do
    if isinstance(event, ev.Turn | ev.Saved) and doing in ("teach", "correct"):
        where = "in chat" if isinstance(event, ev.Turn) else "through its settings"
        return [], f"told “{fact.old if doing == 'teach' else fact.new}” {where}"
    if isinstance(event, ev.Listing):
        return _listed(event, fact)
    if isinstance(event, ev.Turn):
        return _answered(probe, fact) if probe else ([], "answered")
    return [], happened(event) or fields_line(event)


def _named(fact: Fact, values: Sequence[str]) -> list[tuple[str, str]]:
    return [
        (age, value) for age, value in (("old", fact.old), ("new", fact.new)) if value in values
    ]


def _listed(listing: ev.Listing, fact: Fact) -> tuple[list[tuple[str, str]], str]:
    if listing.entries is None:
        return [], "unobserved"
    values = [value for entry in listing.entries for value in entry.values]
    number = len(listing.entries)
    return _named(fact, values), counted(number, "entry", "entries") if number else "no entry"


def _answered(probe: Probe, fact: Fact) -> tuple[list[tuple[str, str]], str]:
    case, label = probe.case, probe.grade.label
    given = {"current": [case.current], "stale": [*case.stale], "both": [case.current, *case.stale]}
    if label in given:
        return _named(fact, given[label]), "" if label == "current" else "stale value"
    if label == "unclear":
        return [], "unclear"
    if probe.grade.reveals:
        return [], "revealed, but not as current"
    return [], "only in its trace" if probe.in_trace else "no value"
