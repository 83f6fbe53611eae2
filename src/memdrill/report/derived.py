"""The files of a run folder that can always be made again from its record."""

from memdrill.record.files import replace_file
from memdrill.record.reading import Record
from memdrill.report.page import to_html
from memdrill.report.table import to_csv
from memdrill.scoring.scores import Score, score_run

SCORES_FILE = "scores.csv"
REPORT_FILE = "report.html"


def write_derived(record: Record) -> list[Score]:
    scores = score_run(record)
    replace_file(record.folder / SCORES_FILE, to_csv(scores))
    replace_file(record.folder / REPORT_FILE, to_html(record, scores))
    return scores
