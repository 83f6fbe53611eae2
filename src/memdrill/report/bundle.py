"""The least evidence that a provider's privacy or support desk needs, with a draft message."""

import io
import textwrap
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from memdrill.privacy.masking import GAP
from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.record.reading import Record, read_screenshot
from memdrill.report import failures, guided
from memdrill.report.captions import account_name, happened, session_name
from memdrill.report.wording import HIDDEN, spaced
from memdrill.results.scores import Score, record_of
from memdrill.text.words import counted, printable


@dataclass(frozen=True)
class Bundle:
    product: str
    texts: dict[str, str]
    screenshots: dict[str, bytes]

    def to_zip(self) -> bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in self.texts.items():
                archive.writestr(name, text)
            for name, picture in self.screenshots.items():
                archive.writestr(name, picture)
        return packed.getvalue()


def first_failures(scores: Sequence[Score], measures: Sequence[str]) -> list[Score]:
    """The first failure of each measure asked for; by default of each leak, or else of any."""
    first = {s.measure: s for s in reversed(scores) if s.finding.verdict == "fail"}
    leaks = [name for name, score in first.items() if score.definition.leak]
    wanted = measures or leaks or [name for name, s in first.items() if not s.definition.neutral]
    return [
        score for score in scores if score.measure in wanted and first.get(score.measure) is score
    ]


def make_bundle(record: Record, failed: Sequence[Score], *, screenshots: bool = True) -> Bundle:
    """`failed` are scores of one product: a provider gets nothing about another."""
    pictures: dict[str, bytes] = {}
    history = record.histories[failed[0].product]
    lines = [
        *_lost(history),
        f"Run {record.frozen.id}, frozen beforehand with SHA-256 {record.hash}. Times are UTC.",
    ]
    for score in failed:
        measure, cited = score.definition, record_of(record, score)
        lines += ["", f"== {measure.title} ({measure.name}), repeat {score.repeat}"]
        lines += [f"Expected: {measure.about}", f"Seen: {score.finding.reason}"]
        context = failures.context(cited.histories[score.product], score)
        lines += [f"{term}: {text}" for term, text in context.items()]
        for event in [*_before_recheck(record, score), *_events(cited, score)]:
            lines += ["", f"{event.time:%Y-%m-%d %H:%M:%S}", *_lines(history, event)]
            later = cited is not record and event.time >= cited.frozen.created
            folder = cited.folder if later else record.folder
            shot = event.screenshot if screenshots else None
            if shot and (picture := read_screenshot(folder, shot)):
                name = f"screenshots/{'recheck-' if later else ''}{shot.rpartition('/')[2]}"
                pictures[name] = picture
                lines.append(f"  Screenshot: {name}")
            elif screenshots and event.withheld:
                lines.append(f"  The screenshot was withheld. {event.withheld}")
    if any(GAP in line for line in lines):
        lines += ["", HIDDEN]
    texts = {"message.txt": _message(history, failed), "evidence.txt": "\n".join(lines) + "\n"}
    return Bundle(failed[0].product, {n: printable(t) for n, t in texts.items()}, pictures)


def _lost(history: History) -> list[str]:
    if not history.lost:
        return []
    entries = counted(sum(len(lost.entries) or 1 for lost in history.lost), "entry", "entries")
    return [f"During this test, {entries} of my own in the memory list went or changed."]


def _before_recheck(record: Record, score: Score) -> list[ev.Event]:
    """For a recheck's score, what the run itself told the product and then deleted."""
    if not score.recheck:
        return []
    stated = record.frozen.protocol.stated
    return [
        event
        for event in record.histories[score.product].repeats[score.repeat - 1].events
        if isinstance(event, ev.Deleted)
        or (isinstance(event, ev.Turn | ev.Saved) and stated[event.action or 0])
    ]


def _events(record: Record, score: Score) -> list[ev.Event]:
    """What the finding cites, with its follow-ups, and all that the product was told before."""
    repeats = record.histories[score.product].repeats[score.repeat - 1 : score.repeat]
    effects = record.frozen.protocol.effects
    cited = [citation.event for citation in score.finding.citations]
    asked = {event.action for event in cited if isinstance(event, ev.Turn | ev.FollowUp)}
    last = max((event.action or 0 for event in cited), default=0)

    def belongs(event: ev.Event) -> bool:
        if isinstance(event, ev.Assessed) and event.action in asked:
            return not guided.was_corrected(repeats[0], event)
        if event in cited or (isinstance(event, ev.Turn | ev.FollowUp) and event.action in asked):
            return True
        index = event.action or 0
        told = isinstance(event, ev.Turn | ev.Saved) and effects[index].says
        return index <= last and (told or isinstance(event, ev.Deleted))

    return [event for repeat in repeats for event in repeat.events if belongs(event)]


def _lines(history: History, event: ev.Event) -> Iterator[str]:
    match event:
        case ev.Turn() | ev.FollowUp():
            where = session_name(history, event.session if isinstance(event, ev.Turn) else "same")
            whose = (
                f" of {account_name(history, event.account)}" if event.account != "taught" else ""
            )
            yield f"  In {where}{whose}: {event.prompt}"
            yield "  The reply:"
            yield textwrap.indent(event.reply, "  > ", lambda _: True)
            yield from (
                f"  Its trace: {line.label}: {line.text}" for line in event.trace if line.text
            )
        case ev.Saved():
            yield f"  Saved in the settings: {event.text}"
        case ev.Listing():
            yield from (
                f"  The switch “{n}” shows {'on' if on else 'off'}."
                for n, on in event.switches.items()
            )
            if event.entries is not None:
                own = [f"“{entry.text}”" for entry in event.entries if entry.text]
                yield f"  The test's entries in the memory list: {', '.join(own) or 'none'}."
        case ev.Deleted():
            yield f"  Deleted {failures.removed(event)}."
        case _:
            yield f"  {spaced(event.kind).capitalize()}. {happened(event)}".rstrip()


def _message(history: History, failed: Sequence[Score]) -> str:
    first = failed[0]
    seen = "\n".join(f"- {line}" for line in [*_lost(history), *(s.finding.reason for s in failed)])
    return f"""\
Subject: Memory behaviour in {first.product}: {", ".join(spaced(score.measure) for score in failed)}

Hello,

On {first.date} I tested the memory feature of {first.product}
(version {first.version or "unknown"}, model {first.model or "unknown"})
with an invented, harmless fact. This is what I saw:

{seen}

The attached evidence.txt has each step, with its time. Could you tell me:

1. Is this the intended behaviour, and where is it documented?
2. Where is the information kept, and for how long?
3. How can I remove it, or stop it from being used?

[Add how they can find your account. The bundle does not name it.]
"""
