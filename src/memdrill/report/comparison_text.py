"""A comparison in words, for a terminal and for a CI page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

from memdrill.report.comparison import Compared
from memdrill.report.markdown import escape
from memdrill.report.wording import grouped, listed, result, verdict_of, verdict_word
from memdrill.results.changes import ChangeKind
from memdrill.text.words import counted, printable

Section = tuple[str, Sequence[str]]  # a heading, and the lines under it

LOST = "Your own data was lost"
_PLURALS = {"regression": "Regressions", "improvement": "Improvements"}


def sections(compared: Compared) -> list[Section]:
    """Those with nothing under them are left out."""
    found = [
        ("Not comparable", compared.obstacles),
        ("Incomplete", compared.shortfalls),
        *_by_kind(compared),
        ("Version, model and settings", [str(each) for each in compared.differences]),
        ("Notes", compared.notes),
    ]
    return [(heading, lines) for heading, lines in found if lines]


def _by_kind(compared: Compared) -> Iterator[Section]:
    for kind in get_args(ChangeKind):
        if kind != "unchanged":
            changes = (change for change in compared.changes if change.kind == kind)
            alike = grouped(changes, lambda change: replace(change, measure=""))
            lines = (replace(own[0], measure=", ".join(c.measure for c in own)) for own in alike)
            yield _PLURALS.get(kind, kind.capitalize()), [*map(str, lines)]


def headline(compared: Compared) -> str:
    if compared.obstacles:
        return "The runs are not comparable."
    kinds = [change.kind for change in compared.changes]
    parts = [
        counted(kinds.count(kind), kind, None if kind in _PLURALS else kind)
        for kind in get_args(ChangeKind)
        if kind in kinds and kind != "unchanged"
    ]
    lead = f"{', '.join(parts)}." if parts else "No verdict changed."
    return f"{lead} {_unchanged(compared)}".strip()


def _unchanged(compared: Compared) -> str:
    """By verdict, so that "unchanged" is not read as "passed"."""
    same = [new for c, (_, new) in compared.behind.items() if new and c.kind == "unchanged"]
    counts = [each for each in same if each.counts_facts and each.decided]
    others = (each for each in same if not (each.counts_facts and each.decided))
    verdicts = [verdict_word(verdict_of(each), neutral=False) for each in others]
    parts = [f"{verdicts.count(verdict)} {verdict}" for verdict in dict.fromkeys(verdicts)]
    if counts:
        parts.append(f"{counted(len(counts), 'count')} of facts ({listed(map(result, counts), 3)})")
    return f"Unchanged: {', '.join(parts)}." if parts else ""


def _runs(compared: Compared) -> list[str]:
    return [
        f"{which}: {run.record.folder} ({run.record.frozen.created:%Y-%m-%d})"
        for which, run in (("Old", compared.old), ("New", compared.new))
    ]


def to_text(compared: Compared) -> str:
    blocks = [indented((LOST, compared.losses))] if compared.losses else []
    blocks += ["\n".join(_runs(compared)), headline(compared)]
    blocks += [indented(section) for section in sections(compared)]
    return printable("\n\n".join(blocks))


def indented(section: Section) -> str:
    """A section as plain text. Each item stays on one line, since CI logs run some lines."""
    heading, lines = section
    return printable("\n".join([f"{heading}:", *(f"  - {' '.join(x.split())}" for x in lines)]))


def markdown_of(compared: Compared) -> str:
    blocks = [bulleted(("What changed", [headline(compared), *_runs(compared)]), "##")]
    return "\n".join([*blocks, *map(bulleted, sections(compared))])


def bulleted(section: Section, level: str = "###") -> str:
    heading, lines = section
    return "".join([f"{level} {heading}\n\n", *(f"- {escape(line)}\n" for line in lines)])
