"""`report.html`."""

from collections.abc import Sequence
from pathlib import Path

import jinja2

from memdrill.record.reading import Record
from memdrill.scoring.consistency import tally
from memdrill.scoring.scores import Score

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)


def to_html(record: Record, scores: Sequence[Score]) -> str:
    page = _TEMPLATES.get_template("report.html")
    return page.render(record=record, scores=scores, tallies=tally(scores))
