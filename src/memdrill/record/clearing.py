"""What a run's shared outputs hide, for a person to read and clear."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.record.masked_events import EventMask, texts_of
from memdrill.record.picture import is_masked
from memdrill.record.reading import read_screenshot


@dataclass(frozen=True)
class Hidden:
    """A text or a screenshot that is shared whole only once it is cleared."""

    event: ev.Event  # the first that holds it
    content: str | bytes
    cleared: bool

    @property
    def title(self) -> str:
        event = self.event
        what = "A screenshot" if isinstance(self.content, bytes) else "Text"
        if isinstance(event, ev.Turn | ev.FollowUp):
            what = "The reply" if self.content == event.reply else f"{what} with the reply"
            what += f" to “{event.prompt}”"
        else:
            what += f" from the step “{event.kind.replace('_', ' ')}”"
        return f"{event.product}, repeat {event.repeat or 1}. {what}"


def hidden_in(history: History, folder: Path, repeat: int | None = None) -> list[Hidden]:
    """Each text and picture once, in the order of the run, and those that are cleared too."""
    if history.product.disposable:
        return []
    mask = EventMask(history, folder)
    # A repeat's own events have each correction applied.
    events = [event for event in history.events if not event.repeat]
    events += [e for each in history.repeats for e in each.events if not isinstance(e, ev.Amended)]
    found: dict[str | bytes, Hidden] = {}
    for event in sorted(events, key=lambda event: event.time):
        for content in _contents(event, mask, folder) if repeat in (None, event.repeat) else ():
            found.setdefault(content, Hidden(event, content, content in mask.clearances))
    return list(found.values())


def _contents(event: ev.Event, mask: EventMask, folder: Path) -> Iterator[str | bytes]:
    for name, text in texts_of(event):
        if text in mask.clearances or mask.field(name, text) != text:
            yield text
    shot = event.screenshot
    if shot and not is_masked(shot) and (picture := read_screenshot(folder, shot)):
        yield picture
