"""Recorded events as cards on the page. A kind that is not known here shows its fields."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from markupsafe import Markup

from memdrill.graders.grades import Grade
from memdrill.measures.verdicts import Citation
from memdrill.privacy.masking import GAP
from memdrill.record import events as ev
from memdrill.record.history import History, Repeat
from memdrill.record.masked_events import NOT_CLEARED
from memdrill.report import failures, guided
from memdrill.report.captions import account_name, event_caption, happened, session_name
from memdrill.report.wording import listed, spaced
from memdrill.results.scores import Score

# The fields that the page lays out itself, or that `happened` puts into words.
_LAID_OUT: dict[type[ev.Part], set[str]] = {
    ev.Event: set(ev.Event.model_fields),
    ev.ListedEntry: {"owner", "fingerprint", "values", "copies", "text", "former", "released"},
    ev.TraceLine: {"label", "text", "layer", "readable", "part"},
    ev.Turn: set(ev.Turn.model_fields),
    ev.FollowUp: set(ev.FollowUp.model_fields),
    ev.Listing: set(ev.Listing.model_fields),
    ev.Saved: {"text"},
    ev.Retrieved: {"prompt", "entries"},
    ev.Called: {"by"},
    ev.ResponseLost: {"status", "rows_before_recovery", "rows_after_recovery"},
    ev.Crossed: {"boundary"},
    ev.Switched: {"switch", "to", "shown"},
    ev.Assessed: {"assessment"},
    ev.SideEffect: {"switch", "controls"},
    ev.Deleted: {"stage", "removed", "chats"},
    ev.FolderSearched: {"when", "folder", "files", "found"},
    ev.Waited: {"seconds"},
    ev.Lost: {"after", "entries", "copy_file"},
    ev.Vanished: {"values", "since"},
    ev.Explained: {"reason", "name", "serves", "sent", "chat"},
}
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
class EventCard:
    event: ev.Event
    title: str
    tags: list[str]
    grade: Grade | None = None
    follow_ups: Sequence["EventCard"] = ()
    assessed: str = ""  # what the person who pasted the reply said of it

    @property
    def reply(self) -> tuple[str, str, str]:
        """Before, within and after the deciding passage."""
        reply = self.event.reply if isinstance(self.event, ev.Turn | ev.FollowUp) else ""
        passage = self.grade.passage if self.grade else ""
        return reply.partition(passage) if passage else (reply, "", "")

    @property
    def pasted(self) -> Markup | None:
        return guided.drawn(self.event, "".join(self.reply), self.reply[1])

    @property
    def masked(self) -> bool:
        cards = (self, *self.follow_ups)
        return any(GAP in "".join(c.reply) or c.event.withheld == NOT_CLEARED for c in cards)

    @property
    def screenshots(self) -> list[str]:
        own = [self.event.screenshot] if self.event.screenshot else []
        return own + [name for card in self.follow_ups for name in card.screenshots]


@dataclass(frozen=True)
class FindingCards:
    """What one verdict rests on. Each list is in order of time."""

    deciding: list[EventCard]  # only of a failure
    others: list[EventCard] = field(default_factory=list)
    context: dict[str, str] = field(default_factory=dict)

    @property
    def screenshots(self) -> list[str]:
        return [name for card in (*self.deciding, *self.others) for name in card.screenshots]


def finding_cards(history: History, score: Score, *, abridged: bool = False) -> FindingCards:
    """With `abridged`, only what decided a failure."""
    finding = score.finding
    decisive = [_turn_of(history, cited.event) for cited in failures.deciding(finding)]
    events = [cited.event for cited in finding.citations]
    events = decisive if abridged else [*events, *_lists_around(history, events)]
    in_order = sorted((_turn_of(history, event) for event in events), key=lambda e: e.time)
    cards = [card_of(history, e, finding.citations) for e in {id(e): e for e in in_order}.values()]
    return FindingCards(
        [card for card in cards if card.event in decisive],
        [card for card in cards if card.event not in decisive],
        {} if abridged else failures.context(history, score),
    )


def _lists_around(history: History, events: Sequence[ev.Event]) -> list[ev.Listing]:
    """The looks at the memory list just before and after these events, unless they have two."""
    has_both = sum(isinstance(event, ev.Listing) for event in events) > 1
    if has_both or all(isinstance(event, ev.Explained) or not event.repeat for event in events):
        return []
    first, last = min(e.time for e in events), max(e.time for e in events)
    looks = history.repeats[max(e.repeat for e in events) - 1].all(ev.Listing, "taught")
    # A person who only moves a switch is not asked to read the list.
    lists = [look for look in looks if look.entries is not None] or looks
    return [s for s in lists if s.time <= first][-1:] + [s for s in lists if s.time >= last][:1]


def _turn_of(history: History, event: ev.Event) -> ev.Event:
    """A follow-up or an assessment is drawn on the card of the reply that it follows."""
    if not isinstance(event, ev.FollowUp | ev.Assessed):
        return event
    return [event, *history.repeats[event.repeat - 1].at(event.action, ev.Turn)][-1]


def card_of(history: History, event: ev.Event, citations: Sequence[Citation] = ()) -> EventCard:
    grade = next((c.grade for c in citations if c.event is event and c.grade), None)
    card = EventCard(event, event_caption(history, event), [*_tags(history, event)], grade)
    if not isinstance(event, ev.Turn):
        return card
    repeat = history.repeats[event.repeat - 1]
    asked = [card_of(history, each, citations) for each in repeat.at(event.action, ev.FollowUp)]
    assessed = repeat.at(event.action, ev.Assessed)
    return replace(card, follow_ups=asked, assessed=happened(assessed[-1]) if assessed else "")


def shown_steps(repeat: Repeat) -> list[ev.Event]:
    return [e for e in repeat.events if e.action is not None and not isinstance(e, _BOOKKEEPING)]


def transcript(history: History, repeat: Repeat) -> list[EventCard]:
    elsewhere = ev.Listing | ev.FollowUp | ev.Assessed
    steps = (e for e in shown_steps(repeat) if not isinstance(e, elsewhere))
    return [card_of(history, event) for event in steps]


def guided_screenshots(history: History) -> list[EventCard]:
    return [
        EventCard(e, event_caption(history, e), [f"repeat {e.repeat or 1}", *_tags(history, e)])
        for e in guided.pictured_events(history)
    ]


def entry_text(entry: ev.ListedEntry) -> str:
    copies = [f"“{value}” {number} times" for value, number in (entry.copies or {}).items()]
    held = f" It holds {listed(copies)}." if copies else ""
    if entry.text and entry.owner == "drill":
        return entry.text + held
    if entry.text:
        return (
            f"An entry that is not the drill's alone. The drill's words in it: “{entry.text}”{held}"
        )
    held = held or (f" It holds {listed(entry.values)}." if entry.values else "")
    return f"Not the drill's alone, so its text is not kept.{held}"


def fields(part: ev.Part) -> dict[str, str]:
    """All that has no place of its own on the page, and is not empty."""
    known = {name for kind, names in _LAID_OUT.items() if isinstance(part, kind) for name in names}
    return {spaced(k): text for k, value in part if k not in known and (text := _words(value))}


def fields_line(part: ev.Part) -> str:
    return ", ".join(f"{name}: {text}" for name, text in fields(part).items())


def _words(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case tuple() | list():
            return "; ".join(filter(None, map(_words, value)))
        case ev.Posted():
            return fields_line(value) or "no key"
        case ev.Part():
            return fields_line(value)
    return str(value)


def _tags(history: History, event: ev.Event) -> Iterator[str]:
    if event.action is not None:
        yield f"step {history.frozen.protocol.step_number(event.action)}"
    if isinstance(event, ev.Turn):
        yield session_name(history, event.session)
    if event.account != "taught":
        yield account_name(history, event.account)
    yield f"{event.time:%Y-%m-%d %H:%M:%S %Z}"
    yield from guided.marks(history, event)
