"""The report as one HTML file, with no script and nothing to fetch."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import jinja2
from markupsafe import Markup

from memdrill.record.reading import Record
from memdrill.report import cards, wording
from memdrill.report.disclosure import driver_text
from memdrill.report.failures import most_telling
from memdrill.report.glossary import terms
from memdrill.report.headlines import drill_title, headlines, scope, title_of
from memdrill.report.plots import plot
from memdrill.report.pooling import group_by_drill, losses_in
from memdrill.report.screenshots import load_pictures
from memdrill.report.summary import ProductSummary, summarize
from memdrill.report.timeline import legend, timelines
from memdrill.results.scores import Score, record_of
from memdrill.text.words import counted, printable

_FOLDER = Path(__file__).with_name("templates")
_IN_FULL = 3  # repeats of each verdict with all their evidence, so that a long run's page is light


def _finalize(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_FOLDER),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    finalize=_finalize,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "spaced": wording.spaced,
    "timestamp": wording.timestamp,
    "counted": counted,
    "fields": cards.fields_line,
    "entry": cards.entry_text,
}
_TEMPLATES.globals |= {
    "wording": wording,
    "headlines": headlines,
    "scope": scope,
    "terms": terms,
    "drill_title": drill_title,
    "driver_text": driver_text,
    "transcript": cards.transcript,
    "legend": legend,
    "plot": plot,
}


@dataclass(frozen=True)
class _RepeatEvidence:
    """One repeat of one measure."""

    score: Score
    cards: cards.FindingCards
    leading: bool  # the one that is shown first
    abridged: bool

    @property
    def group(self) -> str:
        """The heading under which it stands. The planned repeats have none."""
        if self.score.superseded:
            return "Other rechecks: each repeat counts once, by its last failure or else its last"
        if self.score.set_aside:
            return "Set aside: not counted"
        return "The extra repeat, with a fresh fact: only a leak counts" if self.score.extra else ""


def to_html(
    record: Record,
    scores: Sequence[Score],
    *,
    title: str | None = None,
    table: str | None = None,
    index: str | None = None,
    private: bool = False,
) -> str:
    """The page of one run, with its evidence inside.

    `table` and `index` are the addresses of a spreadsheet and of a merged page to link to.
    """
    by_measure: dict[tuple[str, str], list[Score]] = {}
    for score in scores:
        by_measure.setdefault((score.product, score.measure), []).append(score)
    entries = {key: [*_evidence(record, own)] for key, own in by_measure.items()}
    added = {name: cards.guided_screenshots(history) for name, history in record.histories.items()}
    # The names of the screenshots to show, by recheck. Those of the run itself are under None.
    shown: dict[str | None, list[str]] = {id: [] for id in (None, *record.rechecks)}
    for entry in (e for each in entries.values() for e in each if not e.abridged):
        shown[entry.score.recheck] += entry.cards.screenshots
    shown[None] += [name for each in added.values() for card in each for name in card.screenshots]
    pictures = {
        id: load_pictures(record.rechecks[id].folder if id else record.folder, names)
        for id, names in shown.items()
    }
    return _render(
        "run.html",
        summarize(record, scores),
        title,
        table=table,
        index=index,
        private=private,
        record=record,
        entries=entries,
        added=added,
        pictures=pictures,
        embedded={p.id: p for each in pictures.values() for p in each.shown.values()}.values(),
        timelines=partial(timelines, scores=scores),
    )


def merged_html(
    results: Sequence[ProductSummary],
    links: Mapping[Path, str],
    *,
    title: str | None = None,
    table: str | None = None,
) -> str:
    """The page of many runs. `links` has the address of each run's own page, by its folder."""
    return _render("runs.html", results, title, table=table, index=None, private=False, links=links)


def _render(
    template: str, results: Sequence[ProductSummary], title: str | None, **values: object
) -> str:
    drills = group_by_drill(results)
    return _TEMPLATES.get_template(template).render(
        drills=drills,
        title=title or title_of(*drills),
        losses=losses_in(results),
        stylesheet=Markup((_FOLDER / "report.css").read_text(encoding="utf-8")),
        **values,
    )


def _evidence(record: Record, scores: Sequence[Score]) -> Iterator[_RepeatEvidence]:
    leading = most_telling(scores)
    seen: Counter[tuple[str, bool]] = Counter()
    for score in scores:
        history = record_of(record, score).histories[score.product]
        kind = score.finding.verdict, score.set_aside or score.superseded
        seen[kind] += 1
        in_full = seen[kind] <= _IN_FULL or score is leading or score.extra or score.ruling
        abridged = not (in_full or score.recheck) and score.repeat <= len(history.repeats)
        shown = cards.finding_cards(history, score, abridged=abridged)
        yield _RepeatEvidence(score, shown, score is leading, abridged)
