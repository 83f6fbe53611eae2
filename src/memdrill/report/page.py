"""The report as HTML with no script and nothing to fetch, and its table as SVG."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import jinja2
from markupsafe import Markup

from memdrill.record.reading import Record
from memdrill.report import captions, cards, plots, timeline, wording
from memdrill.report.cells import SIGNS
from memdrill.report.disclosure import driver_text
from memdrill.report.failures import clearest
from memdrill.report.findings import measure_lines, outcome
from memdrill.report.glossary import terms
from memdrill.report.screenshots import load_pictures
from memdrill.report.summary import ProductSummary, summarize
from memdrill.report.view import ReportView
from memdrill.results.scores import Score, record_of
from memdrill.text.words import counted

_FOLDER = Path(__file__).with_name("templates")
_IN_FULL = 3  # repeats of each verdict with all their evidence, so that a long run's page is light


def _finalize(value: object) -> object:
    plain = isinstance(value, str) and not isinstance(value, Markup)
    return wording.xml_safe(str(value)) if plain else value


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_FOLDER),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    finalize=_finalize,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"timestamp": wording.timestamp, "counted": counted}
_TEMPLATES.globals |= {
    "wording": wording,
    "captions": captions,
    "cards": cards,
    "plots": plots,
    "timeline": timeline,
    "signs": SIGNS,
    "outcome": outcome,
    "measure_lines": measure_lines,
    "terms": terms,
    "driver_text": driver_text,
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
            return "Other rechecks: a fact counts once, by its last failure or last check"
        if self.score.set_aside:
            return "Set aside: not counted"
        return "The extra repeat, with a fresh fact: only a leak counts" if self.score.extra else ""


def to_html(
    record: Record,
    scores: Sequence[Score],
    *,
    title: str | None = None,
    downloads: Sequence[str] = (),
    index: str | None = None,
    private: bool = False,
) -> str:
    """The page of one run, with its evidence inside.

    `downloads` are data files beside it, and `index` is a merged page, to link to.
    """
    by_measure = wording.grouped(scores, lambda score: (score.product, score.measure))
    entries = {(own[0].product, own[0].measure): [*_evidence(record, own)] for own in by_measure}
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
    return _TEMPLATES.get_template("run.html").render(
        view=ReportView(summarize(record, scores), title),
        link=partial(_link, {record.folder: ""}),
        downloads=downloads,
        index=index,
        private=private,
        record=record,
        scores=scores,
        entries=entries,
        added=added,
        pictures=pictures,
        embedded={p.id: p for each in pictures.values() for p in each.shown.values()}.values(),
    )


def merged_html(view: ReportView, pages: Mapping[Path, str], downloads: Sequence[str] = ()) -> str:
    """The page of many runs. `pages` has the address of each run's own page, by its folder."""
    return _TEMPLATES.get_template("runs.html").render(
        view=view,
        pages=pages,
        link=partial(_link, pages),
        downloads=downloads,
        index=None,
        private=False,
    )


def to_svg(view: ReportView) -> str:
    return _TEMPLATES.get_template("table.svg").render(view=view).lstrip()


def _link(pages: Mapping[Path, str], result: ProductSummary, measure: str = "") -> str:
    return f"{pages[result.run.folder]}#p{result.number}{'-' if measure else ''}{measure}"


def _evidence(record: Record, scores: Sequence[Score]) -> Iterator[_RepeatEvidence]:
    leading = clearest(scores)
    seen: Counter[tuple[str, bool]] = Counter()
    for score in scores:
        history = record_of(record, score).histories[score.product]
        kind = score.finding.verdict, score.set_aside or score.superseded
        seen[kind] += 1
        in_full = seen[kind] <= _IN_FULL or score is leading or score.extra or score.ruling
        abridged = not (in_full or score.recheck) and score.repeat <= len(history.repeats)
        shown = cards.finding_cards(history, score, abridged=abridged)
        yield _RepeatEvidence(score, shown, score is leading, abridged)
